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

coupled! {
    /// Checks both short cuts to the last imminent member against a walk.
    #[derive(Debug)]
    struct Checked { lone: Shot, few: [Shot; 3], many: Vec<Shot>, pooled: Pool<Shot>, sink: Sink }
    couplings { many[_].out -> sink.input; }
    select(|imminent| {
        let walked = Vec::from_iter(imminent.iter());
        assert_eq!(imminent.last(), walked[walked.len() - 1]);
        assert_eq!(imminent.iter().last(), Some(imminent.last()));
        let mut spent = imminent.iter();
        spent.nth(walked.len() - 1);
        assert_eq!(spent.last(), None);
        imminent.last()
    })
}

#[test]
fn last_is_the_end_of_the_walk_at_any_size() {
    for len in [0, 1, 8, 9, 16, 17, 64, 65, 130, 200] {
        let time = |n: u32| n.wrapping_mul(2_654_435_761) >> 29;
        let shots = |len| (0..len).map(|n| shot(time(n).into(), [n]));
        let model = Checked {
            lone: shot(2.0, [0]),
            few: [1.0, 2.0, 9.0].map(|at| shot(at, [0])),
            many: shots(len).collect(),
            pooled: shots(len / 2).collect(),
            sink: Sink::default(),
        };
        let mut expected = Vec::from_iter((0..len).rev());
        expected.sort_by_key(|&n| time(n));
        assert_eq!(finished(model, devs_core::Classic).sink.messages(), expected);
    }
}

/// A walk at each step would meet 800 million members.
#[test]
fn no_short_cut_walks_over_the_ties() {
    coupled! {
        #[derive(Debug)]
        struct Crowd { shots: Vec<Shot>, sink: Sink }
        couplings { shots[_].out -> sink.input; }
        select(|imminent| {
            assert!(imminent.contains(imminent.first()));
            imminent.last().min(imminent.iter().last().unwrap())
        })
    }
    let crowd =
        Crowd { shots: (0..40_000).map(|n| shot(1.0, [n])).collect(), sink: Sink::default() };
    assert!(finished(crowd, devs_core::Classic).sink.messages().into_iter().eq((0..40_000).rev()));
}
