//! A match between a person and the engine. The terminal's [`Dialog`] and the page both drive it.

mod dialog;
mod line;
mod opening;

pub(crate) use dialog::Dialog;
pub(crate) use opening::Opening;

use crate::base::error::{Error, ErrorKind, Result, listing};
use crate::base::work::Meter;
use crate::family::{AnyGame, Player};
use crate::grid::Cell;

/// Its methods return what the person is told, in sentences.
pub(crate) struct Match {
    pub game: AnyGame,
    pub person: Player,
}

impl Match {
    /// Without a choice, the `person` gets the side that can win.
    pub(crate) fn new(game: AnyGame, person: Option<Player>) -> Self {
        Self { person: person.unwrap_or(game.turn().winner), game }
    }

    /// How the game is played and which side the person has. Until their first move, also what they can expect.
    pub(crate) fn introduction(&self) -> [String; 2] {
        let side = self.game.symbol(self.person).map(|symbol| format!("are {symbol}, "));
        let has_moved = self.game.history().len() > self.person as usize;
        let outlook = match self.game.turn().winner == self.person {
            _ if has_moved => "play against the engine",
            true => "can win",
            false => "will lose against best play",
        };
        let (side, turn) = (side.unwrap_or_default(), self.person.ordinal());
        [self.game.rules_in_words(), format!("You {side}move {turn}, and {outlook}.")]
    }

    /// Makes the person's move. An illegal one is an input error, whose message is a sentence.
    pub(crate) fn play(&mut self, cell: Cell, meter: &mut Meter) -> Result<String> {
        self.game.play(cell, meter).map_err(|error| match error.kind() {
            ErrorKind::Input => Error::input(format!("Not a legal move: {}.", error.message())),
            _ => error,
        })?;
        Ok(self.last_move("you play"))
    }

    /// Makes the engine's move, if that is due.
    pub(crate) fn reply(&mut self, meter: &mut Meter) -> Result<Option<String>> {
        Ok(self.game.reply_to(self.person, meter)?.then(|| self.last_move("the engine plays")))
    }

    fn last_move(&self, subject: &str) -> String {
        let history = self.game.history();
        format!("Move {}: {subject} {}.", history.len(), history[history.len() - 1])
    }

    pub(crate) fn is_over(&self) -> bool {
        self.game.moves().is_empty()
    }

    /// How the game has ended, or would end, and the move that has lost it, if there is one.
    pub(crate) fn ending(&mut self, meter: &mut Meter) -> Result<Vec<String>> {
        let (is_over, is_won) = (self.is_over(), self.game.turn().winner == self.person);
        let at_once = (is_over && self.game.history().is_empty())
            .then(|| "The game is over before it begins: there is no move.".into());
        let outcome = match (is_over, is_won) {
            (true, true) => "You win.",
            (true, false) => "The engine wins.",
            (false, true) => "The game is left unfinished. You could still win.",
            (false, false) => "The game is left unfinished. The engine would win.",
        };
        let blunder = self.game.blunders().next_back();
        let cause = match blunder.map(|index| self.game.blunder(index, Some(self.person), meter)) {
            Some(sentence) => Some(sentence.or_else(too_hard)?),
            None => (!is_won).then(|| "No move of yours could have changed that.".into()),
        };
        Ok(at_once.into_iter().chain([outcome.into()]).chain(cause).collect())
    }
}

pub(crate) fn hint(winning: &[Cell]) -> String {
    match winning {
        [] => "Every move loses against best play.".into(),
        [only] => format!("Only {only} wins."),
        _ => format!("{} win.", listing(winning.iter())),
    }
}

/// What to say of an `error` on the way to some advice. A limit ends no match, which does not depend on advice.
fn too_hard(error: Error) -> Result<String> {
    let sentence = format!("That is too hard to tell: {}.", error.message());
    if error.is_limit() { Ok(sentence) } else { Err(error) }
}
