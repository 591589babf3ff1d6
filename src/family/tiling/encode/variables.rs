//! The variables of a tiling's formula, and the reading of a tiling from them.

use crate::base::error::Result;
use crate::family::tiling::instance::Instance;
use crate::family::tiling::rules::{InForce, Placement, Tiling};
use crate::family::tiling::solution::Tiles;
use crate::model::coloring::Color;
use crate::model::sat::{Builder, Digits, Lit, Model};

/// The variables that a tiling is read from.
pub(crate) struct Variables {
    /// A digit for each cell of the instance: the symbol that it shows. Where cells may stay
    /// uncovered, that is the last value. If all tiles show [one symbol](Tiling::has_one_symbol), a digit
    /// is a single variable. Where that could only have one value and no rule speaks of it, there are no digits.
    pub symbols: Digits,
    /// For each placement: a tile lies there. Empty if the [symbols say that](are_tiles_implied).
    pub tiles: Vec<Lit>,
    /// For each cell: it is covered. Only for [`Demand::Assumed`].
    pub covered: Vec<Lit>,
    /// The value of a digit for "uncovered", if some cell may be.
    bare: Option<usize>,
}

/// Which cells a model covers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Demand {
    /// Those that the rules ask for.
    Rules,
    /// At least those whose `covered` variable is assumed.
    Assumed,
}

/// Whether the symbol of a cell says all about the tile on it, as in Sudoku, so that tiles need no variables.
pub(crate) fn are_tiles_implied(rules: &Tiling) -> bool {
    let InForce {
        cover: _,
        optional: _,
        colors,
        conflicts: _,
        stock,
        counts,
        groups: _,
        givens: _,
    } = rules.in_force_with(false, false);
    let shapes = if colors { 1 } else { rules.symbols.len() };
    rules.is_pencil_puzzle() && !stock && !counts && rules.shapes.len() == shapes
}

impl Variables {
    pub(crate) fn new(
        rules: &Tiling,
        instance: &Instance,
        demand: Demand,
        cnf: &mut Builder<'_>,
    ) -> Result<Self> {
        let bare = (!instance.is_all_covered()).then_some(rules.symbols.len());
        let base = rules.symbols.len() + usize::from(bare.is_some());
        let kind = if rules.colors.is_empty() { "show" } else { "color" };
        let shows = |cnf: &mut Builder<'_>, cell: usize, value: usize| {
            let (cell, name) = (instance.cells[cell], instance.cells[cell].name());
            match rules.symbols.get(value).copied().map(char::from) {
                Some(symbol) => cnf.variable(
                    format_args!("{kind}({name},{symbol})"),
                    format_args!("{cell} is {symbol}"),
                ),
                None => cnf.variable(
                    format_args!("uncovered({name})"),
                    format_args!("{cell} is uncovered"),
                ),
            }
        };
        let (cells, has_tiles) = (instance.cells.len(), !are_tiles_implied(rules));
        let is_spoken_of = !rules.conflicts.is_empty() || !rules.groupings.is_empty();
        let symbols = match (rules.has_one_symbol(), bare) {
            (true, None) if !is_spoken_of => Digits::new(cnf, 0, base, shows)?,
            (true, Some(bare)) => {
                let value = if has_tiles { bare } else { 0 };
                Digits::bits(cnf, cells, value, |cnf, cell| shows(cnf, cell, value))?
            }
            _ => Digits::new(cnf, cells, base, shows)?,
        };
        let tiles = instance.placements.iter().filter(|_| has_tiles).map(|placement| {
            let (anchor, shape) = (placement.anchor, placement.shape + 1);
            cnf.variable(
                format_args!("{}", placement.name()),
                format_args!("shape {shape} starts at {anchor}"),
            )
        });
        let tiles = tiles.collect::<Result<_>>()?;
        let optional = instance.cells.iter().filter(|_| demand == Demand::Assumed);
        let covered = optional.map(|cell| {
            cnf.variable(
                format_args!("covered({})", cell.name()),
                format_args!("{cell} is covered"),
            )
        });
        Ok(Self { symbols, tiles, covered: covered.collect::<Result<_>>()?, bare })
    }

    /// The literal that lifts the demand on `cell`, if that is assumed.
    pub(crate) fn excused(&self, cell: usize) -> Option<Lit> {
        self.covered.get(cell).map(|&covered| !covered)
    }

    /// The literal for "`cell` is uncovered", if some cell may be.
    pub(crate) fn uncovered(&self, cell: usize) -> Option<Lit> {
        Some(self.symbols.is(cell, self.bare?))
    }

    /// Adds the clauses that leave at most `most` cells uncovered, and fewer if `fewer` holds.
    pub(crate) fn most(
        &self,
        instance: &Instance,
        most: usize,
        fewer: Option<Lit>,
        cnf: &mut Builder<'_>,
    ) -> Result<()> {
        cnf.group("most", format!("at most {most} open cells stay uncovered"));
        let cells = (0..self.symbols.len).filter(|&cell| !instance.is_optional(cell));
        let cells = cells.filter_map(|cell| self.uncovered(cell));
        cnf.at_most(most, &cells.chain(fewer).collect::<Vec<_>>(), "uncovered")
    }

    /// Where [tiles are implied](are_tiles_implied): each tile in each color, after the literal that lays it.
    pub(crate) fn implied_tiles(
        &self,
        rules: &Tiling,
        instance: &Instance,
    ) -> impl Iterator<Item = (Lit, Placement, Color)> {
        instance.placements.iter().zip(instance.members.iter()).flat_map(move |(&tile, cells)| {
            (0..rules.palette().colors as Color).map(move |color| {
                let symbol = rules.shows(rules.shape(tile), 0, color);
                (self.symbols.is(cells[0] as usize, rules.rank(symbol)), tile, color)
            })
        })
    }

    /// The tiles of `model`, sorted.
    pub(crate) fn decode(&self, rules: &Tiling, instance: &Instance, model: &Model) -> Tiles {
        if are_tiles_implied(rules) {
            let laid = self.implied_tiles(rules, instance).filter(|&(lies, ..)| model.holds(lies));
            return laid.map(|(_, placement, color)| (placement, color)).collect();
        }
        let mut tiles = Tiles::default();
        for (index, _) in self.tiles.iter().enumerate().filter(|&(_, &tile)| model.holds(tile)) {
            let anchor = instance.members[index][0] as usize;
            let color = if rules.colors.is_empty() { 0 } else { self.symbols.read(model, anchor) };
            tiles.push(instance.placements[index], color);
        }
        tiles
    }
}
