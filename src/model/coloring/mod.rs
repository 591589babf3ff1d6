//! The lexicographically smallest proper coloring of a graph.
//!
//! Inference is done here and search is left to the SAT solver. All of it rests on one fact: a
//! pass that always takes the smallest color not soundly excluded, and completes, is the minimum.

mod formula;
mod inference;
mod large;
mod small;
mod stock;
mod window;

pub(crate) use large::smallest;
pub(crate) use small::SmallGraph;

/// A color's place in the order, from 0.
pub(crate) type Color = u8;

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
