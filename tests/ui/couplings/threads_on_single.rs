use devs_core::prelude::*;

include!("../parts.rs");

coupled! {
    #[derive(Debug)]
    struct System { #[threads] sink: Sink }
}

fn main() {}
