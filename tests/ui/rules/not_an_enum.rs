use devs_core::prelude::*;

#[atomic]
fn light() {}

fn main() {}
