use devs_core::prelude::*;

include!("../parts.rs");

#[interface]
#[inputs(job: u32)]
#[outputs(done: u32)]
struct Stage;

#[atomic]
#[implements(Stage)]
#[inputs(reset: ())]
#[derive(Debug)]
enum Worker {
    Idle,
}

fn main() {}
