use devs_core::prelude::*;

include!("../parts.rs");

coupled! {
    #[derive(Debug)]
    struct System { source: Source, sink: Sink }
    couplings {
        source.cuont -> sink.count;
        source.count -> sink.number;
    }
}

fn main() {}
