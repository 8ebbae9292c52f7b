use devs_core::prelude::*;

include!("../parts.rs");

coupled! {
    #[derive(Debug)]
    struct System { #[threads] sinks: Pool<Sink> }
    couplings {}
}

fn main() {}
