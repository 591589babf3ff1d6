//! Why a cell of a solved board does not show a smaller symbol.

use super::core::{Claim, minimal};
use super::{inconsistent, minimize};
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::family::Pick;
use crate::family::tiling::instance::{Instance, Places};
use crate::family::tiling::refute::Miscount;
use crate::family::tiling::rules::{Coverage, Placement, Rule, Tile, Tiling};
use crate::family::tiling::solution::Tiles;
use crate::grid::{Board, Cell, Given};

pub(crate) struct Why {
    /// The cell's tile, if the board is a plain coloring with one way to lay its tiles. Claims then
    /// stand for the tiles that they anchor.
    pub forced: Option<Placement>,
    /// What the cell shows.
    pub color: u8,
    pub bans: Vec<Ban>,
    pub(super) minimal: bool,
}

pub(crate) struct Ban {
    pub color: u8,
    /// Earlier cells that keep their symbols. In a plain coloring, also the later cells that need
    /// some tile; under other rules, all the rules hold for the rest of the board.
    pub claims: Vec<Claim>,
    /// Whether it holds only because the stock is limited.
    pub by_stock: bool,
    /// For rules that are no plain coloring.
    pub cause: Option<Cause>,
    /// For [`Cause::GroupFull`], the name of that group.
    pub group: Option<String>,
}

/// What goes wrong if the cell shows the symbol, and the claims hold.
#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Cause {
    /// No tile that would show it fits.
    NoPlace,
    /// A group of the cell has as many of it as it may.
    GroupFull,
    /// One piece shows it, which cannot also reach the other cells that do.
    UsedUp,
    /// Each tile that would show it leaves cells that the presolve cannot cover.
    DeadEnd,
    /// Nothing simpler than a search was found to show it.
    Search,
}

/// `board` with `claims` and `asked` as further givens.
fn supposing(claims: &[Claim], asked: Given, board: &Board) -> Board {
    let claimed =
        claims.iter().filter_map(|claim| Some(Given { cell: claim.cell, symbol: claim.color? }));
    let givens = claimed.chain(board.givens().iter().copied()).chain([asked]);
    board.clone().with_givens(givens.collect())
}

impl Tiling {
    /// Explains the open `cell` in `tiles`, the smallest tiling of `board`. For each smaller symbol, it
    /// takes all claims that the tiling makes up to the cell, and drops those that the ban does not need.
    pub(super) fn why(
        &self,
        board: &Board,
        tiles: &Tiles,
        cell: Cell,
        meter: &mut Meter,
    ) -> Result<Why> {
        let (grid, is_plain) = (tiles.grid(self, board), self.is_plain_coloring(board));
        let is_forced = is_plain && self.is_only_tiling(board, &tiles.placements, meter)?;
        let forced = tiles.placements.iter().copied().filter(|_| is_forced);
        let own = forced
            .clone()
            .find(|&tile| self.cells(tile, board.layout()).any(|other| other == cell));
        let places = Places { board, forced: own.map(|_| &tiles.placements[..]) };
        let (subject, cells) = match own {
            Some(own) => (own.anchor, forced.map(|tile| tile.anchor).collect()),
            None => (cell, Vec::from_iter(board.set_cells())),
        };
        let claim = |cell: Cell| match grid.get(cell) {
            _ if cell >= subject => {
                (is_plain && cell > subject).then_some(Claim { cell, color: None })
            }
            shown if self.is_bare(shown) || board.given(cell).is_some() => None,
            shown => Some(Claim { cell, color: Some(shown) }),
        };
        let claims: Vec<Claim> = cells.into_iter().filter_map(claim).collect();
        let smaller = if board.given(cell).is_some() { 0 } else { self.rank(grid.get(cell)) };
        let mut why = Why { forced: own, color: grid.get(cell), bans: Vec::new(), minimal: true };
        for &symbol in &self.symbols[..smaller] {
            let mut ban = Ban {
                color: symbol,
                claims: claims.clone(),
                by_stock: is_plain && self.stock.is_some(),
                cause: None,
                group: None,
            };
            let work = meter.tuning.explain_work / if is_plain { 1 } else { smaller as u64 };
            let is_minimal = meter.attempt(work, |meter| match is_plain {
                true => self.shrink_by_cores(&mut ban, places, subject, meter).map(|()| true),
                false => self.shrink_by_solving(
                    &mut ban,
                    board,
                    subject,
                    tiles.uncovered(self, board),
                    meter,
                ),
            })?;
            if !is_plain {
                let asked = Given { cell, symbol };
                let supposed = supposing(&ban.claims, asked, board);
                ban.group = self.overfull_group(&supposed, meter)?;
                let cause = match ban.group {
                    Some(_) => Some(Cause::GroupFull),
                    None => meter.attempt(work, |meter| self.cause(&supposed, asked, meter))?,
                };
                ban.cause = cause.or(Some(Cause::Search));
            }
            why.minimal &= is_minimal == Some(true);
            why.bans.push(ban);
        }
        Ok(why)
    }

    /// The rules of a plain coloring are local, so an unsatisfiable core of nearby claims is found fast.
    fn shrink_by_cores(
        &self,
        ban: &mut Ban,
        places: Places<'_>,
        cell: Cell,
        meter: &mut Meter,
    ) -> Result<()> {
        let asked = Some(Claim { cell, color: Some(ban.color) });
        let mut core =
            |rules: &Self| minimal(rules, places, asked, ban.claims.clone(), cell, meter);
        let spent = ban.claims.iter().copied().filter(|claim| claim.color == Some(ban.color));
        let is_used_up = places.forced.is_some() && Some(spent.clone().count()) == self.stock;
        (ban.claims, ban.by_stock) = match core(&self.up_to(Rule::Colors))? {
            Some(claims) => (claims, false),
            None if is_used_up => (spent.collect(), true),
            None => (core(self)?.ok_or_else(inconsistent)?, true),
        };
        Ok(())
    }

    /// SAT is poor at counts and packings, so under such rules each subset of the claims is given to the
    /// whole plan. A packing may leave at most `fewest` cells uncovered. Returns whether the rest is minimal.
    fn shrink_by_solving(
        &self,
        ban: &mut Ban,
        board: &Board,
        cell: Cell,
        fewest: usize,
        meter: &mut Meter,
    ) -> Result<bool> {
        let asked = Given { cell, symbol: ban.color };
        // Of the many minimal sets, one with a cause that a person can check is the best.
        let is_plain_to_see = |kept: &[Claim], meter: &mut Meter| {
            Ok(self.cause(&supposing(kept, asked, board), asked, meter)? != Cause::Search)
        };
        let alike = ban.claims.iter().copied().filter(|claim| claim.color == Some(ban.color));
        for claims in [alike.collect(), ban.claims.clone()] {
            if is_plain_to_see(&claims, meter)? {
                ban.claims = claims;
                minimize(&mut ban.claims, is_plain_to_see, meter)?;
                break;
            }
        }
        let fails = |kept: &[Claim], meter: &mut Meter| {
            let found = self.tile(&supposing(kept, asked, board), Pick::Any, meter)?;
            Ok(found.ok().is_none_or(|tiles| {
                self.cover == Coverage::Most && tiles.uncovered(self, board) > fewest
            }))
        };
        minimize(&mut ban.claims, fails, meter)
    }

    /// The name of a group in which the givens of `board` are too many.
    fn overfull_group(&self, board: &Board, meter: &mut Meter) -> Result<Option<String>> {
        let groups = self.groups(board, meter)?;
        let found = Miscount::find(self, &groups, |cell| board.given(cell), meter)?;
        Ok(found.filter(|found| found.is_too_many(self)).map(|found| found.group.name(self)))
    }

    /// The simplest reason why `board`, which has `asked` among its givens and no overfull group, has no tiling.
    fn cause(&self, board: &Board, asked: Given, meter: &mut Meter) -> Result<Cause> {
        let Given { cell, symbol } = asked;
        let instance = Instance::usable(self, board, meter)?;
        let over = &instance.covering[cell.rank(&instance.cells)];
        let shows_it = |tile: &&Tile| {
            tile.shapes.iter().any(|&shape| self.shapes[shape as usize].shown.contains(&symbol))
        };
        let is_single = self.tiles.iter().filter(shows_it).map(|tile| tile.most).eq([1]);
        let reaches_all = |&placement: &u32| {
            let cells = self.cells(instance.placements[placement as usize], board.layout());
            let mut alike = board.givens().iter().filter(|given| given.symbol == symbol);
            alike.all(|given| cells.clone().any(|cell| cell == given.cell))
        };
        if over.is_empty() {
            return Ok(Cause::NoPlace);
        } else if is_single && !over.iter().any(reaches_all) {
            return Ok(Cause::UsedUp);
        }
        for &laid in over {
            let all = 0..instance.placements.len() as u32;
            let kept = all.filter(|other| *other == laid || over.binary_search(other).is_err());
            if instance.with_only(&Vec::from_iter(kept), meter)?.presolved(meter)?.is_ok() {
                return Ok(Cause::Search);
            }
        }
        Ok(Cause::DeadEnd)
    }
}
