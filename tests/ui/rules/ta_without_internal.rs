use devs_core::prelude::*;

#[atomic]
#[derive(Debug)]
enum Light {
    #[ta(57)]
    Green,
}

fn main() {}
