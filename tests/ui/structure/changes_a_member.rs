use devs_core::prelude::*;

include!("../parts.rs");

coupled! {
    #[derive(Debug)]
    struct System { source: Source, sinks: Pool<Sink> }
    structure { sinks[k].total(_) => self.sinks[k].sum = 0; }
}

fn main() {}
