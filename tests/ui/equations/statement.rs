use devs_core::continuous::equations;

equations! {
    #[derive(Debug)]
    struct Tank;

    volume = 0.0;
}

fn main() {}
