//! The rules of a tiling as clauses, a group for each rule.

use super::instance::Instance;
use super::{Tiles, Tiling};
use crate::base::error::Result;
use crate::model::sat::{Builder, Digits, Lit, Model};

/// The variables that a tiling is read from.
pub(crate) struct Variables {
    /// A digit for each cell of the instance: its color.
    pub colors: Digits,
    /// For each placement: a tile lies there.
    pub tiles: Vec<Lit>,
    /// For each cell: it is covered. Empty if all must be.
    pub covered: Vec<Lit>,
}

/// Which cells a model covers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Demand {
    All,
    /// At least those whose `covered` variable is assumed.
    Assumed,
}

struct Encoder<'a, 'b> {
    rules: &'a Tiling,
    instance: &'a Instance,
    variables: Variables,
    cnf: &'a mut Builder<'b>,
}

pub(super) fn encode(
    rules: &Tiling,
    instance: &Instance,
    demand: Demand,
    cnf: &mut Builder<'_>,
) -> Result<Variables> {
    let variables = Variables::new(rules, instance, demand, cnf)?;
    let mut encoder = Encoder { rules, instance, variables, cnf };
    encoder.cover()?;
    encoder.overlap()?;
    encoder.color()?;
    encoder.uniform()?;
    encoder.conflict()?;
    encoder.stock()?;
    encoder.optional()?;
    Ok(encoder.variables)
}

impl Variables {
    fn new(
        rules: &Tiling,
        instance: &Instance,
        demand: Demand,
        cnf: &mut Builder<'_>,
    ) -> Result<Self> {
        let colors =
            Digits::new(cnf, instance.cells.len(), rules.colors.len(), |cnf, cell, color| {
                let (cell, color) = (instance.cells[cell], char::from(rules.colors[color]));
                cnf.variable(
                    format_args!("color({},{color})", cell.name()),
                    format_args!("{cell} is {color}"),
                )
            })?;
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
        Ok(Self { colors, tiles, covered: covered.collect::<Result<_>>()? })
    }

    /// The literal that excuses `cell` from a rule, if it may stay uncovered.
    fn uncovered(&self, cell: usize) -> Option<Lit> {
        self.covered.get(cell).map(|&covered| !covered)
    }

    /// Appends the tiles of `model` to `tiles`.
    pub(super) fn decode(&self, instance: &Instance, model: &Model, tiles: &mut Tiles) {
        for (index, _) in self.tiles.iter().enumerate().filter(|&(_, &tile)| model.holds(tile)) {
            tiles.placements.push(instance.placements[index]);
            tiles.colors.push(self.colors.read(model, instance.members[index][0] as usize));
        }
    }
}

impl Encoder<'_, '_> {
    fn cover(&mut self) -> Result<()> {
        self.cnf.group("cover", "every open cell lies under a tile");
        for (cell, placements) in self.instance.covering.iter().enumerate() {
            let tiles =
                placements.iter().map(|&placement| self.variables.tiles[placement as usize]);
            self.cnf.purpose(format_args!("to cover {}", self.instance.cells[cell]));
            self.cnf.clause(self.variables.uncovered(cell).into_iter().chain(tiles))?;
        }
        Ok(())
    }

    fn overlap(&mut self) -> Result<()> {
        self.cnf.group("overlap", "no two tiles share a cell");
        let (tiles, mut rivals) = (&self.variables.tiles, Vec::new());
        for (placement, cells) in self.instance.members.iter().enumerate() {
            let work = self.instance.later_on(
                cells.iter().map(|&cell| cell as usize),
                placement,
                &mut rivals,
            );
            self.cnf.tick(4 * work)?;
            for &rival in &rivals {
                self.cnf.clause([!tiles[placement], !tiles[rival as usize]])?;
            }
        }
        Ok(())
    }

    fn color(&mut self) -> Result<()> {
        self.cnf.group("color", "every open cell has exactly one color");
        let colors = self.variables.colors;
        for cell in 0..colors.len {
            self.cnf
                .clause(self.variables.uncovered(cell).into_iter().chain(colors.values(cell)))?;
            colors.at_most_one(self.cnf, cell)?;
        }
        Ok(())
    }

    fn uniform(&mut self) -> Result<()> {
        self.cnf.group("uniform", "all cells of a tile have the same color");
        let colors = self.variables.colors;
        for (cells, &tile) in self.instance.members.iter().zip(&self.variables.tiles) {
            for &cell in &cells[1..] {
                for (first, other) in
                    colors.values(cells[0] as usize).zip(colors.values(cell as usize))
                {
                    self.cnf.clause([!tile, !first, other])?;
                    self.cnf.clause([!tile, !other, first])?;
                }
            }
        }
        Ok(())
    }

    fn conflict(&mut self) -> Result<()> {
        self.cnf.group("conflict", "conflicting cells of one color lie under one tile");
        let Instance { covering, .. } = self.instance;
        let (colors, mut shared) = (self.variables.colors, Vec::new());
        for cell in 0..colors.len {
            self.cnf.tick(8 * self.rules.conflicts.len())?;
            for other in self.instance.conflicts_of(self.rules, cell) {
                self.cnf.tick(4 * covering[cell].len())?;
                let on_both = covering[cell]
                    .iter()
                    .filter(|placement| covering[other].binary_search(placement).is_ok());
                shared.clear();
                shared.extend(on_both.map(|&placement| self.variables.tiles[placement as usize]));
                for (mine, theirs) in colors.values(cell).zip(colors.values(other)) {
                    self.cnf.clause([!mine, !theirs].into_iter().chain(shared.iter().copied()))?;
                }
            }
        }
        Ok(())
    }

    /// Counts tiles by their anchors, if more of them can lie on the board than the stock has.
    fn stock(&mut self) -> Result<()> {
        let Instance { cells, placements, members, .. } = self.instance;
        let starts = || placements.chunk_by(|one, other| one.anchor == other.anchor);
        let smallest_tile = members.iter().map(<[u32]>::len).min().unwrap_or(1);
        let most_tiles = starts().count().min(cells.len() / smallest_tile);
        let Some(stock) = self.rules.stock.filter(|&stock| stock < most_tiles) else {
            return Ok(());
        };

        self.cnf.group("stock", format!("at most {stock} tiles have one color"));
        for (color, symbol) in
            self.rules.colors.iter().map(|&symbol| char::from(symbol)).enumerate()
        {
            let (mut tiles, mut uses) = (self.variables.tiles.iter(), Vec::new());
            for start in starts() {
                let anchor = start[0].anchor;
                let used = self.cnf.variable(
                    format_args!("start({},{symbol})", anchor.name()),
                    format_args!("a tile of color {symbol} starts at {anchor}"),
                )?;
                let colored = self.variables.colors.is(anchor.rank(cells), color);
                tiles
                    .by_ref()
                    .take(start.len())
                    .try_for_each(|&tile| self.cnf.clause([!tile, !colored, used]))?;
                uses.push(used);
            }
            self.cnf.at_most(stock, &uses, symbol.encode_utf8(&mut [0; 4]))?;
        }
        Ok(())
    }

    fn optional(&mut self) -> Result<()> {
        if !self.variables.covered.is_empty() {
            self.cnf.group("optional", "a cell with a tile or a color counts as covered");
        }
        for (cell, &covered) in self.variables.covered.iter().enumerate() {
            let tiles = self.instance.covering[cell]
                .iter()
                .map(|&placement| self.variables.tiles[placement as usize]);
            tiles
                .chain(self.variables.colors.values(cell))
                .try_for_each(|sign| self.cnf.clause([!sign, covered]))?;
        }
        Ok(())
    }
}
