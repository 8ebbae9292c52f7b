use std::process::Command;

use devs_core::Model;
use devs_core::diagram::Diagram;
use devs_core::info::ModelInfo;
use devs_examples::{alternating_bit, devstone, gpt, neurons, queueing, traffic};

use crate::hostile::Speaker;
use crate::output_of;

/// The lines of text that `dot` draws, without a warning.
fn drawn(model: &ModelInfo) -> Vec<String> {
    fn texts(value: &serde_json::Value) -> Vec<String> {
        match value {
            serde_json::Value::Array(items) => items.iter().flat_map(texts).collect(),
            serde_json::Value::Object(fields) if fields.contains_key("text") => {
                vec![fields["text"].as_str().unwrap().to_owned()]
            }
            serde_json::Value::Object(fields) => fields.values().flat_map(texts).collect(),
            _ => Vec::new(),
        }
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, Diagram::of(model).dot()).unwrap();
    let [json, warnings] = output_of(Command::new("dot").arg("-Tjson").arg(file.path()));
    assert_eq!(warnings, "");
    texts(&serde_json::from_str(&json).unwrap())
}

#[test]
fn every_example_and_its_parts_are_drawn() {
    let roots = [
        traffic::classic::System::info(),
        gpt::Experiment::info(),
        alternating_bit::Protocol::info(),
        queueing::Study::info(),
        neurons::Network::info(),
        devstone::HoMod::info(),
    ];
    for root in roots {
        let lines = drawn(root);
        for part in root.parts() {
            assert!(
                lines
                    .iter()
                    .any(|line| line.starts_with(part.name) && line.ends_with(part.model().name))
            );
            assert!(!drawn(part.model()).is_empty());
        }
    }
}

#[test]
fn a_label_stays_text() {
    let lines = drawn(Speaker::info()).join(" ");
    assert!(
        lines.contains("Zurück")
            && lines.contains(r#"!größe(Text) if "</svg>\\N\"&lt;{|}".len() > 1"#),
        "{lines}"
    );
}
