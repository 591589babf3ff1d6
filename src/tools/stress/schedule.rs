//! What each round of a stress run tries.

use crate::base::error::Result;
use crate::base::work::Meter;
use crate::grid::Dimensions;
use crate::tools::generate::Generator;
use crate::tools::suite::TestFile;

/// The sides of the boards in the first phase grow to this, and in the second to twice as much.
const SMALL: usize = 10;
/// The cases of a file in the second phase grow to this, and those of the third are at most that.
const SEVERAL: usize = 60;
const FULL_FILE: usize = 10_000;
/// This share of the third phase's boards is long and thin.
const THIN_PERCENT: usize = 30;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Phase {
    Small,
    Several,
    Largest,
    Extremes,
}

impl Phase {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Small => "one small case in a file",
            Self::Several => "several cases in a file",
            Self::Largest => "the largest sizes",
            Self::Extremes => "the extremes",
        }
    }
}

/// Half of the rounds are small, a twentieth are largest, and at most a fifth are extremes.
pub(crate) struct Schedule {
    rounds: usize,
    /// The last one first. They are built once their number matters.
    extremes: Option<Vec<TestFile>>,
}

impl Schedule {
    pub(crate) fn new(rounds: usize) -> Self {
        Self { rounds, extremes: None }
    }

    /// The file of round `round`, from 0. Only an extreme has a name. Rounds must come in order.
    pub(crate) fn round(
        &mut self,
        round: usize,
        generator: &mut Generator<'_>,
        meter: &mut Meter,
    ) -> Result<(Phase, TestFile)> {
        let (rounds, bounds) = (self.rounds, generator.rules.bounds);
        let (small, largest, left) = ((rounds / 2).max(1), rounds.div_ceil(20), rounds - round);
        if self.extremes.is_none() && left <= largest + rounds / 5 && rounds >= 5 {
            let extremes = generator.extremes(meter)?;
            if extremes.len() > rounds / 5 {
                let needed = 5 * extremes.len();
                generator.notes.push(format!("it takes {needed} rounds to try all the extremes"));
            }
            self.extremes = Some(extremes.into_iter().take(rounds / 5).rev().collect());
        }
        let extremes = self.extremes.as_ref().map_or(0, Vec::len);
        if left <= extremes
            && let Some(file) = self.extremes.as_mut().and_then(Vec::pop)
        {
            return Ok((Phase::Extremes, file));
        }

        let (max_size, random) = (bounds.largest.longest(), &mut generator.random);
        let (phase, cases, least, most) = if round < small {
            let most = 1 + round.saturating_mul(SMALL) / small;
            (Phase::Small, 1, most.div_ceil(2), most)
        } else if left > largest + extremes {
            let grown = (round - small).saturating_mul(SEVERAL) / (rounds - largest - small);
            let most = if random.percent(10) { max_size } else { random.between(2, 2 * SMALL) };
            (Phase::Several, 2 + grown, 1, most)
        } else if (left - extremes) % 5 == 1 {
            (Phase::Largest, FULL_FILE, max_size, max_size)
        } else {
            (
                Phase::Largest,
                random.between(1, 8),
                max_size - random.below(2.min(max_size)),
                max_size,
            )
        };
        let cases = generator.file(cases, meter, |generator, meter| {
            let size = generator.size(least.min(max_size), most.min(max_size), meter)?;
            let is_thin = phase == Phase::Largest && generator.random.percent(THIN_PERCENT);
            Ok(if is_thin { generator.thinned(size, meter) } else { size })
        })?;
        Ok((phase, TestFile { name: String::new(), cases }))
    }
}

impl Generator<'_> {
    /// `size` with one or two rows, or as many columns, if that is legal.
    fn thinned(&mut self, size: Dimensions, meter: &mut Meter) -> Dimensions {
        let (mut thin, width) = (size, self.random.between(1, 2));
        let side =
            if self.random.percent(50) { &mut thin.sides.rows } else { &mut thin.sides.cols };
        *side = width.min(*side);
        let thin = self.rules.bounds.clamp(thin);
        let is_legal = self.rules.input.sizing.is_free()
            && self.rules.family.check_size(thin.sides, meter).is_ok();
        if is_legal { thin } else { size }
    }
}
