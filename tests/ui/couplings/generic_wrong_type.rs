use devs_core::prelude::*;

include!("../parts.rs");

#[atomic]
#[outputs(done: J)]
#[derive(Debug)]
enum Worker<J> {
    Busy(J),
}

coupled! {
    #[derive(Debug)]
    struct Line<J: Clone + std::fmt::Debug> { worker: Worker<J>, sink: Sink }
    couplings {
        worker.done -> sink.count;
    }
}

fn main() {}
