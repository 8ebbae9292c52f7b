use devs_core::prelude::*;

include!("../parts.rs");

coupled! {
    #[derive(Debug)]
    struct System { source: Source, sink: Sink }
    couplings {
        source.action(Action::Start) -> sink.count(1);
    }
}

fn main() {}
