use devs_core::prelude::*;

include!("../parts.rs");

#[interface]
#[inputs(job: u32)]
#[outputs(done: u32)]
struct Stage;

coupled! {
    #[implements(Stage)]
    #[derive(Debug)]
    struct Line { sink: Sink }
    couplings {
        self.done -> sink.count;
    }
}

fn main() {}
