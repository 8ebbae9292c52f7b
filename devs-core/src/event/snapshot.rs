//! All that a tracer can ask of a model, as data that can be kept, or passed to another worker.

use std::fmt;
use std::string::{String, ToString};
use std::vec::Vec;

use super::erased::State;
use super::quantities::{Course, Quantities};
use super::view::{Activity, Shape, View};

#[derive(Default)]
#[cfg_attr(feature = "partition", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Snapshot {
    text: String,
    index: Option<usize>,
    quantities: Vec<(String, Course)>,
    colour: Option<[u8; 3]>,
    activities: Option<Vec<Activity>>,
    shape: Option<Shape>,
}

impl Snapshot {
    pub(crate) fn of_state(state: State<'_>, text: String) -> Self {
        Self { text, index: state.index(), ..Self::of_view(state.view) }
    }

    pub(crate) fn of_view(view: &dyn View) -> Self {
        let mut quantities = Vec::new();
        view.show_quantities(&mut Quantities::new(&mut |name, course| {
            quantities.push((name.to_string(), course))
        }));
        Self {
            quantities,
            colour: view.colour(),
            activities: view.activities(),
            ..Self::of_shape(view.shape())
        }
    }

    pub(crate) fn of_shape(shape: Option<Shape>) -> Self {
        Self { shape, ..Self::default() }
    }

    pub(crate) fn state(&self) -> State<'_> {
        State::new(self, self.index)
    }

    /// Moves its curves on.
    #[cfg(feature = "report")]
    pub(crate) fn wait(&mut self, elapsed: f64) {
        self.quantities.iter_mut().for_each(|(_, course)| *course = course.after(elapsed));
    }

    /// Whether a coupled model has nothing to show.
    #[cfg(feature = "partition")]
    pub(crate) fn is_blank(&self) -> bool {
        self.quantities.is_empty() && self.shape.is_none()
    }
}

impl View for Snapshot {
    fn show_quantities(&self, quantities: &mut Quantities<'_>) {
        self.quantities.iter().for_each(|(name, course)| quantities.add_course(name, *course));
    }

    fn colour(&self) -> Option<[u8; 3]> {
        self.colour
    }

    fn activities(&self) -> Option<Vec<Activity>> {
        self.activities.clone()
    }

    fn shape(&self) -> Option<Shape> {
        self.shape.clone()
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
