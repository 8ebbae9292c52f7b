//! The samples in the README and the manual, as doctests. devs-core tests the pages that it includes, and
//! `readers/tutorial.rs` follows the tutorial.

#![cfg_attr(doctest, doc = include_str!("../README.md"))]
#![cfg_attr(doctest, doc = include_str!("../docs/blocks.md"))]
#![cfg_attr(doctest, doc = include_str!("../docs/command-line.md"))]
#![cfg_attr(doctest, doc = include_str!("../docs/running.md"))]
#![cfg_attr(doctest, doc = include_str!("../docs/seeing.md"))]
#![cfg_attr(doctest, doc = include_str!("../docs/studies.md"))]
