use devs_core::prelude::*;

#[atomic]
#[derive(Debug)]
struct Meter;

fn main() {
    Simulator::classic(Meter).unwrap().run().unwrap();
}
