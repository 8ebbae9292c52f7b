use devs_core::Link;
use devs_core::partition::Distributed;
use devs_core::prelude::*;

include!("../parts.rs");

coupled! {
    #[derive(Debug)]
    struct NoBlock { sources: Distributed<Source>, sink: Sink, wire: Link<u32> }
    couplings { sources[_].count -> sink.count via wire; }
}

coupled! {
    #[derive(Debug)]
    struct WrongFields { sources: Vec<Source>, sink: Sink, spare: Distributed<Sink>, wire: Link<u32> }
    couplings { sources[_].count -> sink.count via wire; }
    partition { sources }
}

coupled! {
    #[inputs(limit: u32)]
    #[derive(Debug)]
    struct Restructured { sources: Distributed<Source>, #[param] limit: u32 }
    structure { self.limit(limit) => self.limit = limit; }
    partition { sources }
}

fn main() {}
