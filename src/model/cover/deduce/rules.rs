//! The four rules of a deduction.

use rustc_hash::FxHashMap;

use super::{Deduction, Level, Rule, Step};
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::model::cover::Cover;

/// Of so many trials that fail, a careful step takes the one with the shortest chain.
const TRIALS_COMPARED: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pace {
    /// One step at a time, for a person to follow.
    Careful,
    /// Once it takes trials, it makes all that it can, and keeps no reasons for them. That gives the same level.
    Quick,
}

/// What spares the rules from looking at the same thing twice.
pub(super) struct Memory {
    /// For each need, the state in which it last had no blocker: its number of options, and the number of options laid.
    unblocked: Vec<(i32, usize)>,
    /// For each option, the number of steps at its last trial, from 1.
    tried: Vec<usize>,
    /// For each item, the last option that was marked as holding it.
    marks: Vec<u32>,
}

impl Memory {
    pub(super) fn new(cover: &Cover) -> Self {
        Self {
            unblocked: vec![(0, 0); cover.items()],
            tried: vec![0; cover.options.len()],
            marks: vec![u32::MAX; cover.items()],
        }
    }
}

/// Where singles have led.
enum Singles {
    Laid,
    None,
    /// This need has too few options.
    DeadEnd(u32),
}

impl Deduction<'_> {
    /// Applies the first rule that applies, up to those of the `hardest` level. Returns whether there is one.
    pub(super) fn step(&mut self, hardest: Level, pace: Pace, meter: &mut Meter) -> Result<bool> {
        if let Singles::Laid = self.single(meter)? {
            return Ok(true);
        } else if hardest < Level::Medium {
            return Ok(false);
        }
        // A person looks first where there is little choice.
        meter.tick(4 * self.live.states.len())?;
        let mut needs = Vec::from_iter(self.needs());
        needs.sort_by_key(|&need| {
            self.live.states[need as usize].options - self.live.states[need as usize].need
        });
        let mut found =
            needs.iter().find_map(|&need| self.blocker(need, meter).transpose()).transpose()?;
        if found.is_none() {
            found = self.pair(&needs, meter)?;
        }
        if found.is_none() && hardest >= Level::Hard {
            match pace {
                Pace::Careful => found = self.shortest_trial(&needs, meter)?,
                Pace::Quick => return self.all_trials(meter),
            }
        }
        Ok(found.map(|step| self.apply(step)).is_some())
    }

    fn single(&mut self, meter: &mut Meter) -> Result<Singles> {
        for item in self.live.take_pending(meter)? {
            let state = self.live.states[item as usize];
            if state.options < state.need {
                return Ok(Singles::DeadEnd(item));
            }
            self.tight.extend((state.options == state.need).then_some(item));
        }
        while let Some(need) = self.tight.pop_front() {
            if let Some(option) =
                self.live.is_open(need).then(|| self.live.options(need).next()).flatten()
            {
                meter.tick(32)?;
                self.apply(self.argument(Rule::Single, vec![option], vec![need]));
                return Ok(Singles::Laid);
            }
        }
        Ok(Singles::None)
    }

    fn room(&self, item: u32) -> u32 {
        self.live.states[item as usize].room
    }

    /// The options that would leave `need` too few.
    fn blocker(&mut self, need: u32, meter: &mut Meter) -> Result<Option<Step>> {
        let laid = self.live.cover.primaries - self.live.open_primaries();
        let (state, wanted) =
            ((self.live.states[need as usize].options, laid), self.live.bounds(need).least);
        if self.memory.unblocked[need as usize] == state {
            return Ok(None);
        }
        let own = Vec::from_iter(self.live.options(need));
        // A blocker spares fewer than `wanted` of them, and so is a rival of one of the first so many.
        let contested = own[..wanted as usize]
            .iter()
            .flat_map(|&option| self.items(option))
            .filter(|&&item| self.room(item) == 1);
        let mut suspects = Vec::from_iter(
            contested.flat_map(|&item| self.live.options(item)).map(|option| (option, 0)),
        );
        meter.tick(16 * suspects.len())?;
        suspects.sort_unstable();
        suspects.dedup();
        for &option in &own {
            meter.tick(4 + 4 * suspects.len())?;
            for &item in self.items(option) {
                self.memory.marks[item as usize] = option;
            }
            suspects.retain_mut(|(suspect, spared)| {
                let is_contested = |&item: &u32| {
                    self.memory.marks[item as usize] == option && self.room(item) == 1
                };
                *spared +=
                    u32::from(*suspect == option || !self.items(*suspect).iter().any(is_contested));
                *spared < wanted
            });
        }
        if !suspects.is_empty() {
            return Ok(Some(self.argument(
                Rule::Blocker,
                suspects.into_iter().map(|suspect| suspect.0).collect(),
                vec![need],
            )));
        }
        // A need for several also leaves no room in an item that all its options hold.
        let using_up = |item: u32| self.using_up(Rule::Blocker, vec![need], vec![item]);
        let step = self.common_items(&own).filter(|_| wanted > 1).find_map(using_up);
        self.memory.unblocked[need as usize] = if step.is_none() { state } else { (0, 0) };
        Ok(step)
    }

    /// The items that each of `options` holds. If there are no options, there are none.
    fn common_items(&self, options: &[u32]) -> impl Iterator<Item = u32> {
        let candidates = options.first().into_iter().flat_map(|&first| self.items(first));
        candidates.copied().filter(|&item| options.iter().all(|&option| self.holds(option, item)))
    }

    /// All options of `needs` lie `within` some items. If they take all the room there, the step that rules out the others.
    fn using_up(&self, rule: Rule, needs: Vec<u32>, within: Vec<u32>) -> Option<Step> {
        let wanted: u64 = needs.iter().map(|&need| u64::from(self.live.bounds(need).least)).sum();
        if wanted < within.iter().map(|&item| u64::from(self.room(item))).sum::<u64>() {
            return None;
        }
        let all = within.iter().flat_map(|&item| self.live.options(item));
        let mut others = Vec::from_iter(
            all.filter(|&option| !needs.iter().any(|&need| self.holds(option, need))),
        );
        others.sort_unstable();
        others.dedup();
        (!others.is_empty()).then(|| Step { within, ..self.argument(rule, others, needs) })
    }

    fn pair(&self, needs: &[u32], meter: &mut Meter) -> Result<Option<Step>> {
        // For two items, the needs so far whose options all hold one of them.
        let mut lying_within = FxHashMap::<[u32; 2], Vec<u32>>::default();
        for &need in needs {
            let own = Vec::from_iter(self.live.options(need));
            for &first in self.items(own[0]).iter().filter(|&&item| item != need) {
                meter.tick(16 * own.len())?;
                let rest = Vec::from_iter(
                    own.iter().copied().filter(|&option| !self.holds(option, first)),
                );
                for second in self.common_items(&rest).filter(|&item| item != need) {
                    let within = [first.min(second), first.max(second)];
                    let earlier = lying_within.entry(within).or_default();
                    let are_apart =
                        |other: &&u32| !own.iter().any(|&option| self.holds(option, **other));
                    let using_up =
                        |&other: &u32| self.using_up(Rule::Pair, vec![other, need], within.into());
                    if let Some(step) = earlier.iter().filter(are_apart).find_map(using_up) {
                        return Ok(Some(step));
                    }
                    earlier.push(need);
                }
            }
        }
        Ok(None)
    }

    /// Whether `option` can be tried, and leads by singles to a need with too few.
    fn fails(&mut self, option: u32, meter: &mut Meter) -> Result<bool> {
        let now = self.steps.len() + 1;
        if !self.live.is_live(option)
            || self.solution.binary_search(&option).is_ok()
            || std::mem::replace(&mut self.memory.tried[option as usize], now) == now
        {
            return Ok(false);
        }
        let mark = self.live.mark();
        self.live.take(option);
        let dead_end = self.live.propagate(meter)?;
        self.live.undo(mark);
        Ok(dead_end.is_some())
    }

    /// Rules out each option that fails, and lays the singles that follow. Returns whether there is one.
    fn all_trials(&mut self, meter: &mut Meter) -> Result<bool> {
        let before = self.steps.len();
        for option in self.live.cover.all_options() {
            if self.missing > 0 && self.fails(option, meter)? {
                self.apply(self.argument(Rule::Trial, vec![option], Vec::new()));
                while let Singles::Laid = self.single(meter)? {}
            }
        }
        Ok(self.steps.len() > before)
    }

    /// Only the options of `needs` are tried: one that meets no need is of no use, so ruling it out would gain nothing.
    fn shortest_trial(&mut self, needs: &[u32], meter: &mut Meter) -> Result<Option<Step>> {
        let mut found = Vec::new();
        for &need in needs {
            for option in Vec::from_iter(self.live.options(need)) {
                if found.len() < TRIALS_COMPARED && self.fails(option, meter)? {
                    found.extend(self.traced_trial(option, meter)?);
                }
            }
        }
        Ok(found.into_iter().min_by_key(|step| step.chain.len()))
    }

    /// Makes the trial of `option` as steps, keeps those that its dead end depends on, and takes them all back.
    fn traced_trial(&mut self, option: u32, meter: &mut Meter) -> Result<Option<Step>> {
        let (mark, first, missing) = (self.live.mark(), self.steps.len(), self.missing);
        // Like a guess of the search, the option is laid without a reason.
        self.apply(self.argument(Rule::Search, vec![option], Vec::new()));
        let dead_end = loop {
            match self.single(meter)? {
                Singles::Laid => {}
                Singles::None => break None,
                Singles::DeadEnd(need) => break Some(need),
            }
        };
        let step = dead_end.map(|need| {
            let (chain, premises) = self.leading_to(need, first);
            Step { chain, premises, ..self.argument(Rule::Trial, vec![option], vec![need]) }
        });
        for undone in
            self.steps.drain(first..).map(|step| step.options[0]).filter(|&laid| laid >= self.goals)
        {
            for item in &self.live.cover.options[undone as usize] {
                self.absences.entry(*item).or_default().pop();
            }
        }
        self.live.removed_since(mark).for_each(|option| self.causes[option as usize] = None);
        self.live.undo(mark);
        self.tight.clear();
        self.missing = missing;
        Ok(step)
    }
}
