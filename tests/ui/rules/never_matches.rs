#![deny(warnings)]

use devs_core::prelude::*;

#[atomic]
#[inputs(interrupt: u32, batch: u32)]
#[derive(Debug)]
pub enum Light {
    #[external(interrupt(_) => Red)]
    #[external(interrupt(0) => Green)]
    Green,
    #[external(batch[_all] => Green)]
    #[external(batch(0) => Red)]
    Red,
}

fn main() {}
