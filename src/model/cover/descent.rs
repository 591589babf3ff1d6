//! Depth-first search along a sweep, which remembers frontiers that lead to no solution.
//!
//! It tries moves in the order of the options, and ignores costs. A node takes a scan of one step's
//! moves. While the memory for dead frontiers lasts, none that took much work is searched twice.

use super::sweep::{Move, Sweep};
use super::table::Table;
use crate::base::error::Result;
use crate::base::meter::Meter;

/// The memory for dead frontiers. When it is full, they are forgotten.
const DEAD_BYTES: usize = 64 << 20;
/// A frontier that fewer nodes prove dead is not worth remembering.
const NODES_WORTH_SAVING: u64 = 6;

/// A step whose place is open.
struct Choice {
    step: u32,
    /// How many of its moves have been tried. The last of them is the current one.
    tried: u32,
    trail: usize,
    /// The number of this node.
    node: u64,
}

pub(super) struct Descent {
    sweep: Sweep,
    /// The frontier, and one more word for the step, which makes it a key of `dead`.
    frontier: Vec<u64>,
    /// The words that were changed, with their former values.
    trail: Vec<(u32, u64)>,
    choices: Vec<Choice>,
    dead: Table,
    /// For each step, whether `dead` may have a frontier of it.
    has_dead: Vec<bool>,
    nodes: u64,
    /// The value of `nodes` at the last solution. Open choices up to it are not dead.
    last_solution: u64,
    has_begun: bool,
}

impl Descent {
    pub(super) fn new(sweep: Sweep) -> Self {
        let frontier = [&sweep.start[..], &[0]].concat();
        Self {
            dead: Table::new(frontier.len()),
            has_dead: vec![false; sweep.steps.len()],
            frontier,
            sweep,
            trail: Vec::new(),
            choices: Vec::new(),
            nodes: 0,
            last_solution: 0,
            has_begun: false,
        }
    }

    /// The next solution. After an error from `meter`, another call goes on where this one stopped.
    pub(super) fn next(&mut self, meter: &mut Meter) -> Result<Option<Vec<u32>>> {
        if !std::mem::replace(&mut self.has_begun, true) && self.enter(0, None) {
            return Ok(Some(Vec::new()));
        }
        while let Some(choice) = self.choices.last_mut() {
            let step = choice.step as usize;
            let untried = &self.sweep.moves(&self.sweep.steps[step])[choice.tried as usize..];
            for (word, value) in self.trail.drain(choice.trail..).rev() {
                self.frontier[word as usize] = value;
            }
            let found = untried.iter().position(|next| self.sweep.fits(next, &self.frontier));
            meter.tick(6 + found.unwrap_or(untried.len()) / 4 + self.frontier.len() / 2)?;
            let Some(skipped) = found else {
                self.leave();
                continue;
            };
            choice.tried += skipped as u32 + 1;
            if self.enter(step, Some(untried[skipped].clone())) {
                self.last_solution = self.nodes;
                return Ok(Some(self.solution()));
            }
        }
        Ok(None)
    }

    fn solution(&self) -> Vec<u32> {
        let moves = |choice: &Choice| self.sweep.moves(&self.sweep.steps[choice.step as usize]);
        self.choices.iter().map(|choice| moves(choice)[choice.tried as usize - 1].option).collect()
    }

    /// Makes the `chosen` move of step `first`, and goes on to the next open place. Returns whether
    /// there is none, so that a solution is complete.
    fn enter(&mut self, first: usize, mut chosen: Option<Move>) -> bool {
        for (step, number) in self.sweep.steps[first..].iter().zip(first..) {
            if chosen.is_none() && !step.is_covered(&self.frontier) {
                self.frontier[self.sweep.start.len()] = number as u64;
                if !(self.has_dead[number] && self.dead.contains(&self.frontier)) {
                    self.nodes += 1;
                    let (trail, node) = (self.trail.len(), self.nodes);
                    self.choices.push(Choice { step: number as u32, tried: 0, trail, node });
                }
                return false;
            }
            let mut save = |word: u32| self.trail.push((word, self.frontier[word as usize]));
            if let Some(chosen) = &chosen {
                self.sweep.patches(chosen).for_each(|patch| save(patch.word));
            }
            self.sweep.checks(step).iter().for_each(|check| save(check.word));
            if !self.sweep.advance(step, chosen.take().as_ref(), &mut self.frontier) {
                return false;
            }
        }
        true
    }

    /// Drops the last choice, whose moves have all been tried.
    fn leave(&mut self) {
        let Some(Choice { step, node, .. }) = self.choices.pop() else { return };
        if node > self.last_solution && self.nodes - node >= NODES_WORTH_SAVING {
            if self.dead.bytes() >= DEAD_BYTES {
                self.dead.clear();
            }
            self.frontier[self.sweep.start.len()] = step.into();
            self.dead.insert(&self.frontier);
            self.has_dead[step as usize] = true;
        }
    }
}
