#![allow(dead_code, unused_imports, unused_macros)]
#[path = "../behaviour/continuous/mod.rs"]
mod continuous;
#[path = "../behaviour/failures.rs"]
mod failures;
#[path = "../behaviour/support/mod.rs"]
mod support;
