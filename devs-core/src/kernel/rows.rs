//! Constructors for generated code, which cannot write `non_exhaustive` structs as literals.

use super::traits::Model;
use crate::base::info::{
    ComponentInfo, ConfluentInfo, CoupledInfo, CouplingInfo, EndInfo, ExternalInfo, FlowInfo,
    ModelInfo, ModelKind, Multiplicity, OneOfInfo, OutputInfo, PortInfo, ProcessInfo,
    ProcessesInfo, RulesInfo, SelectInfo, StateInfo, StatementInfo, StepInfo, Target,
};
use crate::ports::PortSet;

type Text = &'static str;

pub const fn model<M: Model>(name: Text, root_name: Text, kind: ModelKind) -> ModelInfo {
    let (inputs, outputs) = (M::Inputs::TABLE, M::Outputs::TABLE);
    ModelInfo {
        name,
        inputs,
        outputs,
        kind,
        root_name,
        type_name: core::any::type_name::<M>,
        flattened: None,
    }
}

pub const fn flat<Flat: Model, M: Model>() -> ModelInfo {
    ModelInfo { flattened: Some(M::info), ..model::<Flat>("Flat", "flat", ModelKind::Manual) }
}

pub const fn one_of(variants: &'static [ComponentInfo]) -> ModelKind {
    ModelKind::OneOf(OneOfInfo { variants })
}

pub const fn port(name: Text, message: Text, reserve: usize) -> PortInfo {
    PortInfo { name, message, reserve }
}

pub const fn rules(
    states: &'static [StateInfo],
    external: &'static [ExternalInfo],
    confluent: ConfluentInfo,
) -> ModelKind {
    ModelKind::Rules(RulesInfo { states, external, confluent })
}

pub const fn state(
    name: Text,
    initial: bool,
    ta: Option<Text>,
    outputs: &'static [OutputInfo],
    internal: &'static [Target],
    external: &'static [ExternalInfo],
) -> StateInfo {
    StateInfo { name, initial, ta, outputs, internal, external }
}

pub const fn output(port: Text, message: Text, clauses: Option<Text>) -> OutputInfo {
    OutputInfo { port, message, clauses }
}

pub const fn external(
    port: Text,
    pattern: Text,
    whole_bag: bool,
    guard: Option<Text>,
    targets: &'static [Target],
) -> ExternalInfo {
    ExternalInfo { port, pattern, whole_bag, guard, targets }
}

pub const fn processes(processes: &'static [ProcessInfo]) -> ModelKind {
    ModelKind::Processes(ProcessesInfo { processes })
}

pub const fn process(
    name: Text,
    initial: bool,
    on: &'static [Text],
    steps: &'static [StepInfo],
) -> ProcessInfo {
    ProcessInfo { name, initial, on, steps }
}

pub const fn step(wait: Option<Text>, next: &'static [FlowInfo]) -> StepInfo {
    StepInfo { wait, next }
}

pub const fn flow(to: usize, notes: &'static [Text]) -> FlowInfo {
    FlowInfo { to, notes }
}

pub const fn coupled(
    components: &'static [ComponentInfo],
    couplings: &'static [CouplingInfo],
    structure: &'static [StatementInfo],
    select: SelectInfo,
) -> ModelKind {
    ModelKind::Coupled(CoupledInfo { components, couplings, structure, select })
}

pub const fn component(
    name: Text,
    collection: bool,
    pool: bool,
    model: fn() -> &'static ModelInfo,
) -> ComponentInfo {
    let multiplicity = match (collection, pool) {
        (_, true) => Multiplicity::Pool,
        (true, _) => Multiplicity::Indexed,
        _ => Multiplicity::Single,
    };
    ComponentInfo { name, multiplicity, model }
}

pub const fn coupling(from: EndInfo, to: Option<EndInfo>, clauses: Option<Text>) -> CouplingInfo {
    CouplingInfo { from, to, clauses }
}

pub const fn statement(from: EndInfo, clauses: Option<Text>, effect: Text) -> StatementInfo {
    StatementInfo { from, clauses, effect }
}

pub const fn end(
    component: Option<usize>,
    index: Option<Text>,
    port: Text,
    message: Option<Text>,
) -> EndInfo {
    EndInfo { component, index, port, message }
}
