//! The plan for counting and listing.

use num_bigint::BigUint;

use super::board::{BoardTask, presolved};
use super::forced::ForcedPlan;
use super::matching;
use crate::base::error::Result;
use crate::base::work::{FirstAnswer, Meter, Method, Outcome, Scheduler};
use crate::family::Pick;
use crate::family::tiling::encode::{Matrix, Offered};
use crate::family::tiling::instance::Sameness;
use crate::family::tiling::question::{Visitor, Which};
use crate::family::tiling::rules::Tiling;
use crate::grid::Board;
use crate::model::cover::{Counting, Question, Share};

pub(super) fn count(
    rules: &Tiling,
    board: &Board,
    which: Which,
    jobs: usize,
    meter: &mut Meter,
) -> Result<BigUint> {
    let Which { sameness, at_most, share } = which;
    let by_matching = |meter: &mut Meter| matching::count_to_two(rules, board, meter);
    if (sameness, at_most, share) == (Sameness::Equal, Some(2), Share::WHOLE)
        && let Some(verdict) = meter.try_method(Method::Matching, by_matching)?.verdict()
    {
        return Ok(verdict.unwrap_or(0).into());
    }
    let which = Counting { distinct: sameness != Sameness::Equal, at_most, share };
    // A plain count needs the symmetries only to break them, which takes a piece that is there once.
    let has_single = rules.tiles.iter().any(|tile| (tile.least, tile.most) == (1, 1));
    let sameness = if !which.distinct && has_single { Sameness::Symmetric } else { sameness };
    let count = async |matrix: &Matrix, meter: &mut Meter| {
        let symmetries = &matrix.symmetries(sameness, meter)?;
        matrix.cover.count(Question { which, symmetries, jobs }, meter).await
    };
    Ok(race(rules, board, count, &FirstAnswer::default(), meter)?.unwrap_or_default())
}

pub(super) fn list(
    rules: &Tiling,
    board: &Board,
    sameness: Sameness,
    jobs: usize,
    visit: Visitor,
    meter: &mut Meter,
) -> Result<()> {
    let first = &FirstAnswer::default();
    let list = async |matrix: &Matrix, meter: &mut Meter| {
        let (symmetries, own_meter) = (&matrix.symmetries(sameness, meter)?, meter.clone());
        let mut visit = |options: &[u32]| {
            first.announce(&own_meter);
            visit(matrix.decode(options))
        };
        matrix.cover.each(symmetries, jobs, &mut visit, meter).await
    };
    race(rules, board, list, first, meter).map(drop)
}

/// Runs `work` on the matrix of `board`, or gives `None` if there is no tiling. If it takes long, it races a search
/// for any tiling, which can show that there is none. That is pointless once `work` has met a `first` one.
fn race<T>(
    rules: &Tiling,
    board: &Board,
    work: impl AsyncFnOnce(&Matrix, &mut Meter) -> Result<T>,
    first: &FirstAnswer,
    meter: &mut Meter,
) -> Result<Option<T>> {
    if !meter
        .try_method(Method::Matching, |meter| matching::refute(rules, board, meter))?
        .has_given_up()
    {
        return Ok(None);
    }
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

    let (tuning, mut race) = (meter.tuning, Scheduler::new(meter));
    race.add(None, on_matrix).tickets(tuning.counting_tickets);
    race.add(Method::AnyTiling, any_tiling)
        .when(|| !first.is_known())
        .after(tuning.any_tiling_delay)
        .at_most(tuning.any_tiling_work.of(board.count()));
    meter.run(async |_| race.answer().await)
}
