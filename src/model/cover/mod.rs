//! Exact cover with multiplicities.
//!
//! A solution is a set of options that covers each item between its least and its most times.

use crate::model::lists::Lists;

/// How often an item must be covered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub least: u32,
    pub most: u32,
}

#[derive(Clone, Default)]
pub(crate) struct Cover {
    /// The items below this number are *places*, which are covered exactly once.
    pub places: usize,
    /// For each later item.
    pub bounds: Vec<Bounds>,
    /// The items of each option, ascending. Every option has a place.
    pub options: Lists,
    /// For each option, whether it costs one. Only the cheapest solutions count. Empty if all
    /// options are free.
    pub costly: Vec<bool>,
    /// Orders of the places that are worth sweeping in, besides their own.
    pub orders: Vec<Vec<u32>>,
}
