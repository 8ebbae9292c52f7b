//! Writes the models that are too many or too large to write by hand.

mod large;
mod networks;
mod processes;
mod programs;

use std::error::Error;
use std::path::PathBuf;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=reference");
    let out = PathBuf::from(std::env::var("OUT_DIR")?);
    std::fs::write(out.join("networks.rs"), networks::source().to_string())?;
    std::fs::write(out.join("processes.rs"), processes::source().to_string())?;
    std::fs::write(out.join("ring.rs"), large::ring(200).to_string())?;
    let large = [large::levels(50), large::components(200), large::variants(200)];
    Ok(std::fs::write(out.join("large.rs"), large.map(|model| model.to_string()).concat())?)
}
