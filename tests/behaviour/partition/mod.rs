//! Links, and runs that are split among workers.

mod assignments;
mod cells;
mod examples;
mod faults;
mod links;
mod models;
mod networks;
