//! The sizes of input that a judge gives. They bound generated input, never solving.

use crate::grid::Dimensions;

#[derive(Clone, Copy, Debug)]
pub(crate) struct JudgeBounds {
    pub max_cases: usize,
    pub smallest: Dimensions,
    pub largest: Dimensions,
    /// Whether the rule file states the most cases, and the most rows, columns and layers. If not,
    /// those above are defaults for generated input, which no judge promises.
    pub states_cases: bool,
    pub states_lengths: [bool; 3],
}

impl JudgeBounds {
    /// These bounds with another `largest` size. If it is below the smallest, there is no smallest.
    pub(crate) fn up_to(self, largest: Dimensions) -> Self {
        let is_below = (0..3).any(|side| largest.lengths()[side] < self.smallest.lengths()[side]);
        let smallest = if is_below { largest.map(|_, _| 1) } else { self.smallest };
        Self { smallest, largest, ..self }
    }

    /// These bounds without any that a judge states.
    pub(crate) fn lifted(self) -> Self {
        let smallest = self.smallest.map(|_, _| 1);
        Self { smallest, states_cases: false, states_lengths: [false; 3], ..self }
    }

    /// The size within the bounds that is nearest to `size`.
    pub(crate) fn clamp(&self, size: Dimensions) -> Dimensions {
        let [least, most] = [self.smallest, self.largest].map(Dimensions::lengths);
        size.map(|side, length| length.clamp(least[side], most[side]))
    }
}
