use devs_core::Link;
use devs_core::partition::Distributed;
use devs_core::prelude::*;

include!("../parts.rs");

coupled! {
    #[derive(Clone, Debug, serde::Serialize)]
    struct Plant { machines: Distributed<Machine>, belt: Link<Action> }
    couplings { machines[i].done -> machines[i + 1].act via belt; }
    partition { machines }
}

#[atomic]
#[inputs(act: Action)]
#[outputs(done: Action)]
#[derive(Clone, Debug, serde::Serialize)]
enum Machine {
    Idle,
}

fn main() {}
