//! Why a cell of a solved board does not show a smaller symbol.

use super::core::{Claim, Places, minimal};
use super::explain::{PATIENCE, inconsistent, minimize};
use super::{Coverage, Placement, Rule, Tiles, Tiling};
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::family::Pick;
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
}

impl Tiling {
    /// Explains the open `cell` in `tiles`, the smallest tiling of `board`.
    pub(super) fn why(
        &self,
        board: &Board,
        tiles: &Tiles,
        cell: Cell,
        meter: &mut Meter,
    ) -> Result<Why> {
        match self.is_plain_coloring(board) {
            true => self.why_by_cores(board, tiles, cell, meter),
            false => self.why_by_solving(board, tiles, cell, meter),
        }
    }

    fn why_by_cores(
        &self,
        board: &Board,
        tiles: &Tiles,
        cell: Cell,
        meter: &mut Meter,
    ) -> Result<Why> {
        let symbol = |color| self.colors[usize::from(color)];
        let covering = tiles.iter().find(|&(tile, _)| self.cells(tile).any(|own| own == cell));
        let (tile, color) = covering.ok_or_else(inconsistent)?;
        let forced = self.is_only_tiling(board, &tiles.placements, meter)?;
        let (places, subject) = match forced {
            true => (Places::Forced(&tiles.placements), tile.anchor),
            false => (Places::Anywhere(board), cell),
        };
        let mut claims = Vec::new();
        for (tile, color) in tiles.iter() {
            let cells = self
                .cells(tile)
                .take(if forced { 1 } else { usize::MAX })
                .filter(|&cell| cell != subject);
            claims.extend(
                cells.map(|cell| Claim { cell, color: (cell < subject).then_some(symbol(color)) }),
            );
        }
        claims.sort_unstable_by_key(|claim| claim.cell);
        let mut why = Why {
            forced: forced.then_some(tile),
            color: symbol(color),
            bans: Vec::new(),
            minimal: true,
        };
        let unlimited = self.up_to(Rule::Colors);
        for color in (0..color).map(symbol) {
            let given = Some(Claim { cell: subject, color: Some(color) });
            let ban = meter.attempt_checks(PATIENCE, |meter| {
                if let Some(claims) =
                    minimal(&unlimited, places, given, claims.clone(), subject, meter)?
                {
                    return Ok(Ban { color, claims, by_stock: false });
                }
                let spent: Vec<Claim> =
                    claims.iter().copied().filter(|claim| claim.color == Some(color)).collect();
                let claims = match forced && Some(spent.len()) == self.stock {
                    true => spent,
                    false => minimal(self, places, given, claims.clone(), subject, meter)?
                        .ok_or_else(inconsistent)?,
                };
                Ok(Ban { color, claims, by_stock: true })
            })?;
            why.minimal &= ban.is_some();
            why.bans.push(ban.unwrap_or_else(|| Ban {
                color,
                claims: claims.clone(),
                by_stock: self.stock.is_some(),
            }));
        }
        Ok(why)
    }

    /// Takes the earlier cells as givens, and drops those that are not needed.
    fn why_by_solving(
        &self,
        board: &Board,
        tiles: &Tiles,
        cell: Cell,
        meter: &mut Meter,
    ) -> Result<Why> {
        let (grid, fewest) = (tiles.grid(self, board), tiles.uncovered(self, board));
        let is_chosen = |&other: &Cell| {
            other < cell && board.given(other).is_none() && grid.get(other) != self.open
        };
        let chosen = board
            .set_cells()
            .filter(is_chosen)
            .map(|cell| Claim { cell, color: Some(grid.get(cell)) });
        let chosen: Vec<Claim> = chosen.collect();
        let smaller = if board.given(cell).is_some() { 0 } else { self.rank(grid.get(cell)) };
        let mut why = Why { forced: None, color: grid.get(cell), bans: Vec::new(), minimal: true };
        for &symbol in &self.symbols[..smaller] {
            let fails = |kept: &[Claim], meter: &mut Meter| {
                let kept = kept
                    .iter()
                    .filter_map(|claim| Some(Given { cell: claim.cell, symbol: claim.color? }));
                let givens =
                    kept.chain(board.givens().iter().copied()).chain([Given { cell, symbol }]);
                let found =
                    self.tile(&board.clone().with_givens(givens.collect()), Pick::Any, meter)?;
                Ok(found.ok().is_none_or(|tiles| {
                    self.cover == Coverage::Most && tiles.uncovered(self, board) > fewest
                }))
            };
            let mut claims = chosen.clone();
            let minimal = meter
                .attempt_checks(PATIENCE / smaller, |meter| minimize(&mut claims, fails, meter))?;
            why.minimal &= minimal == Some(true);
            why.bans.push(Ban { color: symbol, claims, by_stock: false });
        }
        Ok(why)
    }
}
