//! FMUs in both directions. The tests need a C compiler, and the one that is ignored needs FMPy.

mod export;
mod fixture;
mod import;
mod refusals;
