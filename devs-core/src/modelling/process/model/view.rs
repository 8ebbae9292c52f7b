//! The quantities that a model of processes brings along.

use std::format;

use super::process_model::{ProcessModel, Processes};
use crate::event::Quantities;
use crate::modelling::process::facilities::PlaceInfo;

/// Of resources, and of stores and levels. A transition must not cost as much as a long list of them.
const MOST_SHOWN: usize = 32;

impl<S: ProcessModel> Processes<S> {
    pub(super) fn add_quantities(&self, quantities: &mut Quantities<'_>) {
        let shared = &self.shared;
        shared.__quantities(quantities);
        for place in PlaceInfo::each(shared).take(MOST_SHOWN) {
            let (name, resource) = (PlaceInfo::name_of::<S>(place), shared.__resource(place));
            quantities.add(format_args!("{name}.waiting"), resource.line().waiting());
            quantities.add(format_args!("{name}.busy"), resource.held());
        }
        let mut room = MOST_SHOWN;
        shared.__show_stocks(&self.buffers, &mut |(name, index), stock| {
            if let Some(name) = name.filter(|_| room > 0) {
                room -= 1;
                quantities.add(name.replace("[_]", &format!("[{index}]")), stock.content.level());
            }
        });
    }
}
