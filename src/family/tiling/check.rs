//! What can be wrong with a tiling's answer.
//!
//! A grid does not show where one tile ends. So it becomes a board on which every cell is given, and
//! that is solved under more and more of the rules.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::instance::Instance;
use super::refute::Miscount;
use super::rules::{Coverage, Rule, Tiling};
use super::solution::{Tiles, Verdict};
use crate::base::error::{Result, counted, listing};
use crate::base::work::Meter;
use crate::family::{Finding, Pick, Statement};
use crate::grid::{Board, Cell, Given, Grid, Layout};

pub(super) const ILLEGAL: &str = "illegal tiling";
const UNDIVIDED: &str = "The grid cannot be divided into tiles.";

impl Tiling {
    pub(in crate::family) fn judge(
        &self,
        board: &Board,
        right: &Statement,
        given: &Statement,
        pick: Pick,
        meter: &mut Meter,
    ) -> Result<Option<Finding>> {
        if given.impossible || given.ambiguous || right.ambiguous {
            return Ok(wrong_claim(right, given, self.noun()));
        }
        let mut numbers = [right.tiles.clone(), right.uncovered.clone()];
        if let Some(grid) = given.grid.as_ref().filter(|_| given.grid != right.grid) {
            // Where only one grid is right, the cells at fault are those that differ from it.
            let only = right.grid.as_ref().filter(|_| pick == Pick::Smallest);
            let finding = match self.divide(board, grid, only.is_none(), meter)? {
                Ok(_) => {
                    right.grid.as_ref().and_then(|right| self.not_best(board, right, grid, pick))
                }
                Err(finding) => Some(finding),
            };
            if let Some(mut finding) = finding {
                if let Some(right) = only {
                    finding.cells = right.differences(grid).collect();
                    let cells = listing(finding.cells.iter());
                    finding.sentence +=
                        &format!(" The output differs from the right answer at {cells}.");
                }
                return Ok(Some(finding));
            }
            let covered = board.set_cells().filter(|&cell| !self.is_bare(grid.get(cell))).count();
            numbers = [
                self.common_area().map(|area| (covered / area).into()),
                Some(self.uncovered_in(board, grid).into()),
            ];
        }
        if right.impossible {
            return Ok(Some(Finding::new(
                "false possible",
                format!("The board has no {}.", self.noun()),
            )));
        }
        let [tiles, uncovered] = &numbers;
        Ok(wrong_number("wrong number", "tiles", tiles, &given.tiles)
            .or_else(|| {
                wrong_number("wrong number", "uncovered cells", uncovered, &given.uncovered)
            })
            .or_else(|| {
                let things = format!("{}s", self.noun());
                wrong_number("wrong count", &things, &right.count, &given.count)
            }))
    }

    /// The tiles of `grid`, if it is legal and no tiling can be fuller. That takes no search of the board.
    pub(in crate::family) fn accept_any(
        &self,
        board: &Board,
        grid: &Grid,
        meter: &mut Meter,
    ) -> Result<Option<Tiles>> {
        let may_fall_short = self.cover == Coverage::Most && self.uncovered_in(board, grid) > 0;
        Ok(if may_fall_short { None } else { self.divide(board, grid, false, meter)?.ok() })
    }

    fn uncovered_in(&self, board: &Board, grid: &Grid) -> usize {
        board.set_cells().filter(|&cell| grid.get(cell) == self.open).count()
    }

    /// The first cell that is wrong whatever the others show.
    fn wrong_cell(&self, board: &Board, grid: &Grid) -> Option<Finding> {
        board.cells().find_map(|cell| {
            let (shown, may_stay) = (grid.get(cell), self.cover != Coverage::All);
            let (verdict, sentence) = match board.given(cell) {
                _ if !board.get(cell) && shown == self.blocked => return None,
                _ if !board.get(cell) => (
                    ILLEGAL,
                    format!("{cell} is blocked, and must stay {}.", char::from(self.blocked)),
                ),
                Some(given) if given != shown => (
                    "wrong given",
                    format!(
                        "{cell} is given as {}, and shows {}.",
                        char::from(given),
                        char::from(shown)
                    ),
                ),
                _ if board.is_optional(cell) && (shown == self.blocked || shown == self.open) => {
                    let symbol = char::from(self.optional.unwrap_or(self.open));
                    (ILLEGAL, format!("{cell} is optional, and shows {symbol} if it has no tile."))
                }
                _ if Some(shown) == self.optional && !board.is_optional(cell) => {
                    (ILLEGAL, format!("{cell} is not optional."))
                }
                _ if shown == self.blocked || shown == self.open && !may_stay => {
                    (ILLEGAL, format!("{cell} is open, and has no tile."))
                }
                _ => return None,
            };
            Some(Finding::new(verdict, sentence).at(vec![cell]))
        })
    }

    /// A division of `grid` into tiles that meets all rules. Else the first wrong cell, or the first rule
    /// that no division meets together with those before it. It takes a search to name the cells that no tile
    /// accounts for, which is made only if it `locates`.
    pub(super) fn divide(
        &self,
        board: &Board,
        grid: &Grid,
        locates: bool,
        meter: &mut Meter,
    ) -> Result<Result<Tiles, Finding>> {
        if let Some(finding) = self.wrong_cell(board, grid) {
            return Ok(Err(finding));
        }
        let (shown, mut division) = (self.shown(board, grid), Tiles::default());
        for rule in
            Rule::ALL.into_iter().filter(|&rule| rule < Rule::Groups && self.applies(rule, board))
        {
            let hint = match self.division(&shown, rule, meter)? {
                Ok(tiles) => {
                    division = tiles;
                    continue;
                }
                Err(none) => none.near.or(shown.set_cells().next()).unwrap_or_default(),
            };
            return Ok(Err(match rule {
                Rule::Counts => self.wrong_piece_count(&division, board.layout()),
                Rule::Colors => self
                    .clash(&division, board.layout(), grid, hint)
                    .unwrap_or(Finding::new(ILLEGAL, UNDIVIDED)),
                Rule::Stock => self.out_of_stock(&division, board.layout()),
                Rule::Cover if locates => self.undivided(&shown, meter)?,
                Rule::Cover | Rule::Groups | Rule::Givens => Finding::new(ILLEGAL, UNDIVIDED),
            }));
        }
        Ok(self
            .wrong_group_count(board, |cell| Some(grid.get(cell)), meter)?
            .map_or(Ok(division), Err))
    }

    /// The first rule that these very `tiles` break, whose `grid` this is. Each has just one color, but they may overlap.
    pub(super) fn fault_of_tiles(
        &self,
        board: &Board,
        tiles: &Tiles,
        grid: &Grid,
        meter: &mut Meter,
    ) -> Result<Option<Finding>> {
        let layout = board.layout();
        let mut cells =
            Vec::from_iter(tiles.placements.iter().flat_map(|&tile| self.cells(tile, layout)));
        cells.sort_unstable();
        let overlap = cells.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| {
            Finding::new(ILLEGAL, format!("Two tiles lie on {}.", pair[0])).at(vec![pair[0]])
        });
        let clash = self.clash(tiles, layout, grid, Cell::default());
        Ok(overlap
            .or_else(|| self.wrong_cell(board, grid))
            .or_else(|| {
                self.miscounted(&tiles.placements).map(|_| self.wrong_piece_count(tiles, layout))
            })
            .or(clash)
            .or_else(|| {
                (!self.palette().affords(&tiles.colors)).then(|| self.out_of_stock(tiles, layout))
            })
            .or(self.wrong_group_count(board, |cell| Some(grid.get(cell)), meter)?))
    }

    /// The first group that has a symbol too often, or else too seldom. `shown` gives nothing for a cell that is undecided.
    pub(super) fn wrong_group_count(
        &self,
        board: &Board,
        shown: impl Fn(Cell) -> Option<u8>,
        meter: &mut Meter,
    ) -> Result<Option<Finding>> {
        let groups = self.groups(board, meter)?;
        let miscount = Miscount::find(self, &groups, shown, meter)?;
        Ok(miscount.map(|Miscount { group, symbol, cells }| {
            let (name, wanted) =
                (group.name(self), self.groupings[group.grouping].amount_of(symbol));
            let (found, cells) = match cells.len() {
                0 => ("none".into(), group.cells.clone()),
                1 => (format!("one, at {}", cells[0]), cells),
                count => (format!("{count}, at {}", listing(cells.iter())), cells),
            };
            let sentence = format!("The rules ask for {wanted} in {name}, and it has {found}.");
            Finding::new("wrong group count", sentence).at(cells)
        }))
    }

    /// The board of the cells that `grid` covers, each of them given.
    fn shown(&self, board: &Board, grid: &Grid) -> Board {
        let covered = board.with_cells(|cell| board.get(cell) && !self.is_bare(grid.get(cell)));
        let givens =
            covered.set_cells().map(|cell| Given { cell, symbol: grid.get(cell) }).collect();
        covered.with_givens(givens)
    }

    /// A division of all that is `shown` into tiles, under the rules up to `rule`.
    fn division(&self, shown: &Board, rule: Rule, meter: &mut Meter) -> Result<Verdict<Tiles>> {
        Self { cover: Coverage::All, ..self.up_to(rule) }.tile(shown, Pick::Any, meter)
    }

    /// Names the cells of `shown` that no tile accounts for: those on which none fits, and those of each
    /// region in which the tiles that fit overlap or leave a gap. It finds such regions by halving.
    fn undivided(&self, shown: &Board, meter: &mut Meter) -> Result<Finding> {
        let mut cells = Vec::new();
        meter.attempt(meter.tuning.explain_work, |meter| {
            let (instance, mut regions) =
                (Instance::usable(&self.up_to(Rule::Cover), shown, meter)?, Vec::new());
            for (own, placements) in instance.regions(meter)?.iter() {
                let region = own.iter().map(|&cell| instance.cells[cell as usize]);
                if placements.is_empty() {
                    cells.extend(region);
                } else if !instance.is_forced(own) {
                    regions.push(Vec::from_iter(region));
                }
            }
            let mut suspects = vec![&regions[..]];
            while let Some(some) = suspects.pop() {
                meter.tick(4 * shown.size().area())?;
                let mut part = shown.with_cells(|_| false);
                some.iter().flatten().for_each(|&cell| part.set(cell, true));
                match (
                    some,
                    self.division(&part.with_givens(shown.givens().to_vec()), Rule::Cover, meter)?,
                ) {
                    (_, Ok(_)) => {}
                    ([region], _) => cells.extend(region),
                    _ => suspects.extend(some.chunks(some.len().div_ceil(2)).rev()),
                }
            }
            Ok(())
        })?;
        cells.sort_unstable();
        let sentence = match cells.is_empty() {
            true => UNDIVIDED.into(),
            false => format!("{UNDIVIDED} No set of tiles accounts for {}.", listing(cells.iter())),
        };
        Ok(Finding::new(ILLEGAL, sentence).at(cells))
    }

    fn wrong_piece_count(&self, division: &Tiles, layout: Layout) -> Finding {
        let mut finding = Finding::new(
            "wrong piece count",
            "No division of the grid into tiles meets the counts.",
        );
        if let Some((tile, uses)) = self.miscounted(&division.placements) {
            let (name, wanted) = (tile.label(), tile.count_in_words());
            finding.sentence +=
                &format!(" The rules ask for {wanted} of {name}, and one division has {uses}.");
            let own = division
                .placements
                .iter()
                .filter(|placement| tile.shapes.contains(&placement.shape));
            finding.cells = own.flat_map(|&placement| self.cells(placement, layout)).collect();
            finding.cells.sort_unstable();
        }
        finding
    }

    /// Points at the two conflicting cells of one color and different tiles nearest to `hint`.
    pub(super) fn clash(
        &self,
        division: &Tiles,
        layout: Layout,
        grid: &Grid,
        hint: Cell,
    ) -> Option<Finding> {
        let cells = || {
            division
                .placements
                .iter()
                .flat_map(|&tile| self.cells(tile, layout).map(move |cell| (cell, tile.anchor)))
        };
        let owners: FxHashMap<Cell, Cell> = cells().collect();
        let rival = |(cell, own): (Cell, Cell)| {
            let is_rival = |other: &Cell| {
                owners.get(other).is_some_and(|&theirs| theirs != own)
                    && grid.get(*other) == grid.get(cell)
            };
            layout.around(cell, &self.conflicts).find(is_rival).map(|other| [cell, other])
        };
        let nearest = cells().filter_map(rival).min_by_key(|pair| {
            (grid.get(pair[0]) != grid.get(hint), layout.distance(pair[0], hint))
        });
        let mut pair = Vec::from(nearest?);
        pair.sort_unstable();
        let (symbol, place) = (char::from(grid.get(pair[0])), listing(pair.iter()));
        let alike = if self.colors.is_empty() { "that show one symbol" } else { "of one color" };
        let sentence = match self.is_pencil_puzzle() {
            true => format!("The two {symbol} at {place} conflict."),
            false => format!(
                "However the grid is divided into tiles, two {alike} conflict, as {symbol} does at {place}."
            ),
        };
        Some(Finding::new("color clash", sentence).at(pair))
    }

    pub(super) fn out_of_stock(&self, division: &Tiles, layout: Layout) -> Finding {
        let (stock, mut used) = (self.stock.unwrap_or(0), vec![0; self.colors.len()]);
        let mut finding = Finding::new(
            "out of stock",
            format!("The grid takes more tiles of one color than the stock of {stock}."),
        );
        for (tile, color) in division.iter().map(|(tile, color)| (tile, usize::from(color))) {
            used[color] += 1;
            if used[color] > stock {
                finding.sentence +=
                    &format!(" {} runs out at {}.", char::from(self.colors[color]), tile.anchor);
                return finding.at(self.cells(tile, layout).collect());
            }
        }
        finding
    }

    /// Says so if a packing can leave the `fewest` cells uncovered, and `grid` leaves more.
    pub(super) fn not_fullest(&self, board: &Board, grid: &Grid, fewest: usize) -> Option<Finding> {
        let uncovered = self.uncovered_in(board, grid);
        (self.cover == Coverage::Most && uncovered > fewest).then(|| {
            let cells = counted(uncovered, "cell");
            let sentence = format!(
                "The tiling is valid, but leaves {cells} uncovered, where {fewest} can do."
            );
            Finding::new("not fullest", sentence)
        })
    }

    /// How a legal `grid` falls short of the `right` one.
    fn not_best(&self, board: &Board, right: &Grid, grid: &Grid, pick: Pick) -> Option<Finding> {
        if let Some(finding) = self.not_fullest(board, grid, self.uncovered_in(board, right)) {
            return Some(finding);
        }
        let cell = right.differences(grid).next().filter(|_| pick == Pick::Smallest)?;
        let [instead, shown] = [right, grid].map(|grid| char::from(grid.get(cell)));
        let sentence = format!(
            "The {} is valid, but {cell} can be {instead} instead of {shown}.",
            self.noun()
        );
        Some(Finding::new("not smallest", sentence).at(vec![cell]))
    }
}

/// The verdict where one of the two says that there is no tiling, or that there are several.
fn wrong_claim(right: &Statement, given: &Statement, noun: &str) -> Option<Finding> {
    let (verdict, truth) = match (given.impossible, given.ambiguous) {
        (true, _) if right.impossible => return None,
        (_, true) if right.ambiguous => return None,
        (true, false) => ("false impossible", "a"),
        (_, true) if right.impossible => ("false ambiguous", "no"),
        (_, true) => ("false ambiguous", "exactly one"),
        (false, false) => ("false unique", "more than one"),
    };
    Some(Finding::new(verdict, format!("The board has {truth} {noun}.")))
}

fn wrong_number(
    verdict: &'static str,
    things: &str,
    right: &Option<BigUint>,
    given: &Option<BigUint>,
) -> Option<Finding> {
    let (right, given) =
        right.as_ref().zip(given.as_ref()).filter(|(right, given)| right != given)?;
    Some(Finding::new(verdict, format!("The number of {things} is {right}, not {given}.")))
}
