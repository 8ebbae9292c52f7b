use devs_core::prelude::*;

include!("../parts.rs");

coupled! {
    #[inputs(input: u32)]
    #[outputs(out: u32)]
    #[derive(Debug)]
    struct System { source: Source, sink: Sink }
    couplings {
        self.input -> self.out;
    }
}

fn main() {}
