//! `gridsolve check`

use clap::{Args, ValueEnum};

use super::args::{Leniency, OneCase, Puzzle, TimeLimit, TwoFiles};
use super::input::Input;
use super::{Console, Context, Ending};
use crate::base::error::{Result, counted};
use crate::render::json;
use crate::render::mistake::{self, Diagnosis};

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
        let context = Context::new(
            &self.puzzle,
            self.leniency.apply(self.limit.options(console, "cases")),
            console,
        )?;
        let Context { rules, options, .. } = &context;
        let ((input, output), mut ending) = (self.files.split(OneCase::default())?, Ending::Done);
        let report = |case, found: Option<Diagnosis>| {
            let gap = if ending == Ending::Wrong { "\n" } else { "" };
            if found.is_some() {
                ending = Ending::Wrong;
            }
            if self.format == Format::Text {
                let text = found.map(|found| format!("{gap}{}", mistake::describe(&found, rules)));
                return text.map_or(Ok(()), |text| console.print_styled(&text));
            }
            let mut line = Vec::new();
            json::write_line(case, mistake::json(found.as_ref()), &mut line)?;
            // A closed pipe must not hide a later mistake from the exit code.
            ending.despite_closed_pipe(console.print(line)).map(drop)
        };
        let judged = context.with_cases(&input, |cases| {
            let output = Input::open(&output, options)?;
            let name = output.name.clone();
            options.checker(rules).check(cases, output, &name, &mut options.meter()?, report)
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
