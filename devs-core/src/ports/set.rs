//! The generated structs of ports, and what travels through them.

use core::fmt::{self, Debug};

use super::port::Port;
use crate::base::info::PortInfo;

/// What a port can carry: any type that is `Clone` and `Debug`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a message, because it is not both `Clone` and `Debug`",
    label = "a message is cloned when it has several receivers, and printed in traces",
    note = "add `#[derive(Clone, Debug)]` to `{Self}`"
)]
pub trait Message: Clone + Debug {}

#[diagnostic::do_not_recommend]
impl<T: Clone + Debug> Message for T {}

/// What needs a port's type to be a [`Message`]. Generated code asks for it in one place, so that a
/// missing derive is one error and not many.
#[doc(hidden)]
#[expect(missing_debug_implementations, reason = "it holds only functions")]
pub struct Handling<T, const RESERVE: usize> {
    pub clone: fn(&Port<T, RESERVE>) -> Port<T, RESERVE>,
    pub erase: fn(&Port<T, RESERVE>) -> &dyn AnyPort,
}

#[doc(hidden)]
pub const fn handling<T: Message, const RESERVE: usize>() -> Handling<T, RESERVE> {
    Handling { clone: Port::clone, erase: |port| port }
}

/// The inputs or the outputs of a model: a generated struct with one public [`Port`] for each.
///
/// For a model `Light` they are `LightInputs` and `LightOutputs`; `new()` makes an empty one.
pub trait Ports: PortSet + Clone + Debug + Default {
    /// Whether every port is empty.
    fn is_empty(&self) -> bool;

    /// Empties every port.
    fn clear(&mut self);
}

/// The side of [`Ports`] that the kernel and the tracers use.
#[doc(hidden)]
pub trait PortSet {
    const TABLE: &'static [PortInfo];

    /// Whether any port is using its heap storage.
    fn has_spilled(&self) -> bool;

    /// Exchanges the heap storage of two sets of empty ports.
    fn swap_spill(&mut self, other: &mut Self);

    /// Puts the messages of each port in a new order. `pick` is told how many are left, and gives the next.
    fn shuffle(&mut self, pick: &mut dyn FnMut(usize) -> usize);

    /// The port at `index` in the table.
    fn port(&self, index: usize) -> Option<&dyn AnyPort>;
}

/// A port with its message type erased.
#[doc(hidden)]
pub trait AnyPort: Debug {
    fn message(&self, position: usize) -> Option<&dyn Debug>;

    fn count(&self) -> usize;

    /// How many messages were sent, if that is more than there was room for.
    fn overflow(&self) -> Option<usize>;
}

impl<T: Debug, const RESERVE: usize> AnyPort for Port<T, RESERVE> {
    fn message(&self, position: usize) -> Option<&dyn Debug> {
        self.get(position).map(|message| message as &dyn Debug)
    }

    fn count(&self) -> usize {
        self.len()
    }

    fn overflow(&self) -> Option<usize> {
        Port::overflow(self)
    }
}

/// A struct of ports with its type erased.
pub trait AnyPorts {
    fn row(&self, index: usize) -> Option<(&'static PortInfo, &dyn AnyPort)>;
}

impl<P: PortSet> AnyPorts for P {
    #[inline]
    fn row(&self, index: usize) -> Option<(&'static PortInfo, &dyn AnyPort)> {
        P::TABLE.get(index).zip(self.port(index))
    }
}

/// Each port with its row of the table.
pub(crate) fn each_port<P: AnyPorts + ?Sized>(
    ports: &P,
) -> impl Iterator<Item = (&'static PortInfo, &dyn AnyPort)> {
    (0..).map_while(|index| ports.row(index))
}

#[doc(hidden)]
pub fn debug_ports(name: &str, ports: &dyn AnyPorts, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let mut fields = f.debug_struct(name);
    for (info, port) in each_port(ports) {
        fields.field(info.name, &port);
    }
    fields.finish()
}
