use devs_core::prelude::*;

#[atomic]
#[derive(Debug)]
enum Light {
    #[initial]
    Green,
    #[initial]
    Red,
}

fn main() {}
