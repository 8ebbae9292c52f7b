//! Petri nets, and their files.

use devs_core::explore::{Explore, Verdict};
use devs_core::prelude::*;
use devs_examples::petri::{Arc, Game, Net, read_pnml};

use super::models::stream;

const KANBAN: &str = include_str!("../../../devs-examples/data/kanban.pnml");

/// The markings, and whether one is dead.
fn search(net: &Net) -> (u64, bool) {
    let findings =
        Explore::classic(Game::new(net, stream())).no_deadlock().keep_going().run().unwrap();
    assert_eq!(findings.cutoff(), None);
    (findings.states(), findings.verdict() == Verdict::Refuted)
}

fn document(content: &str) -> String {
    format!(
        "<pnml><net id='net' type='http://www.pnml.org/version-2009/grammar/ptnet'>\n{content}</net></pnml>"
    )
}

fn read(content: &str) -> Net {
    read_pnml(document(content).as_bytes()).unwrap()
}

const SEVEN: &str =
    "<place id='p'><initialMarking><text>7</text></initialMarking></place><transition id='t'/>";

#[test]
fn kanban_has_its_published_markings() {
    let with = |cards: &str| search(&read_pnml(KANBAN.replace(">2<", cards).as_bytes()).unwrap());
    assert_eq!([">1<", ">2<"].map(with), [(160, false), (4600, false)]);
}

#[test]
fn weights_pages_and_references_are_read() {
    let net = read(
        "<page id='outer'>
            <name><text>9</text></name>
            <place id='p'><name><text>5</text></name><initialMarking><graphics/><text> 7\n</text></initialMarking></place>
            <toolspecific tool='any' version='1'><place id='ghost'/></toolspecific>
            <page id='inner'>
                <arc id='a' source='far' target='t'><inscription><text>2</text></inscription></arc>
                <arc id='b' source='p' target='stand-in'/>
                <referencePlace id='far' ref='near'/><referencePlace id='near' ref='p'/>
                <transition id='t'/>
            </page>
        </page>
        <page id='other'><referenceTransition id='stand-in' ref='t'/></page>",
    );
    assert_eq!(
        (&net.initial[..], &net.transitions[0].takes[..]),
        (&[7][..], &[Arc { place: 0, weight: 3 }][..])
    );
    assert_eq!(search(&net), (3, true));
    assert_eq!(search(&read("")), (1, true));
}

#[test]
fn a_net_is_the_same_as_editors_save_it() {
    let plain = document(&format!(
        "{SEVEN}<arc id='a' source='p' target='t'><inscription><text>2</text></inscription></arc>"
    ));
    let expected = read_pnml(plain.as_bytes()).unwrap();
    let pipe = document(
        "<place id='p'><initialMarking><value>Default,7</value></initialMarking><capacity><value>0</value></capacity></place>
        <transition id='t'><priority><value>1</value></priority></transition>
        <arc id='a' source='p' target='t'><inscription><value>Default,2</value></inscription><type value='normal'/></arc>",
    );
    let utf_16 =
        Vec::from_iter(format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes));
    let latin_1 =
        [b"<?xml version='1.0' encoding='ISO-8859-1'?><!-- caf\xe9 -->", plain.as_bytes()].concat();
    let prefixed = plain
        .replace('<', "<n:")
        .replace("<n:/", "</n:")
        .replace("<n:pnml", "<n:pnml xmlns:n='urn:pnml'");
    for bytes in [
        pipe.into_bytes(),
        utf_16,
        latin_1,
        prefixed.into_bytes(),
        format!("\u{feff}<!DOCTYPE pnml>{plain}").into_bytes(),
    ] {
        assert_eq!(read_pnml(&bytes).unwrap(), expected);
    }
}

#[test]
fn what_is_no_plain_net_is_refused_with_its_line() {
    for (content, reason) in [
        ("<place id='p'/>", "the place `p` has the id of an earlier one"),
        ("<place/>", "the place has no `id`"),
        (
            "<place id='q'><initialMarking><text>-1</text></initialMarking></place>",
            "the place `q` has `-1` for its initialMarking",
        ),
        ("<place id='q'><hlinitialMarking/></place>", "the place `q` has <hlinitialMarking>"),
        (
            "<place id='q'><capacity><value>3</value></capacity></place>",
            "the place `q` has a capacity",
        ),
        (
            "<arc id='a' source='p' target='p'/>",
            "the arc `a` does not join a place and a transition",
        ),
        (
            "<arc id='a' source='p' target='u'/>",
            "the arc `a` names `u`, which is no place or transition",
        ),
        (
            "<arc id='a' source='p' target='t'><inscription><text>0</text></inscription></arc>",
            "the arc `a` has a weight that is 0",
        ),
        (
            "<arc id='a' source='p' target='t'><type value='inhibitor'/></arc>",
            "the arc `a` has the type inhibitor",
        ),
        ("<arc id='a' source='p' target='t' type='reset'/>", "the arc `a` has the type reset"),
        (
            "<referencePlace id='r' ref='r'/><arc id='a' source='r' target='t'/>",
            "the referencePlace `r` leads back to itself",
        ),
    ] {
        let error =
            read_pnml(document(&format!("{SEVEN}\n{content}")).as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with(&format!("line 3: {reason}")), "{error}");
    }
    for (text, reason) in [
        (document("").replace("ptnet", "symmetricnet"), "only a place/transition net"),
        (document("</net><net id='second'>"), "this has 2"),
        ("places,transitions".to_string(), "this is not XML"),
    ] {
        assert!(read_pnml(text.as_bytes()).unwrap_err().to_string().contains(reason), "{text}");
    }
}

#[test]
fn a_net_takes_tokens_tells_its_firings_and_is_saved() {
    let net = read(&format!(
        "{SEVEN}<arc id='a' source='p' target='t'><inscription><text>4</text></inscription></arc>"
    ));
    let mut sim = Simulator::classic(Game::new(net, stream()).watching(0)).unwrap();
    sim.run().unwrap();
    assert_eq!(
        (sim.now(), sim.model().marking(), sim.outputs().fired.len()),
        (Ticks(1), &[3][..], 1)
    );

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("net.devs");
    sim.save(&path).unwrap();
    let mut sim = Simulator::<Game<Net>, _>::restore(&path, devs_core::Classic).unwrap();
    sim.inject(|x| x.token.send(0)).unwrap();
    sim.run().unwrap();
    assert_eq!((sim.now(), sim.model().marking()), (Ticks(2), &[0][..]));
}
