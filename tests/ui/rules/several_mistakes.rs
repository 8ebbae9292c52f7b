use devs_core::prelude::*;

// Each mistake is reported, and the code that uses the model is not.

#[atomic]
#[inputs(interrupt: u32)]
#[outputs(observer: u32)]
#[derive(Debug)]
enum Light {
    #[initial]
    #[ta(-1)]
    #[output(observr(1))]
    #[internal(Yelow)]
    Green,
    #[ta(3)]
    Yellow,
}

fn main() {
    let mut sim = Simulator::classic(Light::default()).unwrap();
    sim.inject(|x| x.interrupt.send(1)).unwrap();
    assert!(matches!(sim.model(), Light::Yellow));
}
