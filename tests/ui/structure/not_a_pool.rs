use devs_core::prelude::*;

include!("../parts.rs");

coupled! {
    #[derive(Debug)]
    struct System { source: Source, sinks: Vec<Sink> }
    structure { source.count(sum) => self.sinks.push(Sink { sum }); }
}

fn main() {}
