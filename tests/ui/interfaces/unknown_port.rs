use devs_core::prelude::*;

include!("../parts.rs");

#[interface]
#[inputs(job: u32)]
#[outputs(done: u32)]
struct Stage;

#[atomic]
#[implements(Stage)]
#[derive(Debug)]
enum Worker {
    #[external(jbo(_) => Idle)]
    Idle,
}

fn main() {}
