//! One game of conquest. The board is the position, and its graph of territories is built anew after each move.

use petgraph::graph::NodeIndex;

use super::territories::Territories;
use super::{Conquest, owner};
use crate::base::error::{Error, Result};
use crate::base::work::Meter;
use crate::family::{Game, Position, Turn};
use crate::grid::{Board, Cell};
use crate::model::game::{self, GameGraph, Player, Search};

pub(crate) struct ConquestPosition {
    pub rules: Conquest,
    pub board: Board,
    /// Its nodes are in reading order.
    graph: GameGraph,
    search: Search,
    /// The cells that each move so far has taken.
    pub taken: Vec<Vec<Cell>>,
}

impl Conquest {
    /// Hands the territory at `cell` to the other player, and returns its cells in reading order.
    pub(crate) fn take(
        &self,
        board: &mut Board,
        cell: Cell,
        meter: &mut Meter,
    ) -> Result<Vec<Cell>> {
        let owner = board.get(cell);
        board.set(cell, !owner);
        let (mut taken, mut next) = (vec![cell], 0);
        while let Some(&from) = taken.get(next) {
            next += 1;
            meter.tick(self.links.len())?;
            for to in from.around(&self.links) {
                if board.size().contains(to) && board.get(to) == owner {
                    board.set(to, !owner);
                    taken.push(to);
                }
            }
        }
        taken.sort_unstable();
        Ok(taken)
    }

    fn territories(&self, board: &Board, meter: &mut Meter) -> Result<GameGraph> {
        meter.tick(board.size().area())?;
        Territories::new(self).encode(board, meter).cloned()
    }
}

impl ConquestPosition {
    pub(crate) fn begin(rules: &Conquest, board: &Board, meter: &mut Meter) -> Result<Game<Self>> {
        let (graph, mut search) = (rules.territories(board, meter)?, Search::down_to_trees());
        let winner = search.winner(&graph, meter)?;
        Ok(Game::new(
            Self { rules: rules.clone(), board: board.clone(), graph, search, taken: Vec::new() },
            winner,
        ))
    }

    /// The territories of the first and of the second player.
    pub(crate) fn counts(&self) -> [usize; 2] {
        [Player::First, Player::Second].map(|player| game::count(&self.graph, player))
    }

    pub(crate) fn is_tree(&self) -> bool {
        game::is_tree(&self.graph)
    }

    fn first_cell(&self, territory: NodeIndex) -> Cell {
        self.board.size().cell(self.graph[territory].label as usize)
    }
}

impl Position for ConquestPosition {
    fn board(&self) -> Board {
        self.board.clone()
    }

    fn piece(&self) -> Option<Cell> {
        None
    }

    fn moves(&self, mover: Player) -> Vec<Cell> {
        let is_move =
            |&node: &NodeIndex| self.graph[node].owner != mover && self.graph.node_count() > 1;
        self.graph.node_indices().filter(is_move).map(|node| self.first_cell(node)).collect()
    }

    fn legal(&self, cell: Cell, mover: Player, meter: &mut Meter) -> Result<Cell> {
        let name = |player| self.rules.name(player);
        if self.graph.node_count() == 1 {
            let winner = name(owner(&self.board, Cell::default()));
            return Err(Error::input(format!("the game is over: {winner} owns everything")));
        }
        self.board.check_cell(cell)?;
        if owner(&self.board, cell) == mover {
            let (own, enemy) = (name(mover), name(mover.enemy()));
            return Err(Error::input(format!(
                "{cell} belongs to {own}, who is to move; take a cell of {enemy}"
            )));
        }
        Ok(self.rules.take(&mut self.board.clone(), cell, meter)?[0])
    }

    fn play(
        &mut self,
        cell: Cell,
        mover: Player,
        known: Option<Player>,
        meter: &mut Meter,
    ) -> Result<Player> {
        let mut board = self.board.clone();
        let taken = self.rules.take(&mut board, cell, meter)?;
        let graph = self.rules.territories(&board, meter)?;
        let winner =
            known.map_or_else(|| self.search.winner_from(&graph, mover.enemy(), meter), Ok)?;
        (self.board, self.graph) = (board, graph);
        self.taken.push(taken);
        Ok(winner)
    }

    fn undo(&mut self, cell: Cell, _: bool) {
        let before = !self.board.get(cell);
        self.taken.pop().into_iter().flatten().for_each(|cell| self.board.set(cell, before));
        self.graph = self
            .rules
            .territories(&self.board, &mut Meter::default())
            .expect("it was built before");
    }

    fn winning_moves(
        &mut self,
        mover: Player,
        most: usize,
        meter: &mut Meter,
    ) -> Result<Vec<Cell>> {
        let nodes = self.search.winning_moves(&self.graph, mover, most, meter)?;
        Ok(nodes.into_iter().map(|node| self.first_cell(node)).collect())
    }

    fn line(&mut self, turn: Turn, meter: &mut Meter) -> Result<Vec<Cell>> {
        let labels = self.search.line(&self.graph, turn.mover, meter)?;
        Ok(labels.into_iter().map(|label| self.board.size().cell(label as usize)).collect())
    }
}
