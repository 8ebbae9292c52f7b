use devs_core::prelude::*;

#[atomic]
#[inputs(interrupt: u32)]
#[outputs(observer: u32)]
#[derive(Debug)]
enum Light {
    #[ta(1 +)]
    #[internal(Green)]
    #[external(interrupt(n) =>)]
    Green,
}

fn main() {
    Simulator::classic(Light::Green).unwrap().run().unwrap();
}
