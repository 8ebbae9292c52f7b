//! Any number as a place in a line.

use crate::base::Ticks;

#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a priority",
    label = "a priority is a number, and the lowest goes first",
    note = "for an enum, write `class as u8`"
)]
pub trait Priority {
    /// One scale for all types, so that the requests of one line may differ in theirs.
    fn level(self) -> f64;
}

macro_rules! numbers {
    ($($number:ty)*) => {$(
        #[diagnostic::do_not_recommend]
        impl Priority for $number {
            #[inline]
            fn level(self) -> f64 {
                self as f64
            }
        }
    )*};
}

numbers!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize f32 f64);

#[diagnostic::do_not_recommend]
impl Priority for Ticks {
    #[inline]
    fn level(self) -> f64 {
        self.0.level()
    }
}
