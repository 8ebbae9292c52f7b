//! λ takes `&self`, but that of a resultant delivers messages among its components.

use core::ops::DerefMut;

/// With `std` it is `Sync`, so that a flattened model can be a member under `#[threads]`.
#[cfg(feature = "std")]
pub(super) struct Lock<T>(std::sync::Mutex<T>);

#[cfg(not(feature = "std"))]
pub(super) struct Lock<T>(core::cell::RefCell<T>);

impl<T> Lock<T> {
    pub(super) fn new(value: T) -> Self {
        Self(value.into())
    }
}

// After a panic the simulator refuses every step, but the model can still be read.
#[cfg(feature = "std")]
impl<T> Lock<T> {
    pub(super) fn lock(&self) -> impl DerefMut<Target = T> {
        self.0.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
    }

    pub(super) fn get_mut(&mut self) -> &mut T {
        self.0.get_mut().unwrap_or_else(std::sync::PoisonError::into_inner)
    }
}

#[cfg(not(feature = "std"))]
impl<T> Lock<T> {
    pub(super) fn lock(&self) -> impl DerefMut<Target = T> {
        self.0.borrow_mut()
    }

    pub(super) fn get_mut(&mut self) -> &mut T {
        self.0.get_mut()
    }
}
