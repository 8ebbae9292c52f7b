use devs_core::prelude::*;

#[atomic]
#[derive(Debug)]
enum Light {
    #[ta(1)]
    #[internal(move Green { cars })]
    Green { cars: Vec<u32> },
}

fn main() {}
