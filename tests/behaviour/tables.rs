//! The constant tables.

use devs_core::info::{ModelKind, Target};
use devs_core::prelude::*;

use crate::support::{Chain, Relay, Sink, snapshot};

#[atomic]
#[inputs(#[reserve(4)] add: u32, reset: ())]
#[outputs(total: Vec<u32>)]
#[external(reset => Empty)]
#[confluent(external_first)]
#[derive(Debug)]
enum Meter {
    #[initial]
    #[external(add[bag] => Full { terms: bag.collect() })]
    Empty,
    #[ta(terms.len() as f64)]
    #[output(total(terms.clone()) if !terms.is_empty())]
    #[internal(Meter::default())]
    #[external(add(n) if n > 0 => if terms.len() > 9 { Empty } else { continue })]
    Full { terms: Vec<u32> },
}

coupled! {
    #[inputs(add: u32)]
    #[derive(Debug)]
    struct Panel { relays: [Relay; 2], sink: Sink, #[param] scale: u32 }
    couplings {
        self.add -> relays[..].input;
        relays[i].out(v @ 1..) -> sink.input(v * self.scale) if i > 0;
        relays[_].out(0) -> _;
    }
    select { sink, relays }
}

/// The `Debug` text, without the addresses of functions.
fn table<M: Model>() -> String {
    let text = format!("{:#?}", M::info());
    text.lines().filter(|line| !line.contains(": 0x")).collect::<Vec<_>>().join("\n")
}

#[test]
fn the_tables_hold_what_the_modeller_wrote() {
    snapshot!("atomic_table", table::<Meter>());
    snapshot!("coupled_table", table::<Panel>());
}

#[test]
fn a_branching_rule_has_a_target_for_each_branch() {
    let ModelKind::Rules(rules) = &Meter::info().kind else { panic!("not in the rule form") };
    assert_eq!(rules.states[1].external[0].targets, [Target::State(0), Target::Continue]);
    assert_eq!(rules.states[1].internal, [Target::Computed("Meter::default()")]);
}

#[test]
fn a_recursive_table_leads_back_to_itself() {
    let ModelKind::Coupled(chain) = &Chain::info().kind else { panic!("not coupled") };
    assert_eq!(chain.components[1].model().type_name(), Chain::info().type_name());
}
