//! What the compiler says of each mistake: a file in `tests/ui` for each.

/// `.ci/test` fails if this is skipped.
#[rustversion::attr(not(stable(1.95)), ignore = "the expected messages are those of Rust 1.95")]
#[test]
fn each_mistake_is_explained() {
    let cases = "ui/*/*.rs";
    // trybuild passes a pattern that matches nothing.
    assert!(glob::glob(cases).unwrap().count() >= 144, "some of {cases} are missing");
    trybuild::TestCases::new().compile_fail(cases);
}
