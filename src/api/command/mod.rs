//! What only the command needs of the library: whole inputs, numbered cases, text with color codes,
//! and statistics. None of it is public, so it may change in any release.

mod batch;
mod cases;
mod generate;
mod play;
mod print;
#[cfg(feature = "cli")]
mod stress;

use std::sync::Arc;
use std::time::Duration;

#[cfg(any(feature = "cli", feature = "page"))]
pub(crate) use self::cases::WantedSize;
#[cfg(feature = "cli")]
pub(crate) use {
    self::batch::{AnswerFormat, error_as_json},
    self::{generate::kinds, play::PlayRequest, print::TilingFormat},
    crate::grid::{Dimensions, Size},
    crate::tools::batch::Tolerance,
    crate::tools::cases::{CURRENT_CASE, Cases},
    crate::tools::stress::{Failure, StressResult, StressTest},
};

use super::{Options, Proof};
use crate::base::Instant;
use crate::base::error::{Error, Result};
use crate::base::work::BRIEF;
use crate::family::tiling::Coverage;
use crate::family::{Field, Goal, ModelFormat};
use crate::grid::Board;
use crate::rules::Rules;
pub(crate) use crate::tools::cases::Case;

impl Options {
    /// Makes all calls end `limit` from now.
    pub(crate) fn deadline(mut self, limit: Duration) -> Self {
        self.start = Some(Instant::now());
        self.time_limit(limit)
    }

    /// Has [`Rules::solve_all`] print the fullest packing so far of a case that ends in an error.
    pub(crate) fn best_so_far(mut self, rules: &Rules) -> Result<Self> {
        let fault = if rules.family.tiling_for("--best-so-far")?.cover != Coverage::Most {
            "is for rules with `cover = \"most\"`"
        } else if rules.output.answer.shows(Field::Count) {
            "cannot give the `{count}` that these rules print"
        } else if rules.output.ambiguous.is_some() {
            "cannot tell whether a board is `ambiguous`, as these rules ask"
        } else if !self.settings_for(Goal::default()).is_tuned() {
            "needs the tuned strategy, and no --sat-solver"
        } else {
            self.best_so_far = true;
            return Ok(self);
        };
        Err(Error::input(format!("--best-so-far {fault}")))
    }

    /// If `wanted`, calls add up their statistics for [`Self::stats`].
    pub(crate) fn keep_stats(mut self, wanted: bool) -> Self {
        self.stats = wanted.then(Arc::default);
        self
    }

    /// The name and the value of each line of `--stats`.
    pub(crate) fn stats(&self) -> Option<Vec<(&'static str, String)>> {
        Some(self.stats.as_ref()?.lock().ok()?.clone().lines())
    }
}

impl Rules {
    /// Fails, before any input is read, unless these are the tiling rules that `feature` needs.
    pub(crate) fn require_tiling(&self, feature: &str) -> Result<()> {
        self.family.tiling_for(feature).map(drop)
    }

    /// Whether `--twins` makes the distinct tilings of `board` fewer. It is only for a note, so a limit
    /// that is reached means no.
    pub(crate) fn twins_matter(&self, board: &Board, options: &Options) -> bool {
        let search = || self.family.tiling_for("")?.twins_matter(board, &mut options.meter()?);
        search().unwrap_or(false)
    }

    /// Whether the grid of any tiling of `board` is the board itself, and hides where the tiles end.
    pub(crate) fn grid_hides_tiles(&self, board: &Board) -> bool {
        let is_painted = || {
            self.family
                .tiling_for("")
                .is_ok_and(|rules| rules.tiles.iter().any(|tile| tile.is_painted))
        };
        !board.givens().is_empty() && board.givens().len() == board.count() && is_painted()
    }

    /// The format for `--format` and `--annotate`, if these rules have it.
    pub(crate) fn model_format(
        &self,
        wanted: Option<ModelFormat>,
        annotate: bool,
    ) -> Result<ModelFormat> {
        match self.family.model_format(wanted)? {
            ModelFormat::Cnf if annotate => Ok(ModelFormat::AnnotatedCnf),
            other if annotate => Err(Error::input(format!(
                "--annotate is for the clauses of `cnf`, and the format is `{}`",
                other.extension()
            ))),
            format => Ok(format),
        }
    }

    /// As [`Rules::prove`], with a sentence on what the proof shows. `file` is to have the answer.
    /// `warn` is called if the proof is hopeless where an explanation is not.
    pub(crate) fn prove_case<'a>(
        &'a self,
        case: &'a Case,
        file: &str,
        options: &Options,
        warn: impl FnOnce(),
    ) -> Result<(Proof<'a>, String)> {
        let (tiling, mut proof) =
            (self.family.tiling_for("`prove`")?, self.prove(&case.board, options)?);
        proof.heading = self.heading(case.number);
        if !proof.answer().is_impossible() {
            let claim = match tiling.cover {
                Coverage::Most => format!(
                    "no tiling is fuller than {file}, which meets the rules, or as full and smaller"
                ),
                _ => format!("no tiling is smaller than {file}, which meets the rules"),
            };
            return Ok((proof, claim));
        }
        // Resolution needs exponentially many steps for what weights show by counting.
        let meter = &mut options.meter()?;
        if meter.attempt(BRIEF, |meter| proof.refute(&mut std::io::sink(), meter))?.is_none()
            && tiling.has_weights(&case.board, meter)?
        {
            warn();
        }
        Ok((proof, "no tiling exists".into()))
    }
}
