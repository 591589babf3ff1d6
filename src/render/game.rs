//! A position of a game: by itself, or with who wins it, how, and where the game was thrown away.

use serde::Serialize;

use super::picture::{Medium, Panel, Picture, Square};
use crate::base::error::{Result, counted, listing};
use crate::base::work::Meter;
use crate::family::{AnyGame, Player, Turn};
use crate::grid::Cell;

#[derive(Serialize)]
pub(super) struct PositionKeys {
    to_move: &'static str,
    winner: &'static str,
    moves: Vec<Cell>,
    winning_moves: Vec<Cell>,
    blunders: Vec<usize>,
}

impl AnyGame {
    pub(super) fn keys(&mut self, meter: &mut Meter) -> Result<PositionKeys> {
        let Turn { mover, winner } = self.turn();
        Ok(PositionKeys {
            to_move: mover.ordinal(),
            winner: winner.ordinal(),
            moves: self.moves(),
            winning_moves: self.winning_moves(meter)?,
            blunders: self.blunders().map(|index| index + 1).collect(),
        })
    }

    /// The symbol of a player's cells, in a game where players own cells.
    pub(crate) fn symbol(&self, player: Player) -> Option<char> {
        if let Self::Conquest(game) = self { Some(game.position.rules.name(player)) } else { None }
    }

    /// A player in a sentence. In a match, that is addressed to the `person`.
    fn name(&self, player: Player, person: Option<Player>) -> String {
        match (person, self.symbol(player)) {
            (Some(person), _) => if player == person { "you" } else { "the engine" }.into(),
            (None, Some(symbol)) => symbol.into(),
            (None, None) => format!("the {} player", player.ordinal()),
        }
    }

    /// The board as it stands, which gives away nothing but the `winning` moves.
    pub(crate) fn panel(&self, medium: Medium, winning: &[Cell]) -> Panel {
        match self {
            Self::Geography(game) => game.position.panel(medium, &self.moves(), winning),
            Self::Conquest(game) => game.position.panel(medium, winning),
        }
    }

    /// Says that the move at `index` in the history was a blunder, and which would have won.
    pub(crate) fn blunder(
        &mut self,
        index: usize,
        person: Option<Player>,
        meter: &mut Meter,
    ) -> Result<String> {
        let (cell, player) =
            (self.history()[index], self.name(self.turn_after(index).mover, person));
        let better =
            self.better_than(index, meter)?.map(|better| format!(" {better} would have won."));
        Ok(format!(
            "Move {}, {cell} by {player}, threw the game away.{}",
            index + 1,
            better.unwrap_or_default()
        ))
    }

    /// In a match, it speaks to the `person`, whose turn it is unless the game is over.
    pub(crate) fn explain(
        &mut self,
        person: Option<Player>,
        medium: Medium,
        picture: &mut Picture,
        meter: &mut Meter,
    ) -> Result<()> {
        /// Earlier blunders are only listed.
        const BLUNDERS_TOLD: usize = 3;
        let (turn, moves, winning) = (self.turn(), self.moves(), self.winning_moves(meter)?);
        let [mover, winner] = [turn.mover, turn.winner].map(|player| self.name(player, person));
        let [is, has, s] = if person.is_some() { ["are", "have", ""] } else { ["is", "has", "s"] };
        let when = match self.history().len() {
            0 => "At the opening".into(),
            made => format!("After {}", counted(made, "move")),
        };
        picture.story.push(match (moves.len(), winning.len()) {
            (0, _) if Some(turn.winner) == person => {
                format!("{when}, the game is over, and you have won.")
            }
            (0, _) => format!("{when}, the game is over, and {winner} has won."),
            (1, right) => format!(
                "{when}, {mover} {has} only the move {}, and {}{s}.",
                moves[0],
                ["lose", "win"][right]
            ),
            (all, 0) => format!(
                "{when}, {mover} {is} to move and lose{s}, whichever of {} is chosen.",
                counted(all, "move")
            ),
            (all, right) => format!(
                "{when}, {mover} {is} to move and win{s}, by {right} of {}: {}.",
                counted(all, "move"),
                listing(winning.iter())
            ),
        });
        let mut panels =
            vec![Panel { caption: "The position".into(), ..self.panel(medium, &winning) }];
        match self {
            _ if moves.is_empty() => {}
            Self::Geography(game) => panels.push(game.reason(medium, picture, meter)?),
            Self::Conquest(game) => picture.story.push(game.position.reason(turn.mover)),
        }
        let blunders = Vec::from_iter(self.blunders());
        if blunders.len() > BLUNDERS_TOLD {
            picture.story.push(format!(
                "The blunders are moves {}.",
                listing(blunders.iter().map(|index| index + 1))
            ));
        }
        for &index in &blunders[blunders.len().saturating_sub(BLUNDERS_TOLD)..] {
            picture.story.push(self.blunder(index, person, meter)?);
        }
        if blunders.is_empty() && !self.history().is_empty() {
            picture.story.push("No move so far was a blunder.".into());
        }
        picture.rows.push(panels);
        self.key(picture);
        if !winning.is_empty() {
            picture.key(Square::winning_move(), "a winning move");
        }
        Ok(())
    }

    /// Adds the signs of [`Self::panel`] to the legend.
    pub(crate) fn key(&self, picture: &mut Picture) {
        match self {
            Self::Geography(game) => game.position.key(picture),
            Self::Conquest(game) => {
                game.position.rules.key_players(picture);
                game.position.rules.key_taken(picture);
            }
        }
    }

    pub(crate) fn rules_in_words(&self) -> String {
        match self {
            Self::Geography(_) => super::geography::RULES.into(),
            Self::Conquest(game) => game.position.rules.in_words(),
        }
    }

    /// Nothing but the board as it stands, for a terminal.
    pub(crate) fn picture(&self) -> Picture {
        Picture { rows: vec![vec![self.panel(Medium::Terminal, &[])]], ..Picture::default() }
    }
}
