use devs_core::prelude::*;

include!("../parts.rs");

#[atomic]
#[inputs(job: J)]
#[outputs(done: J)]
#[derive(Debug)]
enum Worker<J> {
    Busy(J),
}

coupled! {
    #[derive(Debug)]
    struct Line<J: Clone + std::fmt::Debug> { first: Worker<J>, second: Worker<J> }
    couplings {
        first.job -> second.job;
    }
}

fn main() {}
