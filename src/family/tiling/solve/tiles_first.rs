//! Lays the tiles without regard to conflicts, and colors them afterward.
//!
//! Exact cover is much better than SAT at laying awkward pieces, and with enough colors almost any tiling
//! has a coloring. On a flat board without givens or a stock, four colors always do for connected tiles that
//! conflict across edges.

use super::{BySat, by_cover};
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::family::tiling::instance::Instance;
use crate::family::tiling::rules::{Rule, Tiling};
use crate::family::tiling::solution::Tiles;
use crate::family::{Pick, Settings};

/// It is not for `cover = "most"`. The result is:
///
/// - `Some(Some(tiles))` for some tiling of `instance`.
/// - `Some(None)` if no tiles can be laid, whatever their colors.
/// - `None` if the tiles that it has laid have no coloring, or none is found soon.
pub(crate) async fn tiles_first(
    rules: &Tiling,
    instance: &Instance,
    meter: &mut Meter,
) -> Result<Option<Option<Tiles>>> {
    let without_colors = &rules.up_to(Rule::Counts);
    let Some(tiles) = by_cover(without_colors, instance, Pick::Any, &|| (), meter).await? else {
        return Ok(Some(None));
    };
    let laid = Vec::from_iter(tiles.placements.iter().map(|&tile| instance.index_of(tile) as u32));
    let (instance, settings) = (&instance.with_only(&laid, meter)?, &Settings::default());
    let color = async |meter: &mut Meter| {
        BySat { rules, instance, settings, on_tiling: &|| () }.solve(Pick::Any, meter)
    };
    let colored = meter.within(meter.tuning.hard_board.of(instance.size(rules)), color).await?;
    Ok(colored.filter(Option::is_some))
}
