//! The tracer of the abstract simulator's messages.

use devs_core::trace::ProtocolTracer;
use devs_core::{Formalism, Model, Simulator};
use devs_examples::traffic::{classic, parallel};

use crate::support::{shot, snapshot};

/// The text and the diagram.
fn protocol<M: Model<Time = f64>>(model: M, formalism: impl Formalism, until: f64) -> [String; 2] {
    let tracers = (ProtocolTracer::text(Vec::new()), ProtocolTracer::mermaid(Vec::new()));
    let mut sim = Simulator::new(model, formalism).unwrap().trace(tracers);
    sim.run_until(until).unwrap();
    let (text, diagram) = sim.into_tracer();
    [text, diagram].map(|tracer| String::from_utf8(tracer.writer().clone()).unwrap())
}

#[test]
fn the_classic_traffic_light() {
    let [text, diagram] = protocol(classic::System::default(), devs_core::Classic, 20.0);
    snapshot!("protocol_classic", text);
    snapshot!("protocol_classic_mermaid", diagram);

    let [text, _] = protocol(classic::System::default(), devs_core::Classic, 4000.0);
    assert_eq!(text.matches("system: select({light, policeman}) = policeman\n").count(), 1);
    // Each message down has one answer.
    assert_eq!(text.matches(" -> ").count(), text.matches("(done, ").count());
}

#[test]
fn the_parallel_traffic_light() {
    let [text, diagram] = protocol(parallel::System::with_break(60.0), devs_core::Parallel, 60.0);
    snapshot!("protocol_parallel", text);
    snapshot!("protocol_parallel_mermaid", diagram);
}

#[test]
fn a_message_stays_text_in_a_diagram() {
    struct Raw;
    impl std::fmt::Debug for Raw {
        fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            f.write_str("<b>;\n%%{init}#$$")
        }
    }
    let [_, diagram] = protocol(shot(1.0, [&Raw]), devs_core::Parallel, 1.0);
    let escaped = "p1-->>p0: (y, 1) {out#58; [#60;b#62;#59;#10;#37;#37;{init}#35;#36;#36;]}\n";
    assert!(diagram.contains(escaped), "{diagram}");
}
