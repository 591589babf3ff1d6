//! `gridsolve prove`

use std::path::PathBuf;

use clap::Args;

use super::args::{JudgeInput, OneCase, Puzzle, TimeLimit};
use super::out_dir::OutDir;
use super::{Console, Ending};
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::tools::prove::Proof;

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
        rules.family.tiling_for("`prove`")?;
        let mut cases = self.input.open(Some(&self.only), &rules, &meter.budget, console)?;
        let folder = OutDir::create(&self.out_dir, &meter.budget)?;
        cases.each(meter, |case, meter| {
            let (number, proof) = (case.number, Proof::new(&rules, &case.board, meter)?);
            if proof.is_better_explained(meter)? {
                let advice = "this proof may take very long; `gridsolve explain` shows at once, by counting, why there is no tiling";
                console.say("note", format_args!("case {number}: {advice}"));
            }
            let [cnf, drat, out] = ["cnf", "drat", "out"].map(|extension| format!("case-{number}.{extension}"));
            let title = format!("gridsolve: {}", rules.heading(number));
            // The three files get their names only when all are complete.
            let drafts = [
                folder.draft(&drat, |output| proof.refute(output, meter))?,
                folder.draft(&cnf, |output| proof.formula.write(title, false, output))?,
                folder.draft_bytes(&out, &rules.text(number, &case.board, &proof.solution))?,
            ];
            drafts.into_iter().try_for_each(|draft| draft.publish())?;
            console.print(format!("case {number}: {drat} refutes {cnf}, so {}\n", proof.claim(&out)))
        })?;
        Ok(Ending::Done)
    }
}
