use devs_core::prelude::*;

#[atomic]
#[derive(Debug)]
enum Scale {
    #[statistics(total)]
    Weighing { total: f64 },
}

fn main() {}
