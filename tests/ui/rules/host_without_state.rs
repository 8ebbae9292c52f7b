use devs_core::prelude::*;

#[derive(Debug)]
struct Server {
    phase: Phase,
}

#[atomic(impl Server)]
#[inputs(job: u32)]
#[derive(Debug)]
enum Phase {
    #[external(job(work) => Busy { work })]
    Idle,
    #[ta(f64::from(*work))]
    #[internal(Idle)]
    Busy { work: u32 },
}

fn main() {}
