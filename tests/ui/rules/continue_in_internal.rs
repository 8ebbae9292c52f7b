use devs_core::prelude::*;

#[atomic]
#[derive(Debug)]
enum Light {
    #[ta(1)]
    #[internal(continue)]
    Green,
}

fn main() {}
