//! `gridsolve explain`

use clap::Args;

use super::args::{FORMATS, JudgeInput, Puzzle, ShowStats, TimeLimit, cell, one_of};
use super::{Console, Context, Ending};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::work::Meter;
use crate::family::{AnyGame, Family};
use crate::grid::{Board, Cell};
use crate::render::{ExplainFormat, ExplainRequest};
use crate::tools::cases::Case;

#[derive(Args)]
#[command(after_help = "\
Examples:
  gridsolve explain abcd walls.in
  gridsolve explain trail fields.in --case 5 --at 1,2
  gridsolve explain trail --size 3x4 --at 1,1 --moves \"1,2 2,2\"
  gridsolve explain twokings kingdoms.in --case 2 --format svg > game.svg")]
pub(super) struct Explain {
    #[command(flatten)]
    puzzle: Puzzle,
    #[command(flatten)]
    input: JudgeInput,
    /// Also explain this cell, counted from 1,1 at the top left
    #[arg(long, value_name = "ROW,COL", value_parser = cell, allow_hyphen_values = true)]
    at: Option<Cell>,
    /// Explain a game's position after these moves, such as "1,2 2,2"; a geography starts from --at
    #[arg(long, value_name = "CELLS", value_parser = moves, conflicts_with = "any")]
    moves: Option<Moves>,
    /// Show any tiling, not the smallest, which can be much quicker
    #[arg(long, conflicts_with = "at")]
    any: bool,
    /// How to show it
    #[arg(long, value_parser = one_of(FORMATS), default_value = "text")]
    format: ExplainFormat,
    #[command(flatten)]
    show: ShowStats,
    #[command(flatten)]
    limit: TimeLimit,
}

/// Clap would take a bare list for a flag that may be repeated.
#[derive(Clone)]
struct Moves(Vec<Cell>);

/// Cells with spaces between them. They may also be written as messages list them: `(1,2), (2,2)`.
fn moves(text: &str) -> Result<Moves, String> {
    let text = text.replace("),", " ").replace(['(', ')', ';'], " ");
    let text = Vec::from_iter(text.split(',').map(str::trim)).join(",");
    let cells = text
        .split_whitespace()
        .map(|word| cell(word).map_err(|fault| format!("`{word}`: {fault}")));
    cells.collect::<Result<_, _>>().map(Moves)
}

impl Explain {
    pub(super) fn run(self, console: &Console) -> Result<Ending> {
        let options = self.show.apply(self.limit.options(console, "cases").any(self.any));
        let context = Context::new(&self.puzzle, options, console)?;
        let Context { rules, options, .. } = &context;
        let (at, format) = (self.at, self.format);
        context.show_cases(&self.input, format, |Case { number, board }, gap| {
            let request = ExplainRequest { rules, case: *number, at, pick: options.pick(), format };
            rules.call(board, options, |meter| {
                let game =
                    self.moves.as_ref().map(|moves| moves.play(&rules.family, board, at, meter));
                let mut game = game.transpose()?;
                if format != ExplainFormat::Text {
                    let budget = meter.budget.clone();
                    return budget.write(console.output(), |output| {
                        request.write(board, game.as_mut(), output, meter)
                    });
                }
                let mut text = Vec::from(gap);
                request.write(board, game.as_mut(), &mut text, meter)?;
                console.print_styled(&String::from_utf8_lossy(&text))
            })
        })
    }
}

impl Moves {
    /// The game on `board` after these moves. A geography starts from `at`.
    fn play(
        &self,
        family: &Family,
        board: &Board,
        at: Option<Cell>,
        meter: &mut Meter,
    ) -> Result<AnyGame> {
        family.require_game("--moves")?;
        if family.needs_start() && at.is_none() {
            return Err(Error::input(
                "--moves needs --at ROW,COL, the cell that the game starts from",
            ));
        }
        let mut game = family.game(board, at, meter)?;
        for (&cell, number) in self.0.iter().zip(1..) {
            game.play(cell, meter).map_err(|error| match error.kind() {
                ErrorKind::Input => {
                    Error::input(format!("move {number} is illegal: {}", error.message()))
                }
                _ => error,
            })?;
        }
        Ok(game)
    }
}
