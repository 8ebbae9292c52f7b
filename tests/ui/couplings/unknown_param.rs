use devs_core::prelude::*;

include!("../parts.rs");

coupled! {
    #[derive(Debug)]
    struct System { source: Source, sink: Sink, #[param] scale: u32 }
    couplings {
        source.count(n) -> sink.count(n * self.scael);
    }
}

fn main() {}
