//! A position in CBOR, and what writing and reading agree on.

use ciborium_ll::{Header, simple};

use super::error::{Error, Result};

pub(super) const NONE: Header = Header::Simple(simple::NULL);
pub(super) const UNIT: Header = Header::Simple(simple::UNDEFINED);
/// Marks a `Some` whose content would else be taken for the option itself.
pub(super) const SOME: Header = Header::Tag(u32::from_be_bytes(*b"DEVS") as u64);

/// How deep lists and maps may lie: far more than the deepest hierarchy needs.
pub(super) const MOST_NESTED: usize = 100_000;

/// Runs `inner` with room on the stack, of which serde takes far more for a level than the simulator.
pub(super) fn with_stack<R>(inner: impl FnOnce() -> R) -> R {
    stacker::maybe_grow(128 * 1024, 2 * 1024 * 1024, inner)
}

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    bytes: &'a [u8],
    offset: usize,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(bytes: &'a [u8], offset: usize) -> Self {
        Self { bytes, offset }
    }

    pub(super) fn offset(&self) -> usize {
        self.offset
    }

    /// The bytes that have been passed since `start`.
    pub(super) fn since(&self, start: usize) -> &'a [u8] {
        &self.bytes[start..self.offset]
    }

    #[inline]
    pub(super) fn header(&mut self) -> Result<Header> {
        let mut decoder = ciborium_ll::Decoder::from(&self.bytes[self.offset..]);
        let header = decoder.pull().map_err(|_| Error::malformed())?;
        self.offset += decoder.offset();
        Ok(header)
    }

    pub(super) fn peek(mut self) -> Result<Header> {
        self.header()
    }

    /// The content of a byte string. No version writes one without a length.
    pub(super) fn bytes(&mut self, length: Option<usize>) -> Result<&'a [u8]> {
        let rest = &self.bytes[self.offset..];
        let content = length.and_then(|length| rest.get(..length)).ok_or_else(Error::malformed)?;
        self.offset += content.len();
        Ok(content)
    }

    pub(super) fn text(&mut self, length: Option<usize>) -> Result<&'a str> {
        str::from_utf8(self.bytes(length)?).map_err(|_| Error::malformed())
    }

    /// Whether a list or map has another item, which is then counted off `left`. One without a length
    /// ends at a break.
    #[inline]
    pub(super) fn has_next(&mut self, left: &mut Option<usize>) -> Result<bool> {
        match left {
            Some(0) => return Ok(false),
            Some(left) => *left -= 1,
            None if self.peek()? == Header::Break => {
                self.header()?;
                *left = Some(0);
                return Ok(false);
            }
            None => {}
        }
        Ok(true)
    }
}
