use devs_core::continuous::{Signal, equations};

equations! {
    #[inputs(valve: bool)]
    #[outputs(level: Signal)]
    #[derive(Debug)]
    struct Tank;

    var volume = 0.0;
    der(volume) = 1.0;
}

fn main() {}
