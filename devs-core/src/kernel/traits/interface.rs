//! Ports that several models share.

use super::model::Model;
use crate::base::Time;
use crate::ports::Ports;

/// A named set of ports with a time base. Only [`interface`](crate::interface) implements it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an interface",
    label = "not an interface",
    note = "declare one as `#[interface] #[inputs(...)] #[outputs(...)] struct Name;`"
)]
pub trait Interface: Declared {
    /// The time base.
    type Time: Time;
    /// X.
    type Inputs: Ports;
    /// Y.
    type Outputs: Ports;
}

#[doc(hidden)]
pub trait Declared {}

/// A model with the ports and time base of the interface `I`. It is a bound for generic models:
/// `struct Line<A: Implements<Stage>>`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not have the interface `{I}`",
    label = "its ports are not those of `{I}`",
    note = "on the model, write `#[implements({I})]` in place of `inputs`, `outputs` and `time`"
)]
pub trait Implements<I: Interface>:
    Model<Time = I::Time, Inputs = I::Inputs, Outputs = I::Outputs>
{
}
