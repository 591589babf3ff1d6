//! Lays the tiles without regard to conflicts, and from one common stock, and colors them afterward.
//!
//! Exact cover is much better than SAT at laying awkward pieces, and with enough colors almost any tiling
//! has a coloring. On a flat board without givens or a stock, four colors always do for connected tiles that
//! conflict across edges. If the fullest packing without colors has a coloring, it is the fullest with them too.

use num_bigint::BigUint;

use super::by_cover;
use crate::base::error::Result;
use crate::base::work::{Meter, Outcome};
use crate::family::Pick;
use crate::family::tiling::encode::{Matrix, Offered};
use crate::family::tiling::instance::Sameness;
use crate::family::tiling::question::Task;
use crate::family::tiling::rules::{Coverage, InForce, Rule, Tiling};
use crate::family::tiling::solution::Tiles;
use crate::model::cover::{Counting, Question};

/// Some tiling for `task`, whatever it picks. `color` solves the task in which only the laid tiles are left.
/// It gives up if those have no coloring, or if none is found soon.
pub(crate) async fn tiles_first(
    task: Task<'_>,
    color: impl Fn(Task, &mut Meter) -> Result<Option<Tiles>>,
    meter: &mut Meter,
) -> Result<Outcome<Tiles>> {
    let (Task { rules, instance, .. }, any) = (task, Task { pick: Pick::Any, ..task });
    let in_force @ InForce {
        cover: _,
        optional: _,
        colors: _,
        conflicts: _,
        stock: _,
        counts: _,
        groups,
        givens,
    } = instance.in_force(rules);
    if groups || !has_colors_to_choose(rules, in_force) {
        return Ok(Outcome::GaveUp);
    }
    let mut relaxed = rules.up_to(Rule::Counts);
    if !givens {
        let stock = rules.stock.map(|stock| stock.saturating_mul(rules.colors.len()));
        relaxed = Tiling { stock, ..relaxed.in_one_color() };
    }
    let tiles = match by_cover(Task { rules: &relaxed, ..any }, meter).await? {
        Outcome::Found(tiles) => tiles,
        other => return Ok(other),
    };
    let instance = &instance.under(&tiles, meter)?;
    let color =
        async |meter: &mut Meter| color(Task { instance, ..any }, meter).map(Outcome::of_heuristic);
    meter.within(meter.tuning.hard_board.of(instance.size(rules)), color).await
}

/// Answers the `question` about the `colored` matrix by listing the ways to lay the tiles, one of each class, and adding
/// up their colorings. It gives up if those ways are many.
pub(crate) async fn count_tiles_first(
    colored: &Matrix<'_>,
    sameness: Sameness,
    question: Question<'_>,
    meter: &mut Meter,
) -> Result<Outcome<BigUint>> {
    let (Matrix { rules, instance, .. }, most) = (colored, question.which.at_most);
    let in_force @ InForce {
        cover,
        optional: _,
        colors: _,
        conflicts: _,
        stock: _,
        counts: _,
        groups,
        givens: _,
    } = instance.in_force(rules);
    if cover == Coverage::Most || groups || !has_colors_to_choose(rules, in_force) {
        return Ok(Outcome::GaveUp);
    }
    let without_colors = rules.up_to(Rule::Counts);
    // The symmetries are still those of all the rules.
    let laid = Matrix {
        rules,
        ..Matrix::new(&without_colors, instance, Offered::ColorsThatMatter, meter)?
    };
    let question = Question { shows_progress: false, ..question };
    let ways = Question { which: Counting::ALL, symmetries: &[], ..question };
    if laid.cover.count(ways, meter).await? > meter.tuning.most_ways_to_color.into() {
        return Ok(Outcome::GaveUp);
    }
    let (mut sum, mut own_meter) = (BigUint::ZERO, meter.clone());
    let question =
        if question.which.distinct { question } else { Question { symmetries: &[], ..question } };
    let mut add_colorings = |options: &[u32]| {
        let mut options =
            Vec::from_iter(options.iter().flat_map(|&option| colored.options_like(&laid, option)));
        options.sort_unstable();
        sum += own_meter
            .run(async |meter| colored.cover.count_among(options, question, meter).await)?;
        Ok(most.is_none_or(|most| sum < most.into()))
    };
    laid.cover.each(&laid.symmetries(sameness, meter)?, 1, &mut add_colorings, meter).await?;
    Ok(Outcome::Found(most.into_iter().map(BigUint::from).fold(sum, BigUint::min)))
}

fn has_colors_to_choose(rules: &Tiling, in_force: InForce) -> bool {
    rules.colors.len() > 1 && in_force.ties_colors()
}
