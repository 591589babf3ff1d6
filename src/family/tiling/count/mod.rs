//! How many tilings a board has, and what they are.

mod symmetry;
mod textbook;

use std::io::Write;
use std::num::NonZeroUsize;
use std::sync::OnceLock;

use num_bigint::BigUint;

use super::instance::Instance;
use super::matrix::{Item, Matrix, Offered};
use super::parts::narrow;
use super::{Coverage, Tiles, Tiling, pairs};
use crate::base::error::{ErrorKind, Result};
use crate::base::work::Meter;
use crate::family::{Pick, Settings, Strategy};
use crate::grid::Board;
use crate::model::cover;
pub(crate) use crate::model::cover::Share;

/// Which tilings are counted.
#[derive(Clone, Copy)]
pub(crate) struct Counting {
    /// One for each class under the case's symmetries.
    pub distinct: bool,
    pub at_most: Option<u64>,
    pub share: Share,
}

impl Counting {
    pub(crate) const ALL: Self = Self { distinct: false, at_most: None, share: Share::WHOLE };
}

/// Takes a sorted tiling, and returns whether to go on.
pub(crate) type Visitor<'a> = &'a mut dyn FnMut(Tiles) -> Result<bool>;

fn jobs(settings: &Settings) -> usize {
    // Asking the system reads several files.
    static CORES: OnceLock<Option<NonZeroUsize>> = OnceLock::new();
    let cores = || *CORES.get_or_init(|| std::thread::available_parallelism().ok());
    settings.jobs.or_else(cores).map_or(1, NonZeroUsize::get)
}

impl Tiling {
    /// The number of all tilings.
    pub(super) fn count(
        &self,
        board: &Board,
        settings: &Settings,
        meter: &mut Meter,
    ) -> Result<BigUint> {
        self.count_by(Counting::ALL, board, settings, meter)
    }

    pub(crate) fn count_by(
        &self,
        counting: Counting,
        board: &Board,
        settings: &Settings,
        meter: &mut Meter,
    ) -> Result<BigUint> {
        let Counting { distinct, at_most, share } = counting;
        if settings.strategy == Strategy::Textbook {
            let (mut found, most) = (0, at_most.unwrap_or(u64::MAX));
            let mut visit = |_| {
                found += 1;
                Ok(found < most.saturating_mul(share.of as u64))
            };
            self.each_model(board, distinct, settings, &mut visit, meter)?;
            return Ok(share.out_of(found.into()).min(most.into()));
        }
        // The model uses symmetries to place a piece that is there once.
        let has_use = distinct || self.tiles.iter().any(|tile| (tile.least, tile.most) == (1, 1));
        let count = self.with_matrix(board, has_use, meter, |matrix, symmetries, meter| {
            let is_refuted = &|meter: &mut Meter| self.is_impossible(board, meter);
            let question = cover::Question {
                symmetries,
                distinct,
                at_most,
                share,
                jobs: jobs(settings),
                is_refuted,
            };
            matrix.cover.count(question, meter)
        });
        match count {
            Err(error)
                if error.kind() == ErrorKind::SizeLimit && self.is_impossible(board, meter)? =>
            {
                Ok(BigUint::ZERO)
            }
            count => count.map(Option::unwrap_or_default),
        }
    }

    /// Hands `visit` each tiling, or if `distinct` one of each class. Their order depends on the
    /// strategy, and not on the number of threads.
    pub(crate) fn enumerate(
        &self,
        board: &Board,
        distinct: bool,
        settings: &Settings,
        visit: Visitor,
        meter: &mut Meter,
    ) -> Result<()> {
        if settings.strategy == Strategy::Textbook {
            return self.each_model(board, distinct, settings, visit, meter);
        }
        let listed = self.with_matrix(board, distinct, meter, |matrix, symmetries, meter| {
            let is_hard =
                meter.attempt_checks(1000 / 4, |meter| matrix.cover.any(meter))?.is_none();
            if is_hard && self.is_impossible(board, meter)? {
                return Ok(());
            }
            let mut visit = |options: &[u32]| visit(matrix.decode(options));
            matrix.cover.each(symmetries, jobs(settings), &mut visit, meter)
        });
        listed.map(drop)
    }

    /// Runs `work` on the matrix of `board`, with its symmetries if they are wanted. Gives `None` if
    /// inference finds no tiling.
    fn with_matrix<T>(
        &self,
        board: &Board,
        wants_symmetries: bool,
        meter: &mut Meter,
        work: impl FnOnce(&Matrix, &[cover::Symmetry], &mut Meter) -> Result<T>,
    ) -> Result<Option<T>> {
        let is_full = self.cover == Coverage::All;
        if is_full && let Some(Err(_)) = pairs::solve(self, board, Pick::Any, meter)? {
            return Ok(None);
        }
        let Ok(instance) = narrow(self, Instance::usable(self, board, meter)?, meter)? else {
            return Ok(None);
        };
        let matrix = Matrix::new(self, &instance, Offered::EveryColor, meter)?;
        let mut symmetries = Vec::new();
        for symmetry in if wants_symmetries { self.symmetries(board, meter)? } else { Vec::new() } {
            meter.budget.check()?;
            symmetries
                .push(matrix.permuted(|cell| symmetry.cell(cell), |tile| symmetry.placement(tile)));
        }
        work(&matrix, &symmetries, meter).map(Some)
    }

    /// Whether a short try with all that solving knows, such as matching and weights, finds no tiling.
    fn is_impossible(&self, board: &Board, meter: &mut Meter) -> Result<bool> {
        let found = meter
            .attempt_checks(5 * 1000 + board.count(), |meter| self.tile(board, Pick::Any, meter))?;
        Ok(matches!(found, Some(Err(_))))
    }

    pub(super) fn write_dlx(
        &self,
        board: &Board,
        title: String,
        mut output: &mut dyn Write,
        meter: &mut Meter,
    ) -> Result<()> {
        let instance = Instance::usable(self, board, meter)?;
        let matrix = Matrix::new(self, &instance, Offered::EveryColor, meter)?;
        let name = |item: u32| match (item as usize).checked_sub(instance.cells.len()) {
            None => instance.cells[item as usize].name().to_string(),
            Some(later) => match matrix.items[later] {
                Item::Count(tile) => self.tiles[tile].label(),
                Item::Stock(color) => {
                    format!("stock{}", char::from(self.colors[usize::from(color)]))
                }
                Item::Conflict => format!("x{later}"),
            },
        };
        let legend =
            "Each solution is one tiling. An option is a tile in one color, or an uncovered cell.";
        let items =
            "Items: r2c5 is a cell, T the count of a tile, stockB a color's stock, x7 a conflict.";
        matrix.cover.write_dlx(&[title, legend.into(), items.into()], &name, &mut output, meter)
    }
}
