use devs_core::prelude::*;

#[atomic]
#[inputs(stop: ())]
#[independent_of(time)]
#[external(in Heating | Restin: stop => Idle)]
#[external(in Heating stop => Idle)]
#[derive(Debug)]
enum Cooker {
    #[external(in Idle | Resting: stop => Idle)]
    Idle,
    Heating,
    Resting,
}

fn main() {}
