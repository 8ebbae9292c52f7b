use devs_core::prelude::*;

#[atomic]
#[inputs(interrupt)]
#[derive(Debug)]
enum Light {
    #[external(interrupt => Green)]
    Green,
}

fn main() {}
