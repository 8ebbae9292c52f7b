//! Cell spaces as pictures.

mod debug_text;
mod film;
mod films;
mod image;
mod layers;
mod layout;
mod states;
mod stored;
mod tracer;

pub(super) use films::Films;
#[cfg(feature = "cli")]
pub(crate) use image::ImageFormat;
pub(super) use stored::StoredMap;
pub use tracer::Map;
