//! The DEVStone models against their closed forms.

use devs_core::Simulator;
use devs_examples::devstone::{Counts, DevStone, Hi, Ho, HoMod, Li};

fn counts<M: DevStone>(width: u64, depth: u64) -> Counts {
    let mut sim = Simulator::parallel(M::new(width as usize, depth as usize)).unwrap();
    sim.inject(M::stimulate).unwrap();
    sim.run().unwrap();
    sim.model().counts()
}

const SIZES: [(u64, u64); 7] = [(1, 1), (1, 4), (5, 1), (2, 2), (3, 7), (10, 4), (70, 3)];

#[test]
fn li_hi_and_ho() {
    for (width, depth) in SIZES {
        let each_once = |times| Counts { fired: times, received: times };
        assert_eq!(counts::<Li>(width, depth), each_once((width - 1) * (depth - 1) + 1));
        let chained = each_once((width - 1) * width / 2 * (depth - 1) + 1);
        assert_eq!([counts::<Hi>(width, depth), counts::<Ho>(width, depth)], [chained; 2]);
    }
}

#[test]
fn ho_mod() {
    for (width, depth) in SIZES.into_iter().filter(|&(width, _)| width < 70).chain([(20, 20)]) {
        // Level l, from 0, gets a bag in each of 1 + lm steps in a row. A bag sets off m atomics
        // of the first row, and a triangle of the others, whose last wave reaches the first row m
        // steps later.
        let m = width - 1;
        let level = |l: u64| (1 + l * m) * (m + m * (m + 1) / 2) + m * m;
        assert_eq!(counts::<HoMod>(width, depth).fired, (0..depth - 1).map(level).sum::<u64>() + 1);
    }
    assert_eq!(counts::<HoMod>(20, 20), Counts { fired: 689_872, received: 4_097_389 });
}
