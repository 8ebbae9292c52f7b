//! What the three runs are compared by.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Internal,
    External,
}

/// One call of δint or δext.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Record {
    pub id: usize,
    pub kind: Kind,
    /// Now, elapsed and remaining, in the script's unit.
    pub times: [f64; 3],
    pub acc: u32,
}

/// One step of the whole model.
#[derive(Debug, PartialEq)]
pub(crate) struct Step {
    pub records: Vec<Record>,
    /// Sorted, since the order of a bag is not part of the formalism.
    pub outputs: Vec<u32>,
    pub next: f64,
}
