//! `gridsolve grade`

use clap::{Args, ValueEnum};

use super::args::{OneCase, Puzzle, TimeLimit, TwoFiles};
use super::input::Input;
use super::{Console, Context, Ending};
use crate::base::error::Result;
use crate::family::tiling::Grade;
use crate::render::picture::Medium;
use crate::render::{json, text};
use crate::tools::cases::Case;

#[derive(Args)]
#[command(
    mut_arg("second", |formula| formula.value_name("FORMULA").help("Your DIMACS CNF; `-` is standard input")),
    mut_arg("time_limit", |limit| limit.help("End the search after this long, as `undecided` [default: after a fixed amount of work]")),
    after_help = "\
Examples:
  gridsolve encode abcd wall.in --without conflict > mine.cnf
  gridsolve grade abcd wall.in mine.cnf
  python3 queens.py | gridsolve grade queens --size 8 - --format json")]
pub(super) struct GradeFormula {
    #[command(flatten)]
    puzzle: Puzzle,
    #[command(flatten)]
    files: TwoFiles,
    #[command(flatten)]
    only: OneCase,
    /// How to report
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    limit: TimeLimit,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// The verdict, and a fault on the board
    Text,
    /// One object, on one line
    Json,
}

impl GradeFormula {
    pub(super) fn run(self, console: &Console) -> Result<Ending> {
        let context = Context::new(&self.puzzle, self.limit.options(console, "cases"), console)?;
        let Context { rules, options, .. } = &context;
        context.tiling_for("`grade`")?;
        let (input, formula) = self.files.split(self.only)?;
        let grade = |case: &Case| {
            let formula = Input::open(&formula, options)?;
            let name = formula.name.clone();
            let graded =
                rules.grade(&case.board, formula, options).map_err(|error| error.in_file(&name))?;
            graded.notes().iter().for_each(|note| console.note(format_args!("{name}: {note}")));
            let printed = match self.format {
                Format::Text => console.print_styled(&text(&graded.picture(Medium::Terminal))),
                Format::Json => {
                    json::write_line(case.number, graded.grade.keys(), console.output())
                }
            };
            let ending = match graded.grade {
                Grade::Right => Ending::Done,
                Grade::TooWeak(..) | Grade::TooStrong { .. } => Ending::Wrong,
                Grade::Undecided { .. } => Ending::Undecided,
            };
            ending.despite_closed_pipe(printed)
        };
        context.with_cases(&input, |cases| {
            cases.single("say which one the formula is for, with --case N", grade)
        })
    }
}
