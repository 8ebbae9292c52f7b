use devs_core::continuous::equations;

equations! {
    #[time(devs_core::Ticks)]
    #[derive(Debug)]
    struct Tank;
}

fn main() {}
