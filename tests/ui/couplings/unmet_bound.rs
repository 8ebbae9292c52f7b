use devs_core::blocks::{ByJob, Sink, Station};
use devs_core::prelude::*;

#[derive(Clone, Debug)]
struct Customer;

coupled! {
    #[derive(Debug)]
    struct Shop { till: Station<Customer, ByJob<fn(&Customer) -> f64>>, exits: Vec<Option<Sink<Customer>>> }
    couplings { till.out -> exits[0].job; }
}

fn main() {}
