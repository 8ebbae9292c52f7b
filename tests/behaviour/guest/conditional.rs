//! With `cfg`. In this crate `test` holds, and `any()` does not.

use devs_core::info::ModelKind;
use devs_core::prelude::*;

use crate::support::{Shot, Sink, finished, shot};

#[test]
fn on_variants_fields_ports_and_rules() {
    #[atomic]
    #[inputs(#[cfg(any())] gone: Missing, #[cfg(test)] kept: u32)]
    #[derive(Debug, PartialEq)]
    enum Switch {
        #[cfg(any())]
        #[ta(1)]
        #[internal(Nowhere)]
        Gone(Missing),
        #[cfg(test)]
        #[cfg_attr(test, ta(2), internal(Pair(*count)))]
        #[cfg_attr(not(test), ta(3))]
        Kept {
            #[cfg(not(test))]
            gone: Missing,
            count: u32,
        },
        #[external(kept(n) => Pair(*_0 + n))]
        Pair(#[cfg(any())] Missing, u32),
    }
    let mut sim = Simulator::classic(Switch::Kept { count: 5 }).unwrap();
    assert_eq!(sim.step().unwrap(), Some(2.0));
    sim.inject(|x| x.kept.send(1)).unwrap();
    assert_eq!(*sim.model(), Switch::Pair(6));
    assert!(matches!(&Switch::info().kind, ModelKind::Rules(rules) if rules.states.len() == 2));
}

#[test]
fn on_components_and_arrows() {
    coupled! {
        #[derive(Debug)]
        struct Wired {
            source: Shot,
            #[cfg(any())]
            probe: Missing,
            #[cfg(test)]
            sink: Sink,
        }
        couplings {
            source.out -> probe.input;
            #[cfg(test)]
            source.out(n) -> sink.input(n + 1);
            #[cfg(not(test))]
            source.out -> sink.input;
        }
        select { probe, sink, source }
    }
    let wired = Wired { source: shot(1.0, [1]), sink: Sink::default() };
    assert_eq!(finished(wired, devs_core::Classic).sink.messages(), [2]);
}
