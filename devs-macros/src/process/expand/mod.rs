//! Generates the frames, the functions that run them, and the model around those.

mod buffers;
mod frame;
mod model;
mod outline;
mod places;
mod run;
mod stored;
mod table;

pub(super) use model::model;
