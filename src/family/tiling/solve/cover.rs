//! Solves an instance as an exact cover.

use super::OnTiling;
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::family::Pick;
use crate::family::tiling::encode::{Matrix, Offered};
use crate::family::tiling::instance::Instance;
use crate::family::tiling::rules::Tiling;
use crate::family::tiling::solution::Tiles;

pub(crate) async fn by_cover(
    rules: &Tiling,
    instance: &Instance,
    pick: Pick,
    on_tiling: OnTiling<'_>,
    meter: &mut Meter,
) -> Result<Option<Tiles>> {
    let matrix = Matrix::new(rules, instance, Offered::ColorsThatMatter, meter)?;
    let label = |option, cell| matrix.label(option, cell);
    let found = match pick {
        Pick::Any => matrix.cover.any(meter).await?,
        Pick::Smallest => matrix.cover.smallest(&label, on_tiling, meter).await?,
    };
    Ok(found.map(|options| matrix.decode(&options)))
}
