use devs_core::prelude::*;

include!("../parts.rs");

#[atomic]
#[time(Ticks)]
#[inputs(count: u32)]
#[derive(Debug)]
enum Exact {
    Idle,
}

coupled! {
    #[derive(Debug)]
    struct System { source: Source, exact: Exact }
    couplings {
        source.count -> exact.count;
    }
}

fn run(system: System) {
    Simulator::classic(system).unwrap().run().unwrap();
}

fn main() {}
