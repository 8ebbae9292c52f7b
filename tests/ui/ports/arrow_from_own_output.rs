use devs_core::prelude::*;

include!("../parts.rs");

coupled! {
    #[outputs(total: u32)]
    #[derive(Debug)]
    struct System { source: Source, sink: Sink }
    couplings {
        self.total -> sink.count;
    }
}

fn main() {}
