use devs_core::prelude::*;

#[atomic]
#[inputs(job: Jbo)]
#[derive(Debug)]
enum Light {
    #[external(job(_) => Green)]
    Green,
}

fn main() {}
