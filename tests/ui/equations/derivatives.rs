use devs_core::continuous::equations;

equations! {
    #[derive(Debug)]
    struct Cart;

    var position = 0.0;
    var speed = 0.0;
    var load[i] = 0.0 for i in 0..4;

    der(position) = speed;
    der(position) = 1.0;
    der(load) = 0.0;
}

fn main() {}
