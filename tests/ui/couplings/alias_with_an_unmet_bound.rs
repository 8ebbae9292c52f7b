use devs_core::blocks::Station;
use devs_core::prelude::*;

type Till = Station<u32, f64>;

coupled! {
    #[derive(Debug)]
    struct Shop { till: Till }
}

fn main() {}
