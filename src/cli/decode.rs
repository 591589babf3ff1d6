//! `gridsolve decode`

use clap::Args;

use super::args::{OneCase, Puzzle, TimeLimit, TwoFiles};
use super::input::Input;
use super::{Console, Context, Ending};
use crate::Decoded;
use crate::base::error::Result;
use crate::tools::cases::Case;

#[derive(Args)]
#[command(
    mut_arg("second", |model| model.value_name("MODEL").help("The solver's output or result file; `-` is standard input")),
    after_help = "\
Examples:
  gridsolve encode abcd walls.in --case 3 | cadical -q | gridsolve decode abcd walls.in - --case 3
  minisat wall.cnf result.txt; gridsolve decode abcd wall.in result.txt")]
pub(super) struct Decode {
    #[command(flatten)]
    puzzle: Puzzle,
    #[command(flatten)]
    files: TwoFiles,
    #[command(flatten)]
    only: OneCase,
    #[command(flatten)]
    limit: TimeLimit,
}

impl Decode {
    pub(super) fn run(self, console: &Console) -> Result<Ending> {
        let context = Context::new(&self.puzzle, self.limit.options(console, "cases"), console)?;
        let Context { rules, options, .. } = &context;
        context.tiling_for("`decode`")?;
        let (input, result) = self.files.split(self.only)?;
        let decode = |case: &Case| {
            let result = Input::open(&result, options)?;
            let name = result.name.clone();
            match rules.decode_named(&case.board, result, &name, options)? {
                Decoded::Accepted { answer, note } => {
                    rules.write(case.number, &answer, console.output())?;
                    let proof =
                        if answer.is_impossible() { "; `gridsolve prove` writes one" } else { "" };
                    console.note(note + proof);
                    Ok(Ending::Done)
                }
                Decoded::Rejected { reason, clause } => {
                    console.say("wrong", format_args!("{name}: case {}: {reason}", case.number));
                    clause.into_iter().for_each(|clause| console.say("false clause", clause));
                    Ok(Ending::Wrong)
                }
            }
        };
        context.with_cases(&input, |cases| {
            cases.single("say which one was encoded, with --case N", decode)
        })
    }
}
