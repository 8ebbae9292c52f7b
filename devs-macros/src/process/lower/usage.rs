//! What the processes name and do, gathered as they are lowered.

use std::collections::{BTreeMap, BTreeSet};

use quote::format_ident;
use syn::Ident;

use crate::process::syntax::{Place, member_name};
use crate::shared::tokens::name;

/// The tables go by name, so that a place keeps its row when the code between waits is edited.
#[derive(Default)]
pub(in crate::process) struct Usage {
    pub resources: BTreeMap<String, ResourceRow>,
    pub stocks: BTreeMap<String, StockRow>,
    /// The processes that there is a `start` of.
    pub started: BTreeSet<usize>,
    pub calls: Vec<StepsCall>,
    pub sent: Vec<Ident>,
    pub received: Vec<Ident>,
    /// The fields that conditions read.
    pub watched: BTreeSet<String>,
    /// Whether a condition hands on all of `self`.
    pub watches_all: bool,
}

pub(in crate::process) struct ResourceRow {
    /// The constant that will hold the row's number.
    pub constant: Ident,
    pub place: Place,
    pub is_preempted: bool,
    pub is_resized: bool,
}

pub(in crate::process) struct StockRow {
    pub constant: Ident,
    pub stock: Stock,
}

pub(in crate::process) enum Stock {
    Field(Place),
    Port(Ident),
}

/// A wait in which one process takes the steps of another.
pub(in crate::process) struct StepsCall {
    pub caller: usize,
    pub callee: usize,
    pub ident: Ident,
}

impl Usage {
    pub(super) fn resource(&mut self, place: &Place) -> &mut ResourceRow {
        let constant = format_ident!("__RESOURCE_{}", self.resources.len());
        let row =
            ResourceRow { constant, place: place.clone(), is_preempted: false, is_resized: false };
        self.resources.entry(place.name()).or_insert(row)
    }

    /// The constant with the row of `stock`.
    pub(super) fn stock(&mut self, stock: Stock) -> Ident {
        let key = match &stock {
            Stock::Field(place) => place.name(),
            Stock::Port(port) => format!("port {}", name(port)),
        };
        let constant = format_ident!("__STOCK_{}", self.stocks.len());
        self.stocks.entry(key).or_insert(StockRow { constant, stock }).constant.clone()
    }

    pub(in crate::process) fn is_watched(&self, place: &Place) -> bool {
        self.watches_all
            || place.members.first().is_some_and(|field| self.watched.contains(&member_name(field)))
    }
}
