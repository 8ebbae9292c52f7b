use devs_core::Link;
use devs_core::prelude::*;

include!("../parts.rs");

coupled! {
    #[derive(Debug)]
    struct WrongMessage { source: Source, sink: Sink, wire: Link<char> }
    couplings { source.count -> sink.count via wire; }
}

coupled! {
    #[derive(Debug)]
    struct WrongDelay { source: Source, sink: Sink, wire: Link<u32> }
    couplings { source.count(n) -> sink.count via wire(n); }
}

fn main() {}
