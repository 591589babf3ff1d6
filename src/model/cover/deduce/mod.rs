//! Solves a cover step by step as a person would, always by the easiest [`Rule`] that applies.
//!
//! A *need* is an item that must still be covered. Two options are *rivals* if they share an item that has room for
//! only one. The rules are in [`rules`], and [`needed`] drops the steps that no result depends on.

mod needed;
mod rules;

use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::Cover;
use super::presolve::Live;
use crate::base::error::Result;
use crate::base::work::Meter;

/// How hard a board is for a person: by the hardest kind of reasoning that it takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// Again and again, something has only one place left.
    Easy,
    /// Places must be ruled out because they block something, or because a pair of things takes them.
    Medium,
    /// Places must be ruled out by following them to a dead end.
    Hard,
    /// None of that finishes it.
    Search,
}

impl Level {
    /// `"easy"`, `"medium"`, `"hard"` or `"search"`.
    pub fn name(self) -> &'static str {
        ["easy", "medium", "hard", "search"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rule {
    /// A need has only as many options left as it takes, so one of them is laid.
    Single,
    /// Some options would each leave a need too few, so they are ruled out.
    Blocker,
    /// Two needs use up two other items, so the other options of those are ruled out.
    Pair,
    /// An option leads by singles to a need with too few, so it is ruled out.
    Trial,
    /// No rule applies, and an option of a solution is laid.
    Search,
}

impl Rule {
    pub(crate) fn name(self) -> &'static str {
        ["single", "blocker", "pair", "trial", "search"][self as usize]
    }

    fn level(self) -> Level {
        match self {
            Self::Single => Level::Easy,
            Self::Blocker | Self::Pair => Level::Medium,
            Self::Trial => Level::Hard,
            Self::Search => Level::Search,
        }
    }

    pub(crate) fn lays(self) -> bool {
        matches!(self, Self::Single | Self::Search)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub rule: Rule,
    /// The one option that it lays, or those that it rules out.
    pub options: Vec<u32>,
    /// The needs that it argues from. For a trial, that is the one which runs out.
    pub needs: Vec<u32>,
    /// How many more options the first of them took just then.
    pub wanted: u32,
    /// The options that those needs had left. A single has only its own.
    pub left: Vec<u32>,
    /// The items that the needs use up, if that is the argument.
    pub within: Vec<u32>,
    /// For a trial: the singles that lead to the dead end, each as its need and its option.
    pub chain: Vec<(u32, u32)>,
    /// For a trial: the options that had to be gone for that.
    premises: Vec<u32>,
}

pub(crate) struct Deduction<'a> {
    live: Live<'a>,
    /// The options below this number are *goals*, such as tiles. Each other one only says that something is absent.
    goals: u32,
    /// The goals of some solution, sorted, and how many of them are not laid yet. No rule can rule one out.
    solution: &'a [u32],
    missing: usize,
    steps: Vec<Step>,
    /// For each option that is gone, the step that laid it or ruled it out. It has none if it was gone from the start.
    causes: Vec<Option<u32>>,
    /// For each item, the options that were laid on it and are no goals.
    absences: FxHashMap<u32, Vec<u32>>,
    /// Needs that may have no option to spare.
    tight: VecDeque<u32>,
    memory: rules::Memory,
}

impl<'a> Deduction<'a> {
    /// It starts with the options `laid`, which are among the goals of the `solution`. Costs are ignored.
    pub(crate) fn new(
        cover: &'a Cover,
        goals: u32,
        solution: &'a [u32],
        laid: &[u32],
        meter: &mut Meter,
    ) -> Result<Self> {
        let mut live = Live::new(cover, meter)?;
        // An item that may be left out is no need, and nobody would call leaving it out a step.
        for gap in (goals..cover.options.len() as u32).filter(|&option| cover.is_gap(option)) {
            live.states[cover.options[gap as usize][0] as usize].need = 0;
            live.remove(gap);
        }
        laid.iter().for_each(|&option| live.take(option));
        Ok(Self {
            live,
            goals,
            solution,
            missing: solution.len() - laid.len(),
            steps: Vec::new(),
            causes: vec![None; cover.options.len()],
            absences: FxHashMap::default(),
            tight: VecDeque::new(),
            memory: rules::Memory::new(cover),
        })
    }

    /// Makes steps until a goal is laid. Returns false if nothing is left to do.
    pub(crate) fn next_goal(&mut self, meter: &mut Meter) -> Result<bool> {
        let missing = self.missing;
        while self.missing == missing && missing > 0 {
            if !self.step(Level::Hard, rules::Pace::Careful, meter)? && !self.guess(meter)? {
                break;
            }
        }
        Ok(self.missing < missing)
    }

    /// Goes on for as long as the rules up to `hardest` do, and returns the level of all steps so far. If they
    /// do not finish, that is [`Level::Search`]. These steps are not in the order in which a person would find them.
    pub(crate) fn level(&mut self, hardest: Level, meter: &mut Meter) -> Result<Level> {
        let so_far = |steps: &[Step]| {
            steps.iter().map(|step| step.rule.level()).fold(Level::Easy, Level::max)
        };
        if so_far(&self.steps) < Level::Search {
            while self.missing > 0 && self.step(hardest, rules::Pace::Quick, meter)? {}
        }
        Ok(if self.missing > 0 && self.needs().next().is_some() {
            Level::Search
        } else {
            so_far(&self.steps)
        })
    }

    /// A measure of how far it is from the end: the logarithm of the product of the numbers of options of all needs.
    /// It is in eighths of a bit, so that whole numbers tell 4 options from 5.
    pub(crate) fn doubt(&self) -> u32 {
        self.needs()
            .map(|need| {
                (self.live.states[need as usize].options.max(1) as u128).saturating_pow(8).ilog2()
            })
            .sum()
    }

    fn needs(&self) -> impl Iterator<Item = u32> {
        (0..self.live.cover.items() as u32).filter(|&item| self.live.is_open(item))
    }

    fn items(&self, option: u32) -> &'a [u32] {
        &self.live.cover.options[option as usize]
    }

    fn holds(&self, option: u32, item: u32) -> bool {
        self.items(option).contains(&item)
    }

    /// Lays the goal of the solution that has the fewest competitors for some need, unless no need is left.
    fn guess(&mut self, meter: &mut Meter) -> Result<bool> {
        meter.tick(8 * self.solution.len())?;
        let goals = self.solution.iter().copied().filter(|&goal| self.live.is_live(goal));
        let choices = |&goal: &u32| {
            let needs = self.items(goal).iter().filter(|&&item| self.live.is_open(item));
            needs.map(|&need| self.live.states[need as usize].options).min().unwrap_or(i32::MAX)
        };
        let Some(goal) = goals.min_by_key(choices).filter(|_| self.needs().next().is_some()) else {
            return Ok(false);
        };
        self.apply(self.argument(Rule::Search, vec![goal], Vec::new()));
        Ok(true)
    }

    /// A step that argues from `needs` as they are now.
    fn argument(&self, rule: Rule, options: Vec<u32>, needs: Vec<u32>) -> Step {
        let wanted = needs.first().map_or(0, |&need| self.live.bounds(need).least);
        let left = match rule {
            Rule::Single => options.clone(),
            _ => needs.iter().flat_map(|&need| self.live.options(need)).collect(),
        };
        let (within, chain, premises) = Default::default();
        Step { rule, options, needs, wanted, left, within, chain, premises }
    }

    fn apply(&mut self, step: Step) {
        let mark = self.live.mark();
        for &option in &step.options {
            if !step.rule.lays() {
                self.live.remove(option);
                continue;
            }
            self.live.take(option);
            self.missing -= usize::from(self.solution.binary_search(&option).is_ok());
            for &item in self.items(option).iter().filter(|_| option >= self.goals) {
                self.absences.entry(item).or_default().push(option);
            }
        }
        let number = Some(self.steps.len() as u32);
        self.live.removed_since(mark).for_each(|option| self.causes[option as usize] = number);
        self.steps.push(step);
    }
}
