//! Members that come and go, as the tracers and the diagrams show them.

use devs_core::diagram::Diagram;
use devs_core::export::{CsvTracer, VcdTracer};
use devs_core::prelude::*;
use devs_core::report::Report;
use devs_core::trace::{Filter, ProtocolTracer, TextTracer, Tracer};

use super::club;
use crate::support::snapshot;

/// At time 3 the first member makes way for a second, which goes at 6.
fn run(tracer: impl Tracer) {
    let (model, keys) = club(&[2.0]);
    let mut sim = Simulator::classic(model).unwrap().trace(tracer);
    sim.run_until(3.0).unwrap();
    sim.inject(|x| {
        x.evict.send(keys[0]);
        x.admit.send(2.5);
    })
    .unwrap();
    sim.run_until(6.0).unwrap();
    let second = sim.model().members.keys().next().unwrap();
    sim.inject(|x| x.evict.send(second)).unwrap();
    sim.run_until(8.0).unwrap();
}

fn written(write: impl FnOnce(&mut Vec<u8>)) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes);
    String::from_utf8(bytes).unwrap()
}

#[test]
fn each_format_shows_arrivals_and_removals() {
    snapshot!("pool_text", written(|out| run(Filter::new(TextTracer::new(out)).only("members"))));
    snapshot!(
        "pool_protocol",
        written(|out| run(Filter::new(ProtocolTracer::text(out)).only("members")))
    );
    snapshot!("pool_vcd", written(|out| run(Filter::new(VcdTracer::new(out)).only("members"))));
    snapshot!("pool_diagram", Diagram::of(devs_examples::road::Road::info()).dot());
}

#[test]
fn a_filter_waits_for_a_member_that_is_yet_to_come() {
    let table = written(|out| run(Filter::new(CsvTracer::new(out)).only("club.members[1]")));
    let rows = table.lines().skip(1).map(|row| Vec::from_iter(row.split(',').take(4)).join(" "));
    let expected = [
        "3.0 2 club.members[1] initial",
        "5.5 3 club.members[1] output",
        "5.5 3 club.members[1] internal",
        "6.0 4 club.members[1] removed",
    ];
    assert_eq!(Vec::from_iter(rows), expected);
}

#[test]
fn the_report_has_each_member_until_its_removal() {
    let mut report = Report::new();
    run(&mut report);
    let page = written(|out| report.write(out).unwrap());
    for wanted in
        ["club.members[0]", "club.members[1]", r#"["3",2,1,"removed""#, r#"["6",4,3,"removed""#]
    {
        assert!(page.contains(wanted), "{wanted}");
    }
}

#[test]
fn a_window_meets_only_the_newcomers_that_live_to_see_it() {
    let road = devs_examples::road::Road::new(&devs_core::random::Streams::new(1, 0));
    let mut sim =
        Simulator::parallel(road).unwrap().trace(Filter::new(Report::new()).between(900.0, 950.0));
    sim.run_before(900.0).unwrap();
    let alive = Vec::from_iter(sim.model().cars.keys().map(|key| key.number()));
    let earlier = sim.model().gate.sent();
    sim.run_until(950.0).unwrap();
    let later = sim.model().gate.sent();
    sim.run_until(2000.0).unwrap();
    let page = written(|out| sim.tracer().inner().write(out).unwrap());
    for number in 0..later + 20 {
        let is_seen = alive.contains(&number) || (earlier..later).contains(&number);
        assert_eq!(page.contains(&format!("road.cars[{number}]")), is_seen, "{number}");
    }
}

#[test]
fn a_path_that_no_member_can_have_is_refused() {
    let filter = Filter::new(TextTracer::new(std::io::sink())).only("members[3].nonsense");
    let error = Simulator::classic(club(&[]).0).unwrap().trace(filter).run().unwrap_err();
    assert!(error.to_string().contains("no model is at `members[3].nonsense`"), "{error}");
}
