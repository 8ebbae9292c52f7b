use devs_core::prelude::*;

include!("../parts.rs");

coupled! {
    #[derive(Debug)]
    struct System { source: Source, sinks: Pool<Sink> }
    structure { source.cuont(sum) => self.sinks.insert(Sink { sum }); }
}

fn main() {}
