//! The meaning of each kind of arrow.

use std::cell::Cell;
use std::rc::Rc;

use devs_core::prelude::*;
use devs_core::{Classic, Parallel};

use crate::support::{Relay, Shot, Sink, finished, shot, under_both};

fn each_messages<M: Clone + std::fmt::Debug>(sinks: &[Sink<M>]) -> Vec<Vec<M>> {
    sinks.iter().map(Sink::messages).collect()
}

#[test]
fn z_on_one_branch_leaves_the_others_untranslated() {
    coupled! {
        #[derive(Debug)]
        struct Fan { source: Shot, sinks: [Sink; 3] }
        couplings {
            source.out -> sinks[0].input;
            source.out(v) -> sinks[1].input(v * 10);
            source.out -> sinks[2].input;
        }
    }
    under_both!(|formalism| {
        let fan = finished(Fan { source: shot(1.0, [7]), sinks: Default::default() }, formalism);
        assert_eq!(each_messages(&fan.sinks), [[7], [70], [7]]);
    });
}

#[test]
fn two_routes_from_one_port_to_one_port_deliver_twice() {
    coupled! {
        #[inputs(left: u32, right: u32)]
        #[derive(Debug)]
        struct Inner { sink: Sink }
        couplings { self.left -> sink.input; self.right -> sink.input; }
    }
    coupled! {
        #[derive(Debug)]
        struct Outer { source: Shot, inner: Inner }
        couplings { source.out -> inner.left; source.out -> inner.right; }
    }
    under_both!(|formalism| {
        let outer = Outer { source: shot(1.0, [7]), inner: Inner { sink: Sink::default() } };
        assert_eq!(finished(outer, formalism).inner.sink.bags, [(1.0, vec![7, 7])]);
    });
}

#[test]
fn two_ports_of_one_sender_reach_one_port_in_one_bag() {
    #[atomic]
    #[outputs(left: u32, right: u32)]
    #[derive(Debug)]
    enum Both {
        #[ta(1)]
        #[output(left(1), right(2))]
        #[internal(Spent)]
        Loaded,
        Spent,
    }
    coupled! {
        #[derive(Debug)]
        struct Merge { source: Both, sink: Sink }
        couplings { source.left -> sink.input; source.right -> sink.input; }
    }
    under_both!(|formalism| {
        let merge = finished(Merge { source: Both::Loaded, sink: Sink::default() }, formalism);
        assert_eq!(merge.sink.bags, [(1.0, vec![1, 2])]);
    });
}

#[test]
fn every_matching_arrow_fires_and_the_senders_order_stays() {
    coupled! {
        #[derive(Debug)]
        struct Sorter { source: Shot<Option<String>>, sink: Sink<String>, idle: Sink<usize> }
        couplings {
            source.out(Some(word)) -> sink.input(word.to_uppercase()) if word.len() > 1;
            source.out(Some(word)) -> sink.input(word);
            source.out(Some(word)) -> idle.input(n) if let Ok(n) = word.parse();
            source.out(None) -> _;
        }
    }
    let source = shot(1.0, [Some("ab".to_owned()), None, Some("c".to_owned())]);
    let sorter = finished(Sorter { source, sink: Sink::default(), idle: Sink::default() }, Classic);
    assert_eq!(sorter.sink.messages(), ["AB", "ab", "c"]);
    assert_eq!(sorter.idle.bags, []);
}

#[test]
fn broadcast_fan_in_and_who_sent_it() {
    coupled! {
        #[derive(Debug)]
        struct Farm<const N: usize> { tick: Shot, workers: [Relay; N], values: Sink, senders: Sink<usize> }
        couplings {
            tick.out -> workers[..].input;
            workers[_].out -> values.input;
            workers[i].out(_) -> senders.input(i);
        }
    }
    fn farm<const N: usize>() -> Farm<N> {
        let (values, senders) = Default::default();
        Farm { tick: shot(1.0, [4]), workers: [const { Relay::Empty }; N], values, senders }
    }
    let small = finished(farm::<3>(), Parallel);
    assert_eq!(small.values.bags, [(2.0, vec![5; 3])]);
    assert_eq!(finished(farm::<3>(), Classic).values.bags, vec![(2.0, vec![5]); 3]);
    under_both!(|formalism| {
        assert_eq!(finished(farm::<70>(), formalism).senders.messages(), Vec::from_iter(0..70));
    });
}

#[test]
fn content_chooses_the_receiver() {
    coupled! {
        #[derive(Debug)]
        struct Router { source: Shot<(usize, String)>, parts: Vec<Sink<String>>, whole: Vec<Sink<(usize, String)>> }
        couplings {
            source.out((k, word)) -> parts[k].input(word);
            source.out((k, _)) -> whole[1 - k].input;
        }
    }
    let messages = [(1, "a".to_owned()), (0, "b".to_owned())];
    let (parts, whole) = (vec![Sink::default(); 2], vec![Sink::default(); 2]);
    let router = finished(Router { source: shot(1.0, messages.clone()), parts, whole }, Parallel);
    assert_eq!(each_messages(&router.parts), [["b"], ["a"]]);
    assert_eq!(each_messages(&router.whole), messages.map(|message| [message]));
}

#[test]
fn a_pipeline_reads_its_own_length() {
    coupled! {
        #[derive(Debug)]
        struct Line { stages: Vec<Relay>, end: Sink }
        couplings {
            stages[i].out -> stages[i + 1].input if i + 1 < self.stages.len();
            stages[i].out -> end.input if i + 1 == self.stages.len();
        }
    }
    under_both!(|formalism| {
        let mut stages = vec![Relay::Empty; 20];
        stages[0] = Relay::Holding(100);
        let line = finished(Line { stages, end: Sink::default() }, formalism);
        assert_eq!(line.end.bags, [(20.0, vec![120])]);
    });
}

#[test]
fn a_graph_is_read_at_run_time() {
    coupled! {
        #[derive(Debug)]
        struct Graph { nodes: Vec<Relay>, seen: Sink<(usize, u32)>, #[param] edges: Vec<Vec<(usize, u32)>> }
        couplings {
            nodes[i].out(v) -> nodes[j].input(v * w) for &(j, w) in &self.edges[i];
            nodes[i].out(v) -> seen.input((i, v));
        }
    }
    let nodes = vec![Relay::Holding(1), Relay::Empty, Relay::Empty];
    let graph =
        Graph { nodes, seen: Sink::default(), edges: vec![vec![(2, 10), (1, 3)], vec![], vec![]] };
    let mut sim = Simulator::parallel(graph).unwrap();
    sim.step().unwrap();
    sim.edit(|graph| graph.edges[1].push((0, 100))).unwrap();
    sim.run_until(3.0).unwrap();
    assert_eq!(sim.model().seen.messages(), [(0, 2), (1, 7), (2, 21), (0, 701)]);
}

#[test]
fn a_clause_can_loop_over_the_message() {
    coupled! {
        #[derive(Debug)]
        struct Post { source: Shot<(Vec<usize>, char)>, boxes: [Sink<char>; 3] }
        couplings { source.out((addresses, letter)) -> boxes[k].input(letter) for k in addresses if k < 3; }
    }
    let post = Post { source: shot(1.0, [(vec![2, 7, 0], 'x')]), boxes: Default::default() };
    assert_eq!(each_messages(&finished(post, Classic).boxes), [vec!['x'], vec![], vec!['x']]);
}

/// Counts the clones of itself and of its clones.
#[derive(Debug, Default)]
struct Counted(Rc<Cell<usize>>);

impl Clone for Counted {
    fn clone(&self) -> Self {
        self.0.set(self.0.get() + 1);
        Self(self.0.clone())
    }
}

#[test]
fn a_message_moves_into_its_last_receiver() {
    coupled! {
        #[inputs(input: Counted)]
        #[derive(Debug)]
        struct Level { sinks: Vec<Sink<Counted>>, below: Option<Box<Level>> }
        couplings {
            self.input -> sinks[..].input if !self.sinks.is_empty();
            self.input -> below.input if self.below.is_some();
        }
    }
    let clones = |receivers: [usize; 3]| {
        let level =
            |below, sinks| Some(Box::new(Level { sinks: vec![Sink::default(); sinks], below }));
        let mut sim = Simulator::parallel(receivers.into_iter().rfold(None, level)).unwrap();
        let count = Rc::new(Cell::new(0));
        sim.inject(|x| x.input.send(Counted(count.clone()))).unwrap();
        count.get()
    };
    assert_eq!([[0, 0, 1], [0, 0, 4], [2, 1, 1]].map(clones), [0, 3, 3]);
}
