//! Where an event list lives: on the heap for a `Vec`, and inline for an array.

use core::ops::{Deref, DerefMut};

pub trait Storage: Clone {
    /// The length of the collection, if its type fixes it.
    const LEN: Option<usize>;

    /// Chunks of `WIDTH` values. Stable Rust cannot compute an array's length from a const
    /// parameter, so the event list states a bound in its place: `PER_MEMBER` values for each member.
    type Chunks<E: Copy, const WIDTH: usize, const PER_MEMBER: usize>: Clone
        + DerefMut<Target = [[E; WIDTH]]>;

    fn chunks<E: Copy, const WIDTH: usize, const PER_MEMBER: usize>(
        count: usize,
        fill: E,
    ) -> Self::Chunks<E, WIDTH, PER_MEMBER>;
}

#[cfg(feature = "alloc")]
#[derive(Clone, Debug)]
pub struct OnHeap;

#[cfg(feature = "alloc")]
impl Storage for OnHeap {
    const LEN: Option<usize> = None;

    type Chunks<E: Copy, const WIDTH: usize, const PER_MEMBER: usize> =
        alloc::boxed::Box<[[E; WIDTH]]>;

    fn chunks<E: Copy, const WIDTH: usize, const PER_MEMBER: usize>(
        count: usize,
        fill: E,
    ) -> Self::Chunks<E, WIDTH, PER_MEMBER> {
        alloc::vec![[fill; WIDTH]; count].into()
    }
}

#[derive(Clone, Debug)]
pub struct Inline<const N: usize>;

impl<const N: usize> Storage for Inline<N> {
    const LEN: Option<usize> = Some(N);

    type Chunks<E: Copy, const WIDTH: usize, const PER_MEMBER: usize> =
        Rechunked<E, WIDTH, PER_MEMBER, N>;

    fn chunks<E: Copy, const WIDTH: usize, const PER_MEMBER: usize>(
        count: usize,
        fill: E,
    ) -> Self::Chunks<E, WIDTH, PER_MEMBER> {
        Rechunked { values: [[fill; PER_MEMBER]; N], count }
    }
}

#[derive(Clone, Debug)]
pub struct Rechunked<E, const WIDTH: usize, const PER_MEMBER: usize, const N: usize> {
    values: [[E; PER_MEMBER]; N],
    count: usize,
}

impl<E, const WIDTH: usize, const PER_MEMBER: usize, const N: usize> Deref
    for Rechunked<E, WIDTH, PER_MEMBER, N>
{
    type Target = [[E; WIDTH]];

    #[inline]
    fn deref(&self) -> &Self::Target {
        &self.values.as_flattened().as_chunks().0[..self.count]
    }
}

impl<E, const WIDTH: usize, const PER_MEMBER: usize, const N: usize> DerefMut
    for Rechunked<E, WIDTH, PER_MEMBER, N>
{
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.values.as_flattened_mut().as_chunks_mut().0[..self.count]
    }
}
