//! Where a model stands in the hierarchy.

use core::fmt;

/// One level of a [`Path`]: a component's name and, in a collection, the member's index.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Segment {
    name: &'static str,
    index: Option<usize>,
}

impl Segment {
    #[inline]
    pub(crate) const fn named(name: &'static str) -> Self {
        Self { name, index: None }
    }

    #[inline]
    pub(crate) const fn member(name: &'static str, index: usize) -> Self {
        Self { name, index: Some(index) }
    }

    #[inline]
    pub(crate) const fn static_name(self) -> &'static str {
        self.name
    }

    /// The name of the field, or of the root.
    pub fn name(&self) -> &str {
        self.name
    }

    /// The index, for a member of a collection. In a pool it is the number of the member's key.
    #[inline]
    pub fn index(&self) -> Option<usize> {
        self.index
    }
}

impl fmt::Display for Segment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)?;
        self.index.map_or(Ok(()), |index| write!(f, "[{index}]"))
    }
}

impl fmt::Debug for Segment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A model's place, from the root down. It prints as `system.workers[3].queue`.
///
/// Without the feature `alloc` a path keeps its first eight segments, and prints `...` for the
/// rest.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Path {
    segments: storage::Segments,
}

impl Path {
    /// The segments, the root's first.
    pub fn segments(&self) -> &[Segment] {
        self.segments.kept()
    }

    /// The keys of `map` that are this path or lie inside it.
    #[cfg(feature = "std")]
    pub(crate) fn inside<V>(
        &self,
        map: &alloc::collections::BTreeMap<Self, V>,
    ) -> alloc::vec::Vec<Self> {
        let from_here = map.range::<Self, _>(self..).map(|(path, _)| path);
        from_here.take_while(|path| path.segments().starts_with(self.segments())).cloned().collect()
    }

    /// Removes those keys.
    #[cfg(feature = "std")]
    pub(crate) fn remove_from<V>(&self, map: &mut alloc::collections::BTreeMap<Self, V>) {
        for path in self.inside(map) {
            map.remove(&path);
        }
    }

    pub(crate) fn push(&mut self, segment: Segment) {
        self.segments.insert(self.segments.depth(), segment);
    }

    pub(crate) fn pop(&mut self) {
        self.segments.pop();
    }

    pub(crate) fn rename_root(&mut self, name: &'static str) {
        if let Some(root) = self.segments.first_mut() {
            *root = Segment::named(name);
        }
    }

    pub(crate) fn prepend(&mut self, segment: Segment) {
        self.segments.insert(0, segment);
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (level, segment) in self.segments().iter().enumerate() {
            let dot = if level == 0 { "" } else { "." };
            write!(f, "{dot}{segment}")?;
        }
        if self.segments.depth() > self.segments().len() {
            f.write_str("...")?;
        }
        Ok(())
    }
}

impl fmt::Debug for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(feature = "alloc")]
mod storage {
    use super::Segment;

    #[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub(super) struct Segments(alloc::vec::Vec<Segment>);

    impl Segments {
        pub(super) fn kept(&self) -> &[Segment] {
            &self.0
        }

        pub(super) fn first_mut(&mut self) -> Option<&mut Segment> {
            self.0.first_mut()
        }

        pub(super) fn depth(&self) -> usize {
            self.0.len()
        }

        pub(super) fn insert(&mut self, level: usize, segment: Segment) {
            self.0.insert(level, segment);
        }

        pub(super) fn pop(&mut self) {
            self.0.pop();
        }
    }
}

#[cfg(not(feature = "alloc"))]
mod storage {
    use super::Segment;

    const KEPT: usize = 8;
    const VACANT: Segment = Segment::named("");

    #[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub(super) struct Segments {
        first: [Segment; KEPT],
        depth: usize,
    }

    impl Default for Segments {
        fn default() -> Self {
            Self { first: [VACANT; KEPT], depth: 0 }
        }
    }

    impl Segments {
        pub(super) fn kept(&self) -> &[Segment] {
            &self.first[..self.depth.min(KEPT)]
        }

        pub(super) fn first_mut(&mut self) -> Option<&mut Segment> {
            self.first.first_mut().filter(|_| self.depth > 0)
        }

        pub(super) fn depth(&self) -> usize {
            self.depth
        }

        pub(super) fn insert(&mut self, level: usize, segment: Segment) {
            if level < KEPT {
                self.first.copy_within(level..KEPT - 1, level + 1);
                self.first[level] = segment;
            }
            self.depth += 1;
        }

        pub(super) fn pop(&mut self) {
            self.depth -= 1;
            if let Some(slot) = self.first.get_mut(self.depth) {
                *slot = VACANT;
            }
        }
    }
}
