use devs_core::prelude::*;

coupled! {
    #[derive(Debug)]
    struct System { prices: std::collections::BTreeMap<u32, f64> }
}

fn main() {}
