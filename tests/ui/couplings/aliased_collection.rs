use devs_core::prelude::*;

include!("../parts.rs");

type Sinks = Vec<Sink>;

coupled! {
    #[derive(Debug)]
    struct System { source: Source, sinks: Sinks }
    couplings {
        source.count -> sinks.count;
    }
}

fn main() {}
