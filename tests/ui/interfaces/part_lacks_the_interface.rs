use devs_core::prelude::*;

include!("../parts.rs");

#[interface]
#[inputs(job: u32)]
#[outputs(done: u32)]
struct Stage;

coupled! {
    #[derive(Debug)]
    struct Line<A: Implements<Stage>> { first: A }
}

fn build(_: Line<Sink>) {}

fn main() {}
