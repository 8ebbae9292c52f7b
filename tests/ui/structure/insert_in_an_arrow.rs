use devs_core::prelude::*;

include!("../parts.rs");

coupled! {
    #[derive(Debug)]
    struct System { source: Source, sinks: Pool<Sink> }
    couplings { source.count(sum) -> sinks[self.sinks.insert(Sink { sum })].count; }
}

fn main() {}
