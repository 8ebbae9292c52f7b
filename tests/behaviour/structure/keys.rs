//! A key in a pool that did not give it.

use std::collections::HashSet;

use devs_core::prelude::*;
use devs_core::{ErrorKind, Key, Parallel};
use serde::{Deserialize, Serialize};

use crate::support::{Ticker, ticker, under_both};

coupled! {
    #[inputs(call: Key, admit: ())]
    #[derive(Clone, Debug, Default, Serialize, Deserialize)]
    struct Houses { own: Pool<Ticker>, other: Pool<Ticker> }
    couplings { self.call(k) -> own[k].input(0); }
    structure { self.admit => { self.own.insert(ticker(1.0)); self.other.insert(ticker(1.0)); } }
}

fn first(pool: &Pool<Ticker>) -> Key {
    pool.keys().next().unwrap()
}

#[test]
fn another_pool_does_not_know_a_key() {
    let mut ours = Pool::from_iter(['a']);
    let foreign = Pool::new().insert('b');
    assert!(!ours.contains(foreign));
    assert_eq!(ours.get(foreign), None);
    assert_eq!(ours.get_mut(foreign), None);
    assert_eq!(ours.remove(foreign), None);
    assert_eq!(ours.len(), 1);
}

#[test]
fn an_arrow_with_a_key_of_another_pool_is_an_error() {
    under_both!(|formalism| {
        let mut sim = Simulator::new(Houses::default(), formalism).unwrap();
        sim.inject(|x| x.admit.send(())).unwrap();
        let foreign = first(&sim.model().other);
        let error = sim.inject(|x| x.call.send(foreign)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::StaleKey);
        assert!(error.to_string().contains("leads to `own` with a key of another pool"), "{error}");
        assert_eq!(sim.model().own[first(&sim.model().own)].heard, 0);
    });
}

#[test]
fn a_copy_of_a_run_takes_the_keys_of_the_original() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("run.devs");
    let copies = |sim: &Simulator<Houses>| {
        sim.save(&file).unwrap();
        [sim.clone(), Simulator::restore(&file, Parallel).unwrap()]
    };
    let mut sim = Simulator::parallel(Houses::default()).unwrap();
    let mut early = copies(&sim);
    for sim in early.iter_mut().chain([&mut sim]) {
        sim.inject(|x| x.admit.send(())).unwrap();
    }
    let key = first(&sim.model().own);
    for mut copy in early.into_iter().chain(copies(&sim)) {
        copy.inject(|x| x.call.send(key)).unwrap();
        assert_eq!(copy.model().own[key].heard, 1);
        assert!(sim.model().own.contains(first(&copy.model().own)));
    }
}

#[test]
fn which_pool_gave_a_key_is_neither_stored_nor_compared() {
    let keys = ['a', 'b'].map(|member| Pool::new().insert(member));
    assert_eq!(serde_json::to_string(&keys[0]).unwrap(), r#"{"number":0,"place":0}"#);
    assert!(keys[0] == keys[1] && keys[0].cmp(&keys[1]).is_eq());
    assert_eq!(HashSet::from(keys).len(), 1);
    assert_eq!(size_of::<Key>(), size_of::<(u64, u32)>());
}
