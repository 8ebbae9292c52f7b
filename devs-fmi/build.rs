//! Compiles the one function that Rust cannot define.

fn main() {
    let source = "src/import/instance/logger.c";
    println!("cargo::rerun-if-changed={source}");
    cc::Build::new().file(source).compile("devs_fmi_logger");
}
