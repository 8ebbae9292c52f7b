//! The samples in the README and the manual, as doctests. devs-core tests the macros' own pages.

#![cfg_attr(doctest, doc = include_str!("../README.md"))]
#![cfg_attr(doctest, doc = include_str!("../docs/running.md"))]
