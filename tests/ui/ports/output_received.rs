use devs_core::prelude::*;

#[atomic]
#[inputs(interrupt: u32)]
#[outputs(observer: u32)]
#[derive(Debug)]
enum Light {
    #[external(observer(_) => Green)]
    Green,
}

fn main() {}
