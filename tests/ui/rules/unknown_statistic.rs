use devs_core::prelude::*;

#[atomic]
#[derive(Debug)]
enum Scale {
    #[statistics(cuont)]
    Weighing { count: u64 },
}

fn main() {}
