//! Writes each sample checkpoint that is missing from the folder that it is given.

mod ferry;
mod harbour;
mod heath;
mod isles;
mod mill;
mod oddments;
mod office;
#[allow(dead_code, reason = "the tests use more of it")]
mod shelf;
mod shop;
mod tagged;
mod works;

use std::collections::BTreeSet;
use std::error::Error;
use std::path::{Path, PathBuf};

use devs_core::{Formalism, Model, Simulator, Ticks, Time};
use serde::Serialize;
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

fn save_if_missing<M: Model + Serialize, F: Formalism>(
    sim: &Simulator<M, F>,
    file: PathBuf,
) -> Result<(), Box<dyn Error>> {
    if !file.try_exists()? {
        sim.save(&file)?;
        println!("wrote {}", file.display());
    }
    Ok(())
}

/// Saves the shop after each step that shows a new state of some block.
fn save_shops(folder: &Path) -> Result<(), Box<dyn Error>> {
    let mut sim = Simulator::parallel(shop::shop())?;
    let mut states = BTreeSet::new();
    for step in 1..=STEPS {
        sim.step()?;
        let known = states.len();
        if step >= WARM_UP {
            add_states(&serde_json::to_value(sim.model())?, "", &mut states);
        }
        if states.len() > known {
            save_if_missing(&sim, folder.join(format!("shop-{step}.devs")))?;
        }
    }
    Ok(())
}

fn save_coasts<T: Time + Serialize>(folder: &Path, base: &str) -> Result<(), Box<dyn Error>> {
    for steps in harbour::STEPS {
        let mut sim = Simulator::parallel(harbour::coast::<T>())?;
        (0..steps).try_for_each(|_| sim.step().map(drop))?;
        save_if_missing(&sim, folder.join(format!("harbour-{base}-{steps}.devs")))?;
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("name a folder")?);
    std::fs::create_dir_all(&folder)?;

    save_if_missing(&ferry::ferry()?, folder.join("ferry.devs"))?;
    save_if_missing(&heath::heath()?, folder.join("heath.devs"))?;
    save_if_missing(&isles::isles()?, folder.join("isles.devs"))?;
    save_if_missing(&mill::mill()?, folder.join("mill.devs"))?;
    save_if_missing(&Simulator::classic(oddments::oddments())?, folder.join("oddments.devs"))?;
    save_if_missing(&Simulator::classic(shelf::shelf())?, folder.join("shelf.devs"))?;
    save_if_missing(&Simulator::classic(tagged::tagged())?, folder.join("tagged.devs"))?;

    let mut sim = Simulator::parallel(works::works::<f64>())?;
    sim.run_before(180.0)?;
    save_if_missing(&sim, folder.join("works-f64.devs"))?;

    let mut sim = Simulator::classic(works::works::<Ticks>())?;
    sim.run_before(Ticks(180))?;
    save_if_missing(&sim, folder.join("works-ticks.devs"))?;

    save_coasts::<f64>(&folder, "f64")?;
    save_coasts::<Ticks>(&folder, "ticks")?;
    for steps in office::STEPS {
        let mut sim = Simulator::parallel(office::office())?;
        (0..steps).try_for_each(|_| sim.step().map(drop))?;
        save_if_missing(&sim, folder.join(format!("office-{steps}.devs")))?;
    }
    save_shops(&folder)
}
