//! Why the winner wins: the territories, the count or the search, and a game to the end.

use super::territories::Territories;
use super::{Conquest, ConquestPosition, owner};
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::family::{Game, Player};
use crate::grid::{Board, Cell};

pub(crate) struct Explanation<'a> {
    pub rules: &'a Conquest,
    pub board: &'a Board,
    territories: Territories<'a>,
    pub winner: Player,
    /// Territories of the first and the second player.
    pub counts: [usize; 2],
    /// How many positions it took to decide, unless the territories form a tree.
    pub searched: Option<usize>,
    /// The first cell of each territory taken, in a game in which the winner never errs.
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
        let mut territories = Territories::new(rules);
        territories.encode(board, meter)?;
        let before = meter.figures().positions;
        let game = &mut ConquestPosition::begin(rules, board, meter)?;
        let searched = (!game.position.is_tree()).then_some(meter.figures().positions - before);
        let (winner, counts, line) =
            (game.turn().winner, game.position.counts(), game.line(meter)?);
        let at = at.map(|cell| Asked::new(game, cell, meter)).transpose()?;
        Ok(Self { rules, board, territories, winner, counts, searched, line, at })
    }

    /// The number of the territory that holds `cell` at the start, from 0 in reading order.
    pub(crate) fn territory(&self, cell: Cell) -> usize {
        self.territories.of_cell(cell)
    }
}

impl Asked {
    fn new(game: &mut Game<ConquestPosition>, cell: Cell, meter: &mut Meter) -> Result<Self> {
        let (rules, mut board) = (game.position.rules.clone(), game.position.board.clone());
        let (owner, territory) = (owner(&board, cell), rules.take(&mut board, cell, meter)?);
        let (mut winner, mut line) = (None, Vec::new());
        if owner == Player::Second && !game.moves().is_empty() {
            game.play(cell, meter)?;
            (winner, line) =
                (Some(rules.name(game.turn().winner)), [vec![cell], game.line(meter)?].concat());
        }
        Ok(Self { cell, owner: rules.name(owner), territory, winner, line })
    }
}
