//! Interfaces, generic coupled models and enums of models.

use std::fmt::Debug;

use devs_core::info::ModelKind;
use devs_core::prelude::*;
use devs_core::testing::Trial;
use devs_core::trace::{Filter, TextTracer};
use devs_core::{Classic, ErrorKind, flatten};

use crate::support::{trace_of, under_both};

#[interface]
#[time(Ticks)]
#[inputs(job: u32, bonus: u32, reset: ())]
#[outputs(done: u32)]
struct Stage;

#[atomic]
#[implements(Stage)]
#[derive(Clone, Debug, PartialEq)]
enum Doubler {
    #[initial]
    #[external(job(n) => Busy(2 * n))]
    Idle,
    #[ta(1)]
    #[output(done(*_0))]
    #[internal(Idle)]
    #[external(reset => Idle, bonus[all] => Busy(*_0 + all.sum::<u32>()))]
    Busy(u32),
}

coupled! {
    #[implements(Stage)]
    #[derive(Clone, Debug, Default)]
    struct Line<A: Implements<Stage>, B: Implements<Stage>> { first: A, second: B }
    couplings { self.job -> first.job; first.done -> second.job; second.done -> self.done; }
}

#[one_of(Stage)]
#[derive(Clone, Debug)]
enum AnyStage {
    Doubler(Doubler),
    Line(Box<Line<Self, Option<Doubler>>>),
    #[cfg(any())]
    Gone(Missing),
}

fn stages(count: usize) -> AnyStage {
    let longer = |first, _| AnyStage::Line(Box::new(Line { first, second: Some(Doubler::Idle) }));
    (1..count).fold(AnyStage::Doubler(Doubler::Idle), longer)
}

fn done(stage: impl Implements<Stage>) -> Vec<(Ticks, u32)> {
    Trial::parallel(stage).input(Ticks(0), |x| x.job.send(1)).run().unwrap().on(|y| &y.done)
}

#[test]
fn a_line_of_any_two_stages_is_a_stage() {
    assert_eq!(done(Doubler::Idle), [(Ticks(1), 2)]);
    assert_eq!(done(Line::<Line<Doubler, Doubler>, Box<Doubler>>::default()), [(Ticks(3), 8)]);
    assert_eq!(
        done(Line { first: flatten(stages(2), Classic).unwrap(), second: stages(3) }),
        [(Ticks(5), 32)]
    );
}

#[test]
fn ports_are_folded_in_the_interfaces_order() {
    let trial = || {
        Trial::classic(Doubler::Idle)
            .input(Ticks(0), |x| x.bonus.extend([1, 2]))
            .input(Ticks(0), |x| x.job.send(5))
    };
    assert_eq!(trial().run().unwrap().on(|y| &y.done), [(Ticks(1), 13)]);
    assert_eq!(trial().input(Ticks(0), |x| x.reset.send(())).run().unwrap().on(|y| &y.done), []);
}

coupled! {
    #[implements(Stage)]
    #[derive(Clone, Debug)]
    struct Population { members: Vec<AnyStage> }
    couplings { self.job -> members[..].job; members[_].done -> self.done; }
}

#[test]
fn a_collection_mixes_atomic_and_coupled_kinds() {
    let population = Population { members: vec![stages(2), stages(1)] };
    assert_eq!(done(population.clone()), [(Ticks(1), 2), (Ticks(2), 4)]);
    under_both!(|formalism| {
        let sim = Simulator::new(population.clone(), formalism).unwrap().clone();
        let trace = trace_of(Ok(sim), |sim| sim.inject(|x| x.job.send(1)));
        assert!(trace.contains("EXTERNAL TRANSITION in model <population.members[0].first>"));
        assert!(trace.contains("<population.members[1]>\n\t\tInitial State: Idle"));
    });
    let ModelKind::OneOf(one_of) = &AnyStage::info().kind else { panic!("not an enum of models") };
    let variants = one_of.variants;
    assert_eq!(
        Vec::from_iter(variants.iter().map(|variant| variant.model().name)),
        ["Doubler", "Line"]
    );
}

#[test]
fn an_edit_may_not_change_the_variant() {
    let mut sim = Simulator::classic(Population { members: vec![stages(1)] }).unwrap();
    let error = sim.edit(|population| population.members[0] = stages(2)).unwrap_err();
    assert_eq!(
        (error.kind(), error.path().to_string().as_str()),
        (ErrorKind::ShapeChanged, "population.members[0]")
    );
}

#[test]
fn recursion_through_an_enum_has_the_same_limit() {
    assert!(Simulator::classic(stages(501)).is_ok());
    for count in [502, 100_000] {
        assert_eq!(
            Simulator::classic(stages(count)).map(drop).unwrap_err().kind(),
            ErrorKind::TooLarge
        );
    }
}

#[test]
fn an_interface_can_be_generic() {
    #[interface]
    #[inputs(put: J)]
    #[outputs(got: J)]
    struct Pipe<J>;

    #[atomic]
    #[implements(Pipe<J>)]
    #[derive(Debug)]
    enum Wire<J: Clone + Debug> {
        #[external(put(item) => Full(item))]
        Empty,
        #[ta(0.5)]
        #[output(got(_0.clone()))]
        #[internal(Empty)]
        Full(J),
    }

    coupled! {
        #[implements(Pipe<J>)]
        #[derive(Debug)]
        struct Wrapped<J: Clone + Debug, P: Implements<Pipe<J>>> { pipe: P, #[param] spare: J }
        couplings { self.put -> pipe.put; pipe.got -> self.got; pipe.got(_) -> self.got(self.spare.clone()); }
    }
    let response = Trial::classic(Wrapped { pipe: Wire::Empty, spare: 'z' })
        .input(1.0, |x| x.put.send('a'))
        .run();
    assert_eq!(response.unwrap().to_string(), "1.5 got 'a'\n1.5 got 'z'\n");
}

#[test]
fn threads_take_any_stage_and_enums_that_hold_their_own_collection() {
    coupled! {
        #[implements(Stage)]
        #[derive(Debug)]
        struct Bank<M: Implements<Stage>> { #[threads] members: Vec<M> }
        couplings { self.job -> members[..].job; members[_].done -> self.done; }
    }
    coupled! {
        #[implements(Stage)]
        #[derive(Debug)]
        struct Branch { #[threads] twigs: Vec<Twig> }
        couplings { self.job -> twigs[..].job; twigs[_].done -> self.done; }
    }
    #[one_of(Stage)]
    #[derive(Debug)]
    enum Twig {
        Leaf(Doubler),
        Branch(Branch),
    }
    let branch =
        || Twig::Branch(Branch { twigs: (0..20).map(|_| Twig::Leaf(Doubler::Idle)).collect() });
    assert_eq!(done(Bank { members: (0..20).map(|_| branch()).collect() }), [(Ticks(1), 2); 400]);
}

#[test]
fn a_filter_looks_through_an_enum_for_what_a_pool_may_come_to_hold() {
    coupled! {
        #[time(Ticks)]
        #[derive(Debug, Default)]
        struct Plant { stages: Pool<AnyStage> }
    }
    let is_accepted = |path| {
        let filter = Filter::new(TextTracer::new(std::io::sink())).only(path);
        Simulator::parallel(Plant::default()).unwrap().trace(filter).run().is_ok()
    };
    let paths = ["stages[0].first.second", "stages[0].second.first", "stages[0].Line"];
    assert_eq!(paths.map(is_accepted), [true, false, false]);
}
