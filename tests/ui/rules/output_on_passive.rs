use devs_core::prelude::*;

#[atomic]
#[inputs(interrupt: u32)]
#[outputs(observer: u32)]
#[derive(Debug)]
enum Light {
    #[output(observer(1))]
    Green,
}

fn main() {}
