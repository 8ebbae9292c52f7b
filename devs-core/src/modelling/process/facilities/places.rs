//! How the scheduler finds what the processes name, in the modeller's own struct.

use std::format;
use std::string::String;
use std::vec::Vec;

use super::resource::Resource;
use crate::base::Time;
use crate::modelling::process::data::Place;

/// A struct with resources, as `#[processes]` has found them in the code.
pub trait Resources {
    type Time: Time;

    /// The rows that a [`Place`] of a resource counts in.
    const __RESOURCES: &[PlaceInfo];

    /// How many resources the row stands for.
    fn __resource_count(&self, row: u8) -> usize;

    fn __resource(&self, place: Place) -> &Resource<Self::Time>;

    fn __resource_mut(&mut self, place: Place) -> &mut Resource<Self::Time>;
}

/// One way in which the code names a resource, and what it does with it.
#[derive(Debug)]
pub struct PlaceInfo {
    /// The source after `self.`, with `[_]` for the index.
    pub name: &'static str,
    /// Whether there is a `.preempt()` or a `break_down` of it.
    pub is_preempted: bool,
    /// Whether there is a `set_capacity` of it, so that no request is too large.
    pub is_resized: bool,
    /// Whether a condition reads it.
    pub is_watched: bool,
}

impl PlaceInfo {
    pub(crate) fn of<R: Resources>(place: Place) -> &'static Self {
        &R::__RESOURCES[usize::from(place.row())]
    }

    /// The place of every resource in `shared`.
    pub(crate) fn all<R: Resources>(shared: &R) -> Vec<Place> {
        Self::each(shared).collect()
    }

    pub(crate) fn each<R: Resources>(shared: &R) -> impl Iterator<Item = Place> {
        let rows = (0..=u8::MAX).take(R::__RESOURCES.len());
        let places =
            |row| (0..shared.__resource_count(row)).map(move |index| Place::new(row, index));
        rows.flat_map(places)
    }

    pub(crate) fn name_of<R: Resources>(place: Place) -> String {
        Self::of::<R>(place).name.replace("[_]", &format!("[{}]", place.index()))
    }
}

// Generated code passes each place through this, so that a wrong type is told in our words.

#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a `Resource<{T}>`",
    label = "only a resource of the model's time base can be seized",
    note = "a `Store` and a `Level` have `get` and `put`"
)]
pub trait IsResource<T> {
    fn resource(&self) -> &Resource<T>;

    fn resource_mut(&mut self) -> &mut Resource<T>;
}

#[diagnostic::do_not_recommend]
impl<T> IsResource<T> for Resource<T> {
    #[inline]
    fn resource(&self) -> &Self {
        self
    }

    #[inline]
    fn resource_mut(&mut self) -> &mut Self {
        self
    }
}
