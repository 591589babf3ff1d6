//! Maps: rectangles of squares in which equal symbols belong together.

use super::{Cell, Size};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Map {
    size: Size,
    /// In row-major order.
    symbols: Vec<u8>,
    /// Each of those once, sorted.
    distinct: Vec<u8>,
}

impl Map {
    /// Stands between a row of a map and that of its board.
    pub(crate) const BAR: u8 = b'|';
    /// The symbol of a cell that belongs to no other.
    pub(crate) const NONE: u8 = b'.';

    pub(crate) fn new(size: Size, symbols: Vec<u8>) -> Self {
        debug_assert_eq!(size.area(), symbols.len());
        let mut is_used = [false; 256];
        symbols.iter().for_each(|&symbol| is_used[usize::from(symbol)] = true);
        let distinct = (0..=u8::MAX).filter(|&symbol| is_used[usize::from(symbol)]).collect();
        Self { size, symbols, distinct }
    }

    /// With a letter or a digit for each of the regions' `numbers`. Past 62, they repeat.
    pub(crate) fn of_numbers(size: Size, numbers: impl Iterator<Item = usize>) -> Self {
        let labels = Vec::from_iter((b'A'..=b'Z').chain(b'a'..=b'z').chain(b'0'..=b'9'));
        Self::new(size, numbers.map(|number| labels[number % labels.len()]).collect())
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    /// Whether every cell belongs to some group.
    pub(crate) fn is_full(&self) -> bool {
        !self.distinct.contains(&Self::NONE)
    }

    /// The symbol of each of its groups, ascending.
    pub(crate) fn labels(&self) -> impl Iterator<Item = u8> {
        self.distinct.iter().copied().filter(|&symbol| symbol != Self::NONE)
    }

    pub(crate) fn get(&self, cell: Cell) -> Option<u8> {
        Some(self.symbols[self.size.index(cell)]).filter(|&symbol| symbol != Self::NONE)
    }

    pub(crate) fn symbols(&self) -> &[u8] {
        &self.symbols
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.symbols.chunks(self.size.cols)
    }
}
