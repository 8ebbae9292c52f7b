use devs_core::prelude::*;

include!("../parts.rs");

coupled! {
    #[derive(Debug)]
    struct System { source: Source, sink: Sink }
    couplings {
        source.count -> sink.name;
    }
}

fn main() {}
