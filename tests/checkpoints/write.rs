//! Writes sample checkpoints into the folder that it is given. It builds against every release.

#[allow(dead_code, reason = "the tests use more of it")]
mod shelf;
mod shop;

use std::collections::BTreeSet;
use std::error::Error;
use std::path::PathBuf;

use devs_core::Simulator;
use serde_json::Value;

/// By then the lines are full, and the pool has lost members.
const WARM_UP: usize = 150;
const STEPS: usize = 400;

/// Adds the state of each block in `value`, with the way to it.
fn add_states(value: &Value, path: &str, states: &mut BTreeSet<String>) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| add_states(item, path, states)),
        Value::Object(fields) => {
            for (name, field) in fields {
                add_states(field, &format!("{path}.{name}"), states);
                if path.ends_with(".state") {
                    states.insert(format!("{path}.{name}"));
                }
            }
        }
        Value::String(name) if path.ends_with(".state") => {
            states.insert(format!("{path}.{name}"));
        }
        _ => {}
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("name a new folder")?);
    // It fails if the folder exists, so that no sample is written twice.
    std::fs::create_dir(&folder)?;

    Simulator::classic(shelf::shelf())?.save(folder.join("shelf.devs"))?;

    let mut sim = Simulator::parallel(shop::shop())?;
    let mut states = BTreeSet::new();
    for step in 1..=STEPS {
        sim.step()?;
        let known = states.len();
        if step >= WARM_UP {
            add_states(&serde_json::to_value(sim.model())?, "", &mut states);
        }
        if states.len() > known {
            sim.save(folder.join(format!("shop-{step}.devs")))?;
        }
    }
    Ok(())
}
