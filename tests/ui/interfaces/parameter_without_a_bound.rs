use devs_core::prelude::*;

include!("../parts.rs");

#[interface]
#[inputs(job: u32)]
#[outputs(done: u32)]
struct Stage;

coupled! {
    #[inputs(job: u32)]
    #[derive(Debug)]
    struct Line<A> { first: A }
    couplings {
        self.job -> first.job;
    }
}

fn main() {}
