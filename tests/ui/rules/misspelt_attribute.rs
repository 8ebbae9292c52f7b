use devs_core::prelude::*;

#[atomic]
#[derive(Debug)]
enum Light {
    #[ta(1)]
    #[intrenal(Green)]
    Green,
}

fn main() {}
