//! The validated rules of a tiling, and what follows from them alone.

mod conflicts;
mod count;
mod group_table;
mod groups;
mod images;
mod in_force;
mod labels;
mod picture;
mod shape;
mod table;
mod tile;
mod words;

use std::collections::BTreeSet;

pub(crate) use groups::{Group, Grouping, Split};
pub(crate) use images::TileSet;
pub(crate) use in_force::InForce;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
pub(crate) use shape::{Placement, Shape};
pub(crate) use table::Table;
pub(crate) use tile::Tile;
pub(crate) use words::{symbol_name, symbols_in_words, with_article};

use crate::base::error::{Error, Result};
use crate::grid::{Board, Cell, Layout, Point, Tessellation};
use crate::model::coloring::{Color, Palette};

/// Which open cells must be covered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Coverage {
    #[default]
    All,
    Some,
    /// As many as can be.
    Most,
}

/// The rules of a tiling, in the order in which a failure is blamed on them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Rule {
    Cover,
    Counts,
    Colors,
    Stock,
    Groups,
    Givens,
}

impl Rule {
    pub(crate) const ALL: [Self; 6] =
        [Self::Cover, Self::Counts, Self::Colors, Self::Stock, Self::Groups, Self::Givens];
}

#[derive(Clone, Debug)]
pub(crate) struct Tiling {
    pub grid: &'static Tessellation,
    pub open: u8,
    /// Without `has_blocked`, it is a spare symbol that no input has.
    pub blocked: u8,
    pub has_blocked: bool,
    /// The input symbol of a cell that may be covered or not.
    pub optional: Option<u8>,
    /// Smallest first. Without any, every tile has the color 0 and shows its own symbols.
    pub colors: Vec<u8>,
    /// All that a covered cell can show, smallest first: the colors, or else names and paint.
    pub symbols: Vec<u8>,
    pub stock: Option<usize>,
    /// Two cells that are such a step apart and show the same symbol lie in one tile. These are the steps forward.
    pub conflicts: Vec<Point>,
    pub groupings: Vec<Grouping>,
    pub tiles: Vec<Tile>,
    /// Every orientation of every tile, each once.
    pub shapes: Vec<Shape>,
    pub cover: Coverage,
    /// Whether the input may have givens.
    pub givens: bool,
    /// For pictures: a word for each cell, row by row.
    pub labels: Vec<Vec<String>>,
}

impl Tiling {
    /// These rules with each tile used exactly as often as `names` has its name.
    pub(crate) fn with_pieces(&self, names: &str) -> Result<Self> {
        let known: String =
            self.tiles.iter().filter_map(|tile| tile.name).map(char::from).collect();
        if let Some((stray, place)) =
            names.chars().zip(1..).find(|&(name, _)| !known.contains(name))
        {
            let advice = match known.is_empty() {
                true => "no tile of these rules has a `name`".into(),
                false => format!("the names are {known}"),
            };
            return Err(Error::input(format!(
                "piece {place} of `{names}` is `{stray}`, which is not the name of a tile; {advice}"
            )));
        }
        let mut rules = self.clone();
        for tile in &mut rules.tiles {
            tile.least = names.bytes().filter(|&name| Some(name) == tile.name).count();
            tile.most = tile.least;
        }
        let symbols = rules.usable_symbols();
        let following = rules.groupings.iter_mut().filter(|grouping| grouping.counts_all);
        following.for_each(|grouping| grouping.symbols.clone_from(&symbols));
        Ok(rules)
    }

    /// All that the tiles which may be used can show, smallest first.
    pub(super) fn usable_symbols(&self) -> Vec<u8> {
        let shown = self.usable_shapes().flat_map(|(shape, _)| &shape.shown);
        Vec::from_iter(BTreeSet::from_iter(shown.chain(&self.colors).copied()))
    }

    /// These rules without those that come after `rule`. Givens are the board's, and stay.
    pub(super) fn up_to(&self, rule: Rule) -> Self {
        let mut relaxed = self.clone();
        for later in Rule::ALL.into_iter().filter(|&later| later > rule) {
            match later {
                Rule::Counts => relaxed.lift_counts(|_| true),
                Rule::Colors => relaxed.conflicts.clear(),
                Rule::Stock => relaxed.stock = None,
                Rule::Groups => relaxed.groupings.clear(),
                Rule::Cover | Rule::Givens => {}
            }
        }
        relaxed
    }

    /// The simplest rules that have a tiling exactly when those up to `rule` do.
    pub(super) fn relaxed(&self, rule: Rule) -> Self {
        let cover = if self.cover == Coverage::All { Coverage::All } else { Coverage::Some };
        let relaxed = Self { cover, ..self.up_to(rule) };
        if rule < Rule::Colors { relaxed.in_one_color() } else { relaxed }
    }

    /// Lets the tiles whose index `is_lifted` come in any number.
    pub(super) fn lift_counts(&mut self, is_lifted: impl Fn(usize) -> bool) {
        for (_, tile) in self.tiles.iter_mut().enumerate().filter(|&(index, _)| is_lifted(index)) {
            (tile.least, tile.most) = (0, Tile::ANY_NUMBER);
        }
    }

    /// These rules with one color for all tiles. That suits only a board without givens.
    pub(super) fn in_one_color(mut self) -> Self {
        self.symbols.truncate(1);
        self.colors.clone_from(&self.symbols);
        self.shapes.iter_mut().for_each(|shape| shape.shown.clear());
        self
    }

    /// Whether `rule` asks anything of `board`.
    pub(super) fn applies(&self, rule: Rule, board: &Board) -> bool {
        let InForce { cover: _, optional: _, colors: _, conflicts, stock, counts, groups, givens } =
            self.in_force(board);
        match rule {
            Rule::Cover => true,
            Rule::Counts => counts,
            Rule::Colors => conflicts,
            Rule::Stock => stock,
            Rule::Groups => groups,
            Rule::Givens => givens,
        }
    }

    pub(crate) fn has_counts(&self) -> bool {
        self.tiles.iter().any(Tile::is_counted)
    }

    /// Whether a tiling covers every open cell of `board`.
    #[inline]
    pub(crate) fn covers_all(&self, board: &Board) -> bool {
        self.cover == Coverage::All && board.optional().is_empty()
    }

    /// Whether the grid of any tiling of `board` is the board itself, and hides where the tiles end.
    #[cfg(feature = "cli")]
    pub(crate) fn hides_tiles(&self, board: &Board) -> bool {
        let givens = board.givens().len();
        givens > 0 && givens == board.count() && self.tiles.iter().any(|tile| tile.is_painted)
    }

    /// Whether an open cell that shows `symbol` is uncovered.
    pub(crate) fn is_bare(&self, symbol: u8) -> bool {
        symbol == self.open || Some(symbol) == self.optional
    }

    /// Whether each rule speaks only of nearby cells, or of the stock, and colors are
    /// interchangeable: all cells are covered by colored tiles in any number, and none is given.
    pub(crate) fn is_plain_coloring(&self, board: &Board) -> bool {
        let InForce { cover, optional, colors, conflicts: _, stock: _, counts, groups, givens } =
            self.in_force(board);
        colors && cover == Coverage::All && !(optional || counts || groups || givens)
    }

    /// Whether all tilings of one set of cells give the same smallest grid.
    pub(super) fn looks_uniform(&self, in_force: InForce) -> bool {
        let mut shown = self.usable_shapes().flat_map(|(shape, _)| &shape.shown);
        let takes_first_color = in_force.are_colors_interchangeable() && !in_force.ties_colors();
        shown.next().is_none_or(|first| shown.all(|other| other == first))
            && (self.colors.len() <= 1 || takes_first_color)
    }

    /// Whether there are no colors, and all tiles show the same symbol.
    pub(super) fn has_one_symbol(&self) -> bool {
        self.colors.is_empty() && self.symbols.len() == 1
    }

    pub(crate) fn palette(&self) -> Palette {
        Palette { colors: self.colors.len().max(1), stock: self.stock }
    }

    #[inline]
    pub(crate) fn shape(&self, placement: Placement) -> &Shape {
        &self.shapes[placement.shape as usize]
    }

    pub(crate) fn tile_of(&self, placement: Placement) -> &Tile {
        &self.tiles[self.shape(placement).tile as usize]
    }

    /// The shapes of the tiles that may be used at all, with their indices.
    pub(crate) fn usable_shapes(&self) -> impl Iterator<Item = (&Shape, u32)> + Clone {
        self.shapes.iter().zip(0..).filter(|(shape, _)| self.tiles[shape.tile as usize].most > 0)
    }

    /// The cells that `placement` covers on a board with that `layout`, in row-major order.
    #[inline]
    pub(crate) fn cells(
        &self,
        placement: Placement,
        layout: Layout,
    ) -> impl Iterator<Item = Cell> + Clone {
        let steps = self.shape(placement).cells.iter();
        steps.map(move |&step| placement.anchor.step(layout.offset(step)))
    }

    /// What cell number `index` of `shape` shows when it has `color`.
    #[inline]
    pub(crate) fn shows(&self, shape: &Shape, index: usize, color: Color) -> u8 {
        shape.shown.get(index).copied().unwrap_or_else(|| self.colors[usize::from(color)])
    }

    /// The place of an output symbol in the order. That of an uncovered cell comes last.
    pub(crate) fn rank(&self, symbol: u8) -> usize {
        self.symbols.binary_search(&symbol).unwrap_or(self.symbols.len())
    }

    /// The cells of the smallest and of the largest tile that may be used.
    pub(super) fn areas(&self) -> [usize; 2] {
        let areas = || self.usable_shapes().map(|(shape, _)| shape.cells.len());
        [areas().min().unwrap_or(1), areas().max().unwrap_or(1)]
    }

    /// The cells of the smallest and of the largest form of `tile`.
    pub(crate) fn areas_of(&self, tile: &Tile) -> [usize; 2] {
        let areas = || tile.forms.iter().map(|&form| self.shapes[form as usize].cells.len());
        [areas().min().unwrap_or(1), areas().max().unwrap_or(1)]
    }

    /// Whether `tile` has each image of its shapes that `rotate` and `reflect` would add.
    pub(crate) fn has_all_images(&self, tile: &Tile, rotate: bool, reflect: bool) -> bool {
        let shapes = || tile.shapes.iter().map(|&shape| &self.shapes[shape as usize]);
        let (known, symmetries) = (
            FxHashSet::from_iter(shapes().map(Shape::look)),
            self.grid.symmetries(rotate, reflect),
        );
        shapes().all(|shape| {
            symmetries.iter().all(|&one| known.contains(&shape.turned(self.grid, one).look()))
        })
    }

    /// The shapes of `tile`, without those that are such an image of an earlier one. Its forms come first.
    pub(crate) fn shapes_up_to(&self, tile: &Tile, rotate: bool, reflect: bool) -> Vec<u32> {
        let (mut seen, symmetries) = (FxHashSet::default(), self.grid.symmetries(rotate, reflect));
        let mut is_new = |shape: &Shape| {
            let is_new = !seen.contains(&shape.look());
            seen.extend(symmetries.iter().map(|&one| shape.turned(self.grid, one).look()));
            is_new
        };
        let shapes = tile.forms.iter().chain(&tile.shapes).copied();
        shapes.filter(|&shape| is_new(&self.shapes[shape as usize])).collect()
    }

    /// The number of cells of every tile, if all have as many.
    pub(crate) fn common_area(&self) -> Option<usize> {
        let area = self.shapes[0].cells.len();
        self.shapes.iter().all(|shape| shape.cells.len() == area).then_some(area)
    }

    /// How often each tile occurs among `placements`.
    pub(crate) fn uses(&self, placements: &[Placement]) -> Vec<usize> {
        let mut uses = vec![0; self.tiles.len()];
        placements.iter().for_each(|&placement| uses[self.shape(placement).tile as usize] += 1);
        uses
    }

    /// The first tile whose count `placements` do not meet, and how often they use it.
    pub(super) fn miscounted(&self, placements: &[Placement]) -> Option<(&Tile, usize)> {
        let uses = self.has_counts().then(|| self.uses(placements))?;
        self.tiles.iter().zip(uses).find(|(tile, uses)| !tile.allows(*uses))
    }

    /// The tiles that must be used cover at least so many cells.
    pub(crate) fn least_covered(&self) -> usize {
        self.tiles.iter().map(|tile| tile.least * self.areas_of(tile)[0]).sum()
    }

    /// No more tiles than this fit on so many `cells`.
    pub(super) fn most_tiles(&self, cells: usize) -> usize {
        cells / self.areas()[0]
    }

    /// No tiling of `board` has fewer tiles than this.
    pub(super) fn fewest_tiles(&self, board: &Board) -> usize {
        let cells =
            if self.cover == Coverage::All { board.required() } else { board.givens().len() };
        cells.div_ceil(self.areas()[1]).max(self.tiles.iter().map(|tile| tile.least).sum())
    }
}
