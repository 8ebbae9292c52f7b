use devs_core::continuous::equations;

equations! {
    #[derive(Debug)]
    struct Cart;

    var position = 0.0;
    der(positon) = 1.0;
}

fn main() {}
