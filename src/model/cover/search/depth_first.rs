//! Depth-first search along a sweep, which remembers frontiers that lead to no solution.
//!
//! It is for narrow boards, where the same frontiers come again, and for listing many solutions.
//!
//! It tries moves in the order of the options, and ignores costs. A node takes a scan of one level's
//! moves. While the memory for dead frontiers lasts, none that took much work is searched twice.

use super::tables::LevelTables;
use crate::base::error::Result;
use crate::base::work::{Meter, Method, Outcome, Tuning};
use crate::model::cover::frontier::{FrontierSet, Move, Sweep};

/// The memory for dead frontiers. When it is full, they are forgotten.
const DEAD_BYTES: usize = 64 << 20;
/// A frontier that fewer nodes prove dead is not worth remembering.
const NODES_WORTH_SAVING: u64 = 6;

/// A level whose primary item is open.
struct Choice {
    level: u32,
    /// How many of its moves have been tried. The last of them is the current one.
    tried: u32,
    trail: usize,
    /// The number of this node.
    node: u64,
}

/// Which subtrees belong to one of several searches that share a tree. The subtrees begin `depth`
/// choices down, and are numbered in order. This search gets those that are `index` modulo `of`.
#[derive(Clone, Copy)]
pub(super) struct Assignment {
    pub depth: usize,
    pub index: usize,
    pub of: usize,
}

pub(super) enum Event {
    Solution(Vec<u32>),
    /// A subtree of this search is done.
    SubtreeDone,
    End,
}

pub(crate) struct DepthFirst {
    sweep: Sweep,
    tables: LevelTables,
    assignment: Assignment,
    /// The subtrees that have been met, and whether the last is still searched by this one.
    subtrees: usize,
    is_in_own_subtree: bool,
    /// The frontier, and one more word for the level, which makes it a key of `dead`.
    frontier: Vec<u64>,
    /// The words that were changed, with their former values.
    trail: Vec<(u32, u64)>,
    choices: Vec<Choice>,
    dead: FrontierSet,
    /// For each level, whether `dead` may have a frontier of it.
    has_dead: Vec<bool>,
    nodes: u64,
    /// The value of `nodes` at the last solution. Open choices up to it are not dead.
    last_solution: u64,
    has_begun: bool,
}

impl DepthFirst {
    pub(crate) fn new(sweep: Sweep, tuning: &'static Tuning) -> Self {
        Self::assigned(sweep, Assignment { depth: 0, index: 0, of: 1 }, tuning)
    }

    pub(super) fn assigned(sweep: Sweep, assignment: Assignment, tuning: &'static Tuning) -> Self {
        let frontier = [&sweep.start[..], &[0]].concat();
        Self {
            tables: LevelTables::new(&sweep, tuning),
            assignment,
            subtrees: 0,
            is_in_own_subtree: false,
            dead: FrontierSet::new(frontier.len()),
            has_dead: vec![false; sweep.levels.len()],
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
    pub(super) async fn depth_with(
        sweep: &Sweep,
        subtrees: usize,
        meter: &mut Meter,
    ) -> Result<usize> {
        let mut depth = 1;
        while depth < sweep.levels.len() {
            // No subtree is assigned to this search, so it only counts them.
            let mut top =
                Self::assigned(sweep.clone(), Assignment { depth, index: 1, of: 1 }, meter.tuning);
            let count = async |meter: &mut Meter| top.next(meter).await.map(Outcome::of_search);
            meter.within(1024 * subtrees as u64, count).await?;
            if top.subtrees >= subtrees || !top.choices.is_empty() {
                break;
            }
            depth += 1 + depth / 8;
        }
        Ok(depth)
    }

    pub(crate) fn sweep(&self) -> &Sweep {
        &self.sweep
    }

    /// Whether it has run long, and its `solutions` took more work to find than to write down.
    pub(crate) fn is_mostly_searching(&self, solutions: u64, tuning: &Tuning) -> bool {
        self.nodes > tuning.nodes_before_threads.max(solutions * self.sweep.levels.len() as u64 / 2)
    }

    /// The next solution.
    pub(crate) async fn next(&mut self, meter: &mut Meter) -> Result<Option<Vec<u32>>> {
        match self.next_event(meter).await? {
            Event::Solution(solution) => Ok(Some(solution)),
            Event::SubtreeDone | Event::End => Ok(None),
        }
    }

    /// If a call is stopped, another one goes on where it was.
    pub(super) async fn next_event(&mut self, meter: &mut Meter) -> Result<Event> {
        if !std::mem::replace(&mut self.has_begun, true) && self.enter(0, None) {
            return Ok(Event::Solution(Vec::new()));
        }
        loop {
            meter.pause().await;
            if self.tables.learning > 0 {
                let steps = std::mem::take(&mut self.tables.learning);
                meter.credit(Method::DeadEnds, |meter| meter.tick(steps))?;
            }
            let depth = self.choices.len();
            if depth <= self.assignment.depth && std::mem::take(&mut self.is_in_own_subtree) {
                return Ok(Event::SubtreeDone);
            }
            let Some(choice) = self.choices.last_mut() else { return Ok(Event::End) };
            for (word, value) in self.trail.drain(choice.trail..).rev() {
                self.frontier[word as usize] = value;
            }
            let level = choice.level as usize;
            let (found, work) =
                self.tables.next_move(&self.sweep, level, choice.tried as usize, &self.frontier);
            meter.tick(6 + work + self.frontier.len() / 2)?;
            let Some(found) = found else {
                self.leave();
                continue;
            };
            choice.tried = found as u32 + 1;
            if depth == self.assignment.depth && !self.claim_subtree() {
                continue;
            }
            let chosen = self.sweep.moves(&self.sweep.levels[level])[found].clone();
            // A solution above the subtrees is one by itself.
            if self.enter(level, Some(chosen))
                && (depth >= self.assignment.depth || self.claim_subtree())
            {
                self.last_solution = self.nodes;
                return Ok(Event::Solution(self.solution()));
            }
        }
    }

    /// Meets a subtree, and returns whether it is this search's.
    fn claim_subtree(&mut self) -> bool {
        self.is_in_own_subtree = self.subtrees % self.assignment.of == self.assignment.index;
        self.subtrees += 1;
        self.is_in_own_subtree
    }

    fn solution(&self) -> Vec<u32> {
        let moves = |choice: &Choice| self.sweep.moves(&self.sweep.levels[choice.level as usize]);
        self.choices.iter().map(|choice| moves(choice)[choice.tried as usize - 1].option).collect()
    }

    /// Makes the `chosen` move of level `first`, and goes on to the next open primary item. Returns whether
    /// there is none, so that a solution is complete.
    fn enter(&mut self, first: usize, mut chosen: Option<Move>) -> bool {
        for (level, number) in self.sweep.levels[first..].iter().zip(first..) {
            if chosen.is_none() && !level.is_covered(&self.frontier) {
                self.frontier[self.sweep.start.len()] = number as u64;
                // Above the subtrees, all searches must see the same tree.
                let is_dead = self.choices.len() >= self.assignment.depth
                    && (self.tables.is_dead_end(&self.sweep, number, self.frontier[0])
                        || self.has_dead[number] && self.dead.contains(&self.frontier));
                if !is_dead {
                    self.nodes += 1;
                    let (trail, node) = (self.trail.len(), self.nodes);
                    self.choices.push(Choice { level: number as u32, tried: 0, trail, node });
                }
                return false;
            }
            let mut save = |word: u32| self.trail.push((word, self.frontier[word as usize]));
            if let Some(chosen) = &chosen {
                self.sweep.patches(chosen).for_each(|patch| save(patch.word));
            }
            self.sweep.checks(level).iter().for_each(|check| save(check.word));
            if !self.sweep.advance(level, chosen.take().as_ref(), &mut self.frontier) {
                return false;
            }
        }
        true
    }

    /// Drops the last choice, whose moves have all been tried.
    fn leave(&mut self) {
        let Some(Choice { level, node, .. }) = self.choices.pop() else { return };
        let is_all_own = self.choices.len() >= self.assignment.depth;
        if is_all_own && node > self.last_solution && self.nodes - node >= NODES_WORTH_SAVING {
            if self.dead.bytes() >= DEAD_BYTES / self.assignment.of {
                self.dead.clear();
            }
            self.frontier[self.sweep.start.len()] = level.into();
            self.dead.insert(&self.frontier);
            self.has_dead[level as usize] = true;
        }
    }
}
