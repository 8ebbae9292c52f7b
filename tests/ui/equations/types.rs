use devs_core::continuous::equations;

equations! {
    #[outputs(level: f64)]
    #[derive(Debug)]
    struct Tank;

    var volume = 0.0;
    der(volume) = 1;
    signal level = volume;
    when volume - 1.0 {}
}

fn main() {}
