use devs_core::prelude::*;

include!("../parts.rs");

coupled! {
    #[derive(Debug)]
    struct System { source: Source, sinks: Pool<Sink> }
    couplings { source.count -> sinks[0].count; }
}

fn main() {}
