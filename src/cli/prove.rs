//! `gridsolve prove`

use std::path::PathBuf;

use clap::Args;

use super::args::{JudgeInput, OneCase, Puzzle, TimeLimit};
use super::out_dir::{OutDir, is_case_file};
use super::{Console, Ending, watchdog};
use crate::base::error::Result;

const HOPELESS: &str = "this proof may take very long; \
                        `gridsolve explain` shows at once, by counting, why there is no tiling";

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
        let options = &self.limit.options(console);
        let rules = self.puzzle.load()?;
        rules.require_tiling("`prove`")?;
        let mut cases = self.input.open(Some(&self.only), &rules, options, console)?;
        watchdog::trap_signals(options);
        let given = [&*self.puzzle.puzzle, &self.input.input];
        let mut folder =
            OutDir::open(&self.out_dir, &given, is_case_file, options.budget(), console)?;
        cases.each(|case| {
            let number = case.number;
            let [cnf, drat, out] = ["cnf", "drat", "out"].map(|end| format!("case-{number}.{end}"));
            let warn = || console.say("note", format_args!("case {number}: {HOPELESS}"));
            let (proof, claim) = rules.prove_case(case, &out, options, warn)?;
            // The three files get their names only when all are complete.
            let drafts = [
                folder.draft(&drat, |output| proof.write_drat(output))?,
                folder.draft(&cnf, |output| proof.write_cnf(output))?,
                folder.draft(&out, |output| rules.write(number, proof.answer(), output))?,
            ];
            folder.publish(drafts)?;
            console.print(format!("case {number}: {drat} refutes {cnf}, so {claim}\n"))
        })?;
        Ok(Ending::Done)
    }
}
