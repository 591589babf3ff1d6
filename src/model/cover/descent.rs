//! Depth-first search along a sweep, which remembers frontiers that lead to no solution.
//!
//! It tries moves in the order of the options, and ignores costs. A node takes a scan of one step's
//! moves. While the memory for dead frontiers lasts, none that took much work is searched twice.

use super::guide::Guide;
use super::sweep::{Move, Sweep};
use super::table::Table;
use crate::base::error::Result;
use crate::base::work::Meter;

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

/// Searches that share a tree take turns at its subtrees, which begin `depth` choices down.
#[derive(Clone, Copy)]
pub(super) struct Turns {
    pub depth: usize,
    pub index: usize,
    pub of: usize,
}

pub(super) enum Event {
    Solution(Vec<u32>),
    /// A subtree of this search is done.
    TurnOver,
    End,
}

pub(super) struct Descent {
    sweep: Sweep,
    guide: Guide,
    turns: Turns,
    /// The subtrees that have been met, and whether the last is still searched by this one.
    subtrees: usize,
    is_in_turn: bool,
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
        Self::taking_turns(sweep, Turns { depth: 0, index: 0, of: 1 })
    }

    pub(super) fn taking_turns(sweep: Sweep, turns: Turns) -> Self {
        let frontier = [&sweep.start[..], &[0]].concat();
        Self {
            guide: Guide::new(&sweep),
            turns,
            subtrees: 0,
            is_in_turn: false,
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

    /// The least depth with about so many `subtrees`.
    pub(super) fn depth_with(sweep: &Sweep, subtrees: usize, meter: &mut Meter) -> Result<usize> {
        let mut depth = 1;
        while depth < sweep.steps.len() {
            // This search never has a turn.
            let mut top = Self::taking_turns(sweep.clone(), Turns { depth, index: 1, of: 1 });
            meter.attempt_checks(1 + subtrees / 16, |meter| top.next(meter))?;
            if top.subtrees >= subtrees || !top.choices.is_empty() {
                break;
            }
            depth += 1 + depth / 8;
        }
        Ok(depth)
    }

    pub(super) fn sweep(&self) -> &Sweep {
        &self.sweep
    }

    /// Whether it has run long, and its `solutions` took more work to find than to write down.
    pub(super) fn is_mostly_searching(&self, solutions: u64) -> bool {
        self.nodes > (1 << 15).max(solutions * self.sweep.steps.len() as u64 / 2)
    }

    /// The next solution. After an error from `meter`, another call goes on where this one stopped.
    pub(super) fn next(&mut self, meter: &mut Meter) -> Result<Option<Vec<u32>>> {
        match self.next_event(meter)? {
            Event::Solution(solution) => Ok(Some(solution)),
            Event::TurnOver | Event::End => Ok(None),
        }
    }

    pub(super) fn next_event(&mut self, meter: &mut Meter) -> Result<Event> {
        if !std::mem::replace(&mut self.has_begun, true) && self.enter(0, None) {
            return Ok(Event::Solution(Vec::new()));
        }
        loop {
            let depth = self.choices.len();
            if depth <= self.turns.depth && std::mem::take(&mut self.is_in_turn) {
                return Ok(Event::TurnOver);
            }
            let Some(choice) = self.choices.last_mut() else { return Ok(Event::End) };
            for (word, value) in self.trail.drain(choice.trail..).rev() {
                self.frontier[word as usize] = value;
            }
            let step = choice.step as usize;
            let (found, work) =
                self.guide.next_move(&self.sweep, step, choice.tried as usize, &self.frontier);
            meter.tick(6 + work + self.frontier.len() / 2)?;
            let Some(found) = found else {
                self.leave();
                continue;
            };
            choice.tried = found as u32 + 1;
            if depth == self.turns.depth && !self.take_turn() {
                continue;
            }
            let chosen = self.sweep.moves(&self.sweep.steps[step])[found].clone();
            // A solution above the subtrees is one by itself.
            if self.enter(step, Some(chosen)) && (depth >= self.turns.depth || self.take_turn()) {
                self.last_solution = self.nodes;
                return Ok(Event::Solution(self.solution()));
            }
        }
    }

    /// Meets a subtree, and returns whether it is this search's.
    fn take_turn(&mut self) -> bool {
        self.is_in_turn = self.subtrees % self.turns.of == self.turns.index;
        self.subtrees += 1;
        self.is_in_turn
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
                // Above the subtrees, all searches must see the same tree.
                let is_dead = self.choices.len() >= self.turns.depth
                    && (self.guide.is_dead_end(&self.sweep, number, self.frontier[0])
                        || self.has_dead[number] && self.dead.contains(&self.frontier));
                if !is_dead {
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
        let is_all_own = self.choices.len() >= self.turns.depth;
        if is_all_own && node > self.last_solution && self.nodes - node >= NODES_WORTH_SAVING {
            if self.dead.bytes() >= DEAD_BYTES / self.turns.of {
                self.dead.clear();
            }
            self.frontier[self.sweep.start.len()] = step.into();
            self.dead.insert(&self.frontier);
            self.has_dead[step as usize] = true;
        }
    }
}
