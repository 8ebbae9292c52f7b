use devs_core::prelude::*;

include!("../parts.rs");

coupled! {
    #[inputs(count: u32)]
    #[derive(Debug)]
    struct System { source: Source, sink: Sink }
    couplings {
        self.cuont -> sink.count;
    }
}

fn main() {}
