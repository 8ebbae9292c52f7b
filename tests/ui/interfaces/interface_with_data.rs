use devs_core::prelude::*;

#[interface]
#[inputs(job: u32)]
struct Stage {
    rate: f64,
}

fn main() {}
