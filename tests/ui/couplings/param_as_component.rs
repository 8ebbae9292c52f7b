use devs_core::prelude::*;

include!("../parts.rs");

coupled! {
    #[derive(Debug)]
    struct System { source: Source, #[param] sink: Sink }
    couplings {
        source.count -> sink.count;
    }
}

fn main() {}
