//! Negamax with a transposition table, on a stack of its own.
//!
//! Invariant: the table holds only exact verdicts, and every move tried so far from a position on
//! the stack loses for its mover.
//!
//! O(nodes + edges) for each position met. There can be exponentially many.

use petgraph::graph::NodeIndex;
use rustc_hash::FxHashMap;

use super::key::Keys;
use super::{GameGraph, Player, is_tree, take, tree};
use crate::base::error::Result;
use crate::base::limits;
use crate::base::work::Meter;

/// What the table spends on an entry besides its key.
const ENTRY_BYTES: usize = 48;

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
    pub(crate) fn new(stop_at_trees: bool) -> Self {
        Self { stop_at_trees, table: FxHashMap::default(), bytes: 0, keys: Keys::default() }
    }

    /// Who wins `position` when the first player is to move. Earlier searches are forgotten.
    pub(crate) fn winner(&mut self, position: &GameGraph, meter: &mut Meter) -> Result<Player> {
        if self.bytes > 0 {
            (self.table, self.bytes) = (FxHashMap::default(), 0);
        }
        Ok(if self.mover_wins(position, Player::First, meter)? {
            Player::First
        } else {
            Player::Second
        })
    }

    /// Who wins `position` once the first player has taken `taken`.
    pub(crate) fn winner_after(
        &mut self,
        position: &GameGraph,
        taken: NodeIndex,
        meter: &mut Meter,
    ) -> Result<Player> {
        let second_wins = self.mover_wins(&take(position, taken), Player::Second, meter)?;
        Ok(if second_wins { Player::Second } else { Player::First })
    }

    /// The labels of the nodes taken in a game in which the winner never errs. If there is an `opening`,
    /// the game begins with that move, and its winner is the one after it.
    pub(crate) fn line(
        &mut self,
        position: &GameGraph,
        opening: Option<NodeIndex>,
        meter: &mut Meter,
    ) -> Result<Vec<u32>> {
        let (mut position, mut mover, mut line) = match opening {
            Some(taken) => (take(position, taken), Player::Second, vec![position[taken].label]),
            None => (position.clone(), Player::First, Vec::new()),
        };
        while !is_tree(&position) {
            let moves = moves(&position, mover);
            let mut chosen = moves[moves.len() - 1];
            for &taken in moves.iter().rev() {
                meter.tick(4 * (position.node_count() + position.edge_count()))?;
                if !self.mover_wins(&take(&position, taken), mover.enemy(), meter)? {
                    chosen = taken;
                    break;
                }
            }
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
        (self.stop_at_trees && is_tree(position)).then(|| tree::mover_wins(position, mover))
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
