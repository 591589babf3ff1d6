//! The rules of a tiling as clauses, a group for each rule.

use super::variables::{Demand, Variables, are_tiles_implied};
use crate::base::error::Result;
use crate::family::tiling::instance::Instance;
use crate::family::tiling::rules::{Coverage, InForce, Tiling};
use crate::model::sat::{Builder, Lit};

/// Up to this many placements on a cell, a clause for each two says best that they exclude each
/// other. Beyond it that is most of the formula, and a counter takes linear room.
const MOST_PAIRWISE: usize = 12;

pub(super) struct Encoder<'a, 'b> {
    pub rules: &'a Tiling,
    pub instance: &'a Instance,
    pub variables: Variables,
    pub cnf: &'a mut Builder<'b>,
}

pub(crate) fn encode(
    rules: &Tiling,
    instance: &Instance,
    demand: Demand,
    cnf: &mut Builder<'_>,
) -> Result<Variables> {
    let variables = Variables::new(rules, instance, demand, cnf)?;
    let mut encoder = Encoder { rules, instance, variables, cnf };
    let (has_tiles, has_colors) = (!are_tiles_implied(rules), !rules.colors.is_empty());
    let symbols = encoder.variables.symbols;
    if has_tiles {
        encoder.cover()?;
        encoder.overlap()?;
    }
    // Where all tiles show one symbol, a cell has one variable or none, and so no choice to state.
    let has_symbol_choices = symbols.are_one_hot() && (symbols.len > 0 || !rules.has_one_symbol());
    if has_symbol_choices {
        encoder.one_symbol()?;
        match (has_tiles, has_colors) {
            (true, true) => encoder.uniform()?,
            (true, false) => encoder.show()?,
            (false, _) => {}
        }
    }
    if has_tiles && has_colors || !rules.conflicts.is_empty() {
        encoder.conflict()?;
    }
    encoder.further_rules()
}

impl Encoder<'_, '_> {
    /// The variables of the placements on `cell`.
    fn tiles_on(&self, cell: usize) -> Vec<Lit> {
        self.instance.covering[cell]
            .iter()
            .map(|&tile| self.variables.tiles[tile as usize])
            .collect()
    }

    /// The rules that only some puzzles have.
    pub(super) fn further_rules(mut self) -> Result<Variables> {
        let InForce { cover, optional, colors: _, conflicts: _, stock, counts, groups, givens } =
            self.instance.in_force(self.rules);
        if !self.instance.is_all_covered() && !are_tiles_implied(self.rules) {
            self.uncovered()?;
        }
        if cover == Coverage::All && optional {
            self.required()?;
        }
        if counts {
            self.count()?;
        }
        if stock {
            self.stock()?;
        }
        if groups {
            self.groups()?;
        }
        if givens {
            self.given()?;
        }
        self.assumed()?;
        Ok(self.variables)
    }

    pub(super) fn cover(&mut self) -> Result<()> {
        let unless = if self.instance.is_all_covered() { "" } else { ", or is uncovered" };
        self.cnf.group("cover", format!("every open cell lies under a tile{unless}"));
        for (index, cell) in self.instance.cells.iter().enumerate() {
            let way_out = self.variables.excused(index).or(self.variables.uncovered(index));
            self.cnf.purpose(format_args!("to cover {cell}"));
            self.cnf.clause(way_out.into_iter().chain(self.tiles_on(index)))?;
        }
        Ok(())
    }

    fn overlap(&mut self) -> Result<()> {
        self.cnf.group("overlap", "no two tiles share a cell");
        let Instance { cells, members, covering, .. } = self.instance;
        let is_crowded = |&cell: &usize| covering[cell].len() > MOST_PAIRWISE;
        let (tiles, mut rivals) = (&self.variables.tiles, Vec::new());
        for (placement, own) in members.iter().enumerate() {
            let own = own.iter().map(|&cell| cell as usize).filter(|cell| !is_crowded(cell));
            self.cnf.tick(4 * self.instance.later_on(own, placement, &mut rivals))?;
            for &rival in &rivals {
                self.cnf.clause([!tiles[placement], !tiles[rival as usize]])?;
            }
        }
        for cell in (0..cells.len()).filter(is_crowded) {
            self.cnf.at_most(1, &self.tiles_on(cell), &format!("on-{}", cells[cell].name()))?;
        }
        Ok(())
    }

    pub(super) fn one_symbol(&mut self) -> Result<()> {
        let name = if self.rules.colors.is_empty() { "symbol" } else { "color" };
        let unless = if self.instance.is_all_covered() { "" } else { ", unless it is uncovered" };
        self.cnf.group(name, format!("every open cell has exactly one {name}{unless}"));
        let symbols = self.variables.symbols;
        for cell in 0..symbols.len {
            self.cnf
                .clause(self.variables.excused(cell).into_iter().chain(symbols.values(cell)))?;
            symbols.at_most_one(self.cnf, cell)?;
        }
        Ok(())
    }

    fn show(&mut self) -> Result<()> {
        self.cnf.group("show", "a covered cell shows the symbol that its tile has there");
        let Instance { cells, placements, members, covering, .. } = self.instance;
        for cell in 0..cells.len() {
            let mut showing = vec![Vec::new(); self.rules.symbols.len()];
            for tile in covering[cell].iter().map(|&tile| tile as usize) {
                let index = members[tile].partition_point(|&own| (own as usize) < cell);
                let symbol = self.rules.shape(placements[tile]).shown[index];
                showing[self.rules.rank(symbol)].push(self.variables.tiles[tile]);
            }
            for (symbol, tiles) in self.variables.symbols.values(cell).zip(showing) {
                tiles.iter().try_for_each(|&tile| self.cnf.clause([!tile, symbol]))?;
                self.cnf.clause([!symbol].into_iter().chain(tiles))?;
            }
        }
        Ok(())
    }

    fn uniform(&mut self) -> Result<()> {
        self.cnf.group("uniform", "all cells of a tile have the same color");
        let (symbols, colors) = (self.variables.symbols, self.rules.colors.len());
        for (cells, &tile) in self.instance.members.iter().zip(&self.variables.tiles) {
            for &cell in &cells[1..] {
                for (first, other) in symbols
                    .values(cells[0] as usize)
                    .zip(symbols.values(cell as usize))
                    .take(colors)
                {
                    self.cnf.clause([!tile, !first, other])?;
                    self.cnf.clause([!tile, !other, first])?;
                }
            }
        }
        Ok(())
    }

    fn conflict(&mut self) -> Result<()> {
        let rule = match (are_tiles_implied(self.rules), self.rules.colors.is_empty()) {
            (true, _) => "conflicting cells do not show the same symbol",
            (false, true) => "conflicting cells that show one symbol lie under one tile",
            (false, false) => "conflicting cells of one color lie under one tile",
        };
        self.cnf.group("conflict", rule);
        let Instance { covering, .. } = self.instance;
        let (symbols, shown, mut shared) =
            (self.variables.symbols, self.rules.symbols.len(), Vec::new());
        for cell in 0..symbols.len {
            self.cnf.tick(8 * self.rules.conflicts.len())?;
            for other in self.instance.conflicts_of(self.rules, cell) {
                self.cnf.tick(4 * covering[cell].len())?;
                let on_both = covering[cell]
                    .iter()
                    .filter(|placement| covering[other].binary_search(placement).is_ok());
                shared.clear();
                shared.extend(on_both.map(|&placement| self.variables.tiles[placement as usize]));
                for (mine, theirs) in symbols.values(cell).zip(symbols.values(other)).take(shown) {
                    self.cnf.clause([!mine, !theirs].into_iter().chain(shared.iter().copied()))?;
                }
            }
        }
        Ok(())
    }

    fn uncovered(&mut self) -> Result<()> {
        self.cnf.group("uncovered", "no tile lies on an uncovered cell");
        for cell in 0..self.instance.cells.len() {
            let Some(uncovered) = self.variables.uncovered(cell) else { break };
            self.tiles_on(cell)
                .into_iter()
                .try_for_each(|tile| self.cnf.clause([!uncovered, !tile]))?;
        }
        Ok(())
    }

    fn required(&mut self) -> Result<()> {
        self.cnf.group("required", "only an optional cell may be uncovered");
        let cells = (0..self.instance.cells.len()).filter(|&cell| !self.instance.is_optional(cell));
        let mut uncovered = cells.filter_map(|cell| self.variables.uncovered(cell));
        uncovered.try_for_each(|uncovered| self.cnf.clause([!uncovered]))
    }

    fn count(&mut self) -> Result<()> {
        // A tile whose count is 0 has no placements.
        let tiles = self.rules.tiles.iter().zip(0..);
        for (tile, index) in tiles.filter(|(tile, _)| tile.is_counted() && tile.most > 0) {
            let (name, count) = (tile.label(), tile.count_in_words());
            self.cnf.group("count", format!("of {name}, the tiling has {count}"));
            let placements = self.instance.placements.iter().zip(&self.variables.tiles);
            let own =
                placements.filter(|(placement, _)| self.rules.shape(**placement).tile == index);
            let own: Vec<Lit> = own.map(|(_, &lies)| lies).collect();
            self.cnf.tick(self.instance.placements.len())?;
            self.cnf.between(tile.least, tile.most, &own, &format!("tile-{name}"))?;
        }
        Ok(())
    }

    fn given(&mut self) -> Result<()> {
        self.cnf.group("given", "a cell with a given shows it");
        for cell in 0..self.variables.symbols.len {
            if let Some(symbol) = self.instance.given(cell) {
                self.cnf.clause([self.variables.symbols.is(cell, self.rules.rank(symbol))])?;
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
                let colored = self.variables.symbols.is(anchor.rank(cells), color);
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

    fn assumed(&mut self) -> Result<()> {
        if !self.variables.covered.is_empty() {
            self.cnf.group("assumed", "a cell with a tile or a color counts as covered");
        }
        for (cell, &covered) in self.variables.covered.iter().enumerate() {
            let tiles = self.instance.covering[cell]
                .iter()
                .map(|&placement| self.variables.tiles[placement as usize]);
            tiles
                .chain(self.variables.symbols.values(cell))
                .try_for_each(|sign| self.cnf.clause([!sign, covered]))?;
        }
        Ok(())
    }
}
