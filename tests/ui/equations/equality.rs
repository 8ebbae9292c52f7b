use devs_core::continuous::equations;

equations! {
    #[outputs(level: f64)]
    #[derive(Debug)]
    struct Tank;

    var volume = 0.0;
    var mode = 0.0;
    der(volume) = 1.0;
    der(mode) = 0.0;
    signal level = volume;
    when mode == 0.0 && volume == 2.0 {}
    when time == 3.0 {}
}

fn main() {}
