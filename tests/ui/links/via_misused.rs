use devs_core::Link;
use devs_core::prelude::*;

include!("../parts.rs");

coupled! {
    #[derive(Debug)]
    struct Misplaced { source: Source, sink: Sink, wire: Link<u32> }
    couplings {
        source.count(n) -> sink.count if n > 0 via wire;
        source.count -> sink.count via 2.0;
        source.count -> sink.count via wyre;
    }
}

coupled! {
    #[outputs(total: u32)]
    #[derive(Debug)]
    struct Misused { source: Source, sink: Sink, wire: Link<u32> }
    couplings {
        source.count -> sink.count via wire;
        sink.total -> self.total via wire;
        source.action -> _ via wire;
        sink.total -> wire.sent;
    }
}

fn main() {}
