//! Solves an instance as an exact cover.

use crate::base::error::Result;
use crate::base::random::Random;
use crate::base::work::{BRIEF, Meter, Outcome, Steps};
use crate::family::Pick;
use crate::family::tiling::encode::{Matrix, Offered};
use crate::family::tiling::question::Task;
use crate::family::tiling::solution::Tiles;

/// The work of the searches for a random tiling, each in another order. A few orders take far longer than most.
const DRAW_WORK: [Steps; 5] = [BRIEF / 16, BRIEF / 16, BRIEF / 4, BRIEF, 4 * BRIEF];

pub(crate) async fn by_cover(task: Task<'_>, meter: &mut Meter) -> Result<Outcome<Tiles>> {
    let matrix = Matrix::new(task.rules, task.instance, Offered::ColorsThatMatter, meter)?;
    let label = |option, cell| matrix.label(option, cell);
    let found = match task.pick {
        Pick::Any => matrix.cover.any(meter).await?,
        Pick::Smallest => matrix.cover.smallest(&label, task.first, meter).await?,
    };
    Ok(Outcome::of_search(found.map(|options| matrix.decode(&options))))
}

/// A random tiling, if one is found soon.
pub(crate) fn random_tiling(
    matrix: &Matrix,
    random: &mut Random,
    meter: &mut Meter,
) -> Result<Option<Tiles>> {
    for work in DRAW_WORK {
        let mut order = Vec::from_iter(0..matrix.cover.options.len() as u32);
        // Leaving a cell uncovered stays the last choice, so that no further tile fits.
        random.shuffle(&mut order[..matrix.tiles.len()]);
        let shuffled = matrix.cover.only(order, meter)?;
        let search = |meter: &mut Meter| meter.run(async |meter| shuffled.cover.any(meter).await);
        if let Some(found) = meter.attempt(work, search)? {
            return Ok(found.map(|options| matrix.decode(&shuffled.lift(options))));
        }
    }
    Ok(None)
}
