use devs_core::prelude::*;

#[atomic]
#[time(Ticks)]
#[derive(Debug)]
enum Light {
    #[ta(0.5)]
    #[internal(Green)]
    Green,
}

fn main() {}
