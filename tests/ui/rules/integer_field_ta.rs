use devs_core::prelude::*;

#[atomic]
#[derive(Debug)]
enum Light {
    #[ta(seconds / 2)]
    #[internal(Off)]
    Green { seconds: u32 },
    Off,
}

fn main() {}
