use std::process::Command;

use devs_core::export::VcdTracer;
use devs_core::prelude::*;
use devs_examples::gpt::Experiment;

use crate::hostile::{HOSTILE, Speaker};
use crate::output_of;

/// The dump, after GTKWave's converters have read it into their own format and written it again.
fn reread<M: Model>(model: M, until: M::Time) -> String {
    let folder = tempfile::tempdir().unwrap();
    let [vcd, fst] = ["run.vcd", "run.fst"].map(|name| folder.path().join(name));
    let tracer = VcdTracer::new(std::fs::File::create(&vcd).unwrap());
    Simulator::parallel(model).unwrap().trace(tracer).run_until(until).unwrap();
    assert_eq!(output_of(Command::new("vcd2fst").args([&vcd, &fst]))[1], "");
    let [dump, _] = output_of(Command::new("fst2vcd").arg(fst));
    dump
}

/// The changes of the first signal called `name`, each with its time.
fn changes<'a>(dump: &'a str, name: &str) -> Vec<(u64, &'a str)> {
    let declared = dump
        .lines()
        .map(|line| Vec::from_iter(line.split(' ')))
        .find(|words| words[0] == "$var" && words[4] == name);
    let code = declared.unwrap()[3];
    let mut time = 0;
    let body = dump.split_once("$enddefinitions").unwrap().1.lines();
    let each = body.filter_map(|line| {
        time = line.strip_prefix('#').map_or(time, |stamp| stamp.parse().unwrap());
        let (value, signal) = line.split_once(' ').or_else(|| line.split_at_checked(1))?;
        (signal == code && !["x", "rNaN", "#"].contains(&value)).then_some((time, value))
    });
    each.collect()
}

#[test]
fn the_edges_of_a_1_mhz_clock_are_evenly_spaced() {
    #[atomic]
    #[outputs(clk: bool)]
    #[derive(Debug)]
    enum Oscillator {
        #[ta(0.5e-6)]
        #[output(clk(!_0))]
        #[internal(Level(!*_0))]
        Level(bool),
    }
    let dump = reread(Oscillator::Level(false), 0.010_000_1);
    let expected = (1..=20_000).map(|edge| (edge * 500, ["0", "1"][edge as usize % 2]));
    assert!(dump.contains("1ns") && changes(&dump, "y_clk").into_iter().eq(expected));
}

#[test]
fn the_port_of_an_inner_coupled_model_is_a_signal() {
    let dump = reread(Experiment::new(3.0, 5.0, 20.0), 15.0);
    let times = Vec::from_iter(changes(&dump, "x_solved.event").into_iter().map(|(time, _)| time));
    assert_eq!(times, [8_000_000_000, 14_000_000_000]);
    assert_eq!(dump.matches("$scope").count(), 5);
}

#[test]
fn text_comes_back_byte_for_byte() {
    let dump = reread(Speaker::Speaking, 2.0);
    let written = HOSTILE.bytes().map(|byte| match byte {
        b'\n' => "\\n".to_owned(),
        b'"' | b'\'' | b'\\' | b'?' => format!("\\{}", char::from(byte)),
        b'!'..=b'~' => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    });
    let value = format!("s{}", written.collect::<String>());
    assert_eq!(changes(&dump, "y_größe").last(), Some(&(1_000_000_000, value.as_str())));
    assert_eq!(changes(&dump, "y_number"), [(1_000_000_000, "r-1.5")]);
}
