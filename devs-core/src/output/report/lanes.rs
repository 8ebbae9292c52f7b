//! What each process waited for, and what it held meanwhile.

use std::collections::BTreeMap;
use std::mem;
use std::vec::Vec;

use serde::ser::{Serialize, Serializer};

use super::times::Exact;
use crate::base::AnyTime;
use crate::event::{Activity, View};

const MOST_SPANS: usize = 50_000;

#[derive(Debug, Default)]
pub(super) struct Lanes {
    pub spans: Vec<Span>,
    /// For each model, the span of each process that is alive.
    open: BTreeMap<usize, BTreeMap<u32, usize>>,
    /// When there came to be too many spans or processes.
    pub given_up: Option<Exact>,
}

/// One process at one wait.
#[derive(Debug)]
pub(super) struct Span {
    model: usize,
    activity: Activity,
    from: AnyTime,
    to: Option<AnyTime>,
}

impl Lanes {
    /// `view` is that of a model of processes.
    pub(super) fn follow(&mut self, time: AnyTime, model: usize, view: &dyn View) {
        if self.given_up.is_some() {
            return;
        }
        let Some(activities) = view.activities().filter(|_| self.spans.len() < MOST_SPANS) else {
            self.given_up = Some(Exact(time));
            return mem::take(&mut self.open).into_values().for_each(|open| self.close(time, open));
        };
        let mut before = self.open.remove(&model).unwrap_or_default();
        let mut now = BTreeMap::new();
        for activity in activities {
            let number = activity.number;
            if before.get(&number).is_some_and(|&span| self.spans[span].activity == activity) {
                now.extend(before.remove_entry(&number));
            } else {
                now.insert(number, self.spans.len());
                self.spans.push(Span { model, activity, from: time, to: None });
            }
        }
        self.close(time, before);
        self.open.insert(model, now);
    }

    pub(super) fn remove(&mut self, time: AnyTime, model: usize) {
        self.open.remove(&model).into_iter().for_each(|open| self.close(time, open));
    }

    fn close(&mut self, time: AnyTime, open: BTreeMap<u32, usize>) {
        open.into_values().for_each(|span| self.spans[span].to = Some(time));
    }
}

impl Serialize for Span {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Activity { number, process, wait, holds, wants } = &self.activity;
        (self.model, process, number, wait, holds, wants, Exact(self.from), self.to.map(Exact))
            .serialize(serializer)
    }
}
