//! Teaches recursive models, whose depth is chosen at run time: the four DEVStone benchmarks.
//!
//! Each has `depth` levels. The innermost is one atomic model between `in1` and `out1`. Every other
//! holds the next level and, with m = `width` − 1:
//!
//! | Model | Atomics of a level |
//! |---|---|
//! | [`Li`] | m, each fed by `in1` |
//! | [`Hi`] | the same, and each feeds the next |
//! | [`Ho`] | that chain, fed by `in2`, and each also leads to `out2` |
//! | [`HoMod`] | rows of m, m, m − 1, …, 1, each of which feeds the row before |

use std::iter::Sum;
use std::ops::Range;

use devs_core::prelude::*;

/// What the atomic models have done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// How often they sent a message.
    pub fired: u64,
    /// How many messages they received.
    pub received: u64,
}

impl Sum for Counts {
    fn sum<I: Iterator<Item = Self>>(counts: I) -> Self {
        counts.fold(Self::default(), |sum, more| Self {
            fired: sum.fired + more.fired,
            received: sum.received + more.received,
        })
    }
}

#[derive(Clone, Debug, Default)]
struct Stone {
    counts: Counts,
    state: Activity,
}

#[atomic(impl Stone)]
#[inputs(input: u32)]
#[outputs(out: u32)]
#[external(input[bag] => { self.counts.received += bag.len() as u64; Active })]
#[derive(Clone, Debug)]
enum Activity {
    #[initial]
    Passive,
    #[ta(0)]
    #[output(out(0))]
    #[internal({ self.counts.fired += 1; Passive })]
    Active,
}

/// One of the four models.
pub trait DevStone: Model<Time = f64> {
    /// The model with these dimensions, of which 0 counts as 1.
    fn new(width: usize, depth: usize) -> Self;

    /// Sends one message to every input.
    fn stimulate(x: &mut Self::Inputs);

    /// The counts of all levels.
    fn counts(&self) -> Counts;
}

coupled! {
    /// Low interconnection.
    #[inputs(in1: u32)]
    #[outputs(out1: u32)]
    #[derive(Debug)]
    pub struct Li { core: Option<Stone>, child: Option<Box<Self>>, stones: Vec<Stone> }
    couplings {
        self.in1 -> core.input;
        core.out -> self.out1;
        self.in1 -> child.in1;
        child.out1 -> self.out1;
        self.in1 -> stones[..].input;
    }
}

coupled! {
    /// High input couplings.
    #[inputs(in1: u32)]
    #[outputs(out1: u32)]
    #[derive(Debug)]
    pub struct Hi { core: Option<Stone>, child: Option<Box<Self>>, stones: Vec<Stone> }
    couplings {
        self.in1 -> core.input;
        self.in1 -> child.in1;
        self.in1 -> stones[..].input;
        stones[i].out -> stones[i + 1].input if i + 1 < self.stones.len();
        core.out -> self.out1;
        child.out1 -> self.out1;
    }
}

coupled! {
    /// High input couplings, with many outputs.
    #[inputs(in1: u32, in2: u32)]
    #[outputs(out1: u32, out2: u32)]
    #[derive(Debug)]
    pub struct Ho { core: Option<Stone>, child: Option<Box<Self>>, stones: Vec<Stone> }
    couplings {
        self.in1 -> core.input;
        self.in1 -> child.in1;
        self.in1 -> child.in2;
        self.in2 -> stones[..].input;
        stones[i].out -> stones[i + 1].input if i + 1 < self.stones.len();
        stones[_].out -> self.out2;
        core.out -> self.out1;
        child.out1 -> self.out1;
    }
}

coupled! {
    /// The one whose count of messages explodes. Its rows lie end to end in `stones`.
    #[inputs(in1: u32, in2: u32)]
    #[outputs(out1: u32)]
    #[derive(Debug)]
    pub struct HoMod {
        core: Option<Stone>,
        child: Option<Box<Self>>,
        stones: Vec<Stone>,
        #[param] rows: Rows,
    }
    couplings {
        self.in1 -> core.input;
        self.in1 -> child.in1;
        self.in2 -> stones[j].input for &j in &self.rows.entries;
        stones[i].out -> child.in2 if i < self.rows.first_len;
        stones[i].out -> stones[j].input for j in self.rows.feeds[i].clone();
        core.out -> self.out1;
        child.out1 -> self.out1;
    }
}

/// The wiring of one level of [`HoMod`].
#[derive(Clone, Debug, Default)]
pub struct Rows {
    /// The length of the first row, which feeds the next level.
    pub first_len: usize,
    /// The atomics that `in2` feeds: the first row, and the first of every other.
    pub entries: Vec<usize>,
    /// For each atomic, those that it feeds.
    pub feeds: Vec<Range<usize>>,
}

impl Rows {
    /// The rows of m, m, m − 1, …, 1 atomics.
    pub fn new(m: usize) -> Self {
        let (mut entries, mut feeds) = (Vec::from_iter(0..m), vec![0..0; m]);
        let mut row_before = 0;
        for len in (1..=m).rev() {
            let row = feeds.len();
            entries.push(row);
            let fed = |i| if len == m { 0..m } else { row_before + i + 1..row_before + i + 2 };
            feeds.extend((0..len).map(fed));
            row_before = row;
        }
        Self { first_len: m, entries, feeds }
    }
}

/// The four differ only in their inputs, and in the fields that depend on m.
macro_rules! devstone {
    ($model:ident, $($input:ident)+, |$m:ident| $stones:expr $(, $rows:ident)?) => {
        impl DevStone for $model {
            fn new(width: usize, depth: usize) -> Self {
                let level = |core, child, $m: usize| {
                    $(let $rows = Rows::new($m);)?
                    Self { core, child, stones: vec![Stone::default(); $stones] $(, $rows)? }
                };
                let around = |child, _| level(None, Some(Box::new(child)), width.saturating_sub(1));
                (1..depth).fold(level(Some(Stone::default()), None, 0), around)
            }

            fn stimulate(x: &mut Self::Inputs) {
                $(x.$input.send(0);)+
            }

            fn counts(&self) -> Counts {
                let levels = std::iter::successors(Some(self), |level| level.child.as_deref());
                let stones = levels.flat_map(|level| level.core.iter().chain(&level.stones));
                stones.map(|stone| stone.counts).sum()
            }
        }
    };
}

devstone!(Li, in1, |m| m);
devstone!(Hi, in1, |m| m);
devstone!(Ho, in1 in2, |m| m);
devstone!(HoMod, in1 in2, |m| m + m * (m + 1) / 2, rows);
