//! How long a model takes to compile: a line of named components, each of its own type.

use std::fmt::Write;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::ensure;

use crate::table;

const SIZES: [usize; 3] = [10, 100, 200];

pub fn report() -> anyhow::Result<()> {
    let folder = tempfile::tempdir()?;
    let root = folder.path();
    let core = Path::new(env!("CARGO_MANIFEST_DIR")).join("../devs-core");
    let manifest = format!(
        "[package]\nname = 'line'\nedition = '2024'\n[dependencies]\ndevs-core.path = {core:?}\n"
    );
    std::fs::write(root.join("Cargo.toml"), manifest)?;
    std::fs::create_dir(root.join("src"))?;
    let build = |components, profile| {
        std::fs::write(root.join("src/main.rs"), source(components)?)?;
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--quiet", "--profile", profile, "--target-dir", "target"]);
        let start = Instant::now();
        ensure!(
            cargo.current_dir(root).env("CARGO_INCREMENTAL", "0").status()?.success(),
            "the build failed"
        );
        Ok(format!("{:.1}", start.elapsed().as_secs_f64()))
    };
    let mut rows = table(&["Components", "Debug, seconds", "Release, seconds"]);
    // These two build the dependencies.
    build(1, "dev")?;
    build(1, "release")?;
    for size in SIZES {
        rows.add_row([size.to_string(), build(size, "dev")?, build(size, "release")?]);
    }
    println!("{rows}");
    Ok(())
}

fn source(components: usize) -> anyhow::Result<String> {
    let mut types = String::new();
    let mut fields = String::new();
    let mut arrows = String::new();
    let mut sender = "self.input".to_owned();
    for i in 0..components {
        writeln!(
            types,
            "#[atomic] #[inputs(input: u32)] #[outputs(out: u32)] #[derive(Debug)] enum Relay{i} {{
                #[initial] #[external(input(value) => Holding(value))] Empty,
                #[ta({i})] #[output(out(_0 + 1))] #[internal(Empty)] Holding(u32),
            }}"
        )?;
        writeln!(fields, "relay_{i}: Relay{i},")?;
        writeln!(arrows, "{sender} -> relay_{i}.input;")?;
        sender = format!("relay_{i}.out");
    }
    Ok(format!(
        "use devs_core::prelude::*;
        {types}
        coupled! {{
            #[inputs(input: u32)] #[outputs(out: u32)] #[derive(Debug, Default)]
            struct Line {{ {fields} }}
            couplings {{ {arrows} {sender} -> self.out; }}
        }}
        fn main() -> Result<(), devs_core::Error> {{
            let mut sim = Simulator::parallel(Line::default())?;
            sim.inject(|x| x.input.send(0))?;
            sim.run()
        }}"
    ))
}
