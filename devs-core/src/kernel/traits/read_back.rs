//! The way by which `save` reaches a model's `Deserialize`, which is not among its bounds.

/// Gives the copy of a model that its stored bytes hold, or else where and why it does not come back.
#[cfg(feature = "serde")]
#[derive(Debug)]
pub struct ReadBack<M>(pub(crate) fn(&M, &[u8]) -> Result<M, alloc::string::String>);

/// Generated code names it whatever the features are.
#[cfg(not(feature = "serde"))]
#[derive(Debug)]
pub struct ReadBack<M>(core::marker::PhantomData<M>);
