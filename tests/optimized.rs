//! The references and the random networks alone, since all of `behaviour` takes long to optimize.

#[path = "behaviour/examples.rs"]
mod examples;
#[path = "behaviour/networks.rs"]
mod networks;
#[path = "behaviour/oracle/mod.rs"]
mod oracle;
#[allow(dead_code, unused_imports, reason = "it serves all of `behaviour`")]
#[path = "behaviour/support/mod.rs"]
mod support;
