use devs_core::prelude::*;

include!("../parts.rs");

#[interface]
#[inputs(job: u32)]
#[outputs(done: u32)]
struct Stage;

#[one_of(Stage)]
#[derive(Debug)]
enum AnyStage {
    Idle,
}

fn main() {}
