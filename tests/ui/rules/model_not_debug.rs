use devs_core::prelude::*;

#[atomic]
enum Light {
    #[ta(1)]
    #[internal(Green)]
    Green,
}

fn main() {
    Simulator::classic(Light::Green).unwrap().run().unwrap();
}
