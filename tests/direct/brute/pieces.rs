//! Every tiling under rules with names, counts, paint, givens and uncovered cells, on boards of `.`,
//! `#` and givens.

use std::collections::BTreeSet;

use super::tiling::Tile;
use super::{Cells, Rect, Step, each, holding};

#[derive(Clone, Debug)]
pub struct Piece {
    pub tile: Tile,
    pub name: Option<char>,
    /// The least and the most.
    pub count: Option<(usize, usize)>,
    pub paint: Option<Vec<String>>,
}

#[derive(Clone, Debug)]
pub struct Rules {
    /// Empty for none.
    pub colors: String,
    pub stock: Option<usize>,
    pub conflicts: Vec<Step>,
    pub pieces: Vec<Piece>,
    /// `all`, `some` or `most`.
    pub cover: &'static str,
}

/// A tile on the board. Two that are equal are not told apart.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Laid {
    pub cells: Cells,
    pub name: Option<char>,
    pub color: Option<char>,
    /// What its cells show, in reading order.
    pub shown: Vec<char>,
}

pub type Tiling = Vec<Laid>;

pub fn open(board: &[String]) -> Cells {
    Rect::of(board).all() & !holding(board, '#')
}

/// Every way to lay one tile, whatever the givens and counts.
pub fn placements(board: &[String], rules: &Rules) -> BTreeSet<Laid> {
    let (rect, open, mut found) = (Rect::of(board), open(board), BTreeSet::new());
    let colors: Vec<Option<char>> =
        if rules.colors.is_empty() { vec![None] } else { rules.colors.chars().map(Some).collect() };
    for piece in &rules.pieces {
        for (image, cell) in
            piece.tile.images().iter().flat_map(|image| each(open).map(move |cell| (image, cell)))
        {
            let mut steps = image
                .iter()
                .map(|&(down, right)| rect.step(cell, (down - image[0].0, right - image[0].1)));
            let cells = steps.try_fold(0, |set: Cells, cell| Some(set | 1 << cell?));
            let Some(cells) = cells.filter(|cells| cells & !open == 0) else { continue };
            for &color in &colors {
                let shown = match &piece.paint {
                    Some(paint) => paint.concat().chars().filter(|&symbol| symbol != '.').collect(),
                    None => vec![color.or(piece.name).unwrap(); image.len()],
                };
                found.insert(Laid { cells, name: piece.name, color, shown });
            }
        }
    }
    found
}

struct Search<'a> {
    rules: &'a Rules,
    board: Vec<char>,
    placements: BTreeSet<Laid>,
    reach: Vec<Cells>,
    found: Vec<Tiling>,
}

impl Search<'_> {
    fn extend(&mut self, laid: &mut Tiling, left: Cells) {
        let uses = |laid: &Tiling, name| laid.iter().filter(|tile| tile.name == name).count();
        let Some(cell) = each(left).next() else {
            let is_met = |piece: &Piece| {
                piece
                    .count
                    .is_none_or(|(least, most)| (least..=most).contains(&uses(laid, piece.name)))
            };
            self.found.extend(self.rules.pieces.iter().all(is_met).then(|| laid.clone()));
            return;
        };
        if self.rules.cover != "all" && self.board[cell] == '.' {
            self.extend(laid, left & !(1 << cell));
        }
        let fitting = self
            .placements
            .iter()
            .filter(|tile| tile.cells >> cell & 1 == 1 && tile.cells & !left == 0);
        for tile in fitting.cloned().collect::<Vec<_>>() {
            let clashes = |other: &Laid| {
                each(tile.cells).zip(&tile.shown).any(|(cell, mine)| {
                    each(other.cells)
                        .zip(&other.shown)
                        .any(|(near, theirs)| mine == theirs && self.reach[cell] >> near & 1 == 1)
                })
            };
            let alike = || laid.iter().filter(|other| other.color == tile.color);
            if each(tile.cells)
                .zip(&tile.shown)
                .all(|(cell, shown)| ['.', *shown].contains(&self.board[cell]))
                && !laid.iter().any(clashes)
                && self.rules.stock.is_none_or(|stock| alike().count() < stock)
            {
                let rest = left & !tile.cells;
                laid.push(tile);
                self.extend(laid, rest);
                laid.pop();
            }
        }
    }
}

pub fn covered(tiling: &Tiling) -> usize {
    tiling.iter().map(|tile| tile.shown.len()).sum()
}

/// Every tiling once, with its tiles in the order of their first cells.
pub fn tilings(board: &[String], rules: &Rules) -> Vec<Tiling> {
    let (placements, reach) = (placements(board, rules), Rect::of(board).reach(&rules.conflicts));
    let mut search = Search {
        rules,
        board: board.concat().chars().collect(),
        placements,
        reach,
        found: Vec::new(),
    };
    search.extend(&mut Vec::new(), open(board));
    let most = search.found.iter().map(covered).max();
    search.found.retain(|tiling| rules.cover != "most" || Some(covered(tiling)) == most);
    search.found
}

pub fn grid(board: &[String], tiling: &Tiling) -> Vec<String> {
    let mut symbols: Vec<char> = board.concat().chars().collect();
    for tile in tiling {
        each(tile.cells).zip(&tile.shown).for_each(|(cell, &shown)| symbols[cell] = shown);
    }
    Rect::of(board).draw(|cell| symbols[cell])
}

/// The first grid of `tilings`, where an uncovered cell comes after every symbol.
pub fn smallest(board: &[String], tilings: &[Tiling]) -> Option<Vec<String>> {
    tilings
        .iter()
        .map(|tiling| grid(board, tiling))
        .min_by_key(|grid| grid.concat().replace('.', "\x7f"))
}
