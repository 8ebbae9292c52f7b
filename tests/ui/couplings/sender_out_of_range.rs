use devs_core::prelude::*;

include!("../parts.rs");

coupled! {
    #[derive(Debug)]
    struct System { sources: [Source; 2], sink: Sink }
    couplings {
        sources[2].count -> sink.count;
    }
}

fn main() {}
