use devs_core::prelude::*;

#[atomic]
#[derive(Debug)]
enum Light {
    #[ta(100.0 - clock.now())]
    #[internal(Green)]
    Green,
}

fn main() {}
