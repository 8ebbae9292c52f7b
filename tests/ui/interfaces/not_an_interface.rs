use devs_core::prelude::*;

include!("../parts.rs");

#[interface]
#[inputs(job: u32)]
#[outputs(done: u32)]
struct Stage;

#[atomic]
#[implements(Sink)]
#[derive(Debug)]
enum Worker {
    #[ta(1)]
    #[output(done(1))]
    #[internal(Idle)]
    #[external(job(_) => Idle)]
    Idle,
}

fn main() {}
