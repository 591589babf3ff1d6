//! A match as lines of text.

use super::line::Request;
use super::{Match, hint, too_hard};
use crate::base::error::{ErrorKind, Result, joined};
use crate::base::work::Meter;
use crate::grid::Cell;
use crate::render::picture::{Medium, Picture};
use crate::render::text;

/// Each of its methods appends what is to be shown to `text`, with color codes.
pub(crate) struct Dialog {
    play: Match,
    pub text: String,
    pub has_ended: bool,
}

impl Dialog {
    /// Shows the rules and the board, and makes the engine's move if that is the first.
    pub(crate) fn open(play: Match, title: &str, meter: &mut Meter) -> Result<Self> {
        let mut own = Self { play, text: String::new(), has_ended: false };
        let story = own.play.introduction().into_iter().chain([own.help()]).collect();
        let mut picture = Picture { title: title.into(), story, ..own.play.game.picture() };
        own.play.game.key(&mut picture);
        own.text = text(&picture) + "\n";
        own.go_on(meter).map(|()| own)
    }

    /// Does what one `line` asks for. A bad one only gets a message.
    pub(crate) fn answer(&mut self, line: &str, meter: &mut Meter) -> Result<()> {
        let (request, game) = (Request::parse(line, self.is_row()), &mut self.play.game);
        match (request, game.piece_with_four_steps()) {
            (Some(Request::Cell(cell)), _) => self.make_move(cell, meter)?,
            (Some(Request::Step(step)), Some(at)) if game.moves().contains(&at.step(step)) => {
                self.make_move(at.step(step), meter)?
            }
            (Some(Request::Step(_)), Some(_)) => {
                let open = joined(game.moves().iter(), "or");
                self.say(format!("That way is closed. The piece can go to {open}."))
            }
            (Some(Request::Hint), _) => match game.winning_moves(meter) {
                Ok(winning) => self.say(hint(&winning)),
                Err(error) => self.say(too_hard(error)?),
            },
            (Some(Request::Why), _) => {
                let mut picture = Picture::default();
                match game.explain(Some(self.play.person), Medium::Terminal, &mut picture, meter) {
                    Ok(()) => self.text += &(text(&picture) + "\n"),
                    Err(error) => self.say(too_hard(error)?),
                }
            }
            (Some(Request::Undo), _) if game.history().len() < 2 => {
                self.say("You have no move to take back.".into())
            }
            (Some(Request::Undo), _) => {
                let cell = game.undo().and_then(|_| game.undo()).unwrap_or_default();
                self.show(format!("Your move {cell} and the engine's reply are taken back."))
            }
            (Some(Request::Quit), _) => self.end(meter)?,
            (Some(Request::Step(_)) | None, _) => self.say(self.help()),
        }
        Ok(())
    }

    /// Ends the match, and names the move that has lost it, if there is one.
    pub(crate) fn end(&mut self, meter: &mut Meter) -> Result<()> {
        self.has_ended = true;
        self.play.ending(meter).map(|story| story.into_iter().for_each(|line| self.say(line)))
    }

    fn say(&mut self, sentence: String) {
        self.text += &text(&Picture { story: vec![sentence], ..Picture::default() });
    }

    fn show(&mut self, news: String) {
        self.text += &(text(&Picture { story: vec![news], ..self.play.game.picture() }) + "\n");
    }

    fn is_row(&self) -> bool {
        self.play.game.position.board().rows() == 1
    }

    fn help(&self) -> String {
        let cell = if self.is_row() { "a column" } else { "a cell as ROW,COL" };
        let steps = match self.play.game.piece_with_four_steps() {
            Some(_) => "a direction (n, e, s, w, or u, r, d, l), ",
            None => "",
        };
        format!("Type {cell}, {steps}hint, undo, why or quit.")
    }

    fn make_move(&mut self, cell: Cell, meter: &mut Meter) -> Result<()> {
        match self.play.play(cell, meter) {
            Err(error) if error.kind() == ErrorKind::Input => self.say(error.to_string()),
            news => {
                self.show(news?);
                self.go_on(meter)?;
            }
        }
        Ok(())
    }

    /// Makes the engine's move if it is due, and ends the match if the game is over.
    fn go_on(&mut self, meter: &mut Meter) -> Result<()> {
        if let Some(news) = self.play.reply(meter)? {
            self.show(news);
        }
        if self.play.is_over() { self.end(meter) } else { Ok(()) }
    }
}
