//! Integrators as ordinary components.

use devs_core::continuous::{
    Integrator, Method, PeriodicSampler, Piecewise, Quantum, Signal, equations,
};
use devs_core::explore::{Explorable, Explore, Verdict};
use devs_core::prelude::*;
use devs_core::testing::Trial;
use devs_core::{Link, Parallel, flatten};
use devs_examples::inverters::Circuit;
use devs_examples::thermostat::{House, Logbook};
use serde::{Deserialize, Serialize};

use super::{METHODS, assert_near, integrator, start, values_at};
use crate::support::under_both;

equations! {
    #[inputs(rate: Signal)]
    #[outputs(out: Signal)]
    #[derive(Clone, Debug, Serialize, Deserialize, Explorable)]
    struct Integral { first: f64, gain: f64 }

    var x = self.first;
    der(x) = self.gain * rate;
    signal out = x;
}

#[test]
fn a_loop_of_two_parts_is_an_oscillator() {
    coupled! {
        #[derive(Debug)]
        struct Spring { position: Integrator<Integral>, velocity: Integrator<Integral> }
        couplings { position.out -> velocity.rate; velocity.out -> position.rate; }
    }

    for (method, quantum) in METHODS.into_iter().zip([1e-3, 1e-5, 1e-7, 1e-3, 1e-5]) {
        under_both!(|formalism| {
            let [position, velocity] = [(1.0, 1.0), (0.0, -1.0)]
                .map(|(first, gain)| integrator(Integral { first, gain }, method, quantum));
            let mut sim = Simulator::new(Spring { position, velocity }, formalism).unwrap();
            sim.run_until(3.0).unwrap();
            assert_near(&[sim.model().position.values(3.0).x], &[3.0_f64.cos()], 5.0 * quantum);
        });
    }
}

#[test]
fn a_link_delays_a_curve_and_a_sampler_reads_it_on_the_dot() {
    coupled! {
        #[outputs(sample: f64)]
        #[derive(Debug)]
        struct Line { source: Piecewise, pipe: Link<Signal>, sampler: PeriodicSampler }
        couplings { source.out -> sampler.signal via pipe; sampler.out -> self.sample; }
    }

    let source = Piecewise::new([(1.0, 2.0), (3.0, 4.0), (3.0, -1.0)]);
    let line = Line { source, pipe: Link::new(0.5), sampler: PeriodicSampler::new(1.0) };
    let response = Trial::parallel(line).run_until(5.0).unwrap();
    assert_eq!(
        response.on(|y| &y.sample),
        [(1.0, 2.0), (2.0, 2.5), (3.0, 3.5), (4.0, -1.0), (5.0, -1.0)]
    );
}

fn house(method: Method) -> House {
    House::new(method, Quantum::absolute(1e-3))
}

fn temperatures(house: &House) -> Vec<f64> {
    let Logbook::Samples(samples) = &house.logbook;
    samples.iter().map(|(_, value)| *value).collect()
}

#[test]
fn the_thermostat_is_as_a_loop_of_small_steps_finds_it() {
    const STEP: f64 = 1e-3;
    let (mut air, mut is_on, mut is_warm, mut free_at) = (15.0, false, false, 0.0);
    let mut expected = Vec::new();
    for step in 0..=360_000 {
        let time = f64::from(step) * STEP;
        if step % 60_000 == 0 {
            expected.push(air);
        }
        is_warm = if is_warm { air >= 19.0 } else { air > 21.0 };
        if is_on && is_warm {
            free_at = time + 30.0;
        }
        is_on = !is_warm && time >= free_at;
        let outside = 8.0 - 5.0 * (std::f64::consts::TAU * time / 1440.0).cos();
        air += STEP * (0.3 * f64::from(is_on) - (air - outside) / 120.0);
    }
    for method in METHODS {
        under_both!(|formalism| {
            let mut sim = Simulator::new(house(method), formalism).unwrap();
            sim.run_until(360.0).unwrap();
            assert_near(&temperatures(sim.model()), &expected, 0.03);
        });
    }
}

#[test]
fn a_checkpoint_or_a_clone_at_any_step_goes_on_bit_for_bit() {
    fn check<M: Model<Time = f64> + Clone + Serialize + for<'a> Deserialize<'a>>(
        model: M,
        end: f64,
    ) {
        let ending = |mut sim: Simulator<M, Parallel>| {
            sim.run_until(end).unwrap();
            serde_json::to_string(sim.model()).unwrap()
        };
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut sim = Simulator::parallel(model).unwrap();
        let expected = ending(sim.clone());
        for steps in [0, 1, 1, 1, 1, 1, 7, 20] {
            (0..steps).for_each(|_| _ = sim.step().unwrap());
            sim.save(&file).unwrap();
            assert_eq!(ending(Simulator::restore(&file, Parallel).unwrap()), expected);
            assert_eq!(ending(sim.clone()), expected);
        }
    }
    for method in METHODS {
        check(House::new(method, Quantum::absolute(1e-2)), 300.0);
    }
    check(Circuit::new(12, Method::Liqss2, Quantum::absolute(1e-2)), 12.0);
}

#[test]
fn a_checkpoint_of_other_variables_is_refused() {
    mod before {
        devs_core::continuous::equations! {
            #[derive(Debug, serde::Serialize, serde::Deserialize)]
            pub(super) struct Pair;
            var x = 1.0; var y = 2.0; der(x) = 0.0; der(y) = 0.0;
        }
    }
    equations! {
        #[derive(Debug, Serialize, Deserialize)]
        struct Pair;
        var y = 2.0; var x = 1.0; der(x) = 0.0; der(y) = 0.0;
    }

    let file = tempfile::NamedTempFile::new().unwrap();
    start(before::Pair, Method::Qss1, 1.0).save(&file).unwrap();
    let error = Simulator::<Integrator<Pair>, _>::restore(&file, Parallel).unwrap_err();
    assert!(error.to_string().contains("had them in another order"), "{error}");
}

#[test]
fn a_flattened_house_is_the_same_house() {
    let mut plain = Simulator::parallel(house(Method::Qss3)).unwrap();
    let mut flat = Simulator::parallel(flatten(house(Method::Qss3), Parallel).unwrap()).unwrap();
    plain.run_until(500.0).unwrap();
    flat.run_until(500.0).unwrap();
    assert_eq!(temperatures(plain.model()), temperatures(flat.model().inner()));
}

#[test]
fn one_that_joins_a_pool_starts_then() {
    equations! {
        #[derive(Debug)]
        struct Age;
        var age = 0.0;
        der(age) = 1.0;
    }
    coupled! {
        #[inputs(birth: ())]
        #[derive(Debug, Default)]
        struct Herd { members: Pool<Integrator<Age>> }
        couplings {}
        structure { self.birth => { self.members.insert(integrator(Age, Method::Qss1, 0.3)); } }
    }

    let response =
        Trial::parallel(Herd::default()).input(2.0, |x| x.birth.send(())).run_until(5.0).unwrap();
    let ages =
        Vec::from_iter(response.model().members.iter().map(|(_, member)| member.values(5.0).age));
    assert_near(&ages, &[3.0], 1e-12);
}

#[test]
fn a_search_finds_the_tie_that_spoils_a_plant() {
    #[atomic]
    #[outputs(rate: Signal)]
    #[derive(Clone, Debug, Explorable)]
    enum Order {
        #[ta(0)]
        #[output(rate(Signal::constant(*_0)))]
        #[internal(Given)]
        Giving(f64),
        Given,
    }
    coupled! {
        #[derive(Clone, Debug, Explorable)]
        struct Works { orders: [Order; 2], tank: Integrator<Integral> }
        couplings { orders[_].rate -> tank.rate; }
    }

    let tank = integrator(Integral { first: 0.0, gain: 1.0 }, Method::Qss1, 1.0);
    let works = Works { orders: [Order::Giving(1.0), Order::Giving(0.0)], tank };
    let explore = Explore::classic(works).always("no overflow", |works| works.tank.steps() < 3);
    assert_eq!(explore.run().unwrap().verdict(), Verdict::Refuted);
    explore.own_select().run().unwrap().assert_proved();
}

#[test]
fn a_run_allocates_nothing_once_each_equation_has_been_evaluated() {
    equations! {
        #[derive(Debug)]
        struct Sawtooth;
        var x = 0.0;
        der(x) = 2.0 - x.sin();
        when x > 1.0 { x = 0.0; }
    }

    let mut run = start(Sawtooth, Method::Liqss2, 1e-3);
    run.run_until(2.0).unwrap();
    assert_eq!(allocation_counter::measure(|| _ = values_at(&mut run, 50.0)).count_total, 0);
}
