use devs_core::prelude::*;

#[atomic]
#[derive(Debug)]
enum Light {
    #[internal(Green)]
    Green,
}

fn main() {}
