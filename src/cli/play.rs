//! `gridsolve play`

use std::io::{self, BufRead, IsTerminal, Read};
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum};

use super::args::{JudgeInput, OneCase, Puzzle, cell, seconds, size};
use super::{Console, Ending};
use crate::api::command::{PlayRequest, WantedSize};
use crate::base::error::{Error, Result, one_line};
use crate::{Board, Options, Player, Rules};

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
    #[arg(long, value_name = "N|ROWSxCOLS", value_parser = size, conflicts_with = "input")]
    size: Option<WantedSize>,
    /// Which board and start are made [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The cell that a geography starts from, counted from 1,1 at the top left
    #[arg(long, value_name = "ROW,COL", value_parser = cell, allow_hyphen_values = true)]
    at: Option<(usize, usize)>,
    /// Your side [default: the one that can win]
    #[arg(long = "as", value_enum)]
    side: Option<Side>,
    /// Stop, with exit code 3, if the engine needs longer than this for a move
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Side {
    First,
    Second,
}

impl Play {
    pub(super) fn run(self, console: &Console) -> Result<Ending> {
        let options = &self.time_limit.into_iter().fold(Options::default(), Options::time_limit);
        let rules = Puzzle { puzzle: self.puzzle.clone(), pieces: None }.load()?;
        rules.require_game("`play`")?;
        let side = self.side.map(|side| [Player::First, Player::Second][side as usize]);
        let board = self.board(&rules, options, console)?;
        let request = PlayRequest { board, size: self.size, seed: self.seed, start: self.at, side };
        let (mut game, mut outcome) = (rules.begin_match(request, options)?, Ok(()));
        loop {
            console.print_styled(&std::mem::take(&mut game.text))?;
            if game.has_ended || outcome.is_err() {
                return outcome.map(|()| Ending::Done);
            }
            outcome = game.read(ask(console)?.as_deref(), options);
        }
    }

    fn board(&self, rules: &Rules, options: &Options, console: &Console) -> Result<Option<Board>> {
        match self.input.clone() {
            None if self.only.case.is_some() => {
                Err(Error::input("--case needs an INPUT to choose from"))
            }
            None => Ok(None),
            Some(input) if input.as_os_str() == "-" => Err(Error::input(
                "the moves come from standard input, so the board must be in a file",
            )),
            Some(input) => {
                let mut cases = JudgeInput { input, size: None }.open(
                    Some(&self.only),
                    rules,
                    options,
                    console,
                )?;
                cases
                    .single("choose one to play with --case N", |case| Ok(Some(case.board.clone())))
            }
        }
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
