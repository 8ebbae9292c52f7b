//! A port against a `Vec`, and the structs of ports that have public names.

use std::rc::Rc;

use devs_core::cells::{CellInputs, CellOutputs, Rule, SpaceInputs, SpaceOutputs};
use devs_core::{Port, Ports, Time};
use devs_examples::life::Life;
use proptest::prelude::*;

use crate::support::seeded;

#[derive(Clone, Debug)]
enum Operation {
    Send(u8),
    Drain { taken: usize },
    Clear,
}

fn behaves_like_a_vec<const RESERVE: usize>(operations: &[Operation]) {
    let mut port = Port::<_, RESERVE>::new();
    let mut vec = Vec::new();
    let alive = Rc::new(());
    for operation in operations {
        match *operation {
            Operation::Send(value) => {
                port.send((value, alive.clone()));
                vec.push(value);
            }
            Operation::Drain { taken } => {
                let mut bag = port.drain();
                let mut expected = vec.drain(..);
                assert!(bag.by_ref().take(taken).map(|m| m.0).eq(expected.by_ref().take(taken)));
                assert_eq!((bag.len(), bag.is_empty()), (expected.len(), expected.len() == 0));
                assert!(bag.iter().map(|m| m.0).eq(expected));
            }
            Operation::Clear => {
                port.clear();
                vec.clear();
            }
        }
        assert_eq!((port.len(), port.is_empty()), (vec.len(), vec.is_empty()));
        assert!(port.iter().rev().map(|m| &m.0).eq(vec.iter().rev()));
        assert_eq!(Rc::strong_count(&alive), 1 + vec.len());
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_port_keeps_order_and_drops_each_message_once(operations in prop::collection::vec(
        prop_oneof![
            6 => any::<u8>().prop_map(Operation::Send),
            1 => (0..6_usize).prop_map(|taken| Operation::Drain { taken }),
            1 => Just(Operation::Clear),
        ],
        0..40,
    )) {
        behaves_like_a_vec::<1>(&operations);
        behaves_like_a_vec::<3>(&operations);
    }
}

/// `.ci/api` passes over the finding that these four have lost `Ports` and its hidden supertrait.
#[test]
fn the_ports_of_cells_and_spaces_are_ports_for_every_rule() {
    fn starts_empty<P: Ports>() -> bool {
        P::default().is_empty()
    }
    fn check<R: Rule<D, T>, const D: usize, T: Time>() {
        assert!(starts_empty::<CellInputs<R, D, T>>());
        assert!(starts_empty::<CellOutputs<R, D, T>>());
        assert!(starts_empty::<SpaceInputs<R, D, T>>());
        assert!(starts_empty::<SpaceOutputs<R, D, T>>());
    }
    check::<Life, 2, f64>();
}
