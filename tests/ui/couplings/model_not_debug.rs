use devs_core::prelude::*;

include!("../parts.rs");

coupled! {
    struct System { source: Source, sink: Sink }
    couplings {
        source.count -> sink.count;
    }
}

fn run(system: System) {
    Simulator::classic(system).unwrap().run().unwrap();
}

fn main() {}
