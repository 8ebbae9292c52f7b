//! The part for a field that holds one model.

use core::mem;

use super::agenda::Cursor;
use super::outbox::through_outbox;
use super::part::{Part, Source};
use super::survey::Survey;
use super::{Context, Engine, NodeOf, Origin, Turn, visit};
use crate::error::Result;
use crate::{Model, Ports, Segment, Time};

// The fields lie flat, since the compiler limits how deep the layout of a type may nest, and a
// hierarchy nests this struct once for each level.
pub struct Single<M: Model> {
    inbox: M::Inputs,
    outbox: M::Outputs,
    node: NodeOf<M>,
    next: M::Time,
    selected: bool,
}

impl<M: Model> Single<M> {
    #[inline]
    pub fn inbox(&mut self) -> &mut M::Inputs {
        &mut self.inbox
    }

    /// The node, and the deadline.
    pub(crate) fn into_node(self) -> (NodeOf<M>, M::Time) {
        (self.node, self.next)
    }

    pub(crate) fn outputs(&self) -> &M::Outputs {
        &self.outbox
    }

    #[inline]
    pub(crate) fn clear_outputs(&mut self) {
        self.outbox.clear();
    }

    /// Runs λ of the root, whose outputs stay in its outbox.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn collect_root<K: Context, const INLINE: bool>(
        &mut self,
        model: &M,
        name: &'static str,
        now: M::Time,
        cx: &mut K,
    ) -> Result<()> {
        let (node, y) = (&mut self.node, &mut self.outbox);
        visit::collect::<M, K, INLINE>(model, node, y, Segment::named(name), now, cx)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn advance<K: Context, const INLINE: bool>(
        &mut self,
        model: &mut M,
        name: &'static str,
        now: M::Time,
        collected: bool,
        cx: &mut K,
    ) -> Result<()> {
        let turn = Turn { now, next: self.next, collected };
        let (node, x) = (&mut self.node, &mut self.inbox);
        self.next =
            visit::transition::<M, K, INLINE>(model, node, x, Segment::named(name), turn, cx)?;
        Ok(())
    }
}

impl<M: Model> Part for Single<M> {
    type Field = M;
    type Time = M::Time;

    const IS_PASSIVE: bool = M::__IS_PASSIVE;

    fn new(model: &M, depth: usize) -> Self {
        Self {
            node: M::Engine::node(model, depth),
            inbox: Default::default(),
            outbox: Default::default(),
            next: Time::INFINITY,
            selected: false,
        }
    }

    fn start(
        &mut self,
        model: &mut M,
        name: &'static str,
        origin: &mut Origin<M::Time>,
    ) -> Result<()> {
        self.next = visit::start(model, &mut self.node, Segment::named(name), origin)?;
        Ok(())
    }

    fn segment(&self, name: &'static str, _: usize) -> Segment {
        Segment::named(name)
    }

    #[inline]
    fn next(&self) -> M::Time {
        self.next
    }

    #[inline]
    fn is_imminent(&self, _: usize, now: M::Time) -> bool {
        self.next <= now
    }

    #[inline]
    fn imminent(&self, now: M::Time) -> Cursor {
        Cursor::over((self.next <= now).then_some(0))
    }

    #[inline]
    fn next_imminent(&self, cursor: &mut Cursor, _: M::Time) -> Option<usize> {
        cursor.marked.pop()
    }

    #[inline]
    fn is_active<K: Context>(&self, now: M::Time) -> bool {
        let collected = if K::CLASSIC { self.selected } else { self.next <= now };
        collected || !self.inbox.is_empty()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn transition<K: Context>(
        &mut self,
        model: &mut M,
        name: &'static str,
        now: M::Time,
        cx: &mut K,
    ) -> Result<()> {
        let collected = if K::CLASSIC { mem::take(&mut self.selected) } else { self.next <= now };
        // Two calls, so that each is compiled for its own case.
        if collected && !Self::IS_PASSIVE {
            self.advance::<K, false>(model, name, now, true, cx)
        } else if !self.inbox.is_empty() {
            self.advance::<K, false>(model, name, now, false, cx)
        } else {
            Ok(())
        }
    }

    fn discard_warm_up(&mut self, model: &mut M, now: M::Time) -> Result<()> {
        M::Engine::discard_warm_up(model, &mut self.node, now)
    }

    fn survey<S: Survey<M::Time>>(
        &self,
        model: &M,
        name: &'static str,
        _: Option<usize>,
        survey: &mut S,
    ) -> Result<()> {
        visit::survey(model, &self.node, Segment::named(name), self.next, survey)
    }
}

impl<M: Model> Source for Single<M> {
    type Outputs = M::Outputs;
    type Mail<'a>
        = ()
    where
        M: 'a;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn collect<'a, K: Context>(
        &'a mut self,
        model: &M,
        name: &'static str,
        _: Option<usize>,
        now: M::Time,
        cx: &mut K,
        mut route: impl FnMut(usize, &mut M::Outputs, &mut Self::Mail<'a>) -> Result<()>,
    ) -> Result<()> {
        if K::CLASSIC {
            self.selected = true;
        }
        let (node, segment) = (&mut self.node, Segment::named(name));
        through_outbox(
            &mut self.outbox,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |y| visit::collect::<M, K, false>(model, node, y, segment, now, cx),
            #[cfg_attr(not(debug_assertions), inline(always))]
            |y| route(0, y, &mut ()),
        )
    }
}

impl<M: Model> Clone for Single<M> {
    fn clone(&self) -> Self {
        Self {
            inbox: self.inbox.clone(),
            outbox: self.outbox.clone(),
            node: self.node.clone(),
            ..*self
        }
    }
}
