//! The numbering of a system's values and equations.
//!
//! The *slots* are the variables and then the input signals. The *equations* are the derivatives, in the order
//! of their variables, then the output signals and then the conditions.

use std::format;
use std::ops::Range;
use std::string::{String, ToString};
use std::vec::Vec;

/// The names in a system, in the order in which they are written.
#[derive(Debug)]
pub struct Declarations {
    pub variables: &'static [&'static str],
    pub inputs: &'static [&'static str],
    pub signals: &'static [&'static str],
    pub conditions: &'static [&'static str],
}

/// One variable or condition: the position of its declaration, and its index if that declares many.
#[derive(Clone, Copy, Debug)]
pub struct Member {
    pub declaration: usize,
    pub index: usize,
}

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Derivative(usize),
    Signal(usize),
    Condition(usize),
}

/// Declarations of one or many members each, numbered in a row.
#[derive(Clone, Debug)]
pub(in crate::modelling::continuous) struct Numbering {
    names: &'static [&'static str],
    /// `None` for a declaration without an index.
    pub lengths: Vec<Option<usize>>,
    /// The first number of each, and then the total.
    starts: Vec<usize>,
}

impl Numbering {
    fn new(names: &'static [&'static str], lengths: Vec<Option<usize>>) -> Self {
        let mut starts = std::vec![0_usize];
        for (position, length) in lengths.iter().enumerate() {
            starts.push(starts[position].saturating_add(length.unwrap_or(1)));
        }
        Self { names, lengths, starts }
    }

    #[inline]
    pub(in crate::modelling::continuous) fn len(&self) -> usize {
        self.starts[self.lengths.len()]
    }

    #[inline]
    pub(in crate::modelling::continuous) fn numbers(&self, declaration: usize) -> Range<usize> {
        self.starts[declaration]..self.starts[declaration + 1]
    }

    #[inline]
    #[track_caller]
    pub(super) fn number(&self, Member { declaration, index }: Member) -> usize {
        let numbers = self.numbers(declaration);
        let len = numbers.end - numbers.start;
        assert!(
            index < len,
            "there is no `{}[{index}]`, as the length is {len}",
            self.names[declaration]
        );
        numbers.start + index
    }

    #[inline]
    pub(in crate::modelling::continuous) fn member(&self, number: usize) -> Member {
        let declaration = self.starts.partition_point(|start| *start <= number) - 1;
        Member { declaration, index: number - self.starts[declaration] }
    }

    /// The name of the declaration, and the index if it has one.
    pub(super) fn name(&self, number: usize) -> (&'static str, Option<usize>) {
        let Member { declaration, index } = self.member(number);
        (self.names[declaration], self.lengths[declaration].map(|_| index))
    }
}

#[derive(Clone, Debug)]
pub(in crate::modelling::continuous) struct Layout {
    pub names: &'static Declarations,
    pub variables: Numbering,
    pub conditions: Numbering,
}

impl Layout {
    pub(in crate::modelling::continuous) fn new(
        names: &'static Declarations,
        [variables, conditions]: [Vec<Option<usize>>; 2],
    ) -> Self {
        Self {
            names,
            variables: Numbering::new(names.variables, variables),
            conditions: Numbering::new(names.conditions, conditions),
        }
    }

    pub(super) fn slots(&self) -> usize {
        self.variables.len() + self.names.inputs.len()
    }

    #[inline]
    pub(super) fn first_condition(&self) -> usize {
        self.variables.len() + self.names.signals.len()
    }

    pub(in crate::modelling::continuous) fn equations(&self) -> usize {
        let others = self.names.signals.len().saturating_add(self.conditions.len());
        self.variables.len().saturating_add(others)
    }

    #[inline]
    pub(super) fn kind(&self, equation: usize) -> Kind {
        if equation < self.variables.len() {
            Kind::Derivative(equation)
        } else if equation < self.first_condition() {
            Kind::Signal(equation - self.variables.len())
        } else {
            Kind::Condition(equation - self.first_condition())
        }
    }

    pub(super) fn slot_name(&self, slot: usize) -> String {
        if let Some(input) = slot.checked_sub(self.variables.len()) {
            return self.names.inputs[input].to_string();
        }
        match self.variables.name(slot) {
            (name, Some(index)) => format!("{name}[{index}]"),
            (name, None) => name.to_string(),
        }
    }

    /// As an error names it.
    pub(super) fn equation_name(&self, equation: usize) -> String {
        match self.kind(equation) {
            Kind::Derivative(variable) => format!("`der({})`", self.slot_name(variable)),
            Kind::Signal(signal) => format!("`signal {}`", self.names.signals[signal]),
            Kind::Condition(condition) => match self.conditions.name(condition) {
                (text, Some(index)) => format!("`when {text}` at index {index}"),
                (text, None) => format!("`when {text}`"),
            },
        }
    }
}
