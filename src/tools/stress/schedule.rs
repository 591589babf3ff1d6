//! What each round of a stress run tries.

use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::grid::Board;
use crate::judge::Bounds;
use crate::tools::generate::Generator;

/// The sides of the boards in the first stage grow to this, and in the second to twice as much.
const SMALL: usize = 10;
const SEVERAL: usize = 60;
/// A file of the last stage has at most about this many cells, and cases.
const FULL_FILE_CELLS: usize = 1_000_000;
const FULL_FILE_CASES: usize = 10_000;

/// This share of the last stage's boards is long and thin.
const THIN_PERCENT: usize = 30;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stage {
    Small,
    Several,
    Largest,
}

impl Stage {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Small => "one small case in a file",
            Self::Several => "several cases in a file",
            Self::Largest => "the judge's largest sizes",
        }
    }
}

/// The boards of round `round`, from 0. Half of the `rounds` are small, and a twentieth are largest.
pub(crate) fn round(
    round: usize,
    rounds: usize,
    bounds: Bounds,
    generator: &mut Generator<'_>,
    meter: &mut Meter,
) -> Result<(Stage, Vec<Board>)> {
    let (max_cases, max_size) = (bounds.max_cases, bounds.max_size());
    let (small, largest) = ((rounds / 2).max(1), rounds.div_ceil(20));
    let (stage, cases, least, most) = if round < small {
        let most = 1 + round.saturating_mul(SMALL) / small;
        (Stage::Small, 1, most.div_ceil(2), most)
    } else if round < rounds - largest {
        let grown = (round - small).saturating_mul(SEVERAL) / (rounds - largest - small);
        let most = if generator.random.percent(10) {
            max_size
        } else {
            generator.random.between(2, 2 * SMALL)
        };
        (Stage::Several, 2 + grown, 1, most)
    } else if (rounds - round) % 5 == 1 {
        (Stage::Largest, FULL_FILE_CASES, max_size, max_size)
    } else {
        (
            Stage::Largest,
            generator.random.between(1, 8),
            max_size - generator.random.below(2.min(max_size)),
            max_size,
        )
    };
    let (mut boards, mut cells) = (Vec::new(), 0);
    while boards.len() < cases.min(max_cases) && cells < FULL_FILE_CELLS {
        let mut size = generator.size(least.min(max_size), most.min(max_size), meter)?;
        if stage == Stage::Largest && generator.random.percent(THIN_PERCENT) {
            size = generator.thinned(size, meter);
        }
        cells += size.area();
        boards.push(generator.mixed(size, meter)?);
    }
    Ok((stage, boards))
}
