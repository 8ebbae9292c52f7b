//! The examples, against PythonPDEVS where it has results and against snapshots.

use std::path::Path;

use devs_core::testing::Trial;
use devs_core::{Simulator, Ticks};
use devs_examples::alternating_bit::{Protocol, Settings};
use devs_examples::gpt::{Experiment, Report};
use devs_examples::neurons::Network;
use devs_examples::queueing::{Job, Study, read_jobs};
use devs_examples::traffic::{self, Command, Delays, classic, parallel};

use crate::support::{finished, snapshot, trace_of, under_both};

/// The steps of a trace, each with its heading and its records in sorted order.
fn steps(trace: &str) -> Vec<Vec<String>> {
    let mut steps: Vec<Vec<String>> = Vec::new();
    for line in trace.lines().map(str::trim_end).filter(|line| !line.is_empty()) {
        if line.starts_with("__") {
            steps.push(Vec::new());
        }
        let records = steps.last_mut().unwrap();
        if line.starts_with("\t\t") || line.starts_with("\t ") {
            *records.last_mut().unwrap() += line;
        } else {
            records.push(line.to_owned());
        }
    }
    for records in &mut steps {
        records.retain(|record| !record.starts_with("\tCONFLICT"));
        records.sort();
    }
    steps
}

#[test]
fn classic_traffic_light_matches_pythonpdevs() {
    let sim = Simulator::classic(classic::System::default());
    let trace = trace_of(sim, |sim| sim.run_until(4000.0));
    assert_eq!(steps(&trace), steps(include_str!("../reference/traffic-classic.txt")));
    let conflict = "\tCONFLICT between models:\n\t    <system.light>\n\t  * <system.policeman>\n";
    assert_eq!(trace.matches(conflict).count(), 1);
    snapshot!("traffic_light", trace);
}

#[test]
fn parallel_traffic_light_matches_pythonpdevs() {
    let sim = Simulator::parallel(parallel::System::with_break(20.0));
    let trace = trace_of(sim, |sim| sim.run_until(800.0));
    assert_eq!(steps(&trace), steps(include_str!("../reference/traffic-parallel.txt")));
    snapshot!("traffic_parallel", trace);
}

#[test]
fn confluent_traffic_light_matches_pythonpdevs() {
    let sim = Simulator::parallel(parallel::System::with_break(60.0));
    let trace = trace_of(sim, |sim| sim.run_until(500.0));
    assert_eq!(steps(&trace), steps(include_str!("../reference/traffic-confluent.txt")));
}

#[test]
fn teaching_steps() {
    let sim = Simulator::classic(traffic::autonomous::Light::default());
    snapshot!("traffic_autonomous", trace_of(sim, |sim| sim.run_until(240.0)));

    let sim = Simulator::classic(traffic::with_output::Light::default());
    snapshot!("traffic_output", trace_of(sim, |sim| sim.run_until(240.0)));

    let trace = trace_of(Simulator::classic(traffic::with_input::Light::default()), |sim| {
        for (time, command) in [(100.0, Command::ToManual), (150.0, Command::ToAuto)] {
            sim.run_before(time)?;
            sim.inject(|x| x.interrupt.send(command))?;
        }
        sim.run_until(240.0)
    });
    snapshot!("traffic_input", trace);
}

#[test]
fn delays_are_parameters() {
    let mut light = traffic::autonomous::Light::default();
    light.delays = Delays { green: 1.0, yellow: 2.0, red: 4.0 };
    let mut sim = Simulator::classic(light).unwrap();
    assert_eq!([(); 4].map(|()| sim.step().unwrap().unwrap()), [1.0, 3.0, 7.0, 8.0]);
}

#[test]
fn gpt_loses_the_jobs_that_meet_a_busy_processor() {
    // Jobs come at 3, 6, .., 18. Those at 3, 9 and 15 are served, and end at 8, 14 and 20.
    let expected = Report { arrived: 6, solved: 3, throughput: 3.0 / 20.5, turnaround: Some(5.0) };
    under_both!(|formalism| {
        let mut reports = Vec::new();
        let sim = Simulator::new(Experiment::new(3.0, 5.0, 20.5), formalism).unwrap();
        sim.observe(|_, _, y| reports.extend(y.report.iter().copied())).run().unwrap();
        assert_eq!(reports, [expected]);
    });
    let sim = Simulator::parallel(Experiment::new(3.0, 5.0, 20.0));
    snapshot!("gpt", trace_of(sim, |sim| sim.run()));
}

#[test]
fn a_timeout_equal_to_the_round_trip_causes_no_retries() {
    let lossless = Settings { frames: 50, delay: Ticks(7), timeout: Ticks(14), loss: 0.0 };
    under_both!(|formalism| {
        assert_eq!(finished(Protocol::new(lossless), formalism).retries(), 0);
        let hasty = Settings { timeout: Ticks(13), ..lossless };
        assert!(finished(Protocol::new(hasty), formalism).retries() >= 50);
    });
}

#[test]
fn lossy_channels_deliver_each_frame_once_and_in_order() {
    under_both!(|formalism| {
        let protocol = Protocol::new(Settings { frames: 200, ..Settings::default() });
        let mut delivered = Vec::new();
        let sim = Simulator::new(protocol, formalism).unwrap();
        let mut sim = sim.observe(|_, _, y| delivered.extend(y.delivered.iter().copied()));
        sim.run().unwrap();
        assert!(sim.into_model().retries() > 0);
        assert_eq!(delivered, Vec::from_iter(0..200));
    });
    let sim = Simulator::parallel(Protocol::new(Settings::default()));
    snapshot!("alternating_bit", trace_of(sim, |sim| sim.run()));
}

#[test]
fn queueing_study_has_the_published_means() {
    let published = [7734.487, 273.172, 18.310, 5.807, 2.671, 1.579, 1.150, 1.049, 1.018];
    let jobs = read_jobs(Path::new("reference/queueing-jobs.csv")).unwrap();
    for (processors, published) in (1..).zip(published) {
        let study = finished(Study::new(jobs.clone(), processors), devs_core::Classic);
        assert_eq!(study.waits().len(), 500);
        let mean = study.waits().iter().sum::<f64>() / 500.0;
        assert!((mean - published).abs() <= 0.0005, "{processors} processors: {mean}");
    }
}

#[test]
fn queueing_trace() {
    let jobs = [0.0, 0.5, 2.0].map(|arrival| Job { arrival, size: 5.0 });
    let sim = Simulator::classic(Study::new(jobs.into(), 2));
    snapshot!("queueing", trace_of(sim, |sim| sim.run()));
}

#[test]
fn neurons_spike_as_their_edges_say() {
    let network = || Network::read(Path::new("../devs-examples/data/edges.csv")).unwrap();
    let spikes = Trial::parallel(network()).run_until(12.0).unwrap().on(|y| &y.spiked);
    let of =
        |node| Vec::from_iter(spikes.iter().filter(|spike| spike.1 == node).map(|spike| spike.0));
    // Node 2 has 0.5, 0.75 and 1.25 at 3, 5 and 6. Node 5 has 0.5 at 5.5, and 1 at 9.
    assert_eq!([2, 3, 4, 5].map(of), [vec![6.5], vec![5.5, 10.5], vec![9.0], vec![11.5]]);
    snapshot!("neurons", trace_of(Simulator::parallel(network()), |sim| sim.run_until(20.0)));
}

#[test]
fn an_edge_to_a_missing_node_is_reported_with_its_line() {
    let missing = "column `to`: there is no node 6; they are 0 to 5";
    let looped = "column `to`: an edge may not lead from a node to itself";
    for (edge, reason) in [("1,6,1", missing), ("3,3,1", looped)] {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, format!("from,to,weight\n0,2,1\n\n{edge}\n")).unwrap();
        let error = Network::read(file.path()).unwrap_err().to_string();
        assert_eq!(error, format!("{}: line 4, {reason}", file.path().display()));
    }
}
