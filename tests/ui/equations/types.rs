use devs_core::continuous::equations;

equations! {
    #[derive(Debug)]
    struct Tank;

    var volume = 0.0;
    der(volume) = 1;
    when volume - 1.0 {}
}

fn main() {}
