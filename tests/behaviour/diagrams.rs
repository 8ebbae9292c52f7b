//! Diagrams. `readers` gives them to Graphviz.

use devs_core::diagram::Diagram;
use devs_core::prelude::*;
use devs_examples::gpt::Experiment;
use devs_examples::queueing::Study;
use devs_examples::traffic::classic::Light;

use crate::support::{Chain, Relay, snapshot};

#[test]
fn state_and_coupling_diagrams() {
    let [light, gpt] = [Light::info(), Experiment::info()].map(Diagram::of);
    snapshot!("light_dot", light.dot());
    snapshot!("light_mermaid", light.mermaid());
    snapshot!("gpt_dot", gpt.dot());
    snapshot!("queueing_mermaid", Diagram::of(Study::info()).mermaid());
}

#[test]
fn a_computed_target_is_drawn_as_such() {
    let dot = Diagram::of(Study::info().parts()[1].model()).dot();
    assert_eq!(
        dot.matches(
            r#"n2 [shape=box, style="rounded,dashed", label="computed:\nself.next_handover()"]"#
        )
        .count(),
        1
    );
    assert_eq!([dot.matches("-> n2 ").count(), dot.matches("n1 -> n1 ").count()], [3, 2]);
}

#[test]
fn a_recursive_model_is_opened_once() {
    let dot = Diagram::of(Chain::info()).dot();
    assert_eq!(dot.matches("subgraph").count(), 1);
    assert!(dot.contains(r"rest: Chain\n(as around it)"));
}

#[test]
fn types_that_double_at_each_level_do_not_all_get_a_box() {
    coupled! {
        #[derive(Debug)]
        struct Two<M: Model<Time = f64>> { left: M, right: M }
    }
    type Sixteen<M> = Two<Two<Two<Two<M>>>>;
    let dot = Diagram::of(Sixteen::<Sixteen<Sixteen<Relay>>>::info()).dot();
    assert!(dot.contains("(not opened)") && dot.matches("label=").count() < 230);
}
