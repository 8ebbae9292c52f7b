use devs_core::prelude::*;

#[atomic]
#[time(u32)]
#[derive(Debug)]
enum Light {
    #[ta(1)]
    #[internal(Green)]
    Green,
}

fn main() {}
