//! Mistakes that only the type checker can see, put in our own words.
//!
//! Generated code asks a question of a type in a constant, which panics with the explanation. The
//! type then goes on through [`Checked`]. The compiler takes a type that depends on a failed
//! constant for already reported, and so says nothing more of any code that uses it.
//!
//! A constant in a type cannot name generic parameters. Where one would have to, the macros ask
//! nothing, and the compiler words the error.

use core::marker::PhantomData;

use super::components::component::Component;
use super::traits::{Atomic, Implements, Interface, Model, ReadBack};
use crate::base::info::PortInfo;
use crate::ports::{Port, PortSet};

/// `T`, once the constant `PASSED` has been evaluated.
pub type Checked<const PASSED: bool, T> = <Gate<PASSED> as Pass<T>>::Through;

#[derive(Debug)]
pub struct Gate<const PASSED: bool>;

pub trait Pass<T> {
    type Through;
}

impl<const PASSED: bool, T> Pass<T> for Gate<PASSED> {
    type Through = T;
}

#[track_caller]
pub const fn require(holds: bool, otherwise: &str) -> bool {
    assert!(holds, "{}", otherwise);
    true
}

/// Leaves the words to the compiler, which alone can say which bound of a generic model fails.
pub const fn require_component<F: Component>() -> bool {
    true
}

/// Answers questions about `F`. Where the bounds of an answer fail, the compiler falls back on the
/// constant of the same name in [`Otherwise`].
#[derive(Debug)]
pub struct Probe<F, T = ()>(PhantomData<(F, T)>);

impl<F: Component, T> Probe<F, T> {
    pub const IS_COMPONENT: bool = true;
    pub const IS_COLLECTION: bool = F::IS_COLLECTION;
}

impl<F: Model<Time = T>, T> Probe<F, T> {
    pub const HAS_TIME: bool = true;
}

impl<F: Model, T> Probe<F, T> {
    pub const INPUTS: Names = Names(F::Inputs::TABLE);
    pub const OUTPUTS: Names = Names(F::Outputs::TABLE);
}

// Not of the kernel's node as well: in a recursive model that holds the type being checked.
impl<F: Model<Inputs: Send, Outputs: Send> + Send + Sync, T> Probe<F, T> {
    pub const CROSSES_THREADS: bool = true;
}

impl<F: Implements<I>, I: Interface> Probe<F, I> {
    pub const IMPLEMENTS: bool = true;
}

impl<F: Interface, T> Probe<F, T> {
    pub const IS_INTERFACE: bool = true;
}

impl<F: core::fmt::Debug, T> Probe<F, T> {
    pub const IS_DEBUG: bool = true;
}

impl<F: Atomic, T> Probe<F, T> {
    pub const IS_ATOMIC: bool = true;
}

pub trait Otherwise {
    const IS_COMPONENT: bool = false;
    const IS_COLLECTION: bool = false;
    const HAS_TIME: bool = false;
    const IS_ATOMIC: bool = false;
    const IS_DEBUG: bool = false;
    const IS_INTERFACE: bool = false;
    const IMPLEMENTS: bool = false;
    const CROSSES_THREADS: bool = false;
    const INPUTS: Names = Names(&[]);
    const OUTPUTS: Names = Names(&[]);
}

impl<F, T> Otherwise for Probe<F, T> {}

/// The answer for a model that is not known to have both of serde's traits. `checkpoint` has the other.
pub trait NoReadBack<M> {
    const READ_BACK: Option<ReadBack<M>> = None;
}

impl<M> NoReadBack<M> for Probe<M> {}

#[derive(Debug)]
pub struct Names(&'static [PortInfo]);

impl Names {
    pub const fn of<P: PortSet>() -> Self {
        Self(P::TABLE)
    }

    pub const fn count(self) -> usize {
        self.0.len()
    }

    pub const fn contain(self, name: &str) -> bool {
        self.position(name).is_some()
    }

    pub const fn position(self, name: &str) -> Option<usize> {
        let mut position = 0;
        while position < self.0.len() {
            if same(self.0[position].name.as_bytes(), name.as_bytes()) {
                return Some(position);
            }
            position += 1;
        }
        None
    }
}

/// `==`, which a constant cannot call.
const fn same(mut left: &[u8], mut right: &[u8]) -> bool {
    while let ([a, left_rest @ ..], [b, right_rest @ ..]) = (left, right)
        && *a == *b
    {
        (left, right) = (left_rest, right_rest);
    }
    left.is_empty() && right.is_empty()
}

/// A message that the port of an arrow without Z takes as it is.
///
/// `U` is the type of [`unnameable`]. The compiler cannot write it, and so does not advise the
/// modeller to add this hidden trait as a bound.
#[diagnostic::on_unimplemented(
    message = "this arrow starts at a port of `{Self}`, but leads to a port of `{Taken}`",
    label = "wrong message type",
    note = "to translate it, give the arrow a Z: `a.port(pattern) -> b.port(expression);`"
)]
pub trait Fits<Taken, U> {
    fn fit(self) -> Taken;
}

#[diagnostic::do_not_recommend]
impl<T, U> Fits<T, U> for T {
    #[inline]
    fn fit(self) -> T {
        self
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn unnameable() -> impl Sized {}

/// A message that the arrow `A.X -> B.Y` can carry without Z. Generated code passes generic
/// parameters that bear those names, since the compiler prints any other type with its path.
#[diagnostic::on_unimplemented(
    message = "`{A}.{X}` sends `{Self}`, but `{B}.{Y}` takes `{Taken}`",
    label = "wrong message type",
    note = "to translate it, give the arrow a Z: write `{X}(pattern)` on its left, and `{Y}(expression)` on its right"
)]
pub trait Joins<Taken, A, X, B, Y> {}

#[diagnostic::do_not_recommend]
impl<T, A, X, B, Y> Joins<T, A, X, B, Y> for T {}

pub const fn joins<A, X, B, Y, Sent, Taken, const FROM: usize, const TO: usize>(
    // One argument, or the compiler would infer the second type from the first.
    _: (&Port<Sent, FROM>, &Port<Taken, TO>),
) where
    Sent: Joins<Taken, A, X, B, Y>,
{
}

// The compiler quotes the next line when the patterns of a Z do not cover its port's type.
#[derive(Debug)]
pub struct Arrow<M>(pub M); // Add an arrow for each case. To discard one: `a.port(case) -> _;`
