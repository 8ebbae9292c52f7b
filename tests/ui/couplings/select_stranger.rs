use devs_core::prelude::*;

include!("../parts.rs");

coupled! {
    #[derive(Debug)]
    struct System { source: Source, sink: Sink }
    select { sink, source, drain }
}

fn main() {}
