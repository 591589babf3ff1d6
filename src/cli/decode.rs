//! `gridsolve decode`

use clap::Args;

use super::args::{OneCase, Puzzle, TimeLimit, TwoFiles};
use super::input::Input;
use super::{Console, Ending};
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::tools::decode::{Decoded, decode};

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
        let meter = &mut Meter::new(self.limit.budget(console));
        let rules = self.puzzle.load()?;
        rules.family.tiling_for("`decode`")?;
        let (input, result) = self.files.split()?;
        let mut cases = input.open(Some(&self.only), &rules, &meter.budget, console)?;
        cases.single("say which one was encoded, with --case N", |case| {
            let result = Input::open(&result, &meter.budget)?;
            let name = result.name.clone();
            match decode(&rules, &case.board, (result, &name), meter)? {
                Decoded::Answer(solution, note) => {
                    console.print(rules.text(case.number, &case.board, &solution))?;
                    console.say("note", note);
                    Ok(Ending::Done)
                }
                Decoded::Wrong(fault, clause) => {
                    console.say("wrong", format_args!("{name}: case {}: {fault}", case.number));
                    clause.into_iter().for_each(|clause| console.say("false clause", clause));
                    Ok(Ending::Wrong)
                }
            }
        })
    }
}
