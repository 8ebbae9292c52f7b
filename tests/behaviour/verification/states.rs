//! Which states are merged, and which are kept apart.

use std::collections::BTreeMap;

use devs_core::explore::{Cutoff, Explorable, ExplorableModel, Explore, Verdict, When};
use devs_core::prelude::*;

fn states<M: ExplorableModel>(model: M) -> Option<u64> {
    let findings = Explore::classic(model).state_limit(200).run().unwrap();
    (findings.verdict() == Verdict::Proved).then(|| findings.states())
}

#[atomic]
#[time(Ticks)]
#[outputs(tick: ())]
#[derive(Clone, Debug, Explorable)]
enum Metronome {
    #[ta(1)]
    #[output(tick(()))]
    #[internal(Ticking)]
    Ticking,
}

#[atomic]
#[time(Ticks)]
#[derive(Clone, Debug, PartialEq, Explorable)]
enum Alarm {
    #[ta(1)]
    #[internal(if clock.now() == Ticks(50) { Ringing } else { Set })]
    Set,
    Ringing,
}

#[test]
fn a_model_that_reads_the_clock_is_kept_apart_by_time() {
    let findings =
        Explore::classic(Alarm::Set).always("quiet", |alarm| *alarm == Alarm::Set).run().unwrap();
    assert_eq!(findings.counterexample().unwrap().end(), Ticks(50));
}

coupled! {
    /// Only its third state has a model that reads the clock.
    #[time(Ticks)]
    #[derive(Clone, Debug, Explorable)]
    struct Nursery { metronome: Metronome, alarms: Pool<Alarm>, #[param] ticks: u8 }
    structure {
        metronome.tick if self.ticks == 1 => self.alarms.insert(Alarm::Set);
        metronome.tick => self.ticks = 2.min(self.ticks + 1);
    }
}

#[test]
fn so_is_one_that_gets_such_a_member_later() {
    let nursery = Nursery { metronome: Metronome::Ticking, alarms: Pool::new(), ticks: 0 };
    let is_quiet = |nursery: &Nursery| nursery.alarms.iter().all(|(_, alarm)| *alarm == Alarm::Set);
    let findings = Explore::classic(nursery).always("quiet", is_quiet).run().unwrap();
    assert_eq!(findings.counterexample().unwrap().end(), Ticks(50));
}

#[atomic]
#[time(Ticks)]
#[inputs(knock: ())]
#[derive(Clone, Debug, PartialEq, Explorable)]
enum Sleeper {
    #[external(knock if clock.elapsed() >= Ticks(20) => Awake)]
    Asleep,
    Awake,
}

#[test]
fn the_elapsed_time_counts_in_just_the_states_that_read_it() {
    let explore =
        Explore::classic(Sleeper::Asleep)
            .input("knock", When::every(Ticks(1)..=Ticks(3)), |x| x.knock.send(()));
    let findings = explore.time_to("wakes", |it| *it == Sleeper::Awake).run().unwrap();
    assert_eq!(findings.time_to("wakes"), Some(Ticks(20)..=Ticks(22)));

    // It ignores the first knocks, but is not deaf for good.
    let explore =
        Explore::classic(Sleeper::Asleep).input("knock", When::anytime(), |x| x.knock.send(()));
    assert_eq!(explore.no_deadlock().run().unwrap().counterexample().unwrap().end(), Ticks(20));
}

#[test]
fn floats_are_kept_apart_by_time() {
    #[atomic]
    #[derive(Clone, Debug, Explorable)]
    enum Drip {
        #[ta(0.1)]
        #[internal(Left(_0.saturating_sub(1)))]
        Left(u8),
    }
    let findings = Explore::classic(Drip::Left(0)).state_limit(50).run().unwrap();
    assert_eq!(findings.verdict(), Verdict::Incomplete(Cutoff::States));
    assert!(findings.to_string().contains("kept apart"));

    #[atomic]
    #[derive(Clone, Debug, PartialEq, Explorable)]
    enum Fuse {
        #[ta(0.1)]
        #[internal(if *_0 == 1 { Spent } else { Burning(*_0 - 1) })]
        Burning(u8),
        Spent,
    }
    let findings =
        Explore::classic(Fuse::Burning(3)).time_to("end", |it| *it == Fuse::Spent).run().unwrap();
    assert_eq!(findings.time_to("end"), Some(0.1 + 0.1 + 0.1..=0.1 + 0.1 + 0.1));
}

macro_rules! blinker {
    ($(#[$word:meta])? $name:ident) => {
        #[atomic]
        #[time(Ticks)]
        $(#[$word])?
        #[derive(Clone, Debug, Explorable)]
        struct $name(bool);

        impl Atomic for $name {
            fn ta(&self) -> Ticks {
                Ticks(1)
            }

            fn internal(&mut self, _: Clock<Ticks>) {
                self.0 ^= true;
            }
        }
    };
}

#[test]
fn a_hand_written_model_is_merged_only_on_its_word() {
    blinker!(Silent);
    blinker!(
        #[independent_of(now, elapsed)]
        Sworn
    );
    assert_eq!([states(Silent(false)), states(Sworn(false))], [None, Some(2)]);
}

#[test]
fn only_what_is_marked_is_left_out() {
    #[derive(Clone, Debug, Default, Explorable)]
    struct Logbook {
        #[explore(skip)]
        pages: u64,
        #[explore(statistic)]
        turns: u64,
        #[explore(instant)]
        last: Option<Ticks>,
        #[explore(hash)]
        side: Option<std::cmp::Ordering>,
        notes: BTreeMap<String, (f64, Box<[u8]>)>,
        state: Writing,
    }

    #[atomic(impl Logbook)]
    #[time(Ticks)]
    #[independent_of(now)]
    #[derive(Clone, Debug, Explorable)]
    enum Writing {
        #[initial]
        #[ta(2)]
        #[internal({
            self.pages += 1;
            self.turns += 1;
            self.last = Some(clock.now());
            self.side = Some(self.side.map_or(std::cmp::Ordering::Less, std::cmp::Ordering::reverse));
            Open
        })]
        Open,
    }

    assert_eq!(states(Logbook::default()), None);
    let lean = || Explore::classic(Logbook::default()).without_statistics().state_limit(200);
    assert_eq!(lean().run().unwrap().states(), 3);
    assert_eq!(lean().exact().run().unwrap().verdict(), Verdict::Incomplete(Cutoff::States));
}

#[test]
fn lists_that_hold_the_same_items_in_other_places_differ() {
    #[atomic]
    #[time(Ticks)]
    #[derive(Clone, Debug, Explorable)]
    enum Pouring {
        #[ta(1)]
        #[internal({ to.extend(from.pop()); Jugs { from: from.clone(), to: to.clone() } })]
        Jugs { from: Vec<u8>, to: Vec<u8> },
    }
    assert_eq!(states(Pouring::Jugs { from: vec![0; 4], to: Vec::new() }), Some(5));
}
