use devs_core::prelude::*;

include!("../parts.rs");

coupled! {
    #[derive(Debug)]
    struct System { source: Source, sink: Sink }
    couplings {
        source.count -> sink.count if self.sink.sum < 10;
    }
}

fn main() {}
