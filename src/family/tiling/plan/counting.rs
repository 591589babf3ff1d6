//! The races for counting and listing.

use std::cell::Cell;

use num_bigint::BigUint;

use super::board::presolved;
use super::forced::ForcedPlan;
use super::matching;
use crate::base::error::Result;
use crate::base::work::{FirstAnswer, Meter, Method, Outcome, Scheduler, Steps};
use crate::family::Pick;
use crate::family::tiling::encode::{Matrix, Offered};
use crate::family::tiling::instance::Sameness;
use crate::family::tiling::question::{BoardTask, Which};
use crate::family::tiling::rules::Tiling;
use crate::family::tiling::solve::count_tiles_first;
use crate::grid::Board;
use crate::model::cover::{Counting, Question, Share};

/// Runs `work` on the matrix of `board`, or gives `None` if there is no tiling. If it takes long, it races a search
/// for any tiling, which can show that there is none. That is pointless once `work` has met a `first` one.
pub(super) fn race<T>(
    rules: &Tiling,
    board: &Board,
    work: impl AsyncFnOnce(&Matrix, &mut Meter) -> Result<T>,
    first: &FirstAnswer,
    meter: &mut Meter,
) -> Result<Option<T>> {
    let unmatched = |meter: &mut Meter| matching::refute(rules, board, meter);
    if !meter.try_method(Method::Matching, unmatched)?.has_given_up() {
        return Ok(None);
    }
    let (tuning, clock, last_chance) = (meter.tuning, meter.clone(), Cell::new(Steps::MAX));
    let on_matrix = async |meter: &mut Meter| {
        let Ok(instance) = presolved(rules, board, meter)? else {
            return Ok(Outcome::Impossible(()));
        };
        meter.begin(Method::ExactCover);
        let matrix = Matrix::new(rules, &instance, Offered::EveryColor, meter)?;
        work(&matrix, meter).await.map(Outcome::Found)
    };
    let any_tiling = async |meter: &mut Meter| {
        let verdict = match ForcedPlan::default().tile(rules, board, meter)?.verdict() {
            Some(verdict) => verdict,
            None => BoardTask { rules, board, pick: Pick::Any, first }.choose_tiles(meter).await?,
        };
        Ok(Outcome::of_refuter(verdict.is_err()))
    };

    let mut race = Scheduler::new(meter);
    race.add(None, async |meter| {
        let outcome = on_matrix(meter).await;
        last_chance.set(meter.steps() + tuning.any_tiling_alone);
        outcome
    });
    race.add(Method::AnyTiling, any_tiling)
        .when(|| !first.is_known() && clock.steps() < last_chance.get())
        .after(tuning.any_tiling_delay);
    meter.run(async |_| race.answer().await)
}

/// Exact cover counts the solutions of `matrix`. Colors keep its frontiers from merging, so tiles first races it.
pub(super) async fn count(
    matrix: &Matrix<'_>,
    which: Which,
    jobs: usize,
    meter: &mut Meter,
) -> Result<BigUint> {
    let (Which { sameness, at_most, share }, tuning) = (which, meter.tuning);
    let which = Counting { distinct: sameness != Sameness::Equal, at_most, share };
    // A plain count needs the symmetries only to break them, which takes a piece or a group's symbol that is there once.
    let has_single = matrix.rules.tiles.iter().any(|tile| (tile.least, tile.most) == (1, 1));
    let has_single = has_single || !matrix.rules.groupings.is_empty();
    let useful = if !which.distinct && has_single { Sameness::Symmetric } else { sameness };
    let symmetries = &matrix.symmetries(useful, meter)?;
    let question = Question { which, symmetries, jobs, shows_progress: true };

    let at_once =
        async |meter: &mut Meter| matrix.cover.count(question, meter).await.map(Outcome::Found);
    let mut race = Scheduler::new(meter);
    race.add(None, at_once);
    race.add(Method::TilesFirst, async |meter| {
        count_tiles_first(matrix, sameness, question, meter).await
    })
    .when(|| share == Share::WHOLE)
    .tickets(tuning.tiles_first_tickets)
    .after(tuning.any_tiling_delay);
    race.answer().await.map(Option::unwrap_or_default)
}
