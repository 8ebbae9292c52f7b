//! The constant tables that the macros emit: ports, states, rules and couplings.
//!
//! [`Model::info`](crate::Model::info) gives a model's table. Types, patterns and expressions
//! appear as their source text, which is for people to read.

/// A model type.
#[derive(Debug)]
#[non_exhaustive]
pub struct ModelInfo {
    /// The name of the type, without its path or generic arguments.
    pub name: &'static str,
    /// X, in declaration order.
    pub inputs: &'static [PortInfo],
    /// Y, in declaration order.
    pub outputs: &'static [PortInfo],
    /// What the model is made of.
    pub kind: ModelKind,
    /// `name` in snake case: what the model is called as the root.
    pub root_name: &'static str,
    pub(crate) type_name: fn() -> &'static str,
    pub(crate) flattened: Option<fn() -> &'static Self>,
}

impl ModelInfo {
    /// The components of a coupled model, or the variants of an enum of models.
    pub fn parts(&self) -> &'static [ComponentInfo] {
        match &self.kind {
            ModelKind::Coupled(coupled) => coupled.components,
            ModelKind::OneOf(one_of) => one_of.variants,
            ModelKind::Rules(_) | ModelKind::Manual | ModelKind::Processes(_) => &[],
        }
    }

    /// The table of the model inside a [`Flat`](crate::Flat), which is otherwise like any atomic one.
    pub fn flattened(&self) -> Option<&'static Self> {
        self.flattened.map(|table| table())
    }

    /// This table and those of the types inside the model, each once, the outer ones first. It looks
    /// inside a model only if it `enters` it.
    #[cfg(feature = "std")]
    pub(crate) fn types(
        &'static self,
        enters: fn(&Self) -> bool,
    ) -> alloc::vec::Vec<&'static Self> {
        let mut types = alloc::vec![self];
        let mut searched = 0;
        while let Some(&model) = types.get(searched) {
            let inside = model.parts().iter().map(ComponentInfo::model).chain(model.flattened());
            for part in inside.filter(|_| enters(model)) {
                if types.iter().all(|known| known.type_name() != part.type_name()) {
                    types.push(part);
                }
            }
            searched += 1;
        }
        types
    }

    /// The full name of the type, from [`core::any::type_name`]. A walk over the tables of a
    /// recursive model can end where it meets a name again.
    pub fn type_name(&self) -> &'static str {
        (self.type_name)()
    }
}

/// A port.
#[derive(Debug)]
#[non_exhaustive]
pub struct PortInfo {
    /// The port's name.
    pub name: &'static str,
    /// The type of its messages.
    pub message: &'static str,
    /// How many messages it holds inline.
    pub reserve: usize,
}

/// The forms of model.
#[derive(Debug)]
#[non_exhaustive]
pub enum ModelKind {
    /// An atomic model in the rule form.
    Rules(RulesInfo),
    /// An atomic model whose functions are written by hand.
    Manual,
    /// A coupled model.
    Coupled(CoupledInfo),
    /// An enum of models. A tracer sees the variant that is there.
    OneOf(OneOfInfo),
    /// An atomic model that is written as processes.
    #[non_exhaustive]
    Processes(#[doc(hidden)] ProcessesInfo),
}

/// The processes of an atomic model.
#[derive(Debug)]
#[doc(hidden)]
#[non_exhaustive]
pub struct ProcessesInfo {
    /// Each `async fn`, in the order written.
    pub processes: &'static [ProcessInfo],
}

/// One `async fn`, and how control flows through it.
#[derive(Debug)]
#[doc(hidden)]
#[non_exhaustive]
pub struct ProcessInfo {
    /// The function's name.
    pub name: &'static str,
    /// Whether it is marked `#[initial]`.
    pub initial: bool,
    /// The input ports whose messages start it.
    pub on: &'static [&'static str],
    /// Its start, and then the other points that control comes to.
    pub steps: &'static [StepInfo],
}

/// A point in a process: its start, a wait, a place where branches meet, or its end.
#[derive(Debug)]
#[doc(hidden)]
#[non_exhaustive]
pub struct StepInfo {
    /// The source of the wait, if this is one.
    pub wait: Option<&'static str>,
    /// Where control can go from here. From the end it goes nowhere.
    pub next: &'static [FlowInfo],
}

/// A way from one step of a process to another.
#[derive(Debug)]
#[doc(hidden)]
#[non_exhaustive]
pub struct FlowInfo {
    /// An index into [`ProcessInfo::steps`].
    pub to: usize,
    /// The conditions and the actions on the way.
    pub notes: &'static [&'static str],
}

/// The models that an enum of models can be.
#[derive(Debug)]
#[non_exhaustive]
pub struct OneOfInfo {
    /// The variants, in declaration order.
    pub variants: &'static [ComponentInfo],
}

/// The states and rules of an atomic model.
#[derive(Debug)]
#[non_exhaustive]
pub struct RulesInfo {
    /// S, in declaration order.
    pub states: &'static [StateInfo],
    /// The external rules that hold in every state, after the state's own.
    pub external: &'static [ExternalInfo],
    /// δcon.
    pub confluent: ConfluentInfo,
}

/// One variant of the enum, with its rules.
#[derive(Debug)]
#[non_exhaustive]
pub struct StateInfo {
    /// The variant's name.
    pub name: &'static str,
    /// Whether it is marked `#[initial]`.
    pub initial: bool,
    /// Its time advance; `None` in a passive state.
    pub ta: Option<&'static str>,
    /// λ.
    pub outputs: &'static [OutputInfo],
    /// Where δint can lead; empty in a passive state.
    pub internal: &'static [Target],
    /// δext, in the order of matching.
    pub external: &'static [ExternalInfo],
}

/// One send of λ.
#[derive(Debug)]
#[non_exhaustive]
pub struct OutputInfo {
    /// The port.
    pub port: &'static str,
    /// The expression that is sent.
    pub message: &'static str,
    /// Its `if` and `for` clauses.
    pub clauses: Option<&'static str>,
}

/// One external rule.
#[derive(Debug)]
#[non_exhaustive]
pub struct ExternalInfo {
    /// The port.
    pub port: &'static str,
    /// The pattern for a message or, under `whole_bag`, the name of the bag.
    pub pattern: &'static str,
    /// Whether the rule is written `port[bag]`.
    pub whole_bag: bool,
    /// The condition after `if`.
    pub guard: Option<&'static str>,
    /// Where the rule can lead.
    pub targets: &'static [Target],
}

/// Where a rule can lead. A rule that branches has a target for each branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// To the state at this index of [`RulesInfo::states`].
    State(usize),
    /// Nowhere: the state and its deadline stay.
    Continue,
    /// To a state that this expression computes at run time.
    Computed(&'static str),
}

/// The choices of δcon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ConfluentInfo {
    /// δint, then δext.
    InternalFirst,
    /// δext, then δint if the deadline stayed.
    ExternalFirst,
    /// The modeller's function at this path.
    With(&'static str),
}

/// The components and arrows of a coupled model.
#[derive(Debug)]
#[non_exhaustive]
pub struct CoupledInfo {
    /// The fields that are models, in declaration order.
    pub components: &'static [ComponentInfo],
    /// The arrows, in the order written.
    pub couplings: &'static [CouplingInfo],
    /// The statements of the `structure` block, in the order written.
    pub structure: &'static [StatementInfo],
    /// How Classic DEVS breaks ties.
    pub select: SelectInfo,
}

/// A field that is a model or a collection of models, or a variant that is a model.
#[derive(Debug)]
#[non_exhaustive]
pub struct ComponentInfo {
    /// The name of the field or variant.
    pub name: &'static str,
    /// How many models it holds.
    pub multiplicity: Multiplicity,
    // A function, since the constants of a recursive model cannot refer to each other.
    pub(crate) model: fn() -> &'static ModelInfo,
}

/// The forms of component.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Multiplicity {
    /// One model, which may be missing.
    Single,
    /// An array or a `Vec`.
    Indexed,
    /// A pool.
    Pool,
}

impl ComponentInfo {
    /// The table of the component, or of each of its members.
    pub fn model(&self) -> &'static ModelInfo {
        (self.model)()
    }
}

/// An arrow.
#[derive(Debug)]
#[non_exhaustive]
pub struct CouplingInfo {
    /// Where it starts.
    pub from: EndInfo,
    /// Where it leads; `None` for `-> _`.
    pub to: Option<EndInfo>,
    /// Its `if` and `for` clauses.
    pub clauses: Option<&'static str>,
}

/// A statement of a `structure` block.
#[derive(Debug)]
#[non_exhaustive]
pub struct StatementInfo {
    /// The messages that it reacts to.
    pub from: EndInfo,
    /// Its `if` and `for` clauses.
    pub clauses: Option<&'static str>,
    /// What it does.
    pub effect: &'static str,
}

/// One end of an arrow.
#[derive(Debug)]
#[non_exhaustive]
pub struct EndInfo {
    /// An index into [`CoupledInfo::components`]; `None` for `self`.
    pub component: Option<usize>,
    /// What stands between the brackets, for a collection.
    pub index: Option<&'static str>,
    /// The port.
    pub port: &'static str,
    /// This end's half of Z: a pattern where the arrow starts, an expression where it leads.
    pub message: Option<&'static str>,
}

/// The forms of `select`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SelectInfo {
    /// Indices into [`CoupledInfo::components`], the most preferred first. Without a `select`
    /// this is declaration order.
    Priority(&'static [usize]),
    /// The modeller's function.
    Function(&'static str),
}
