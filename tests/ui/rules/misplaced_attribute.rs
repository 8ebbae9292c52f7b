use devs_core::prelude::*;

#[atomic]
#[inputs(interrupt: u32)]
#[outputs(observer: u32)]
#[derive(Debug)]
enum Light {
    #[ta(1)]
    #[outputs(observer(1))]
    #[internal(Green)]
    Green,
}

fn main() {}
