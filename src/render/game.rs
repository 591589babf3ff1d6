//! A position of a game: by itself, or with who wins it, how, and where the game was thrown away.

use serde::Serialize;

use super::picture::{Medium, Panel, Picture, Square};
use crate::base::error::{Error, Result, counted, listing};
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

    /// A player in a sentence.
    pub(crate) fn name(&self, player: Player) -> String {
        match self {
            Self::Geography(_) => format!("the {} player", player.ordinal()),
            Self::Conquest(game) => game.position.rules.name(player).into(),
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
    fn blunder(&mut self, index: usize, meter: &mut Meter) -> Result<String> {
        let (cell, player) = (self.history()[index], self.name(self.turn_after(index).mover));
        let better =
            self.better_than(index, meter)?.map(|better| format!(" {better} would have won."));
        Ok(format!(
            "Move {}, {cell} by {player}, threw the game away.{}",
            index + 1,
            better.unwrap_or_default()
        ))
    }

    pub(crate) fn explain(
        &mut self,
        medium: Medium,
        picture: &mut Picture,
        meter: &mut Meter,
    ) -> Result<()> {
        /// Earlier blunders are only listed.
        const BLUNDERS_TOLD: usize = 3;
        let (turn, moves, winning) = (self.turn(), self.moves(), self.winning_moves(meter)?);
        let [mover, winner] = [turn.mover, turn.winner].map(|player| self.name(player));
        let when = match self.history().len() {
            0 => "At the opening".into(),
            made => format!("After {}", counted(made, "move")),
        };
        picture.story.push(match (moves.len(), winning.len()) {
            (0, _) => format!("{when}, the game is over, and {winner} has won."),
            (1, right) => format!(
                "{when}, {mover} has only the move {}, and {}.",
                moves[0],
                ["loses", "wins"][right]
            ),
            (all, 0) => format!(
                "{when}, {mover} is to move and loses, whichever of {} is chosen.",
                counted(all, "move")
            ),
            (all, right) => format!(
                "{when}, {mover} is to move and wins, by {right} of {}: {}.",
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
            picture.story.push(self.blunder(index, meter)?);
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

    /// How the game is played, and then which side the `person` has and can expect.
    pub(crate) fn introduction(&self, person: Player) -> [String; 2] {
        let (rules, side) = match self {
            Self::Geography(_) => (super::geography::RULES.into(), String::new()),
            Self::Conquest(game) => {
                (game.position.rules.in_words(), format!("are {}, ", self.name(person)))
            }
        };
        let outlook =
            if self.turn().winner == person { "can win" } else { "will lose against best play" };
        [rules, format!("You {side}move {}, and {outlook}.", person.ordinal())]
    }

    /// How the game has ended for the `person`, or would end, and the move that has lost it, if there is one.
    pub(crate) fn ending(&mut self, person: Player, meter: &mut Meter) -> Result<Vec<String>> {
        let (is_over, is_won) = (self.moves().is_empty(), self.turn().winner == person);
        let at_once = (is_over && self.history().is_empty())
            .then(|| "The game is over before it begins: there is no move.".into());
        let outcome = match (is_over, is_won) {
            (true, true) => "You win.",
            (true, false) => "The engine wins.",
            (false, true) => "The game is left unfinished. You could still win.",
            (false, false) => "The game is left unfinished. The engine would win.",
        };
        let blunder = self.blunders().next_back();
        let cause = match blunder.map(|index| self.blunder(index, meter)) {
            Some(Err(error)) if error.is_limit() => Some(too_hard(&error)),
            Some(sentence) => Some(sentence?),
            None => (!is_won).then(|| "No move of yours could have changed that.".into()),
        };
        Ok(at_once.into_iter().chain([outcome.into()]).chain(cause).collect())
    }

    /// Nothing but the board as it stands, for a terminal.
    pub(crate) fn picture(&self) -> Picture {
        Picture { rows: vec![vec![self.panel(Medium::Terminal, &[])]], ..Picture::default() }
    }
}

pub(crate) fn hint(winning: &[Cell]) -> String {
    match winning {
        [] => "Every move loses against best play.".into(),
        [only] => format!("Only {only} wins."),
        _ => format!("{} win.", listing(winning.iter())),
    }
}

/// For the `error` of a player's move.
pub(crate) fn illegal(error: &Error) -> String {
    format!("Not a legal move: {}.", error.message())
}

/// For the `error` of a question that has reached a limit.
pub(crate) fn too_hard(error: &Error) -> String {
    format!("That is too hard to tell: {}.", error.message())
}
