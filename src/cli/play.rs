//! `gridsolve play`

use std::io::{self, BufRead, IsTerminal, Read};
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::args::{JudgeInput, OneCase, Puzzle, WantedSize, cell, one_of, seconds};
use super::{Console, Context, Ending};
use crate::base::error::{Error, Result, one_line};
use crate::grid::{Board, Cell};
use crate::tools::play::{Dialog, Match, Opening};
use crate::{Options, Player};

/// A longer line is not typed by a player.
const LONGEST_LINE: u64 = 1 << 20;

#[derive(Args)]
#[command(after_help = "\
Examples:
  gridsolve play trail
  gridsolve play triviador --seed 2
  gridsolve play trail fields.in --case 5 --at 1,2 --as second")]
pub(super) struct Play {
    /// A built-in game (see `gridsolve rules`), or the path of a rule file
    puzzle: PathBuf,
    /// The judge's input [default: a small board is made]
    input: Option<PathBuf>,
    #[command(flatten)]
    only: OneCase,
    /// The size of the board that is made; without --seed, all cells of a geography are open
    #[arg(long, value_name = "N|ROWSxCOLS", conflicts_with = "input")]
    size: Option<WantedSize>,
    /// Which board and start are made [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The cell that a geography starts from, counted from 1,1 at the top left
    #[arg(long, value_name = "ROW,COL", value_parser = cell, allow_hyphen_values = true)]
    at: Option<Cell>,
    /// Your side [default: the one that can win]
    #[arg(long = "as", value_parser = one_of(SIDES))]
    side: Option<Player>,
    /// Stop, with exit code 3, if the engine needs longer than this for a move
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,
}

const SIDES: &[(&str, Player, &str)] =
    &[("first", Player::First, "You begin"), ("second", Player::Second, "The engine begins")];

impl Play {
    pub(super) fn run(self, console: &Console) -> Result<Ending> {
        let options = self.time_limit.into_iter().fold(Options::default(), Options::time_limit);
        let puzzle = Puzzle { puzzle: self.puzzle.clone(), pieces: None };
        let context = Context::new(&puzzle, options, console)?;
        let Context { rules, options, .. } = &context;
        rules.family.require_game("`play`")?;
        let size = self.size.as_ref().map(|size| size.under(rules)).transpose()?;
        // A size without a seed stands for the open board, if the game can be played on that.
        let open = size.filter(|_| self.seed.is_none() && rules.family.has_piece());
        let board = self.board(&context)?.or_else(|| open.map(|size| size.board(true)));
        let opening = Opening { board, size, start: self.at, seed: self.seed.unwrap_or(1) };
        let (meter, mut outcome) = (&mut options.meter()?, Ok(()));
        let play = Match::new(opening.game(rules, meter).map_err(too_hard)?, self.side);
        let mut game =
            Dialog::open(play, rules.title().unwrap_or_default(), meter).map_err(too_hard)?;
        loop {
            console.print_styled(&std::mem::take(&mut game.text))?;
            if game.has_ended || outcome.is_err() {
                return outcome.map(|()| Ending::Done).map_err(too_hard);
            }
            // Each line has the whole time limit.
            outcome = match ask(console)? {
                Some(line) => game.answer(&line, &mut options.meter()?),
                None => game.end(&mut options.meter()?),
            };
        }
    }

    fn board(&self, context: &Context) -> Result<Option<Board>> {
        match self.input.clone() {
            None if self.only.case.is_some() => {
                Err(Error::input("--case needs an INPUT to choose from"))
            }
            None => Ok(None),
            Some(input) if input.as_os_str() == "-" => Err(Error::input(
                "the moves come from standard input, so the board must be in a file",
            )),
            Some(input) => {
                context.with_cases(&JudgeInput { input, size: None, only: self.only }, |cases| {
                    cases.single("choose one to play with --case N", |case| {
                        Ok(Some(case.board.clone()))
                    })
                })
            }
        }
    }
}

fn too_hard(error: Error) -> Error {
    match error.is_limit() {
        true => error.with_advice("this game is too hard to solve, and the engine does not guess"),
        false => error,
    }
}

/// Prompts for a line. Gives `None` at the end of the input.
fn ask(console: &Console) -> Result<Option<String>> {
    console.print("Your move: ")?;
    let mut bytes = Vec::new();
    let length = io::stdin()
        .lock()
        .take(LONGEST_LINE)
        .read_until(b'\n', &mut bytes)
        .map_err(Error::reading)?;
    if length as u64 == LONGEST_LINE {
        return Err(
            Error::input("a line of over a million characters is no move").in_file("<stdin>")
        );
    }
    let line = String::from_utf8_lossy(&bytes).trim().to_owned();
    // A terminal has shown the line and its end already.
    if length == 0 || !io::stdin().is_terminal() {
        console.print(one_line(&line) + "\n")?;
    }
    Ok((length > 0).then_some(line))
}
