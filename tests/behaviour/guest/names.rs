//! With awkward names.

use devs_core::prelude::*;

use crate::support::trace_of;

#[test]
fn raw_identifiers() {
    #[atomic]
    #[inputs(r#in: u32)]
    #[outputs(r#yield: u32)]
    #[derive(Debug)]
    enum r#Gate {
        #[external(r#in(r#ref) => r#Open { r#type: r#ref })]
        Shut,
        #[ta(1)]
        #[output(r#yield(*r#type))]
        #[internal(Shut)]
        Open { r#type: u32 },
    }
    coupled! {
        #[inputs(r#in: u32)]
        #[derive(Debug)]
        struct Pair { r#loop: Gate, r#match: Gate }
        couplings { self.r#in -> r#loop.r#in; r#loop.r#yield(n) -> r#match.r#in(n); }
        select(|imminent| if imminent.contains(PairComponent::Loop) { PairComponent::Loop } else { imminent.last() })
    }
    let trace =
        trace_of(Simulator::classic(Pair { r#loop: Gate::Shut, r#match: Gate::Shut }), |sim| {
            sim.inject(|x| x.r#in.send(1))?;
            sim.run()
        });
    assert!(trace.contains("<pair.match>") && trace.contains("port <in>") && !trace.contains("r#"));
}

#[test]
fn a_variant_named_like_its_message_type() {
    #[derive(Clone, Debug, PartialEq)]
    struct Job {
        size: u32,
    }
    impl Job {
        const SMALL: Self = Self { size: 1 };
    }
    #[atomic]
    #[inputs(job: Job)]
    #[outputs(done: Job)]
    #[derive(Debug, PartialEq)]
    enum Desk {
        #[external(job(Job { size: 0 }) => Job { job: Job::SMALL })]
        #[external(job(job) => Job { job })]
        Idle,
        #[ta(f64::from(job.size))]
        #[output(done(Job { size: job.size * 2 }))]
        #[internal(Some(job.size - 1).filter(|&size| size > 0).map_or(Idle, |size| Job { job: Job { size } }))]
        Job { job: Job },
    }
    let mut sim = Simulator::classic(Desk::Idle).unwrap();
    sim.inject(|x| x.job.send(Job { size: 2 })).unwrap();
    sim.step().unwrap();
    assert_eq!(*sim.model(), Desk::Job { job: Job::SMALL });
    assert_eq!(Vec::from_iter(&sim.outputs().done), [&Job { size: 4 }]);
}

#[test]
fn variants_fields_and_ports_named_like_anything_else() {
    #[atomic]
    #[inputs(new: u32, clear: u32, x: u32)]
    #[outputs(x: u32, clock: u32)]
    #[derive(Debug, PartialEq)]
    enum Clash {
        #[external(new(fold) => Some { clock: 2.0, y: fold })]
        None,
        #[ta(clock)]
        #[output(clock(*y), x(*y))]
        #[internal(Time(*clock, *y))]
        Some { clock: f64, y: u32 },
        #[ta(_0)]
        #[internal(Self::None)]
        Time(f64, u32),
    }
    let mut sim = Simulator::classic(Clash::None).unwrap();
    sim.inject(|x| x.new.send(7)).unwrap();
    sim.step().unwrap();
    assert_eq!((sim.model(), sim.next_time()), (&Clash::Time(2.0, 7), 4.0));
}

#[test]
fn a_ta_may_read_something_else_that_is_called_clock() {
    #[derive(Debug)]
    struct Chip {
        clock: f64,
        state: Cycle,
    }
    mod clock {
        pub(crate) const DIVIDER: f64 = 4.0;
    }
    #[atomic(impl Chip)]
    #[derive(Debug)]
    enum Cycle {
        #[ta(clock::DIVIDER / self.clock)]
        #[internal(On)]
        On,
    }
    assert_eq!(Chip { clock: 8.0, state: Cycle::On }.ta(), 0.5);
}
