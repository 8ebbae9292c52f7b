use devs_core::prelude::*;

#[atomic]
#[quantities(level = 1, level = 2)]
#[derive(Debug)]
enum Twice {
    #[quantities(level)]
    Full,
}

#[atomic]
#[derive(Debug)]
enum Text {
    #[quantities(name = name)]
    Called { name: String },
}

fn main() {}
