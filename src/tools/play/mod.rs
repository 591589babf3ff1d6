//! A game between a person and the engine, as lines of text.

mod line;
mod opening;

use line::Request;
pub(crate) use opening::Opening;

use crate::base::error::{ErrorKind, Result, joined};
use crate::base::work::Meter;
use crate::family::{AnyGame, Player};
use crate::grid::Cell;
use crate::render::game::{hint, illegal, too_hard};
use crate::render::picture::{Medium, Picture};
use crate::render::text;

/// Each of its methods appends what is to be shown to `text`, with color codes.
pub(crate) struct Match {
    game: AnyGame,
    person: Player,
    pub text: String,
    pub has_ended: bool,
}

impl Match {
    /// Without a choice, the `person` gets the side that can win.
    pub(crate) fn new(game: AnyGame, person: Option<Player>) -> Self {
        Self {
            person: person.unwrap_or(game.turn().winner),
            game,
            text: String::new(),
            has_ended: false,
        }
    }

    /// Shows the rules and the board, and makes the engine's move if that is the first.
    pub(crate) fn open(&mut self, title: &str, meter: &mut Meter) -> Result<()> {
        let story = self.game.introduction(self.person).into_iter().chain([self.help()]).collect();
        let mut picture = Picture { title: title.into(), story, ..self.game.picture() };
        self.game.key(&mut picture);
        self.text += &(text(&picture) + "\n");
        self.go_on(meter)
    }

    /// Does what one `line` asks for. A bad one only gets a message.
    pub(crate) fn answer(&mut self, line: &str, meter: &mut Meter) -> Result<()> {
        let (is_row, piece) = (self.is_row(), self.game.piece_with_four_steps());
        match (Request::parse(line, is_row), piece) {
            (Some(Request::Cell(cell)), _) => return self.play(cell, meter),
            (Some(Request::Step(step)), Some(at)) if self.game.moves().contains(&at.step(step)) => {
                return self.play(at.step(step), meter);
            }
            (Some(Request::Step(_)), Some(_)) => {
                self.say(format!(
                    "That way is closed. The piece can go to {}.",
                    joined(self.game.moves().iter(), "or")
                ));
            }
            (Some(Request::Hint), _) => self.or_too_hard(|own| own.hint(meter))?,
            (Some(Request::Why), _) => self.or_too_hard(|own| own.why(meter))?,
            (Some(Request::Undo), _) => self.undo(),
            (Some(Request::Quit), _) => self.end(meter)?,
            (Some(Request::Step(_)) | None, _) => self.say(self.help()),
        }
        Ok(())
    }

    /// Ends the match, and names the move that has lost it, if there is one.
    pub(crate) fn end(&mut self, meter: &mut Meter) -> Result<()> {
        self.has_ended = true;
        self.game.ending(self.person, meter)?.into_iter().for_each(|sentence| self.say(sentence));
        Ok(())
    }

    fn say(&mut self, sentence: impl Into<String>) {
        self.text += &text(&Picture { story: vec![sentence.into()], ..Picture::default() });
    }

    fn show(&mut self, sentence: String) {
        self.text += &(text(&Picture { story: vec![sentence], ..self.game.picture() }) + "\n");
    }

    fn is_row(&self) -> bool {
        self.game.position.board().rows() == 1
    }

    fn help(&self) -> String {
        let cell = if self.is_row() { "a column" } else { "a cell as ROW,COL" };
        let steps = if self.game.piece_with_four_steps().is_some() {
            "a direction (n, e, s, w, or u, r, d, l), "
        } else {
            ""
        };
        format!("Type {cell}, {steps}hint, undo, why or quit.")
    }

    fn play(&mut self, cell: Cell, meter: &mut Meter) -> Result<()> {
        match self.game.play(cell, meter) {
            Err(error) if error.kind() == ErrorKind::Input => {
                self.say(illegal(&error));
                return Ok(());
            }
            outcome => outcome?,
        }
        self.show_move("you play");
        self.go_on(meter)
    }

    fn show_move(&mut self, subject: &str) {
        let history = self.game.history();
        self.show(format!("Move {}: {subject} {}.", history.len(), history[history.len() - 1]));
    }

    /// Makes the engine's move if it is due, and ends the match if the game is over.
    fn go_on(&mut self, meter: &mut Meter) -> Result<()> {
        if self.game.reply_to(self.person, meter)? {
            self.show_move("the engine plays");
        }
        if self.game.moves().is_empty() { self.end(meter) } else { Ok(()) }
    }

    fn undo(&mut self) {
        if self.game.history().len() < 2 {
            return self.say("You have no move to take back.");
        }
        self.game.undo();
        let cell = self.game.undo().unwrap_or_default();
        self.show(format!("Your move {cell} and the engine's reply are taken back."));
    }

    fn hint(&mut self, meter: &mut Meter) -> Result<()> {
        let winning = self.game.winning_moves(meter)?;
        self.say(hint(&winning));
        Ok(())
    }

    fn why(&mut self, meter: &mut Meter) -> Result<()> {
        let mut picture = Picture::default();
        self.game.explain(Medium::Terminal, &mut picture, meter)?;
        self.text += &(text(&picture) + "\n");
        Ok(())
    }

    /// A limit that `answer` reaches only gets a message, since the match does not depend on it.
    fn or_too_hard(&mut self, answer: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        match answer(self) {
            Err(error) if error.is_limit() => {
                self.say(too_hard(&error));
                Ok(())
            }
            outcome => outcome,
        }
    }
}
