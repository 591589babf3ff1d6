//! Negamax with a transposition table, on a stack of its own.
//!
//! Invariant: the table holds only exact verdicts, and every move tried so far from a position on
//! the stack loses for its mover.
//!
//! O(nodes + edges) for each position met. There can be exponentially many.

use petgraph::graph::NodeIndex;
use rustc_hash::FxHashMap;

use super::key::Keys;
use super::{GameGraph, Player, count, is_tree, take, tree};
use crate::base::error::Result;
use crate::base::limits;
use crate::base::work::Meter;

/// What the table spends on an entry besides its key.
const ENTRY_BYTES: usize = 48;

#[derive(Default)]
pub(crate) struct Search {
    stop_at_trees: bool,
    /// Whether the mover wins.
    table: FxHashMap<Box<[u8]>, bool>,
    /// Of the table and the stack together.
    bytes: usize,
    keys: Keys,
}

/// A position whose moves are being tried.
struct Visit {
    position: GameGraph,
    key: Box<[u8]>,
    /// The most promising one last.
    untried: Vec<NodeIndex>,
}

impl Search {
    /// A search that plays each line until one node is left.
    pub(crate) fn to_the_end() -> Self {
        Self::default()
    }

    /// A search that ends a line at the first position that is a tree, which [counting](tree) decides.
    pub(crate) fn down_to_trees() -> Self {
        Self { stop_at_trees: true, ..Self::default() }
    }

    /// Who wins `position` when the first player is to move. Earlier searches are forgotten.
    pub(crate) fn winner(&mut self, position: &GameGraph, meter: &mut Meter) -> Result<Player> {
        if self.bytes > 0 {
            (self.table, self.bytes) = Default::default();
        }
        self.winner_from(position, Player::First, meter)
    }

    /// Who wins `position` when `mover` is to move. What earlier searches have found is used.
    pub(crate) fn winner_from(
        &mut self,
        position: &GameGraph,
        mover: Player,
        meter: &mut Meter,
    ) -> Result<Player> {
        // After an error, the bytes of the lost stack would count forever.
        let wins = self
            .mover_wins(position, mover, meter)
            .inspect_err(|_| (self.table, self.bytes) = Default::default())?;
        Ok(if wins { mover } else { mover.enemy() })
    }

    /// The nodes by which `mover` wins, the most promising first, but at most `most`.
    pub(crate) fn winning_moves(
        &mut self,
        position: &GameGraph,
        mover: Player,
        most: usize,
        meter: &mut Meter,
    ) -> Result<Vec<NodeIndex>> {
        let (own, mut found) = (count(position, mover), Vec::new());
        meter.tick(16 * position.node_count())?;
        for taken in moves(position, mover).into_iter().rev().filter(|_| position.node_count() > 1)
        {
            let wins = if is_tree(position) {
                tree::move_wins(position, own, position.neighbors(taken).count())
            } else {
                meter.tick(4 * (position.node_count() + position.edge_count()))?;
                self.winner_from(&take(position, taken), mover.enemy(), meter)? == mover
            };
            found.extend(wins.then_some(taken));
            if found.len() == most {
                break;
            }
        }
        Ok(found)
    }

    /// The labels of the nodes taken in a game from `position` in which the winner never errs.
    pub(crate) fn line(
        &mut self,
        position: &GameGraph,
        mut mover: Player,
        meter: &mut Meter,
    ) -> Result<Vec<u32>> {
        let (mut position, mut line) = (position.clone(), Vec::new());
        while !is_tree(&position) {
            let winning = self.winning_moves(&position, mover, 1, meter)?.pop();
            let Some(chosen) = winning.or_else(|| moves(&position, mover).pop()) else { break };
            line.push(position[chosen].label);
            (position, mover) = (take(&position, chosen), mover.enemy());
        }
        tree::play_out(&position, mover, &mut line, meter)?;
        Ok(line)
    }

    /// Whether `position` is decided without trying a move, and then whether `mover` wins.
    fn ending(&self, position: &GameGraph, mover: Player) -> Option<bool> {
        if position.node_count() == 1 {
            return Some(position[NodeIndex::new(0)].owner == mover);
        }
        (self.stop_at_trees && is_tree(position))
            .then(|| tree::wins_tree(count(position, mover), position.node_count()))
    }

    fn mover_wins(
        &mut self,
        root: &GameGraph,
        first_mover: Player,
        meter: &mut Meter,
    ) -> Result<bool> {
        if let Some(wins) = self.ending(root, first_mover) {
            meter.figures().positions += 1;
            return Ok(wins);
        }
        let mut stack = Vec::new();
        // The verdict on the position last left, for its own mover; `None` after entering one.
        let mut verdict = self.enter(root.clone(), first_mover, &mut stack, meter)?;
        while let Some(visit) = stack.last_mut() {
            let enemy_loses = verdict == Some(false);
            if !enemy_loses && let Some(taken) = visit.untried.pop() {
                let next = take(&visit.position, taken);
                let mover = visit.position[taken].owner;
                verdict = self.enter(next, mover, &mut stack, meter)?;
            } else if let Some(Visit { position, key, .. }) = stack.pop() {
                self.bytes -= graph_bytes(&position);
                self.table.insert(key, enemy_loses);
                verdict = Some(enemy_loses);
            }
        }
        Ok(verdict == Some(true))
    }

    /// Gives the verdict on `position` if it is known, and else puts it on the stack.
    fn enter(
        &mut self,
        position: GameGraph,
        mover: Player,
        stack: &mut Vec<Visit>,
        meter: &mut Meter,
    ) -> Result<Option<bool>> {
        meter.figures().positions += 1;
        meter.tick(4 * (position.node_count() + position.edge_count()))?;
        if let Some(wins) = self.ending(&position, mover) {
            return Ok(Some(wins));
        }
        let key = self.keys.of(&position, mover);
        if let Some(&wins) = self.table.get(key) {
            return Ok(Some(wins));
        }
        self.bytes += key.len() + ENTRY_BYTES + graph_bytes(&position);
        limits::check(self.table.len() + 1, limits::POSITIONS, "the search", "stored positions")?;
        limits::check(
            self.bytes,
            limits::POSITION_BYTES,
            "the search",
            "bytes of stored positions",
        )?;
        stack.push(Visit { key: key.into(), untried: moves(&position, mover), position });
        Ok(None)
    }
}

/// The enemy's nodes, by falling degree: a node of low degree costs the mover few of his own.
fn moves(position: &GameGraph, mover: Player) -> Vec<NodeIndex> {
    let mut moves: Vec<_> =
        position.node_indices().filter(|&node| position[node].owner != mover).collect();
    moves.sort_by_cached_key(|&node| std::cmp::Reverse(position.neighbors(node).count()));
    moves
}

fn graph_bytes(position: &GameGraph) -> usize {
    let (nodes, edges) = position.capacity();
    20 * nodes + 16 * edges
}
