use devs_core::prelude::*;

#[atomic]
#[derive(Debug)]
enum Light {
    #[ta(1 / 2)]
    #[internal(Green)]
    Green,
}

fn main() {}
