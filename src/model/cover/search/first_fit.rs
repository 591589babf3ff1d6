//! The greedy solution. It is for easy covers, of which windows and boards of small rooms make many:
//! it takes one pass, where setting up any other search takes several.

use crate::base::error::Result;
use crate::base::work::Meter;
use crate::model::cover::Cover;
use crate::model::lists::Lists;

impl Cover {
    /// Covers each primary item in turn by the first option that fits, a free one if possible, and never
    /// goes back. So `None` does not show that there is no solution.
    pub(crate) fn first_fit(&self, meter: &mut Meter) -> Result<Option<Vec<u32>>> {
        let firsts = self.options.iter().zip(0..).map(|(items, option)| (items[0], option));
        let starting = Lists::grouped(self.primaries, firsts);
        let (mut times, mut solution) = (vec![0; self.items()], Vec::new());
        for (primary, options) in starting.iter().enumerate() {
            meter.tick(1 + options.len())?;
            if times[primary] == 0 {
                let has_room = |&item: &u32| times[item as usize] < self.bounds_of(item).most;
                let fits = |&&option: &&u32| self.options[option as usize].iter().all(has_room);
                let first =
                    options.iter().filter(fits).min_by_key(|&&option| self.is_costly(option));
                let Some(&option) = first else { return Ok(None) };
                self.options[option as usize].iter().for_each(|&item| times[item as usize] += 1);
                solution.push(option);
            }
        }
        let mut secondary = self.bounds.iter().zip(&times[self.primaries..]);
        Ok(secondary.all(|(bounds, &times)| times >= bounds.least).then_some(solution))
    }
}
