//! Cell spaces.

mod agreement;
mod at_once;
mod graphs;
mod grids;
mod scenarios;
