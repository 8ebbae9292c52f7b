//! The kinds of fault in a run.

/// The kinds of [`Error`](crate::Error).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "partition", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum ErrorKind {
    /// `ta`, a block's duration, a process's time or a cell's delay was negative or NaN.
    InvalidTimeAdvance,
    /// The initial elapsed time was negative, not finite, or above `ta`. Or a migrant arrived before
    /// the time of its last transition.
    InvalidElapsed,
    /// [`Deadline::At`](crate::Deadline::At) named a time in the past, or NaN. Or a migrant arrived
    /// after its deadline, or with damaged timers.
    InvalidDeadline,
    /// A finite `ta` put a deadline past the largest finite time.
    TimeOverflow,
    /// The limit of a run was NaN.
    InvalidLimit,
    /// An arrow named a member that its collection does not have.
    IndexOutOfRange,
    /// An arrow named a member of a pool that had been removed, or used a key of another pool.
    StaleKey,
    /// An arrow led from a member of a collection to that same member.
    SelfLoop,
    /// A `select` function picked a component that was not imminent.
    InvalidSelect,
    /// A port got more messages than it reserves, in a build without `alloc`.
    PortFull,
    /// An edit did more than change states and parameters, or a migrant lost or gained a component on
    /// its way.
    ShapeChanged,
    /// Too many steps passed without the clock moving, or events piled up.
    ZeroDelayLoop,
    /// The hierarchy is too deep, or a collection too long.
    TooLarge,
    /// The tracer failed.
    Trace,
    /// The simulator had already stopped, on an error or a panic.
    Stopped,
    /// A time in `Ticks` had passed through an `f64`, which rounded it too much for what was measured.
    InexactTime,
    /// A process asked for what can never be, or gave back what it did not hold.
    InvalidRequest,
    /// A message was given a delay that its link does not allow.
    InvalidDelay,
    /// A run could not be split, or a message could not pass from one of its workers to another.
    Partition,
    /// The model panicked in a worker of a partitioned run.
    Panic,
    /// A model said that it cannot go on: by its [`failure`](crate::Atomic::failure), or since one of its
    /// equations has no value.
    Failed,
}
