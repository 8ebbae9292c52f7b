use devs_core::prelude::*;

#[atomic]
#[inputs(interrupt: u32, interrupt: bool)]
#[derive(Debug)]
enum Light {
    Green,
}

fn main() {}
