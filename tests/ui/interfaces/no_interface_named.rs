use devs_core::prelude::*;

#[one_of]
#[derive(Debug)]
enum AnyStage {}

fn main() {}
