use devs_core::prelude::*;

include!("../parts.rs");

coupled! {
    #[derive(Debug)]
    struct System { sources: Vec<Source>, sink: Sink, #[param] hub: usize }
    couplings {
        sources[self.hub].count -> sink.count;
    }
}

fn main() {}
