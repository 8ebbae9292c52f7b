use devs_core::prelude::*;

include!("../parts.rs");

#[atomic]
#[derive(Debug)]
enum Sharer {
    Holding(std::rc::Rc<u32>),
}

coupled! {
    #[derive(Debug)]
    struct System { #[threads] sharers: Vec<Sharer> }
}

fn main() {}
