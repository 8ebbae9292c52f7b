use devs_core::prelude::*;

include!("../parts.rs");

coupled! {
    #[derive(Debug)]
    struct System { source: Source, sinks: Pool<Sink> }
    structure { source.action(Action::Start) => self.sinks.insert(Sink { sum: 0 }); }
}

fn main() {}
