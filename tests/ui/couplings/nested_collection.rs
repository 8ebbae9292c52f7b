use devs_core::prelude::*;

include!("../parts.rs");

coupled! {
    #[derive(Debug)]
    struct System { rows: Vec<Vec<Sink>> }
}

fn main() {}
