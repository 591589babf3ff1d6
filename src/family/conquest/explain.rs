//! Why the winner wins: the territories, the count or the search, and a game to the end.

use petgraph::graph::NodeIndex;

use super::Conquest;
use super::encode::Territories;
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::grid::{Board, Cell};
use crate::model::game::{self, Player, Search};

pub(crate) struct Explanation<'a> {
    pub rules: &'a Conquest,
    pub board: &'a Board,
    territories: Territories<'a>,
    search: Search,
    pub winner: Player,
    /// Territories of the first and the second player.
    pub counts: [usize; 2],
    /// How many positions it took to decide, unless the territories form a tree.
    pub searched: Option<usize>,
    /// A cell of each territory taken, in a game in which the winner never errs.
    pub line: Vec<Cell>,
    pub at: Option<Asked>,
}

/// The cell that was asked about.
#[derive(serde::Serialize)]
pub(crate) struct Asked {
    pub cell: Cell,
    pub owner: char,
    pub territory: Vec<Cell>,
    /// Who wins if the first move takes this territory, if it can.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub winner: Option<char>,
    /// A game that begins with that move, and in which that winner then never errs.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub line: Vec<Cell>,
}

impl<'a> Explanation<'a> {
    pub(crate) fn new(
        rules: &'a Conquest,
        board: &'a Board,
        at: Option<Cell>,
        meter: &mut Meter,
    ) -> Result<Self> {
        let (mut territories, mut search) = (Territories::new(rules), Search::new(true));
        let position = territories.encode(board, meter)?;
        let before = meter.figures().positions;
        let winner = search.winner(position, meter)?;
        let searched = (!game::is_tree(position)).then_some(meter.figures().positions - before);
        let counts = [Player::First, Player::Second].map(|player| game::count(position, player));
        let line = Vec::new();
        let mut explanation =
            Self { rules, board, territories, search, winner, counts, searched, line, at: None };
        explanation.line = explanation.play(None, meter)?;
        explanation.at = at.map(|cell| explanation.ask(cell, meter)).transpose()?;
        Ok(explanation)
    }

    fn ask(&mut self, cell: Cell, meter: &mut Meter) -> Result<Asked> {
        let owner = Self::owner(self.board, cell);
        let mut territory = self.take(&mut self.board.clone(), cell, meter)?;
        territory.sort_unstable();
        let (mut winner, mut line) = (None, Vec::new());
        if owner == Player::Second && !self.line.is_empty() {
            let taken = NodeIndex::new(self.territory(cell));
            let player = self.search.winner_after(self.territories.position(), taken, meter)?;
            (winner, line) = (Some(self.name(player)), self.play(Some(taken), meter)?);
            line[0] = cell;
        }
        Ok(Asked { cell, owner: self.name(owner), territory, winner, line })
    }

    fn play(&mut self, opening: Option<NodeIndex>, meter: &mut Meter) -> Result<Vec<Cell>> {
        let labels = self.search.line(self.territories.position(), opening, meter)?;
        Ok(labels.into_iter().map(|label| self.board.size().cell(label as usize)).collect())
    }

    pub(crate) fn owner(board: &Board, cell: Cell) -> Player {
        if board.get(cell) { Player::First } else { Player::Second }
    }

    pub(crate) fn name(&self, player: Player) -> char {
        self.rules.symbol(player).into()
    }

    /// The number of the territory that holds `cell` at the start, from 0 in reading order.
    pub(crate) fn territory(&self, cell: Cell) -> usize {
        self.territories.of_cell(cell)
    }

    /// Hands the territory at `cell` to the other player, and returns its cells.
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
            meter.tick(self.rules.links.len())?;
            for to in from.around(&self.rules.links) {
                if board.size().contains(to) && board.get(to) == owner {
                    board.set(to, !owner);
                    taken.push(to);
                }
            }
        }
        Ok(taken)
    }
}
