use devs_core::continuous::{Signal, equations};

equations! {
    #[inputs(level: Signal, set: f64)]
    #[derive(Debug)]
    struct Tank;

    var level = 0.0;
    var time = 0.0;
    var cells[i] = 0.0 for i in 0..4;

    let inflow = 1.0 - outflow;
    let outflow = 0.5 * inflow;
    der(level) = cells.iter().sum();
    der(time) = 1.0;
    der(cells[i]) = 0.0;
    on set(level) {}
}

fn main() {}
