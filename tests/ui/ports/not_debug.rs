use devs_core::prelude::*;

#[derive(Clone)]
struct Job;

#[atomic]
#[outputs(job: Job)]
#[derive(Debug)]
enum Light {
    Green,
}

fn main() {
    Simulator::classic(Light::Green).unwrap().run().unwrap();
}
