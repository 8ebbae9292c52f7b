use devs_core::prelude::*;

include!("../parts.rs");

coupled! {
    #[derive(Debug)]
    struct System { source: Source, sink: Sink }
    couplings {
        sorce.count -> sink.count;
        source.count => sink.count;
        sink.total -> sink.count;
    }
    select { sink }
}

fn run(system: System) -> u32 {
    Simulator::classic(system).unwrap().model().sink.sum
}

fn main() {}
