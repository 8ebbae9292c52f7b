//! The part for a field that holds one model.

use core::mem;

use super::child;
use super::outbox::through_outbox;
use super::part::{Part, Schedule, Sender};
use crate::base::{Cause, Error, Result, Segment, Time};
use crate::kernel::event_list::Cursor;
use crate::kernel::traits::{
    Activation, Context, Engine, Initialization, Model, NodeOf, StateVisitor,
};
use crate::ports::Ports;

// The fields lie flat, since the compiler limits how deep the layout of a type may nest, and a
// hierarchy nests this struct once for each level.
#[expect(missing_debug_implementations, reason = "a model need not have `Debug`")]
pub struct SinglePart<M: Model> {
    inbox: M::Inputs,
    outbox: M::Outputs,
    node: NodeOf<M>,
    next: M::Time,
    selected: bool,
}

impl<M: Model> SinglePart<M> {
    #[inline]
    pub fn inbox(&mut self) -> &mut M::Inputs {
        &mut self.inbox
    }

    /// The node, and the deadline.
    pub(crate) fn into_node(self) -> (NodeOf<M>, M::Time) {
        (self.node, self.next)
    }

    #[cfg(feature = "partition")]
    pub(crate) fn node(&self) -> &NodeOf<M> {
        &self.node
    }

    /// The node, and the outputs of the root's latest step.
    #[cfg(feature = "partition")]
    pub(crate) fn node_and_outputs(&mut self) -> (&mut NodeOf<M>, &mut M::Outputs) {
        (&mut self.node, &mut self.outbox)
    }

    pub(crate) fn outputs(&self) -> &M::Outputs {
        &self.outbox
    }

    /// Shows the root model to `visitor`. Its type is erased, so that the walk is compiled once for all visitors.
    pub(crate) fn visit_root(
        &self,
        model: &M,
        name: &'static str,
        visitor: &mut dyn StateVisitor<M::Time>,
    ) -> Result<()> {
        self.visit_states(model, name, None, visitor)
    }

    /// Whether `model` is an outbox that has been given messages and is not yet due to send them.
    #[inline]
    fn awaits_waking(&self, model: &M) -> bool {
        M::Engine::is_filled_outbox(model) && self.next == Time::INFINITY
    }

    /// One step of the root: λ if `collect`, and then the transitions. Its outputs stay in its outbox.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn step_root<K: Context, const INLINE: bool>(
        &mut self,
        model: &mut M,
        name: &'static str,
        now: M::Time,
        collect: bool,
        cx: &mut K,
    ) -> Result<()> {
        self.outbox.clear();
        if collect {
            let node = &mut self.node;
            let y = &mut self.outbox;
            child::collect::<M, K, INLINE>(model, node, y, Segment::named(name), now, cx)?;
        }
        self.advance::<K, INLINE>(model, name, now, collect, cx)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn advance<K: Context, const INLINE: bool>(
        &mut self,
        model: &mut M,
        name: &'static str,
        now: M::Time,
        collected: bool,
        cx: &mut K,
    ) -> Result<()> {
        let activation = Activation { now, next: self.next, collected };
        let node = &mut self.node;
        let x = &mut self.inbox;
        self.next = child::transition::<M, K, INLINE>(
            model,
            node,
            x,
            Segment::named(name),
            activation,
            cx,
        )?;
        Ok(())
    }
}

impl<M: Model> Schedule<M::Time> for SinglePart<M> {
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
        cursor.mask.pop()
    }

    fn last_imminent(&self, now: M::Time) -> Option<usize> {
        (self.next <= now).then_some(0)
    }
}

impl<M: Model> Part for SinglePart<M> {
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
        init: &mut Initialization<M::Time>,
    ) -> Result<()> {
        self.next = child::start(model, &mut self.node, Segment::named(name), init)?;
        Ok(())
    }

    fn segment(&self, name: &'static str, _: usize) -> Segment {
        Segment::named(name)
    }

    #[inline]
    fn schedule(&self) -> &impl Schedule<M::Time> {
        self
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

    #[inline]
    fn restructure<K: Context>(
        &mut self,
        model: &mut M,
        name: &'static str,
        now: M::Time,
        cx: &mut K,
    ) -> Result<()> {
        if self.awaits_waking(model) {
            self.advance::<K, false>(model, name, now, false, cx)?;
        }
        Ok(())
    }

    #[cfg(feature = "partition")]
    fn bring_forward(&mut self, time: M::Time) {
        self.next = crate::base::Arithmetic::sooner(self.next, time);
    }

    fn discard_warm_up(&mut self, model: &mut M, now: M::Time) -> Result<()> {
        M::Engine::discard_warm_up(model, &mut self.node, now)
    }

    fn visit_states<S: StateVisitor<M::Time> + ?Sized>(
        &self,
        model: &M,
        name: &'static str,
        _: Option<usize>,
        visitor: &mut S,
    ) -> Result<()> {
        if self.awaits_waking(model) {
            return Err(Error::new(Cause::OutboxChanged).within(Segment::named(name)));
        }
        child::visit_states(model, &self.node, Segment::named(name), self.next, visitor)
    }
}

impl<M: Model> Sender for SinglePart<M> {
    type Outputs = M::Outputs;
    type Inboxes<'a>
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
        mut route: impl FnMut(usize, &mut M::Outputs, &mut Self::Inboxes<'a>) -> Result<()>,
    ) -> Result<()> {
        if K::CLASSIC {
            self.selected = true;
        }
        let node = &mut self.node;
        let segment = Segment::named(name);
        through_outbox(
            &mut self.outbox,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |y| child::collect::<M, K, false>(model, node, y, segment, now, cx),
            #[cfg_attr(not(debug_assertions), inline(always))]
            |y| route(0, y, &mut ()),
        )
    }
}

impl<M: Model> Clone for SinglePart<M> {
    #[inline]
    fn clone(&self) -> Self {
        Self {
            inbox: self.inbox.clone(),
            outbox: self.outbox.clone(),
            node: self.node.clone(),
            ..*self
        }
    }
}
