//! `Option` and `Box` of a model.

use crate::base::info::ModelInfo;
use crate::base::{Cause, Error, MAX_DEPTH, Result, Time};
use crate::kernel::traits::{
    Activation, Context, Engine, HasEngine, Implements, Initialization, Interface, Model, NodeOf,
    StateVisitor,
};
use crate::ports::Ports;

macro_rules! model_like_its_content {
    ($wrapper:ty, $engine:ty) => {
        impl<M: Model> HasEngine for $wrapper {
            type Engine = $engine;
        }

        #[diagnostic::do_not_recommend]
        impl<I: Interface, M: Implements<I>> Implements<I> for $wrapper {}

        #[diagnostic::do_not_recommend]
        impl<M: Model> Model for $wrapper {
            type Time = M::Time;
            type Inputs = M::Inputs;
            type Outputs = M::Outputs;

            fn info() -> &'static ModelInfo {
                M::info()
            }
        }
    };
}

model_like_its_content!(Option<M>, Optional);

#[derive(Debug)]
pub struct Optional;

impl<M: Model> Engine<Option<M>> for Optional {
    type Node = Option<NodeOf<M>>;

    fn root_name() -> &'static str {
        M::Engine::root_name()
    }

    fn present(model: &Option<M>) -> Option<&'static ModelInfo> {
        model.as_ref().and_then(M::Engine::present)
    }

    fn node(model: &Option<M>, depth: usize) -> Self::Node {
        let model = model.as_ref().filter(|_| depth <= MAX_DEPTH)?;
        Some(M::Engine::node(model, depth))
    }

    fn start(
        model: &mut Option<M>,
        node: &mut Self::Node,
        init: &mut Initialization<M::Time>,
    ) -> Result<M::Time> {
        match (model, node) {
            (Some(model), Some(node)) => M::Engine::start(model, node, init),
            _ => Ok(Time::INFINITY),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn collect<K: Context, const INLINE: bool>(
        model: &Option<M>,
        node: &mut Self::Node,
        y: &mut M::Outputs,
        now: M::Time,
        cx: &mut K,
    ) -> Result<()> {
        match (model, node) {
            (Some(model), Some(node)) => M::Engine::collect::<K, INLINE>(model, node, y, now, cx),
            _ => Ok(()),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn transition<K: Context, const INLINE: bool>(
        model: &mut Option<M>,
        node: &mut Self::Node,
        x: &mut M::Inputs,
        activation: Activation<M::Time>,
        cx: &mut K,
    ) -> Result<M::Time> {
        let (Some(model), Some(node)) = (model, node) else {
            x.clear();
            return Ok(Time::INFINITY);
        };
        M::Engine::transition::<K, INLINE>(model, node, x, activation, cx)
    }

    fn discard_warm_up(model: &mut Option<M>, node: &mut Self::Node, now: M::Time) -> Result<()> {
        match (model, node) {
            (Some(model), Some(node)) => M::Engine::discard_warm_up(model, node, now),
            _ => Ok(()),
        }
    }

    fn visit_states<S: StateVisitor<M::Time> + ?Sized>(
        model: &Option<M>,
        node: &Self::Node,
        next: M::Time,
        visitor: &mut S,
    ) -> Result<()> {
        match (model, node) {
            (Some(model), Some(node)) => M::Engine::visit_states(model, node, next, visitor),
            (None, None) => Ok(()),
            _ => {
                let (before, after) = (node.is_some().into(), model.is_some().into());
                Err(Error::new(Cause::ShapeChanged { before, after }))
            }
        }
    }
}

/// The error of an enum of models that is not the variant it started as.
#[cold]
pub fn variant_changed() -> Error {
    Error::new(Cause::VariantChanged)
}

#[cfg(feature = "alloc")]
mod boxed {
    use alloc::boxed::Box;

    use super::*;

    model_like_its_content!(Box<M>, Boxed);

    #[derive(Debug)]
    pub struct Boxed;

    impl<M: Model> Engine<Box<M>> for Boxed {
        type Node = Box<NodeOf<M>>;

        fn root_name() -> &'static str {
            M::Engine::root_name()
        }

        fn present(model: &Box<M>) -> Option<&'static ModelInfo> {
            M::Engine::present(model)
        }

        fn node(model: &Box<M>, depth: usize) -> Self::Node {
            Box::new(M::Engine::node(model, depth))
        }

        fn start(
            model: &mut Box<M>,
            node: &mut Self::Node,
            init: &mut Initialization<M::Time>,
        ) -> Result<M::Time> {
            M::Engine::start(model, node, init)
        }

        #[cfg_attr(not(debug_assertions), inline(always))]
        fn collect<K: Context, const INLINE: bool>(
            model: &Box<M>,
            node: &mut Self::Node,
            y: &mut M::Outputs,
            now: M::Time,
            cx: &mut K,
        ) -> Result<()> {
            M::Engine::collect::<K, INLINE>(model, node, y, now, cx)
        }

        #[cfg_attr(not(debug_assertions), inline(always))]
        fn transition<K: Context, const INLINE: bool>(
            model: &mut Box<M>,
            node: &mut Self::Node,
            x: &mut M::Inputs,
            activation: Activation<M::Time>,
            cx: &mut K,
        ) -> Result<M::Time> {
            M::Engine::transition::<K, INLINE>(model, node, x, activation, cx)
        }

        fn discard_warm_up(model: &mut Box<M>, node: &mut Self::Node, now: M::Time) -> Result<()> {
            M::Engine::discard_warm_up(model, node, now)
        }

        fn visit_states<S: StateVisitor<M::Time> + ?Sized>(
            model: &Box<M>,
            node: &Self::Node,
            next: M::Time,
            visitor: &mut S,
        ) -> Result<()> {
            M::Engine::visit_states(model, node, next, visitor)
        }
    }
}
