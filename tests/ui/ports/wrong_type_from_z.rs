use devs_core::prelude::*;

include!("../parts.rs");

coupled! {
    #[derive(Debug)]
    struct System { source: Source, sink: Sink }
    couplings {
        source.count(n) -> sink.name(n + 1);
    }
}

fn main() {}
