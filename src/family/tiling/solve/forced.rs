//! Places the tiles that are forced in reading order. It is a fast path for rules with one shape, such
//! as ABCD, on [uniform](crate::grid::Tessellation::is_uniform) grids.
//!
//! The first uncovered cell must be the anchor of its tile, since all cells before it are taken.
//! So where only one shape fits there, it is forced. With a single shape that is always so.
//!
//! The board is one long string of bits, with a gap after each row. A shape is then a few words
//! that are shifted along it. O(tiles * shapes * rows of a shape) word operations at most.

use crate::base::error::Result;
use crate::base::work::Meter;
use crate::family::tiling::rules::{Coverage, InForce, Placement, Shape, Tiling};
use crate::grid::{Board, Cell, Offset, Size};

pub(crate) enum Forced {
    /// The placements are the only tiling.
    Covered,
    /// No tiling exists: nothing fits at this cell.
    Stuck(Cell),
    /// Several shapes fit at the first cell that is left, or the method does not apply.
    Choice,
}

/// Some cells of a shape whose anchor is the first bit of the string.
#[derive(Clone, Copy)]
struct Mask {
    word: usize,
    cells: u64,
}

impl Mask {
    /// Its bits in two consecutive words, when the anchor is `shift` bits further.
    #[inline(always)]
    fn shifted(self, shift: u32) -> [u64; 2] {
        [self.cells << shift, self.cells >> 1 >> (63 - shift)]
    }
}

/// Keeps its memory from one board to the next.
#[derive(Default)]
pub(crate) struct ForcedTiles {
    /// The size of board that the rest is for.
    size: Size,
    /// A row and its gap take two to this power of bits.
    row_bits: u32,
    /// The masks of each shape. One that is larger than the board has none.
    shapes: Vec<Vec<Mask>>,
    /// How many words a shape can reach past the board.
    overhang: usize,
    uncovered: Vec<u64>,
}

impl ForcedTiles {
    /// Appends the forced tiles of `board` to `placements`, until the first choice. They follow from the
    /// shapes alone, so they may still break the other rules.
    pub(crate) fn run(
        &mut self,
        rules: &Tiling,
        board: &Board,
        placements: &mut Vec<Placement>,
        meter: &mut Meter,
    ) -> Result<Forced> {
        let InForce {
            cover,
            optional,
            colors: _,
            conflicts: _,
            stock: _,
            counts: _,
            groups: _,
            givens: _,
        } = rules.in_force(board);
        if cover != Coverage::All || optional || !rules.grid.is_uniform() {
            return Ok(Forced::Choice);
        } else if self.size != board.size() {
            self.fit(rules, board.size());
        }
        let words = self.load(board);
        let (uncovered, row_bits) = (&mut self.uncovered[..], self.row_bits);
        // For one shape within one word, the compiler drops the loops over shapes and masks.
        // A 15x15 board then takes 0.6 of the time.
        if let [masks] = &self.shapes[..]
            && let [Mask { cells, .. }] = masks[..]
        {
            let shapes = [[Mask { word: 0, cells }]];
            return cut_forced(&shapes, uncovered, words, row_bits, placements, meter);
        }
        cut_forced(&self.shapes, uncovered, words, row_bits, placements, meter)
    }

    fn fit(&mut self, rules: &Tiling, size: Size) {
        let is_small_enough = |shape: &Shape| {
            shape.cells.iter().all(|cell| size.spans(Offset { down: cell.row, right: cell.col }))
        };
        let cells = rules.shapes.iter().filter(|shape| is_small_enough(shape));
        let reaches = cells.flat_map(|shape| &shape.cells).map(|cell| cell.col.unsigned_abs());
        // With this gap, no cell of a shape wraps around into another row.
        let pitch = (size.cols + reaches.max().unwrap_or(0) as usize).next_power_of_two();
        (self.size, self.row_bits, self.overhang) = (size, pitch.trailing_zeros(), 1);
        self.shapes.resize(rules.shapes.len(), Vec::new());
        for (shape, masks) in rules.shapes.iter().zip(&mut self.shapes) {
            masks.clear();
            let cells = if is_small_enough(shape) { &shape.cells[..] } else { &[] };
            for cell in cells {
                let bit = (cell.row as usize * pitch).wrapping_add_signed(cell.col as isize);
                match masks.last_mut() {
                    Some(last) if last.word == bit / 64 => last.cells |= 1 << (bit % 64),
                    _ => masks.push(Mask { word: bit / 64, cells: 1 << (bit % 64) }),
                }
                self.overhang = self.overhang.max(bit / 64 + 1);
            }
        }
    }

    /// Spells the open cells of `board` in `uncovered`, and returns how many words they take.
    #[inline]
    fn load(&mut self, board: &Board) -> usize {
        let words = (board.rows() << self.row_bits).div_ceil(64);
        self.uncovered.clear();
        self.uncovered.resize(words + self.overhang, 0);
        let (uncovered, mut bit) = (&mut self.uncovered[..], 0);
        if board.words_per_row() == 1 {
            for row in board.words() {
                uncovered[bit / 64] |= row << (bit % 64);
                bit += 1 << self.row_bits;
            }
        } else {
            for row in board.words().chunks(board.words_per_row()) {
                uncovered[bit / 64..][..row.len()].copy_from_slice(row);
                bit += 1 << self.row_bits;
            }
        }
        words
    }
}

/// Cuts tiles out of the first `words` of `uncovered`, for as long as exactly one shape fits.
#[inline(always)]
fn cut_forced(
    shapes: &[impl AsRef<[Mask]>],
    uncovered: &mut [u64],
    words: usize,
    row_bits: u32,
    placements: &mut Vec<Placement>,
    meter: &mut Meter,
) -> Result<Forced> {
    let shapes = shapes.iter().map(AsRef::as_ref);
    let work: usize = shapes.clone().map(<[Mask]>::len).sum();
    for word in 0..words {
        meter.tick(16 * work)?;
        let rest = &mut uncovered[word..];
        while rest[0] != 0 {
            let shift = rest[0].trailing_zeros();
            let bit = 64 * word + shift as usize;
            let anchor = Cell::new(bit >> row_bits, bit & ((1 << row_bits) - 1));
            let fits = |mask: &Mask| {
                let [low, high] = mask.shifted(shift);
                low & !rest[mask.word] | high & !rest[mask.word + 1] == 0
            };
            let mut fitting = None;
            for (masks, shape) in shapes.clone().zip(0..) {
                if !masks.is_empty()
                    && masks.iter().all(fits)
                    && fitting.replace((masks, shape)).is_some()
                {
                    return Ok(Forced::Choice);
                }
            }
            let Some((masks, shape)) = fitting else { return Ok(Forced::Stuck(anchor)) };
            for mask in masks {
                let [low, high] = mask.shifted(shift);
                rest[mask.word] ^= low;
                rest[mask.word + 1] ^= high;
            }
            placements.push(Placement { anchor, shape });
        }
    }
    Ok(Forced::Covered)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Random;
    use crate::family::tiling::Table;

    /// One or two shapes, which need not be connected.
    fn random_rules(random: &mut Random) -> Tiling {
        let mut text = "open = '.'\nblocked = '#'\ncolors = 'A'\n".to_owned();
        for _ in 0..random.between(1, 2) {
            let (rows, cols) = (random.between(1, 4), random.between(1, 6));
            let mut marks: Vec<char> =
                (0..rows * cols).map(|_| ['.', '#'][random.below(2)]).collect();
            marks[random.below(rows * cols)] = '#';
            let shape: Vec<String> = marks.chunks(cols).map(String::from_iter).collect();
            text += &format!("[[tiles]]\nshape = {shape:?}\n");
        }
        toml::from_str::<Table>(&text).unwrap().validate().ok().unwrap()
    }

    /// The tiles that are forced, and how many shapes fit where that ends, cell by cell.
    fn plainly(rules: &Tiling, mut board: Board) -> (Vec<Placement>, Option<usize>) {
        let mut forced = Vec::new();
        for anchor in board.size().cells() {
            let here = (0..rules.shapes.len() as u32).map(|shape| Placement { anchor, shape });
            let fitting: Vec<_> = here
                .filter(|&tile| rules.cells(tile, Default::default()).all(|cell| board.get(cell)))
                .collect();
            if let [tile] = fitting[..] {
                rules.cells(tile, Default::default()).for_each(|cell| board.set(cell, false));
                forced.push(tile);
            } else if board.get(anchor) {
                return (forced, Some(fitting.len()));
            }
        }
        (forced, None)
    }

    #[test]
    fn no_shape_wraps_around_on_a_board_of_any_width() {
        let mut random = Random::new(1);
        for _ in 0..60 {
            let (rules, mut sweep) = (random_rules(&mut random), ForcedTiles::default());
            for cols in [1, 2, 3, 7, 8, 15, 16, 31, 32, 62, 63, 64, 65, 127, 128, 130] {
                let size = Size { rows: random.between(1, 6), cols };
                let mut board = Board::filled(size, false);
                for anchor in size.cells().filter(|_| random.percent(50)).collect::<Vec<_>>() {
                    let tile = Placement { anchor, shape: random.below(rules.shapes.len()) as u32 };
                    if rules
                        .cells(tile, Default::default())
                        .all(|cell| size.contains(cell) && !board.get(cell))
                    {
                        rules
                            .cells(tile, Default::default())
                            .for_each(|cell| board.set(cell, true));
                    }
                }
                if random.percent(30) {
                    board = Board::filled(size, true);
                }
                let mut forced = Vec::new();
                let end = match sweep.run(&rules, &board, &mut forced, &mut Meter::default()) {
                    Ok(Forced::Covered) => None,
                    Ok(Forced::Stuck(_)) => Some(0),
                    Ok(Forced::Choice) => Some(2),
                    Err(error) => panic!("{error}"),
                };
                assert_eq!((forced, end), plainly(&rules, board));
            }
        }
    }
}
