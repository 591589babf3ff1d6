//! Solves an instance as an exact cover.

use crate::base::error::Result;
use crate::base::work::{Meter, Outcome};
use crate::family::Pick;
use crate::family::tiling::encode::{Matrix, Offered};
use crate::family::tiling::question::Task;
use crate::family::tiling::solution::Tiles;

pub(crate) async fn by_cover(task: Task<'_>, meter: &mut Meter) -> Result<Outcome<Tiles>> {
    let matrix = Matrix::new(task.rules, task.instance, Offered::ColorsThatMatter, meter)?;
    let label = |option, cell| matrix.label(option, cell);
    let found = match task.pick {
        Pick::Any => matrix.cover.any(meter).await?,
        Pick::Smallest => matrix.cover.smallest(&label, task.first, meter).await?,
    };
    Ok(Outcome::of_search(found.map(|options| matrix.decode(&options))))
}
