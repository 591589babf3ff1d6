//! Finds the steps that a result depends on, by going back from each step to the options that had to be gone for it.

use rustc_hash::FxHashSet;

use super::{Deduction, Rule, Step};
use crate::base::error::Result;
use crate::base::work::Meter;

impl Deduction<'_> {
    /// The steps so far that lay a goal, with the steps that those depend on. Each rules out only the options that matter.
    pub(crate) fn needed(&self, meter: &mut Meter) -> Result<Vec<Step>> {
        let (mut gone, mut steps) = (FxHashSet::default(), Vec::new());
        let mut is_needed = vec![false; self.steps.len()];
        for (number, step) in self.steps.iter().enumerate().rev() {
            let lays = step.rule.lays() && (is_needed[number] || step.options[0] < self.goals);
            let options = Vec::from_iter(
                step.options.iter().copied().filter(|option| lays || gone.contains(option)),
            );
            for &option in &options {
                for premise in self.premises(step, option, number) {
                    meter.tick(16)?;
                    self.causes[premise as usize]
                        .inspect(|&cause| is_needed[cause as usize] = true);
                    gone.insert(premise);
                }
            }
            steps.extend((!options.is_empty()).then(|| Step { options, ..step.clone() }));
        }
        steps.reverse();
        Ok(steps)
    }

    /// The options that had to be gone, or laid, for `step` to decide `option`. `number` is that of the step.
    fn premises(&self, step: &Step, option: u32, number: usize) -> Vec<u32> {
        let meets_all = |other| step.needs.iter().all(|&need| self.holds(other, need));
        let matters = |&other: &u32| match step.rule {
            Rule::Single | Rule::Search => true,
            Rule::Trial => false,
            _ if step.needs.len() > 1 && meets_all(other) => true,
            _ if step.within.is_empty() => !self.are_rivals(option, other),
            _ => !step.within.iter().any(|&item| self.holds(other, item)),
        };
        let gone =
            step.needs.iter().flat_map(|&need| self.live.holders(need)).copied().filter(matters);
        // Absences change the room and the needs of their items.
        let touched = self.items(option).iter().chain(&step.needs).chain(&step.within);
        let absences = touched.filter_map(|item| self.absences.get(item)).flatten();
        let is_earlier = |&other: &u32| {
            self.causes[other as usize].is_some_and(|cause| (cause as usize) < number)
        };
        gone.chain(absences.chain(&step.premises).copied()).filter(is_earlier).collect()
    }

    /// Whether two options exclude each other whatever else is laid.
    fn are_rivals(&self, one: u32, other: u32) -> bool {
        let is_contested =
            |&item: &u32| self.live.cover.bounds_of(item).most == 1 && self.holds(other, item);
        self.items(one).iter().any(is_contested)
    }

    /// For a trial whose steps begin at number `first`: its singles that leave `need` too few options, and the options
    /// that had to be gone before it.
    pub(super) fn leading_to(&self, need: u32, first: usize) -> (Vec<(u32, u32)>, Vec<u32>) {
        let (supposed, mut chain, mut premises) =
            (self.steps[first].options[0], Vec::new(), Vec::new());
        let (mut is_needed, mut touched) =
            (FxHashSet::from_iter([first]), FxHashSet::from_iter([need]));
        let dead_end = self.argument(Rule::Single, vec![supposed], vec![need]);
        for number in (first..=self.steps.len()).rev() {
            let step = self.steps.get(number).unwrap_or(&dead_end);
            let option = step.options[0];
            // Where an item has room for several, it is all its options together that fill it.
            let adds_up = self.items(option).iter().any(|item| touched.contains(item));
            if number < self.steps.len() && !is_needed.contains(&number) && !adds_up {
                continue;
            }
            touched.extend(self.items(option));
            chain.extend(
                step.needs
                    .first()
                    .filter(|_| number < self.steps.len())
                    .map(|&need| (need, option)),
            );
            for premise in self.premises(step, option, number) {
                match self.causes[premise as usize].map(|cause| cause as usize) {
                    Some(cause) if cause >= first => is_needed.extend([cause]),
                    _ if self.are_rivals(supposed, premise) => {}
                    _ => premises.push(premise),
                }
            }
        }
        chain.reverse();
        (chain, premises)
    }
}
