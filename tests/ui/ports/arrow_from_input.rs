use devs_core::prelude::*;

include!("../parts.rs");

coupled! {
    #[derive(Debug)]
    struct System { sink: Sink, other: Sink }
    couplings {
        sink.name -> other.name;
    }
}

fn main() {}
