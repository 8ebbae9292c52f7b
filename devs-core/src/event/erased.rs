//! States, messages and imminent sets with their types erased, as events show them.

use core::fmt::{self, Debug, Display};

use super::quantities::{Course, Quantities};
use super::view::View;
use crate::base::Segment;
use crate::base::info::PortInfo;
use crate::ports::{AnyPort, AnyPorts, each_port};

/// The state of an atomic model. Its `Debug` is the model's.
#[derive(Clone, Copy)]
pub struct State<'a> {
    model: &'a dyn Debug,
    pub(crate) view: &'a dyn View,
    index: Option<usize>,
}

impl<'a> State<'a> {
    pub(crate) fn new(model: &'a (impl Debug + View), index: Option<usize>) -> Self {
        Self { model, view: model, index }
    }

    /// In the rule form, the index of the variant in
    /// [`RulesInfo::states`](crate::info::RulesInfo::states).
    pub fn index(&self) -> Option<usize> {
        self.index
    }

    /// Calls `each` with the name and the value of each of the model's [quantities](crate::Atomic::quantities). NaN stands
    /// for no value.
    pub fn for_each_quantity(&self, mut each: impl FnMut(&dyn Display, f64)) {
        self.view.show_quantities(&mut Quantities::new(&mut |name, course: Course| {
            each(name, course.value())
        }));
    }
}

impl Debug for State<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.model.fmt(f)
    }
}

/// The messages on a model's inputs, or on its outputs.
#[derive(Clone, Copy)]
pub struct Bags<'a>(&'a dyn AnyPorts);

impl<'a> Bags<'a> {
    pub(crate) fn new(ports: &'a dyn AnyPorts) -> Self {
        Self(ports)
    }

    /// The ports that hold messages, in declaration order.
    pub fn iter(&self) -> impl Iterator<Item = PortBag<'a>> + use<'a> {
        let ports = each_port(self.0).map(|(info, port)| PortBag { info, port });
        ports.filter(|bag| bag.port.count() > 0)
    }

    /// Whether there is no message at all.
    pub fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }
}

impl Debug for Bags<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter().map(|bag| (bag.info.name, bag.port))).finish()
    }
}

/// The messages on one port.
#[derive(Clone, Copy, Debug)]
pub struct PortBag<'a> {
    info: &'static PortInfo,
    port: &'a dyn AnyPort,
}

impl<'a> PortBag<'a> {
    /// The port.
    pub fn port(&self) -> &'static PortInfo {
        self.info
    }

    /// The messages, in the order of their arrival.
    pub fn messages(&self) -> impl Iterator<Item = &'a dyn Debug> + use<'a> {
        let port = self.port;
        (0..port.count()).filter_map(move |position| port.message(position))
    }
}

/// The imminent components of a coupled model. They are looked up only if a tracer asks.
#[derive(Clone, Copy)]
pub struct Candidates<'a>(&'a Listing<'a>);

type Listing<'a> = dyn Fn(&mut dyn FnMut(Segment)) + 'a;

impl<'a> Candidates<'a> {
    pub(crate) fn new(list: &'a Listing<'a>) -> Self {
        Self(list)
    }

    /// Calls `each` with every one, in declaration order and then by index.
    pub fn for_each(&self, mut each: impl FnMut(Segment)) {
        (self.0)(&mut each);
    }
}

impl Debug for Candidates<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut set = f.debug_set();
        self.for_each(|segment| _ = set.entry(&segment));
        set.finish()
    }
}
