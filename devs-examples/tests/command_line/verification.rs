//! The examples that search, and the flags that shuffle.

use std::collections::BTreeSet;

use super::{example, outcome, printed};

#[test]
fn fischer_exits_with_its_verdict_and_keeps_its_counterexample() {
    assert!(printed("fischer --processes 2 --write 1 --wait 2").ends_with("Verdict: proved\n"));

    let folder = tempfile::tempdir().unwrap();
    let mut unsafe_one =
        example("fischer --processes 2 --write 1 --wait 1 --save run.json --report run.html");
    let (status, out, _) = outcome(unsafe_one.current_dir(&folder));
    assert!(status == 1 && out.contains("Here \"one at a time\" does not hold."), "{out}");
    for file in ["run.json", "run.html"] {
        assert!(
            std::fs::read_to_string(folder.path().join(file)).unwrap().contains("Inside with turn")
        );
    }
    assert_eq!(outcome(&mut example("fischer --write -1")).0, 2);
}

#[test]
fn petri_counts_markings_and_never_passes_a_part_for_the_whole() {
    assert_eq!(printed("petri --net data/kanban.pnml"), "markings 4600\ndeadlock no\n");

    let folder = tempfile::tempdir().unwrap();
    let unbounded =
        "<pnml><net><place id='p'/><transition id='t'/><arc source='t' target='p'/></net></pnml>";
    std::fs::write(folder.path().join("net.pnml"), unbounded).unwrap();
    let (status, out, _) =
        outcome(example("petri --net net.pnml --marking-limit 500").current_dir(&folder));
    let expected = "incomplete: the search reached its limit on states, after 500 markings; the net may be unbounded\ndeadlock unknown\n";
    assert_eq!((status, out.as_str()), (3, expected));

    let (status, _, errors) = outcome(&mut example("petri --net Cargo.toml"));
    assert!(status == 1 && errors.starts_with("error: Cargo.toml: this is not XML"), "{errors}");
}

#[test]
fn the_oven_and_the_protocol_are_proved() {
    assert!(printed("microwave").contains("never heats with its door open: proved"));
    assert!(printed("alternating_bit_proof").ends_with("Verdict: proved\n"));
    assert_eq!(outcome(&mut example("alternating_bit_proof --careless-receiver")).0, 1);
}

#[test]
fn ties_are_shuffled_by_a_seed() {
    let trace = |flags: &str| printed(&format!("alternating_bit --formalism classic{flags}"));
    let shuffled = |seed| trace(&format!(" --shuffle ties --shuffle-seed {seed}"));
    assert_eq!(shuffled(1), trace(" --shuffle ties"));
    assert!(BTreeSet::from_iter((0..8).map(shuffled)).len() > 1);
    assert_eq!(trace(" --shuffle bags"), trace(""));
    assert_eq!(trace(" --shuffle both --trace none"), "");
    assert_eq!(outcome(&mut example("alternating_bit --shuffle-seed 2")).0, 2);
}
