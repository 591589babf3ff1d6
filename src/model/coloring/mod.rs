//! The lexicographically smallest proper coloring of a graph.
//!
//! All of it rests on one fact: if each node in turn takes the smallest color that is not ruled out
//! for it, and no node is left without one, the result is the minimum.
//!
//! Colors are ruled out by inference where it can, and else by the SAT solver. The problem is
//! NP-hard, but the cost is near-linear where each choice has only local effects.

mod clique;
mod formula;
mod inference;
mod large;
mod plan;
mod small;
mod stock;
mod tabu;
#[cfg(test)]
mod tests;
mod window;
mod witness;

pub(crate) use clique::oversized_clique;
pub(crate) use large::smallest;
pub(crate) use small::SmallGraph;

/// A color's place in the order, from 0.
pub(crate) type Color = u8;

/// In place of a color, for a node that has none for now. As a bit it is in no set of colors.
const UNCOLORED: Color = 31;

/// A bit for each color.
type ColorSet = u32;

#[derive(Clone, Copy)]
pub(crate) struct Palette {
    /// At most 26.
    pub colors: usize,
    /// How many nodes may have one color.
    pub stock: Option<usize>,
}

impl Palette {
    fn all(self) -> ColorSet {
        (1 << self.colors) - 1
    }

    /// Whether the stock suffices for `coloring`.
    pub(crate) fn affords(self, coloring: &[Color]) -> bool {
        let Some(stock) = self.stock.filter(|&stock| stock < coloring.len()) else { return true };
        let mut used = [0; crate::base::limits::COLORS];
        coloring.iter().for_each(|&color| used[usize::from(color)] += 1);
        used.iter().all(|&count| count <= stock)
    }

    /// Whether the whole stock is less than `nodes`. To a SAT solver that is a pigeonhole formula.
    pub(crate) fn is_short_of(self, nodes: usize) -> bool {
        self.stock.is_some_and(|stock| stock.saturating_mul(self.colors) < nodes)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Colorability {
    Colored,
    /// There is no coloring. The node is a hint at where the trouble lies.
    Uncolorable(usize),
}
