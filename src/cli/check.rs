//! `gridsolve check`

use std::path::PathBuf;

use clap::Args;

use super::args::{Leniency, Puzzle, TimeLimit};
use super::cases::Cases;
use super::input::{Input, one_stdin};
use super::{Console, Ending};
use crate::base::error::{Result, counted};
use crate::base::meter::Meter;
use crate::render::mistake;
use crate::tools::check::Solved;

#[derive(Args)]
#[command(after_help = "\
Examples:
  gridsolve check abcd walls.in mine.out
  ./a.out < fields.in | gridsolve check trail fields.in - --ignore-whitespace")]
pub(super) struct Check {
    #[command(flatten)]
    puzzle: Puzzle,
    /// The judge's input; `-` is standard input
    input: PathBuf,
    /// The output to judge; `-` is standard input
    output: PathBuf,
    #[command(flatten)]
    leniency: Leniency,
    #[command(flatten)]
    limit: TimeLimit,
}

impl Check {
    pub(super) fn run(self, console: &Console) -> Result<Ending> {
        let meter = &mut Meter::new(self.limit.budget(console));
        let rules = self.puzzle.load()?;
        one_stdin(&self.input, &self.output)?;
        let mut cases = Cases::open(&self.input, None, &rules, &meter.budget, console)?;
        let output = Input::open(&self.output, &meter.budget)?;
        let name = output.name.clone();
        let solved = |meter: &mut Meter| {
            let Some(case) = cases.next()? else { return Ok(None) };
            let answer = cases.within(&case, |case| rules.family.solve(&case.board, meter))?;
            Ok(Some(Solved { board: case.board, answer }))
        };
        let mut ending = Ending::Done;
        let judged =
            self.leniency.checker(&rules).check(solved, (output, &name), meter, |mistake| {
                let gap = if std::mem::replace(&mut ending, Ending::Wrong) == Ending::Wrong {
                    "\n"
                } else {
                    ""
                };
                console
                    .print_styled(&format!("{gap}{}", mistake::describe(&mistake, &rules)))
                    .map(|()| true)
            });
        let concluded = judged.and_then(|judged| match ending {
            Ending::Done => console.print(format!("ok: {}\n", counted(judged, "case"))),
            Ending::Wrong => Ok(()),
        });
        ending.despite_closed_pipe(concluded)
    }
}
