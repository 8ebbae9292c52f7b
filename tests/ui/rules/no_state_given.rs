use devs_core::prelude::*;

#[atomic]
#[inputs(interrupt: u32)]
#[outputs(observer: u32)]
#[derive(Debug)]
enum Light {
    #[external(interrupt(n) => { *cars += n; })]
    Green { cars: u32 },
}

fn main() {}
