//! Why a tiling is the smallest, or why there is none.

use super::core::{Claim, Places, minimal};
use super::encode::{Demand, encode};
use super::instance::Instance;
use super::parts::narrow;
use super::sweep::{Swept, sweep};
use super::{Outcome, Placement, Rule, Tiles, Tiling};
use crate::base::error::{Error, Result};
use crate::base::meter::Meter;
use crate::grid::{Board, Cell};
use crate::model::sat::{Cnf, Engine, Naming, Oracle};

pub(crate) enum Explanation {
    /// The tiles are sorted.
    Solved(Tiles),
    /// A minimal set of cells that cannot all be covered, at all or with legal colors.
    Cells(Rule, Vec<Cell>),
    /// The board's only tiling, and a minimal set of its tiles that cannot be colored.
    Tiles {
        all: Vec<Placement>,
        core: Vec<Placement>,
    },
    Stock(Shortage),
}

#[derive(serde::Serialize)]
pub(crate) struct Shortage {
    /// Every tiling needs at least this many tiles.
    pub needed: usize,
    pub available: usize,
    /// Whether the two count tiles of one color, or of all together.
    pub per_color: bool,
}

/// Why a cell of a solved board does not have a smaller color.
pub(crate) struct Why {
    /// Whether the board has one tiling only. Claims then stand for the tiles that they anchor.
    pub forced: bool,
    /// The cell's tile.
    pub tile: Placement,
    pub color: u8,
    pub bans: Vec<Ban>,
}

pub(crate) struct Ban {
    pub color: u8,
    /// A minimal set of earlier colors, and of later cells that need some tile.
    pub claims: Vec<Claim>,
    /// Whether it holds only because the stock is limited.
    pub by_stock: bool,
}

fn inconsistent() -> Error {
    Error::solver("two models of the board disagree; this is a bug in gridsolve")
}

impl Tiling {
    pub(crate) fn explain(&self, board: &Board, meter: &mut Meter) -> Result<Explanation> {
        let demand = |cell| Claim { cell, color: None };
        let mut relaxed_tiles = Tiles::default();
        // Solving under all the rules comes first, since a relaxed problem can be the harder one.
        if let (Outcome::Tiled, tiles) = self.tile(board, meter)? {
            return Ok(Explanation::Solved(tiles));
        }
        for rule in [Rule::Cover, Rule::Colors] {
            let relaxed = self.up_to(rule);
            let (outcome, tiles) = relaxed.tile(board, meter)?;
            let Outcome::Impossible(hint) = outcome else {
                relaxed_tiles = tiles;
                continue;
            };
            let all = relaxed_tiles.placements;
            if rule == Rule::Colors && self.is_only_tiling(board, &all, meter)? {
                let claims = all.iter().map(|tile| demand(tile.anchor)).collect();
                let core = minimal(&relaxed, Places::Forced(&all), None, claims, hint, meter)?
                    .ok_or_else(inconsistent)?;
                let core =
                    core.iter().map(|claim| Placement::starting_at(claim.cell, &all)).collect();
                return Ok(Explanation::Tiles { all, core });
            }
            let claims = board.set_cells().map(demand).collect();
            let core = minimal(&relaxed, Places::Anywhere(board), None, claims, hint, meter)?
                .ok_or_else(inconsistent)?;
            return Ok(Explanation::Cells(rule, core.iter().map(|claim| claim.cell).collect()));
        }
        self.shortage(board, &relaxed_tiles, meter).map(Explanation::Stock)
    }

    /// `unlimited` is a tiling of the board that breaks only the stock.
    fn shortage(&self, board: &Board, unlimited: &Tiles, meter: &mut Meter) -> Result<Shortage> {
        let stock = self.stock.ok_or_else(inconsistent)?;
        let fewest = match self.is_only_tiling(board, &unlimited.placements, meter)? {
            true => unlimited.placements.len(),
            false => self.fewest_tiles(board.count()),
        };
        if self.palette().is_short_of(fewest) {
            return Ok(Shortage {
                needed: fewest,
                available: stock * self.colors.len(),
                per_color: false,
            });
        }
        let (mut too_few, mut enough) = (stock, unlimited.placements.len());
        while too_few + 1 < enough {
            let middle = too_few.midpoint(enough);
            match (Self { stock: Some(middle), ..self.clone() }).tile(board, meter)?.0 {
                Outcome::Tiled => enough = middle,
                Outcome::Impossible(_) => too_few = middle,
            }
        }
        Ok(Shortage { needed: enough, available: stock, per_color: true })
    }

    /// Whether the sorted `tiling` is the only way to cover `board`, colors aside.
    fn is_only_tiling(
        &self,
        board: &Board,
        tiling: &[Placement],
        meter: &mut Meter,
    ) -> Result<bool> {
        if let Swept::Covered = sweep(self, &mut board.clone(), &mut Vec::new(), meter)? {
            return Ok(true);
        }
        let instance = narrow(self, Instance::whole(self, board, meter)?, meter)?
            .map_err(|_| inconsistent())?;
        let (cnf, ()) = Cnf::build(Naming::Anonymous, meter, |cnf| {
            let variables = encode(&self.up_to(Rule::Cover), &instance, Demand::All, cnf)?;
            cnf.group("different", "some tile of the known tiling is not used");
            let known = instance
                .placements
                .iter()
                .zip(&variables.tiles)
                .filter(|(tile, _)| tiling.binary_search(tile).is_ok());
            cnf.clause(known.map(|(_, &used)| !used))
        })?;
        Ok(!Engine::new(&cnf, meter)?.solve(&[], meter)?)
    }

    /// Explains the color of the open `cell` in `tiles`, the smallest tiling of `board`.
    pub(crate) fn why(
        &self,
        board: &Board,
        tiles: &Tiles,
        cell: Cell,
        meter: &mut Meter,
    ) -> Result<Why> {
        let symbol = |color| self.colors[usize::from(color)];
        let (tile, color) = tiles
            .iter()
            .find(|&(tile, _)| self.cells(tile).any(|own| own == cell))
            .ok_or_else(inconsistent)?;
        let forced = self.is_only_tiling(board, &tiles.placements, meter)?;
        let (places, subject) = if forced {
            (Places::Forced(&tiles.placements), tile.anchor)
        } else {
            (Places::Anywhere(board), cell)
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
        let (mut bans, unlimited) = (Vec::new(), self.up_to(Rule::Colors));
        for smaller in (0..color).map(symbol) {
            let given = Some(Claim { cell: subject, color: Some(smaller) });
            let mut core = minimal(&unlimited, places, given, claims.clone(), subject, meter)?;
            let by_stock = core.is_none();
            if by_stock {
                let spent: Vec<Claim> =
                    claims.iter().copied().filter(|claim| claim.color == Some(smaller)).collect();
                core = match forced && Some(spent.len()) == self.stock {
                    true => Some(spent),
                    false => minimal(self, places, given, claims.clone(), subject, meter)?,
                };
            }
            bans.push(Ban { color: smaller, claims: core.ok_or_else(inconsistent)?, by_stock });
        }
        Ok(Why { forced, tile, color: symbol(color), bans })
    }
}
