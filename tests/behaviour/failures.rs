//! A model that says that it cannot go on.

use std::fmt::Display;

use devs_core::ErrorKind;
use devs_core::prelude::*;

use crate::support::under_both;

#[derive(Debug)]
struct Boiler {
    limit: u32,
    state: Phase,
}

#[atomic(impl Boiler)]
#[inputs(pump: u32, vent: ())]
#[external(vent => Holding(0))]
#[derive(Debug)]
enum Phase {
    #[ta(5)]
    #[internal(Rusted)]
    #[external(pump(more) => if *_0 + more > self.limit { Burst { at: *_0 + more } } else { Holding(*_0 + more) })]
    Holding(u32),
    #[failure("it burst at {at} bar, over its limit of {}", self.limit)]
    Burst { at: u32 },
    #[failure("it has rusted through")]
    Rusted,
}

coupled! {
    #[inputs(pump: u32, vent: ())]
    #[derive(Debug)]
    struct Plant { boilers: [Boiler; 1] }
    couplings { self.pump -> boilers[0].pump; self.vent -> boilers[0].vent; }
}

fn plant(state: Phase) -> Plant {
    Plant { boilers: [Boiler { limit: 10, state }] }
}

#[test]
fn a_state_under_failure_ends_the_run_though_a_later_message_would_leave_it() {
    under_both!(|formalism| {
        let mut sim = Simulator::new(plant(Phase::Holding(4)), formalism).unwrap();
        sim.run_until(2.0).unwrap();
        let error = sim
            .inject(|x| {
                x.pump.send(7);
                x.vent.send(());
            })
            .unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Failed);
        assert_eq!(
            error.to_string(),
            "<plant.boilers[0]> at time 2: it burst at 11 bar, over its limit of 10"
        );
        assert_eq!(sim.step().unwrap_err().kind(), ErrorKind::Stopped);
    });
}

#[test]
fn a_model_can_fail_at_its_deadline_and_at_its_start() {
    let error = Simulator::classic(plant(Phase::Holding(0))).unwrap().run().unwrap_err();
    assert_eq!(error.to_string(), "<plant.boilers[0]> at time 5: it has rusted through");
    let error = Simulator::classic(plant(Phase::Rusted)).unwrap_err();
    assert_eq!(error.to_string(), "<plant.boilers[0]> at time 0: it has rusted through");
}

#[test]
fn a_handwritten_model_can_fail_inside_a_flattened_one() {
    #[atomic]
    #[derive(Debug, Default)]
    struct Reader {
        error: Option<std::num::ParseIntError>,
    }

    impl Atomic for Reader {
        fn ta(&self) -> f64 {
            1.5
        }
        fn internal(&mut self, _: Clock) {
            self.error = "x".parse::<u8>().err();
        }
        fn failure(model: &Self) -> Option<impl Display> {
            model.error.as_ref()
        }
    }

    coupled! {
        #[derive(Debug, Default)]
        struct Desk { reader: Reader }
        couplings {}
    }

    let flat = devs_core::flatten(Desk::default(), devs_core::Parallel).unwrap();
    let error = Simulator::parallel(flat).unwrap().run().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Failed);
    assert!(
        error.to_string().ends_with(".reader> at time 1.5: invalid digit found in string"),
        "{error}"
    );
}
