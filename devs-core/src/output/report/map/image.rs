//! A film as PNG or GIF.

use std::io::{self, Write};
use std::path::Path;
use std::vec::Vec;
use std::{format, vec};

use super::film::{Film, Frame};
use super::layers::layers;
use super::layout::Layout;
use crate::output::report::times::elapsed;

/// A small space is enlarged to about so many pixels across.
const SIZE: usize = 600;
const MOST_FRAMES: usize = 60;
/// In hundredths of a second.
const FRAME_DELAY: u16 = 12;
const LAST_DELAY: u16 = 150;

/// The colours after those of the states: the paper, an edge of a graph, and one that leaves a pixel as it was.
const OTHER_COLOURS: [[u8; 3]; 3] = [[255; 3], [190, 195, 205], [0; 3]];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ImageFormat {
    Png,
    Gif,
}

impl ImageFormat {
    pub(crate) fn of(path: &Path) -> io::Result<Self> {
        match path
            .extension()
            .and_then(|extension| extension.to_str())
            .map(str::to_lowercase)
            .as_deref()
        {
            Some("png") => Ok(Self::Png),
            Some("gif") => Ok(Self::Gif),
            _ => Err(io::Error::new(
                io::ErrorKind::InvalidInput,
                format!("{}: the name of a map ends in .png or .gif", path.display()),
            )),
        }
    }
}

#[derive(Clone, Copy)]
enum Pixel {
    Paper,
    Edge,
    Cell(u32),
}

struct Canvas {
    width: usize,
    height: usize,
    pixels: Vec<Pixel>,
}

impl Canvas {
    fn new(width: usize, height: usize) -> Self {
        Self { width, height, pixels: vec![Pixel::Paper; width * height] }
    }

    fn of(film: &Film) -> Self {
        match Layout::of(&film.shape) {
            Layout::Grid { width, height, squares } => {
                let scale = (SIZE / width.max(height)).max(1);
                let mut canvas = Self::new(width * scale, height * scale);
                for cell in 0..film.first.len() {
                    let square = squares.as_ref().map_or(cell, |squares| squares[cell]);
                    for row in 0..scale {
                        let start =
                            (square / width * scale + row) * canvas.width + square % width * scale;
                        canvas.pixels[start..start + scale].fill(Pixel::Cell(cell as u32));
                    }
                }
                canvas
            }
            Layout::Graph { places, edges } => Self::of_graph(&places, &edges),
        }
    }

    fn of_graph(places: &[[f32; 2]], edges: &[[usize; 2]]) -> Self {
        let mut canvas = Self::new(SIZE, SIZE);
        let radius = (0.2 * SIZE as f32 / (places.len() as f32).sqrt()).clamp(3.0, 24.0);
        let centre = |node: usize| {
            places[node].map(|share| radius + 4.0 + share * (SIZE as f32 - 2.0 * radius - 8.0))
        };
        let mut plot =
            |x: f32, y: f32, pixel| canvas.pixels[y as usize * SIZE + x as usize] = pixel;
        for [[x0, y0], [x1, y1]] in edges.iter().map(|edge| edge.map(centre)) {
            let length = (x1 - x0).hypot(y1 - y0).max(1.0);
            let shares = (0..length as u32).map(|step| step as f32 / length);
            shares.for_each(|share| {
                plot(x0 + share * (x1 - x0), y0 + share * (y1 - y0), Pixel::Edge)
            });
        }
        let offsets = (-radius as i32..=radius as i32).map(|offset| offset as f32);
        for (cell, [x, y]) in (0..places.len()).map(centre).enumerate() {
            let square =
                offsets.clone().flat_map(|right| offsets.clone().map(move |down| (right, down)));
            for (right, down) in square.filter(|(right, down)| right.hypot(*down) <= radius) {
                plot(x + right, y + down, Pixel::Cell(cell as u32));
            }
        }
        canvas
    }
}

pub(super) fn write(film: &Film, format: ImageFormat, out: impl Write) -> io::Result<()> {
    let (canvas, layer) = (Canvas::of(film), layers(film).swap_remove(0));
    let [paper, edge, unchanged] = [0, 1, 2].map(|other| layer.palette.len() as u8 + other);
    let palette = [layer.palette.as_flattened(), OTHER_COLOURS.as_flattened()].concat();
    let mut states = film.first.clone();
    let mut picture_after = |frames: &[Frame]| {
        frames
            .iter()
            .flat_map(|frame| &frame.changes)
            .for_each(|&(cell, state)| states[cell as usize] = state);
        Vec::from_iter(canvas.pixels.iter().map(|pixel| match *pixel {
            Pixel::Paper => paper,
            Pixel::Edge => edge,
            Pixel::Cell(cell) => layer.keys[usize::from(states[cell as usize])],
        }))
    };

    if format == ImageFormat::Png {
        let mut encoder = png::Encoder::new(out, canvas.width as u32, canvas.height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette);
        let mut image = encoder.write_header()?;
        image.write_image_data(&picture_after(&film.frames))?;
        return Ok(image.finish()?);
    }
    let (Ok(width), Ok(height)) = (canvas.width.try_into(), canvas.height.try_into()) else {
        return Err(io::Error::other("a GIF has at most 65,535 pixels along a side; save a PNG"));
    };
    let mut encoder = gif::Encoder::new(out, width, height, &palette).map_err(io::Error::other)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
    let (parts, mut shown) = (even_parts(film), vec![unchanged; canvas.pixels.len()]);
    for (number, frames) in parts.iter().enumerate() {
        let picture = picture_after(frames);
        let changes = Vec::from_iter(
            picture.iter().zip(&shown).map(|(new, old)| if new == old { unchanged } else { *new }),
        );
        let frame = gif::Frame::from_indexed_pixels(width, height, changes, Some(unchanged));
        let delay = if number + 1 == parts.len() { LAST_DELAY } else { FRAME_DELAY };
        encoder.write_frame(&gif::Frame { delay, ..frame }).map_err(io::Error::other)?;
        shown = picture;
    }
    encoder.into_inner().map(drop).map_err(io::Error::other)
}

/// The frames that go into each picture of an animation. The first picture is that of the start.
fn even_parts(film: &Film) -> Vec<&[Frame]> {
    let length = film.frames.last().map_or(0.0, |last| elapsed(film.start, last.time));
    let number =
        |frame: &Frame| (elapsed(film.start, frame.time) / length * MOST_FRAMES as f64).ceil();
    let parts = film
        .frames
        .chunk_by(|one, other| film.frames.len() > MOST_FRAMES && number(one) == number(other));
    [&[][..]].into_iter().chain(parts).collect()
}
