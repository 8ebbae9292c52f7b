//! JSON Lines, CSV and VCD, and the filter. `readers` gives VCD to GTKWave.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::{fmt, io};

use devs_core::export::{CsvTracer, JsonlTracer, Timescale, VcdTracer};
use devs_core::prelude::*;
use devs_core::report::Report;
use devs_core::trace::{Filter, ProtocolTracer, Tracer};
use devs_core::{Error, ErrorKind};
use devs_examples::gpt::Experiment;
use devs_examples::traffic::classic::System;
use serde_json::{Value, json};

use crate::support::hostile::{HOSTILE, Speaker};
use crate::support::{ring, snapshot, ticker};

fn run<M: Model>(model: M, until: M::Time, tracer: impl Tracer) -> Result<(), Error> {
    Simulator::classic(model)?.trace(tracer).run_until(until)
}

type Json<'a> = Filter<JsonlTracer<&'a mut Vec<u8>>>;

fn rows<M: Model>(model: M, until: M::Time, filter: impl FnOnce(Json) -> Json) -> Vec<Value> {
    let mut bytes = Vec::new();
    run(model, until, filter(Filter::new(JsonlTracer::new(&mut bytes)))).unwrap();
    str::from_utf8(&bytes)
        .unwrap()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn three_formats_from_one_run() {
    let [mut jsonl, mut csv, mut vcd] = [const { Vec::new() }; 3];
    let tracers = (
        JsonlTracer::new(&mut jsonl),
        (CsvTracer::new(&mut csv), VcdTracer::new(&mut vcd).timescale(Timescale::S)),
    );
    run(System::default(), 30.0, tracers).unwrap();
    for (name, bytes) in [("traffic_jsonl", jsonl), ("traffic_csv", csv), ("traffic_vcd", vcd)] {
        snapshot!(name, String::from_utf8(bytes).unwrap());
    }
}

#[test]
fn json_is_strict_and_exact() {
    let last = json!({"time": 1.0, "step": 1, "model": "speaker", "event": "internal", "port": null, "value": HOSTILE, "next": null});
    assert_eq!(rows(Speaker::Speaking, 2.0, |all| all).last(), Some(&last));
    let large = (1 << 60) + 1;
    assert_eq!(rows(ticker(Ticks(large)), Ticks(0), |all| all)[0]["next"].as_i64(), Some(large));
}

#[test]
fn csv_keeps_text_from_being_a_formula_and_numbers_as_they_are() {
    let mut bytes = Vec::new();
    run(Speaker::Speaking, 2.0, CsvTracer::new(&mut bytes)).unwrap();
    let values = csv::Reader::from_reader(&bytes[..])
        .into_records()
        .map(|record| record.unwrap()[5].to_owned());
    let guarded = format!("'{HOSTILE}");
    assert_eq!(Vec::from_iter(values), [&guarded, &guarded, "-1.5", &guarded]);
}

#[test]
fn csv_keeps_the_name_of_the_root_from_being_a_formula() {
    for name in ["=x", "+x", "-x", "@x", "\t=x"] {
        let mut bytes = Vec::new();
        let sim = Simulator::classic(ring(1)).unwrap().named(name);
        sim.trace(CsvTracer::new(&mut bytes)).run_until(0.0).unwrap();
        let first = csv::Reader::from_reader(&bytes[..]).into_records().next().unwrap().unwrap();
        assert_eq!(first[2], format!("'{name}.nodes[0]"));
    }
}

fn models(rows: &[Value]) -> Vec<&str> {
    let mut models = Vec::from_iter(rows.iter().map(|row| row["model"].as_str().unwrap()));
    models.sort_unstable();
    models.dedup();
    models
}

#[test]
fn a_path_picks_a_model_and_all_inside_it() {
    let frame = rows(Experiment::new(3.0, 5.0, 20.0), 9.0, |all| all.only("experiment.frame"));
    assert_eq!(
        models(&frame),
        ["experiment.frame", "experiment.frame.generator", "experiment.frame.transducer"]
    );
    let own_ports = frame
        .iter()
        .filter(|row| row["model"] == "experiment.frame")
        .map(|row| (&row["time"], &row["port"]));
    assert_eq!(
        json!(Vec::from_iter(own_ports)),
        json!([[3.0, "job"], [6.0, "job"], [8.0, "solved"], [9.0, "job"]])
    );

    assert_eq!(
        models(&rows(ring(12), 0.0, |all| all.only("nodes[1]").only("ring.nodes[3]"))),
        ["ring.nodes[1]", "ring.nodes[3]"]
    );
    assert_eq!(rows(ring(12), 0.0, |all| all.only("nodes")).len(), 12);
}

#[test]
fn a_path_that_leads_nowhere_is_an_error() {
    for path in ["ring.node", "nodes[3]", "nodes[x]", "nodes.more", ""] {
        let error =
            run(ring(3), 9.0, Filter::new(JsonlTracer::new(io::sink())).only(path)).unwrap_err();
        assert!(error.to_string().contains(&format!("no model is at `{path}`")), "{error}");
    }
}

#[test]
fn a_window_includes_its_ends_and_keeps_the_numbers_of_the_steps() {
    let window = rows(ticker(Ticks(1)), Ticks(9), |all| all.between(Ticks(3), Ticks(4)));
    assert_eq!(
        json!(Vec::from_iter(window.iter().map(|row| [&row["time"], &row["step"]]))),
        json!([[3, 3], [3, 3], [4, 4], [4, 4]])
    );
}

/// One tracer of each kind that streams.
fn streaming<'a, W: io::Write + 'a>(out: impl Fn() -> W) -> [Box<dyn Tracer + 'a>; 4] {
    [
        Box::new(JsonlTracer::new(out())),
        Box::new(CsvTracer::new(out())),
        Box::new(VcdTracer::new(out())),
        Box::new(ProtocolTracer::mermaid(out())),
    ]
}

#[test]
fn memory_does_not_grow_with_the_run() {
    let peak = |until| {
        allocation_counter::measure(|| {
            streaming(io::sink).into_iter().for_each(|tracer| run(ring(3), until, tracer).unwrap())
        })
        .bytes_max
    };
    assert!(peak(1000.0) < peak(10.0) + 500);
}

#[test]
fn a_failed_write_ends_the_run_with_its_cause() {
    for tracer in streaming(|| io::Cursor::new([0; 2000])) {
        let error = run(ring(3), f64::INFINITY, tracer).unwrap_err();
        let cause =
            std::error::Error::source(&error).and_then(|cause| cause.downcast_ref::<io::Error>());
        assert_eq!(
            (error.kind(), cause.map(io::Error::kind)),
            (ErrorKind::Trace, Some(io::ErrorKind::WriteZero))
        );
    }
}

#[test]
fn a_time_too_large_for_vcd_is_an_error() {
    let error = run(ticker(1e10), 1e10, VcdTracer::new(io::sink())).unwrap_err();
    assert!(error.to_string().ends_with("choose a coarser timescale"), "{error}");
}

#[test]
fn a_report_holds_its_text_as_data_and_names_no_other_file() {
    let mut report = Report::new();
    let mut page = Vec::new();
    assert!(report.write(io::sink()).is_err());
    run(Speaker::Speaking, 2.0, &mut report).unwrap();
    report.write(&mut page).unwrap();
    let page = String::from_utf8(page).unwrap();
    assert_eq!(
        ["</script>", "</svg>", "<img", "<!--", "http", "href", "url("]
            .map(|part| page.matches(part).count()),
        [7, 1, 0, 0, 0, 0, 0]
    );
}

#[test]
fn a_report_formats_only_as_much_of_a_flattened_model_as_it_keeps() {
    static FORMATTED: AtomicUsize = AtomicUsize::new(0);

    #[atomic]
    enum Member {
        #[ta(*_0)]
        #[internal(Done)]
        Due(f64),
        Done,
    }
    impl fmt::Debug for Member {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            FORMATTED.fetch_add(1, Ordering::Relaxed);
            f.write_str("größe 猫猫")
        }
    }
    coupled! {
        #[derive(Debug)]
        struct Crowd { members: Vec<Member> }
    }

    let crowd = Crowd { members: Vec::from_iter((1..=500).map(|due| Member::Due(due.into()))) };
    let kept = String::from_iter(format!("{crowd:?}").chars().take(500));
    FORMATTED.store(0, Ordering::Relaxed);
    let mut report = Report::new();
    run(devs_core::flatten(crowd, devs_core::Classic).unwrap(), 500.0, &mut report).unwrap();
    // Fifty members fill the 500 characters of each of the 501 states.
    assert!(FORMATTED.load(Ordering::Relaxed) <= 50 * 501);

    let mut page = Vec::new();
    report.write(&mut page).unwrap();
    let rows = str::from_utf8(&page).unwrap().split_once("id=\"rows\">").unwrap().1;
    assert_eq!(rows.matches(&format!("\"{kept}... (cut)\"")).count(), 501);
}
