//! `gridsolve check`

use clap::{Args, ValueEnum};

use super::args::{Leniency, Puzzle, TimeLimit, TwoFiles};
use super::input::Input;
use super::{Console, Ending};
use crate::base::error::{Result, counted};

#[derive(Args)]
#[command(
    mut_arg("second", |output| output.value_name("OUTPUT").help("The output to judge; `-` is standard input")),
    after_help = "\
Examples:
  gridsolve check abcd walls.in mine.out
  ./a.out < fields.in | gridsolve check trail fields.in - --ignore-whitespace
  gridsolve check pentominoes --size 6x10 mine.out --any --format json"
)]
pub(super) struct Check {
    #[command(flatten)]
    puzzle: Puzzle,
    #[command(flatten)]
    files: TwoFiles,
    /// How to report
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    leniency: Leniency,
    #[command(flatten)]
    limit: TimeLimit,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// Each mistake, shown on the board
    Text,
    /// One object for each case, on one line
    Json,
}

impl Check {
    pub(super) fn run(self, console: &Console) -> Result<Ending> {
        let options = &self.leniency.apply(self.limit.options(console));
        let (rules, (input, output)) = (self.puzzle.load()?, self.files.split()?);
        let mut cases = input.open(None, &rules, options, console)?;
        let output = Input::open(&output, options)?;
        let (name, mut ending) = (output.name.clone(), Ending::Done);
        let as_json = self.format == Format::Json;
        let judged =
            rules.check_all(&mut cases, (output, &name), as_json, options, |is_wrong, text| {
                let gap = if ending == Ending::Wrong { "\n" } else { "" };
                if is_wrong {
                    ending = Ending::Wrong;
                }
                match as_json {
                    // A closed pipe must not hide a later mistake from the exit code.
                    true => ending.despite_closed_pipe(console.print(text)).map(drop),
                    false => console.print_styled(&format!("{gap}{text}")),
                }
            });
        let concluded = judged.and_then(|judged| match (ending, self.format) {
            (Ending::Done, Format::Text) => {
                console.print(format!("ok: {}\n", counted(judged, "case")))
            }
            _ => Ok(()),
        });
        ending.despite_closed_pipe(concluded)
    }
}
