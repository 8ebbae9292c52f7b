use devs_core::prelude::*;

#[derive(Debug)]
struct Job;

#[atomic]
#[inputs(job: Job)]
#[derive(Debug)]
enum Light {
    #[external(job(_) => Green)]
    Green,
}

fn main() {
    Simulator::classic(Light::Green).unwrap().run().unwrap();
}
