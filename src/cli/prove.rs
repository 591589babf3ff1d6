//! `gridsolve prove`

use std::path::PathBuf;

use clap::Args;

use super::args::{JudgeInput, OneCase, Puzzle, TimeLimit, tiling_for};
use super::cases::Cases;
use super::out_dir::OutDir;
use super::{Console, Ending};
use crate::base::error::{Error, Result};
use crate::base::meter::Meter;
use crate::family::tiling::Formula;
use crate::model::sat::Engine;

#[derive(Args)]
#[command(after_help = "\
Examples:
  gridsolve prove abcd walls.in --out-dir proofs
  rate proofs/case-1.cnf proofs/case-1.drat")]
pub(super) struct Prove {
    #[command(flatten)]
    puzzle: Puzzle,
    #[command(flatten)]
    input: JudgeInput,
    /// Write case-K.cnf, case-K.drat and the answer, case-K.out, into this folder
    #[arg(long, value_name = "DIR")]
    out_dir: PathBuf,
    #[command(flatten)]
    only: OneCase,
    #[command(flatten)]
    limit: TimeLimit,
}

impl Prove {
    pub(super) fn run(self, console: &Console) -> Result<Ending> {
        let meter = &mut Meter::new(self.limit.budget(console));
        let rules = self.puzzle.load()?;
        let tiling = tiling_for("`prove`", &rules)?;
        let mut cases =
            Cases::open(&self.input.input, self.only.case, &rules, &meter.budget, console)?;
        let folder = OutDir::create(&self.out_dir, &meter.budget)?;
        cases.each(|case| {
            let answer = rules.family.solve(&case.board, meter)?;
            if !answer.is_impossible() {
                Formula::new(tiling, &case.board, None, meter)?.confirm(&answer, meter)?;
            }
            let formula = Formula::new(tiling, &case.board, Some(&answer), meter)?;
            let [cnf, drat, out] =
                ["cnf", "drat", "out"].map(|extension| format!("case-{}.{extension}", case.number));
            let title = format!("gridsolve: {}", case.title(&rules));
            // The three files get their names only when all are complete.
            let drafts = [
                folder.draft(&drat, |mut output| {
                    match Engine::refute(&formula.cnf, &mut output, meter)? {
                        true => Ok(()),
                        false => Err(Error::solver(
                            "a smaller tiling exists than the answer; this is a bug in gridsolve",
                        )),
                    }
                })?,
                folder.draft(&cnf, |mut output| {
                    formula.write(title, false, &mut output).map_err(Error::writing)
                })?,
                folder.draft_bytes(&out, &rules.text(case.number, &answer))?,
            ];
            drafts.into_iter().try_for_each(|draft| draft.publish())?;
            let claim = match answer.is_impossible() {
                true => "no tiling exists".to_owned(),
                false => format!("no tiling is smaller than {out}, which meets the rules"),
            };
            console.print(format!("case {}: {drat} refutes {cnf}, so {claim}\n", case.number))
        })?;
        Ok(Ending::Done)
    }
}
