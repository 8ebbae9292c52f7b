// The components of the coupled models in these tests.

#[derive(Clone, Debug)]
pub enum Action {
    Start,
    Stop,
}

#[atomic]
#[outputs(count: u32, action: Action)]
#[derive(Debug)]
pub enum Source {
    Quiet,
}

#[atomic]
#[inputs(count: u32, name: char)]
#[outputs(total: u32)]
#[derive(Debug)]
pub struct Sink {
    pub sum: u32,
}

impl Atomic for Sink {}
