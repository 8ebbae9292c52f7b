//! What a field of a coupled model can be.

use devs_core::prelude::*;

use crate::support::{Relay, Shot, Sink, chain, finished, shot, under_both};

#[test]
fn boxes_options_and_collections_of_them() {
    coupled! {
        #[derive(Debug)]
        struct Mixed {
            source: Box<Shot>,
            absent: Option<Sink>,
            present: Option<Sink>,
            slots: [Option<Box<Sink>>; 2],
        }
        couplings {
            source.out -> absent.input;
            source.out -> present.input;
            source.out -> slots[..].input;
        }
    }
    under_both!(|formalism| {
        let source = Box::new(shot(1.0, [7]));
        let slots = [None, Some(Box::default())];
        let mixed = Mixed { source, absent: None, present: Some(Sink::default()), slots };
        let Mixed { present, slots: [_, slot], .. } = finished(mixed, formalism);
        assert_eq!([present.unwrap().messages(), slot.unwrap().messages()], [[7], [7]]);
    });
}

#[test]
fn a_model_can_hold_itself() {
    under_both!(|formalism| {
        let mut sim = Simulator::new(chain(5), formalism).unwrap();
        sim.inject(|x| x.input.send(10)).unwrap();
        sim.run().unwrap();
        assert_eq!((sim.now(), Vec::from_iter(&sim.outputs().out)), (5.0, vec![&15]));
    });
}

#[test]
fn a_model_can_hold_a_collection_of_itself() {
    coupled! {
        #[inputs(input: u32)]
        #[outputs(out: u32)]
        #[derive(Debug)]
        struct Tree { node: Relay, children: Vec<Self> }
        couplings {
            self.input -> node.input;
            node.out -> children[..].input;
            node.out -> self.out if self.children.is_empty();
            children[_].out -> self.out;
        }
    }
    fn tree(height: u32) -> Tree {
        let children = (0..height.min(1) * 3).map(|_| tree(height - 1)).collect();
        Tree { node: Relay::Empty, children }
    }
    let mut sim = Simulator::parallel(tree(3)).unwrap();
    sim.inject(|x| x.input.send(0)).unwrap();
    sim.run().unwrap();
    assert_eq!(Vec::from_iter(&sim.outputs().out), [&4; 27]);
}

#[test]
fn a_coupled_model_can_be_generic_over_its_messages() {
    coupled! {
        #[outputs(copy: J)]
        #[derive(Debug)]
        struct Farm<J: Clone + std::fmt::Debug, const N: usize> { sources: [Shot<J>; N], sink: Sink<J> }
        couplings { sources[_].out -> sink.input; sources[0].out -> self.copy; }
    }
    let farm = Farm { sources: [shot(2.0, ["late"]), shot(1.0, ["early"])], sink: Sink::default() };
    let mut sim = Simulator::classic(farm).unwrap();
    sim.run().unwrap();
    assert_eq!(sim.model().sink.messages(), ["early", "late"]);
    assert_eq!(Vec::from_iter(&sim.outputs().copy), [&"late"]);
}

#[test]
fn no_components_and_no_members_are_passive() {
    coupled! {
        #[inputs(input: u32)]
        #[derive(Debug, Default)]
        struct Nothing {}
    }
    coupled! {
        #[inputs(input: u32)]
        #[derive(Debug, Default)]
        struct Hollow { nothing: Nothing, none: Vec<Relay>, zero: [Relay; 0] }
        couplings {
            self.input -> nothing.input;
            self.input -> none[..].input;
            self.input -> zero[..].input;
        }
    }
    under_both!(|formalism| {
        let mut sim = Simulator::new(Hollow::default(), formalism).unwrap();
        sim.inject(|x| x.input.send(1)).unwrap();
        assert_eq!((sim.step().unwrap(), sim.next_time()), (None, f64::INFINITY));
    });
}

#[test]
fn an_arrow_can_ask_whether_a_member_is_there() {
    coupled! {
        #[derive(Debug)]
        struct Post { source: Shot, boxes: Vec<Option<Sink>>, returned: Sink }
        couplings {
            source.out(k) -> boxes[k as usize].input(k) if self.boxes[k as usize].is_some();
            source.out(k) -> returned.input if self.boxes[k as usize].is_none();
        }
    }
    let post = Post {
        source: shot(1.0, [0, 1]),
        boxes: vec![None, Some(Sink::default())],
        returned: Sink::default(),
    };
    assert_eq!(finished(post, devs_core::Classic).returned.messages(), [0]);
}
