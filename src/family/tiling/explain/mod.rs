//! Why a tiling is the smallest, or why there is none.

mod blame;
mod bound;
mod core;
mod groups;
mod unique;
mod why;

pub(crate) use bound::Bound;
pub(crate) use core::Claim;

pub(crate) use groups::GroupsAtFault;
pub(crate) use unique::Uniqueness;
pub(crate) use why::{Ban, Cause, Why};

use super::encode::{Demand, encode};
use super::instance::Instance;
use super::refute::Weights;
use super::rules::{Placement, Rule, Tiling};
use super::solution::Tiles;
use super::solve::{Forced, ForcedTiles};
use crate::base::error::{Error, Result};
use crate::base::work::Meter;
use crate::family::{Goal, Pick};
use crate::grid::{Board, Cell, Given};
use crate::model::sat::{Cnf, Engine, Naming, Oracle};

pub(crate) struct Explanation<'a> {
    pub rules: &'a Tiling,
    pub board: &'a Board,
    pub reason: Reason,
    /// Which tiling was looked for.
    pub pick: Pick,
    /// A counting argument for the reason, if one is known.
    pub weights: Option<Weights>,
    /// Why no packing is fuller, for rules without counts and conflicts.
    pub bound: Option<Bound>,
    /// For a solved board, if it is known.
    pub uniqueness: Option<Uniqueness>,
    /// False if a set in `reason` or `why` suffices, but perhaps a part of it does too.
    pub minimal: bool,
    pub at: Option<Cell>,
    /// For `at`, if the board is solved.
    pub why: Option<Why>,
}

pub(crate) enum Reason {
    Solved(Tiles),
    /// Cells that cannot all be covered, at all or with legal colors.
    Cells(Rule, Vec<Cell>),
    /// The board's only tiling, and some of its tiles that cannot all be colored.
    Tiles {
        all: Vec<Placement>,
        core: Vec<Placement>,
    },
    /// Tiles, by index, whose counts cannot all be met.
    Counts(Vec<usize>),
    Stock(Shortage),
    /// Givens that cannot all be met.
    Givens(Vec<Given>),
    Groups(GroupsAtFault),
}

#[derive(serde::Serialize)]
pub(crate) struct Shortage {
    /// Every tiling needs at least this many tiles.
    pub needed: usize,
    pub available: usize,
    /// Whether the two count tiles of one color, or of all together.
    pub per_color: bool,
}

fn inconsistent() -> Error {
    Error::solver("two models of the board disagree; this is a bug in gridsolve")
}

impl<'a> Explanation<'a> {
    /// Where weights tell the reason, a minimal set is looked for only if `thorough`. A cell is explained
    /// by why it is no smaller, so with `at` the tiling is the smallest, whatever `goal` says.
    pub(crate) fn new(
        rules: &'a Tiling,
        board: &'a Board,
        at: Option<Cell>,
        goal: Goal,
        thorough: bool,
        meter: &mut Meter,
    ) -> Result<Self> {
        let pick = goal.tiling.filter(|_| at.is_none()).unwrap_or(Pick::Smallest);
        // Solving under all the rules comes first, since a relaxed problem can be the harder one.
        let tiles = match rules.tile(board, pick, meter)? {
            Ok(tiles) => tiles,
            Err(none) => return Ok(Self { at, ..rules.blame(board, none, thorough, meter)? }),
        };
        let why = at.map(|cell| rules.why(board, &tiles, cell, meter)).transpose()?;
        let bound = rules.bound(board, &tiles, meter)?;
        let uniqueness = rules.uniqueness(board, &tiles, goal.needs_unique, meter)?;
        let minimal = why.as_ref().is_none_or(|why| why.minimal);
        Ok(Self {
            rules,
            board,
            reason: Reason::Solved(tiles),
            pick,
            weights: None,
            bound,
            uniqueness,
            minimal,
            at,
            why,
        })
    }
}

impl Tiling {
    /// Whether the sorted `tiling` is the only way to cover `board`, colors aside.
    fn is_only_tiling(
        &self,
        board: &Board,
        tiling: &[Placement],
        meter: &mut Meter,
    ) -> Result<bool> {
        if let Forced::Covered = ForcedTiles::default().run(self, board, &mut Vec::new(), meter)? {
            return Ok(true);
        }
        let shapes_only = self.up_to(Rule::Cover).in_one_color();
        let instance =
            Instance::whole(self, board, meter)?.presolved(meter)?.map_err(|_| inconsistent())?;
        let (cnf, ()) = Cnf::build(Naming::Anonymous, meter, |cnf| {
            let variables = encode(&shapes_only, &instance, Demand::Rules, cnf)?;
            cnf.group("different", "some tile of the known tiling is not used");
            let tiles = instance.placements.iter().zip(&variables.tiles);
            let known = tiles.filter(|(tile, _)| tiling.binary_search(tile).is_ok());
            cnf.clause(known.map(|(_, &used)| !used))
        })?;
        Ok(!Engine::new(&cnf, meter)?.solve(&[], meter)?)
    }
}

/// Drops from `demands`, which cannot all be met, as many as can go while the rest still `fails`.
/// Earlier ones go first. Returns whether each one that is left is known to be needed.
pub(super) fn minimize<T: Clone>(
    demands: &mut Vec<T>,
    mut fails: impl FnMut(&[T], &mut Meter) -> Result<bool>,
    meter: &mut Meter,
) -> Result<bool> {
    let (mut run, mut is_minimal) = (demands.len(), true);
    while run > 0 {
        let mut start = 0;
        while start < demands.len() {
            let rest = [&demands[..start], &demands[demands.len().min(start + run)..]].concat();
            match meter.attempt(meter.tuning.drop_test_work, |meter| fails(&rest, meter))? {
                Some(true) => *demands = rest,
                verdict => {
                    is_minimal &= run > 1 || verdict.is_some();
                    start += run;
                }
            }
        }
        run = if run == 1 { 0 } else { run.div_ceil(2) };
    }
    Ok(is_minimal)
}
