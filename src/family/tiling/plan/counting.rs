//! The race for counting and listing.

use super::board::presolved;
use super::forced::ForcedPlan;
use super::matching;
use crate::base::error::Result;
use crate::base::work::{FirstAnswer, Meter, Method, Outcome, Scheduler};
use crate::family::Pick;
use crate::family::tiling::encode::{Matrix, Offered};
use crate::family::tiling::question::BoardTask;
use crate::family::tiling::rules::Tiling;
use crate::grid::Board;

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
