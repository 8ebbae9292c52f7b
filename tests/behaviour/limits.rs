//! The limits that the manual states. The build script writes the largest models.

use devs_core::ErrorKind;
use devs_core::prelude::*;

use crate::support::{Chain, Relay, chain, ring, trace_of, under_both};

include!(concat!(env!("OUT_DIR"), "/large.rs"));

fn on_a_2_mib_stack(check: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(2 << 20).spawn(check).unwrap().join().unwrap();
}

#[test]
fn ten_million_members() {
    #[atomic]
    #[derive(Clone, Debug, PartialEq)]
    enum Seed {
        Dormant,
        #[ta(1)]
        #[internal(Sprouted)]
        Sown,
        Sprouted,
    }
    coupled! {
        #[derive(Debug)]
        struct Field { seeds: Vec<Seed> }
    }
    let mut seeds = vec![Seed::Dormant; 10_000_000];
    let sown = [0, 4_999_999, 9_999_999];
    sown.iter().for_each(|&index| seeds[index] = Seed::Sown);
    let field = crate::support::finished(Field { seeds }, devs_core::Classic);
    assert!(sown.iter().all(|&index| field.seeds[index] == Seed::Sprouted));
}

#[test]
fn a_longer_collection_is_refused_before_room_is_made_for_it() {
    #[atomic]
    #[derive(Clone, Copy, Debug)]
    enum Mote {
        Still,
    }
    coupled! {
        #[derive(Debug)]
        struct Dust { motes: Vec<Mote> }
    }
    let dust = Dust { motes: Vec::from([Mote::Still; (1 << 30) + 1]) };
    let mut error = None;
    let allocated = allocation_counter::measure(|| error = Simulator::parallel(dust).err());
    assert_eq!(
        error.unwrap().to_string(),
        "<dust.motes> at time 0: the collection has 1073741825 members, and the limit is 1073741824"
    );
    assert!(allocated.bytes_total < 10_000);
}

#[test]
fn a_hundred_thousand_members_on_a_small_stack() {
    on_a_2_mib_stack(|| {
        let mut sim = Simulator::parallel(ring(100_000)).unwrap();
        sim.run_until(1.0).unwrap();
        assert_eq!(sim.clone().model().nodes[1].heard, 1);
    });
}

#[test]
fn the_deepest_recursion_on_a_small_stack() {
    on_a_2_mib_stack(|| {
        under_both!(|formalism| {
            let mut sim = Simulator::new(chain(500), formalism).unwrap();
            sim.inject(|x| x.input.send(0)).unwrap();
            sim.run().unwrap();
            sim.edit(|_| ()).unwrap();
            assert_eq!(Vec::from_iter(&sim.outputs().out), [&500]);

            let mut deep = chain(500);
            let mut level = &mut deep;
            while let Some(rest) = &mut level.rest {
                level = rest;
            }
            level.head = Relay::Holding(0);
            let trace = trace_of(Simulator::new(deep, formalism), |sim| sim.run());
            assert_eq!(trace.matches("INTERNAL").count(), 1);
        });
    });
}

#[test]
fn deeper_recursion_is_refused_at_construction() {
    on_a_2_mib_stack(|| {
        for levels in [501, 200_000] {
            let error = Simulator::parallel(chain(levels)).map(drop).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::TooLarge);
            assert!(error.to_string().ends_with("deeper than the limit of 500 levels"));
        }
    });
}

#[test]
fn siblings_do_not_add_to_the_depth() {
    coupled! {
        #[derive(Debug)]
        struct Bundle { chains: Vec<Chain> }
    }
    assert!(Simulator::parallel(Bundle { chains: (0..600).map(|_| chain(2)).collect() }).is_ok());
}

#[test]
fn fifty_levels_of_distinct_types() {
    let mut sim = Simulator::classic(Level50::default()).unwrap();
    sim.inject(|x| x.input.send(1)).unwrap();
    sim.run().unwrap();
    assert_eq!(Vec::from_iter(&sim.outputs().out), [&2]);
}

#[test]
fn two_hundred_named_components() {
    under_both!(|formalism| {
        let mut sim = Simulator::new(Wide::default(), formalism).unwrap();
        sim.inject(|x| x.input.send(0)).unwrap();
        sim.run().unwrap();
        assert_eq!(Vec::from_iter(&sim.outputs().out), [&200]);
    });
}

/// The kernel takes another path through a model with more than twelve components.
#[test]
fn every_kind_of_collection_works_among_many_components() {
    coupled! {
        #[inputs(input: u32)]
        #[outputs(out: u32)]
        #[derive(Debug, Default)]
        struct Mixed {
            array: [Relay; 1], list: Vec<Relay>, #[threads] shared: Vec<Relay>, pool: Pool<Relay>,
            a: Relay, b: Relay, c: Relay, d: Relay, e: Relay, f: Relay, g: Relay, h: Relay, i: Relay,
        }
        couplings {
            self.input -> array[0].input;
            array[_].out -> list[19].input;
            list[_].out -> shared[19].input;
            shared[_].out -> pool[..].input;
            pool[_].out -> self.out;
        }
    }
    under_both!(|formalism| {
        let list = vec![Relay::Empty; 20];
        let pool = Pool::from_iter([Relay::Empty]);
        let mixed = Mixed { shared: list.clone(), list, pool, ..Mixed::default() };
        let mut sim = Simulator::new(mixed, formalism).unwrap();
        sim.inject(|x| x.input.send(0)).unwrap();
        sim.run().unwrap();
        assert_eq!(Vec::from_iter(&sim.outputs().out), [&4]);
    });
}

#[test]
fn two_hundred_variants() {
    let mut sim = Simulator::classic(Dial::At0).unwrap();
    sim.inject(|x| x.turn.extend([(); 150])).unwrap();
    sim.run_until(100.0).unwrap();
    assert_eq!((sim.model(), Vec::from_iter(&sim.outputs().at)), (&Dial::At50, vec![&49]));
}
