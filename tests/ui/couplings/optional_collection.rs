use devs_core::prelude::*;

include!("../parts.rs");

coupled! {
    #[derive(Debug)]
    struct System { source: Source, sinks: Option<Vec<Sink>> }
    couplings {
        source.count -> sinks[..].count;
    }
}

fn main() {}
