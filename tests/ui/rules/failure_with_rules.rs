use devs_core::prelude::*;

#[atomic]
#[inputs(reset: ())]
#[derive(Debug)]
enum Fuse {
    #[failure(true)]
    Whole,
    #[failure("it has blown")]
    #[external(reset => Whole)]
    Blown,
}

fn main() {}
