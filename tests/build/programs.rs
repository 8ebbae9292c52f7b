//! Random sequential programs. `processes.rs` writes them as source, and a test interprets them.

/// How many there are.
pub(crate) const PROGRAMS: usize = 32;

/// A program has this many names for its variables, and shadows them often.
pub(crate) const NAMES: usize = 3;

/// `(3 * left + right + offset) % 17`, of two variables.
#[derive(Clone, Copy)]
pub(crate) struct Value {
    pub left: usize,
    pub right: usize,
    pub offset: u32,
}

pub(crate) enum Test {
    IsEven(Value),
    /// Whether a unit of the desk is had in time.
    Seize {
        priority: Value,
        patience: Value,
    },
    Both(Box<Test>, Box<Test>),
    Either(Box<Test>, Box<Test>),
}

pub(crate) enum Step {
    Log,
    Hold(Value),
    /// Gives back one unit of the desk, if the process has one.
    Release,
    Let {
        name: usize,
        value: Value,
        is_typed: bool,
    },
    /// A `let` whose value is that of a block with steps.
    LetBlock {
        name: usize,
        body: Vec<Step>,
        value: Value,
    },
    /// A `let` whose value is what an earlier program returns.
    LetCall {
        name: usize,
        program: usize,
        argument: Value,
    },
    Assign {
        name: usize,
        value: Value,
    },
    If {
        test: Test,
        then: Vec<Step>,
        otherwise: Vec<Step>,
    },
    /// The arms are for a remainder of 0, and for any other, which `name` then holds.
    Match {
        value: Value,
        name: usize,
        arms: [Vec<Step>; 2],
    },
    For {
        name: usize,
        rounds: Value,
        is_inclusive: bool,
        body: Vec<Step>,
    },
    /// Both kinds end when the model's fuel does.
    While {
        test: Test,
        body: Vec<Step>,
    },
    Loop(Vec<Step>),
    /// These count the loops around them from the innermost.
    Break(usize),
    Continue(usize),
    Return(Value),
}

pub(crate) fn all() -> Vec<Vec<Step>> {
    let mut writer = Writer { state: 1, program: 0 };
    let write = |program| {
        writer.program = program;
        (0..5).map(|_| writer.step(3, 0)).collect()
    };
    (0..PROGRAMS).map(write).collect()
}

struct Writer {
    state: u64,
    program: usize,
}

impl Writer {
    /// Knuth's linear congruential generator.
    fn below(&mut self, bound: usize) -> usize {
        self.state = self.state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.state >> 33) as usize % bound
    }

    fn value(&mut self) -> Value {
        Value { left: self.below(NAMES), right: self.below(NAMES), offset: self.below(17) as u32 }
    }

    fn test(&mut self) -> Test {
        match self.below(8) {
            0 => Test::Both(Box::new(self.test()), Box::new(self.test())),
            1 => Test::Either(Box::new(self.test()), Box::new(self.test())),
            2..5 => Test::Seize { priority: self.value(), patience: self.value() },
            _ => Test::IsEven(self.value()),
        }
    }

    fn block(&mut self, depth: usize, loops: usize) -> Vec<Step> {
        let mut steps: Vec<_> = (0..=self.below(3)).map(|_| self.step(depth - 1, loops)).collect();
        steps.extend(match self.below(12) {
            0 | 1 if loops > 0 => Some(Step::Break(self.below(loops))),
            2 | 3 if loops > 0 => Some(Step::Continue(self.below(loops))),
            4 => Some(Step::Return(self.value())),
            _ => None,
        });
        steps
    }

    fn step(&mut self, depth: usize, loops: usize) -> Step {
        let name = self.below(NAMES);
        let value = self.value();
        match self.below(if depth == 0 { 9 } else { 16 }) {
            0 | 1 => Step::Log,
            2 => Step::Release,
            3 => Step::Let { name, value, is_typed: self.below(2) == 0 },
            4 => Step::Assign { name, value },
            5 if self.program > 0 => {
                Step::LetCall { name, program: self.below(self.program.min(6)), argument: value }
            }
            5..9 => Step::Hold(value),
            9 => Step::LetBlock { name, body: self.block(depth, loops), value },
            10 | 11 => Step::If {
                test: self.test(),
                then: self.block(depth, loops),
                otherwise: self.block(depth, loops),
            },
            12 => Step::Match {
                value,
                name,
                arms: [self.block(depth, loops), self.block(depth, loops)],
            },
            13 => Step::For {
                name,
                rounds: value,
                is_inclusive: self.below(2) == 0,
                body: self.block(depth, loops + 1),
            },
            14 => Step::While { test: self.test(), body: self.block(depth, loops + 1) },
            _ => Step::Loop(self.block(depth, loops + 1)),
        }
    }
}
