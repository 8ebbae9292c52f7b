//! How Classic DEVS breaks ties.

use devs_core::Imminent;
use devs_core::prelude::*;

use crate::support::{Shot, Sink, finished, shot};

/// A model in which `first`, two `middle` members and `last` send 1 to 4 at the same time.
macro_rules! tie {
    ($($select:tt)*) => {
        coupled! {
            #[derive(Debug)]
            struct Tie { first: Shot, middle: Vec<Shot>, last: Shot, sink: Sink, #[param] favourite: usize }
            couplings {
                first.out -> sink.input;
                middle[_].out -> sink.input;
                last.out -> sink.input;
            }
            $($select)*
        }

        fn order() -> Vec<u32> {
            let [first, second, third, last] = [1, 2, 3, 4].map(|n| shot(1.0, [n]));
            let tie = Tie { first, middle: vec![second, third], last, sink: Sink::default(), favourite: 1 };
            let tie = finished(tie, devs_core::Classic);
            assert_eq!((tie.sink.bags.len(), tie.favourite), (4, 1));
            tie.sink.messages()
        }
    };
}

#[test]
fn by_default_declaration_order_then_lowest_index() {
    tie!();
    assert_eq!(order(), [1, 2, 3, 4]);
}

#[test]
fn a_priority_list() {
    tie!(select { sink, last, first, middle });
    assert_eq!(order(), [4, 1, 2, 3]);
}

#[test]
fn a_function_of_the_imminent_set() {
    fn latest(imminent: Imminent<Tie>) -> TieComponent {
        imminent.last()
    }
    tie!(select(latest));
    assert_eq!(order(), [4, 3, 2, 1]);
}

#[test]
fn a_closure_that_reads_a_parameter() {
    coupled! {
        #[derive(Debug)]
        struct Race { runners: [Shot; 3], sink: Sink, #[param] favourite: usize }
        couplings { runners[_].out -> sink.input; }
        select(|imminent| {
            let favourite = RaceComponent::Runners(self.favourite);
            if imminent.contains(favourite) { favourite } else { imminent.first() }
        })
    }
    let race =
        Race { runners: [0, 1, 2].map(|n| shot(1.0, [n])), sink: Sink::default(), favourite: 2 };
    assert_eq!(finished(race, devs_core::Classic).sink.messages(), [2, 0, 1]);
}

#[test]
fn an_imminent_receiver_takes_the_input_first() {
    use crate::support::Relay;
    coupled! {
        #[derive(Debug)]
        struct Line { source: Shot, relay: Relay, sink: Sink }
        couplings { source.out -> relay.input; relay.out -> sink.input; }
    }
    let line = || Line { source: shot(1.0, [10]), relay: Relay::Holding(0), sink: Sink::default() };
    assert_eq!(finished(line(), devs_core::Classic).sink.messages(), [11]);
    assert_eq!(finished(line(), devs_core::Parallel).sink.messages(), [1, 11]);
}
