use devs_core::prelude::*;

include!("../parts.rs");

coupled! {
    #[derive(Debug)]
    struct System { source: Source, sink: Sink, weights: Vec<f64> }
    couplings {
        source.count -> sink.count;
    }
}

fn run(system: System) {
    Simulator::classic(system).unwrap().run().unwrap();
}

fn main() {}
