//! Teaches a large cell space: a forest fire, filmed as `fire.gif`. Build it with `--release`. See
//! `src/fire.rs`.

use std::error::Error;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use devs_core::cli::Cli;
use devs_core::random::Streams;
use devs_examples::fire::Forest;

const FILM: &str = "fire.gif";
const FRAMES: u32 = 40;
/// Trees, fire and ash. The fourth colour is never drawn, and leaves a pixel as it was.
const PALETTE: [[u8; 3]; 4] = [[46, 110, 62], [255, 150, 30], [58, 52, 50], [0, 0, 0]];
const UNCHANGED: u8 = 3;

/// Simulates a forest fire, and films it as fire.gif
#[derive(clap::Args)]
struct Flags {
    /// How many cells lie along each side
    #[arg(long, value_name = "N", default_value_t = 1000)]
    #[arg(value_parser = clap::value_parser!(u16).range(8..=3000))]
    side: u16,
}

/// Each frame shows as fire what has caught since the one before.
fn film(forest: &Forest) -> Result<(), Box<dyn Error>> {
    let side = forest.side.try_into()?;
    let caught = forest.caught();
    let end = caught.iter().copied().filter(|time| time.is_finite()).fold(1.0, f64::max);
    let file = BufWriter::new(File::create(FILM)?);
    let mut film = gif::Encoder::new(file, side, side, PALETTE.as_flattened())?;
    film.set_repeat(gif::Repeat::Infinite)?;
    for frame in 0..=FRAMES + 1 {
        let pixels = caught.iter().map(|time| {
            match f64::from(frame) - (time / end * f64::from(FRAMES)).ceil() {
                0.0 => 1,
                1.0 => 2,
                _ if frame == 0 => 0,
                _ => UNCHANGED,
            }
        });
        let frame =
            gif::Frame::from_indexed_pixels(side, side, Vec::from_iter(pixels), Some(UNCHANGED));
        film.write_frame(&gif::Frame { delay: 15, ..frame })?;
    }
    Ok(film.into_inner()?.flush()?)
}

fn main() -> ExitCode {
    Cli::parallel()
        .results(|forest: &Forest, out| {
            film(forest).map_err(|error| io::Error::other(format!("{FILM}: {error}")))?;
            let burnt = forest.caught().iter().filter(|time| time.is_finite()).count();
            writeln!(out, "{burnt} of {} patches burnt; see {FILM}", forest.caught().len())
        })
        .run_with(|Flags { side }| Ok(Forest::new(side.into(), &Streams::new(1, 0))))
}
