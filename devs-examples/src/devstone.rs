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
struct Stone<const RESERVE: usize = 1> {
    counts: Counts,
    state: Activity,
}

#[atomic(impl<const RESERVE: usize> Stone<RESERVE>)]
#[inputs(#[reserve(RESERVE)] input: u32)]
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
    /// The one whose count of messages explodes.
    #[inputs(in1: u32, in2: u32)]
    #[outputs(out1: u32)]
    #[derive(Debug)]
    pub struct HoMod {
        core: Option<Stone>,
        child: Option<Box<Self>>,
        /// The first row. Each of them hears all of the second row at once.
        stones: Vec<Stone<40>>,
        second: Vec<Stone>,
        /// The later rows, end to end.
        later: Vec<Stone>,
        #[param] rows: Rows,
    }
    couplings {
        self.in1 -> core.input;
        self.in1 -> child.in1;
        self.in2 -> stones[..].input;
        self.in2 -> second[0].input if !self.second.is_empty();
        self.in2 -> later[j].input for &j in &self.rows.starts;
        stones[_].out -> child.in2;
        second[_].out -> stones[..].input;
        later[i].out -> second[i + 1].input if i + 1 < self.second.len();
        later[i].out -> later[self.rows.feeds[i]].input if i + 1 >= self.second.len();
        core.out -> self.out1;
        child.out1 -> self.out1;
    }
}

/// The layout of the rows of m − 1, …, 1 atomics in [`HoMod`].
#[derive(Debug, Default)]
struct Rows {
    starts: Vec<usize>,
    /// For each atomic past the first of these rows, the one that it feeds.
    feeds: Vec<usize>,
}

impl Rows {
    fn new(m: usize) -> Self {
        let mut rows = Self::default();
        for len in (1..m).rev() {
            let row_before = rows.starts.last().copied().unwrap_or(0);
            rows.starts.push(rows.feeds.len());
            rows.feeds.extend(row_before + 1..=row_before + len);
        }
        rows
    }
}

fn row<const RESERVE: usize>(len: usize) -> Vec<Stone<RESERVE>> {
    vec![Stone::default(); len]
}

fn count<const RESERVE: usize>(stones: &[Stone<RESERVE>]) -> Counts {
    stones.iter().map(|stone| stone.counts).sum()
}

/// The four differ in their inputs, and in the fields that depend on m.
macro_rules! devstone {
    ($model:ident, $($input:ident)+, |$m:ident| $($row:ident: $len:expr),+ $(; $rows:ident)?) => {
        impl DevStone for $model {
            fn new(width: usize, depth: usize) -> Self {
                let level = |core, child, $m: usize| {
                    Self { core, child, $($row: row($len),)+ $($rows: Rows::new($m))? }
                };
                let around = |child, _| level(None, Some(Box::new(child)), width.saturating_sub(1));
                (1..depth).fold(level(Some(Stone::default()), None, 0), around)
            }

            fn stimulate(x: &mut Self::Inputs) {
                $(x.$input.send(0);)+
            }

            fn counts(&self) -> Counts {
                let levels = std::iter::successors(Some(self), |level| level.child.as_deref());
                levels.flat_map(|level| [count(level.core.as_slice()), $(count(&level.$row)),+]).sum()
            }
        }
    };
}

devstone!(Li, in1, |m| stones: m);
devstone!(Hi, in1, |m| stones: m);
devstone!(Ho, in1 in2, |m| stones: m);
devstone!(HoMod, in1 in2, |m| stones: m, second: m, later: (0..m).sum(); rows);
