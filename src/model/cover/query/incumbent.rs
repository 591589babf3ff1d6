//! The best solution so far.

use crate::model::cover::Cover;

/// A solution that can be changed a few options at a time.
pub(super) struct Incumbent<'a> {
    pub cover: &'a Cover,
    /// For each primary item, the option that covers it.
    pub at: Vec<u32>,
    /// For each item, how often it is covered.
    pub times: Vec<u32>,
}

impl<'a> Incumbent<'a> {
    pub(super) fn new(cover: &'a Cover, solution: &[u32]) -> Self {
        let mut new = Self { cover, at: vec![0; cover.primaries], times: vec![0; cover.items()] };
        new.replace(solution);
        new
    }

    /// Puts in `new` options, in place of those that cover the same primary items.
    pub(super) fn replace(&mut self, new: &[u32]) {
        for &option in new {
            for &primary in self.cover.primaries_of(option) {
                let old = std::mem::replace(&mut self.at[primary as usize], option);
                if self.times[primary as usize] > 0 {
                    self.cover.options[old as usize]
                        .iter()
                        .for_each(|&item| self.times[item as usize] -= 1);
                }
            }
            self.cover.options[option as usize]
                .iter()
                .for_each(|&item| self.times[item as usize] += 1);
        }
    }

    pub(super) fn options(&self) -> Vec<u32> {
        let firsts = self.at.iter().zip(0..);
        let firsts =
            firsts.filter(|&(&option, primary)| self.cover.options[option as usize][0] == primary);
        firsts.map(|(&option, _)| option).collect()
    }
}
