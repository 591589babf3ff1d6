//! The complete encoding as a file, other solvers' models of it, and proofs about it.

use std::collections::BTreeSet;
use std::io::Write;

use crate::base::error::{Error, Result};
use crate::base::work::Meter;
use crate::family::Pick;
use crate::family::tiling::encode::{Demand, Variables, are_tiles_implied, encode};
use crate::family::tiling::instance::Instance;
use crate::family::tiling::rules::{Coverage, Tiling};
use crate::family::tiling::solution::{LaidTile, Tiles};
use crate::grid::{Board, Grid};
use crate::model::sat::{Assignment, Cnf, Engine, Lit, Model, Naming, Oracle};

/// The formula that the textbook strategy solves for one board, with its names.
pub(crate) struct Formula<'a> {
    pub rules: &'a Tiling,
    pub board: &'a Board,
    pub instance: Instance,
    pub cnf: Cnf,
    pub variables: Variables,
    /// With `cover = "most"`, the fewest cells that a tiling leaves uncovered.
    pub fewest: Option<usize>,
    /// The names of the groups of clauses that are left out.
    without: &'a [String],
    /// The answer that every model must be better than.
    bound: Option<Grid>,
}

/// A clause that a model breaks, and the rule that it belongs to, both in words.
pub(crate) struct Fault {
    pub reason: String,
    pub clause: String,
}

impl<'a> Formula<'a> {
    /// With a `bound`, adds "and better than this tiling": smaller, or fuller where that counts.
    pub(crate) fn new(
        rules: &'a Tiling,
        board: &'a Board,
        bound: Option<&Tiles>,
        meter: &mut Meter,
    ) -> Result<Self> {
        Self::without(&[], rules, board, bound, meter)
    }

    /// The same `without` the clauses of some groups, as an exercise. It has all the variables.
    pub(super) fn without(
        without: &'a [String],
        rules: &'a Tiling,
        board: &'a Board,
        bound: Option<&Tiles>,
        meter: &mut Meter,
    ) -> Result<Self> {
        let fewest = match bound {
            _ if rules.cover != Coverage::Most => None,
            Some(tiles) => Some(tiles.uncovered(rules, board)),
            None => {
                rules.tile(board, Pick::Any, meter)?.ok().map(|tiles| tiles.uncovered(rules, board))
            }
        };
        let (instance, bound) =
            (Instance::whole(rules, board, meter)?, bound.map(|tiles| tiles.grid(rules, board)));
        let (mut cnf, variables) = Cnf::build(Naming::Named, meter, |cnf| {
            let variables = encode(rules, &instance, Demand::Rules, cnf)?;
            let may_be_fuller = fewest.is_some() && bound.is_some();
            let fuller = may_be_fuller.then(|| {
                cnf.variable(
                    format_args!("fuller"),
                    format_args!("the tiling is fuller than the answer"),
                )
            });
            let fuller = fuller.transpose()?;
            fewest.map_or(Ok(()), |most| variables.most(&instance, most, fuller, cnf))?;
            if let Some(answer) = &bound {
                let cells = &instance.cells[..variables.symbols.len];
                let digits = Vec::from_iter(cells.iter().map(|&cell| rules.rank(answer.get(cell))));
                variables
                    .symbols
                    .below(cnf, &digits, fuller, |digit| instance.cells[digit].name())?;
            }
            Ok(variables)
        })?;
        // This comes first, so that a clause which two groups share stays with the one that is kept.
        cnf.leave_out(without)?;
        cnf.drop_repeats(meter)?;
        Ok(Self { rules, board, instance, cnf, variables, fewest, without, bound })
    }

    /// Writes the formula for solvers and model counters.
    pub(super) fn write(
        &self,
        title: String,
        annotated: bool,
        mut output: &mut dyn Write,
    ) -> Result<()> {
        let shown = Some(self.shown_variables());
        self.cnf.write(self.header(title), shown, annotated, &mut output).map_err(Error::writing)
    }

    /// Writes it without the list of shown variables, which can be too long a comment for drat-trim.
    pub(crate) fn write_for_proof(&self, title: String, mut output: &mut dyn Write) -> Result<()> {
        self.cnf.write(self.header(title), None, false, &mut output).map_err(Error::writing)
    }

    pub(super) fn header(&self, title: String) -> impl Iterator<Item = String> {
        let Self { rules, board, .. } = *self;
        let drawn = |grid: &Grid| grid.rows().map(|row| format!("| {row}")).collect::<Vec<_>>();
        let (size, open) = (board.dimensions(), char::from(rules.open));
        let optional = board.optional().first().map(|cell| char::from(cell.symbol));
        let optional = optional.map(|symbol| format!(" and `{symbol}` for an optional one"));
        let mut comments = vec![
            title,
            String::new(),
            format!(
                "The board, {size}, with `{open}` for an open cell{}:",
                optional.unwrap_or_default()
            ),
        ];
        comments.extend(drawn(&Grid::of_board(board, [rules.blocked, rules.open])));
        if let Some(map) = board.map() {
            comments.push("Its regions:".into());
            comments.extend(map.rows().map(|row| format!("| {}", String::from_utf8_lossy(row))));
        }
        for (shape, index) in rules.usable_shapes().filter(|_| !are_tiles_implied(rules)) {
            let number = index + 1;
            let name = rules.tiles[shape.tile as usize]
                .name
                .map(|name| format!(" of tile {}", char::from(name)));
            comments.push(format!(
                "Shape {number}{}, which starts at its first `#` in reading order:",
                name.unwrap_or_default()
            ));
            comments.extend(drawn(&Grid::of_board(&shape.picture(rules.grid), *b".#")));
        }
        comments.push(String::new());
        comments.extend(self.legend());
        let order = self.instance.cells[..self.variables.symbols.len].chunks(8).map(|cells| {
            cells.iter().fold("order".into(), |line, cell| format!("{line} {}", cell.name()))
        });
        let ending = match (&self.bound, self.fewest) {
            (Some(answer), fewest) => {
                let or_fuller = if fewest.is_some() { "is fuller than this one, or " } else { "" };
                let asks = format!(
                    "The group `smaller` asks for a grid that {or_fuller}comes before this one:"
                );
                [vec![String::new(), asks], drawn(answer)].concat()
            }
            (None, Some(fewest)) => vec![format!(
                "Solving has shown that the fullest tilings leave {fewest} uncovered. With the group `most`, the \
                 models on the shown variables are those tilings, which are the ones that are counted. Without it, \
                 they are all tilings, however many cells stay uncovered."
            )],
            (None, None) => Vec::new(),
        };
        let exercise = BTreeSet::from_iter(self.without).into_iter().map(|name| {
            format!("The clauses of the group `{name}` are left out. Add your own at the end.")
        });
        comments.into_iter().chain(order).chain(ending).chain(exercise)
    }

    /// What the variables mean, and which model is the answer.
    fn legend(&self) -> impl Iterator<Item = String> {
        let rules = self.rules;
        let (kind, meaning) = match rules.colors.is_empty() {
            true => ("symbols", "show(r2c3,K): the cell in row 2, column 3 shows the symbol K."),
            false => ("colors", "color(r2c3,K): the cell in row 2, column 3 has the color K."),
        };
        let mut order: Vec<String> =
            rules.symbols.iter().map(|&symbol| char::from(symbol).into()).collect();
        order.extend((!rules.covers_all(self.board)).then(|| "uncovered".into()));
        let answer = match rules.has_one_symbol() && rules.covers_all(self.board) {
            true => "All tiles show one symbol, so every model gives the answer.".into(),
            false => format!(
                "The answer is the model with the smallest {kind} ({}), minimized in this order:",
                order.join(" < ")
            ),
        };
        let has_tiles = !are_tiles_implied(rules);
        let meaning = (!rules.has_one_symbol() || !has_tiles).then(|| meaning.into());
        let tile = "tile(r2c3,shape1): a tile of shape 1 starts at that cell.";
        meaning.into_iter().chain(has_tiles.then(|| tile.into())).chain([answer])
    }

    /// Each placement, with the literal that says that a tile lies there. Where tiles have no variables of their own, that
    /// is the one of its symbol, and so each color comes by itself.
    pub(crate) fn tiles(&self) -> impl Iterator<Item = (Lit, LaidTile)> {
        let (Self { rules, instance, variables, .. }, layout) = (self, self.board.layout());
        let own = instance.placements.iter().map(move |&tile| LaidTile::of(rules, tile, layout));
        let implied = are_tiles_implied(rules).then(|| variables.implied_tiles(rules, instance));
        let colored =
            move |(lies, tile, color)| (lies, LaidTile::colored(rules, tile, color, layout));
        variables.tiles.iter().copied().zip(own).chain(implied.into_iter().flatten().map(colored))
    }

    /// The cells that the variable with that `index` speaks of. One that only helps to count has none.
    #[cfg(feature = "page")]
    pub(crate) fn cells_of(&self, index: usize) -> Vec<crate::grid::Cell> {
        let (symbols, Instance { cells, placements, .. }) =
            (self.variables.symbols, &self.instance);
        // The variables of the cells' symbols come first, and then those of the placements.
        let placements = &placements[..self.variables.tiles.len()];
        match index.checked_sub(symbols.variables()).map(|index| placements.get(index)) {
            None => vec![cells[index / (symbols.variables() / symbols.len)]],
            Some(Some(&tile)) => self.rules.cells(tile, self.board.layout()).collect(),
            Some(None) => Vec::new(),
        }
    }

    /// How many variables state a tiling. They come first, and the others only help to count.
    pub(crate) fn shown_variables(&self) -> usize {
        self.variables.symbols.variables() + self.variables.tiles.len()
    }

    /// The tiling that `values` state, or the first clause that it breaks. They may come from a formula with
    /// other counters than ours, so only the shown variables are read.
    pub(crate) fn judge(&self, values: &Assignment) -> Result<Tiles, Fault> {
        let (model, symbols) = (values.model(), self.variables.symbols.variables());
        // Without colors the symbols follow from the tiles, so a model may leave them all out.
        let has_symbols = !self.rules.colors.is_empty()
            || are_tiles_implied(self.rules)
            || (0..symbols).any(|index| model.holds(Lit::from_index(index, true)));
        let known = if has_symbols { 0 } else { symbols }..self.shown_variables();
        let Some((index, group)) = self.cnf.broken_by_part(&model, known) else {
            return Ok(self.decode(&model));
        };
        let mut reason = format!("the model breaks the rule `{}`: {}", group.name, group.rule);
        let (theirs, ours) = (values.highest, self.cnf.variables() as u64);
        if theirs > ours || theirs < ours && values.names_false {
            let size = if theirs > ours { "larger" } else { "smaller" };
            reason += &format!(
                "; it has {theirs} variables and the formula {ours}, so is it that of a {size} board?"
            );
        }
        Err(Fault { reason, clause: format!("number {}: {}", index + 1, self.cnf.in_words(index)) })
    }

    /// The tiles of a model that satisfies every clause.
    pub(crate) fn decode(&self, model: &Model) -> Tiles {
        self.variables.decode(self.rules, &self.instance, model)
    }

    /// The literals that say that the cells are as in `grid`.
    pub(crate) fn showing(&self, grid: &Grid) -> Vec<Lit> {
        let (symbols, rules) = (self.variables.symbols, self.rules);
        let cells = self.instance.cells[..symbols.len].iter().enumerate();
        cells.map(|(index, &cell)| symbols.is(index, rules.rank(grid.get(cell)))).collect()
    }

    /// Checks `tiles` against the rules: some model of this formula, tested clause by clause, has
    /// them and their grid.
    pub(crate) fn confirm(&self, tiles: &Tiles, meter: &mut Meter) -> Result<()> {
        let Self { rules, board, instance, variables, .. } = self;
        let grid = tiles.grid(rules, board);
        let laid = instance
            .placements
            .iter()
            .zip(&variables.tiles)
            .filter(|(tile, _)| tiles.placements.binary_search(tile).is_ok());
        let assumptions: Vec<_> =
            self.showing(&grid).into_iter().chain(laid.map(|(_, &lies)| lies)).collect();
        let mut engine = Engine::new(&self.cnf, meter)?;
        let model = engine.solve(&assumptions, meter)?.then(|| engine.model());
        match model.filter(|model| self.cnf.broken_by(model).is_none()) {
            Some(model) if self.decode(&model).grid(rules, board) == grid => Ok(()),
            _ => Err(Error::solver("the answer breaks the rules; this is a bug in gridsolve")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rules;

    #[test]
    fn only_the_smallest_answer_has_nothing_smaller() -> Result<()> {
        let (rules, meter) = (Rules::builtin("dominoes")?, &mut Meter::default());
        let (tiling, board) = (rules.family.tiling_for("")?, rules.board(&["...", "..."])?);
        let complete = Formula::new(tiling, &board, None, meter)?;
        let mut verdicts = Vec::new();
        let places = &complete.instance.placements;
        let chosen = (0..1_u32 << places.len()).filter(|set| set.count_ones() == 3);
        for (set, number) in chosen.flat_map(|set| (0..27).map(move |number| (set, number))) {
            let placements = (0..places.len())
                .filter(|index| set >> index & 1 == 1)
                .map(|index| places[index])
                .collect();
            let tiles = Tiles { placements, colors: vec![number / 9, number / 3 % 3, number % 3] };
            if complete.confirm(&tiles, meter).is_ok() {
                let (smaller, grid) = (
                    Formula::new(tiling, &board, Some(&tiles), meter)?,
                    tiles.grid(tiling, &board).to_string(),
                );
                let mut engine = Engine::new(&smaller.cnf, meter)?;
                let satisfiable = engine.solve(&[], meter)?;
                assert!(
                    !satisfiable
                        || smaller.decode(&engine.model()).grid(tiling, &board).to_string() < grid
                );
                verdicts.push((grid, satisfiable));
            }
        }
        verdicts.sort();
        // Three upright dominoes have 12 colorings, and the two other tilings 6 each.
        assert!(
            verdicts.iter().map(|verdict| verdict.1).eq([vec![false], vec![true; 23]].concat())
        );
        Ok(())
    }
}
