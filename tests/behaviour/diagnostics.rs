//! What the compiler says of each mistake: a file in `tests/ui` for each.

// The compiler's wording changes between releases.
#[rustversion::stable(1.95)]
#[test]
fn each_mistake_is_explained() {
    trybuild::TestCases::new().compile_fail("ui/*/*.rs");
}
