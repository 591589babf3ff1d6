//! The variables of a tiling's formula, and the reading of a tiling from them.

use crate::base::error::Result;
use crate::family::tiling::instance::Instance;
use crate::family::tiling::rules::Tiling;
use crate::family::tiling::solution::Tiles;
use crate::model::sat::{Builder, Digits, Lit, Model};

/// The variables that a tiling is read from.
pub(crate) struct Variables {
    /// A digit for each cell of the instance: the symbol that it shows. Where cells may stay
    /// uncovered, that is the last value. If all tiles show [one symbol](Tiling::has_one_symbol), a digit
    /// is only the variable for "uncovered", and where that cannot be, there are no digits.
    pub symbols: Digits,
    /// For each placement: a tile lies there.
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
        let symbols = match (rules.has_one_symbol(), bare) {
            (true, None) => Digits::new(cnf, 0, base, shows)?,
            (true, _) => Digits::bits(cnf, instance.cells.len(), |cnf, cell| shows(cnf, cell, 1))?,
            (false, _) => Digits::new(cnf, instance.cells.len(), base, shows)?,
        };
        let tiles = instance.placements.iter().map(|placement| {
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

    /// The tiles of `model`, sorted.
    pub(crate) fn decode(&self, rules: &Tiling, instance: &Instance, model: &Model) -> Tiles {
        let mut tiles = Tiles::default();
        for (index, _) in self.tiles.iter().enumerate().filter(|&(_, &tile)| model.holds(tile)) {
            let anchor = instance.members[index][0] as usize;
            let color = if rules.colors.is_empty() { 0 } else { self.symbols.read(model, anchor) };
            tiles.push(instance.placements[index], color);
        }
        tiles
    }
}
