//! `gridsolve prove`

use std::path::PathBuf;

use clap::Args;

use super::args::{JudgeInput, Puzzle, TimeLimit};
use super::out_dir::{OutDir, is_case_file};
use super::{Console, Context, Ending};
use crate::base::error::Result;
use crate::base::work::BRIEF;
use crate::family::tiling::{Coverage, Tiling};
use crate::tools::cases::Case;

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
    limit: TimeLimit,
}

impl Prove {
    pub(super) fn run(self, console: &Console) -> Result<Ending> {
        let context = &Context::new(&self.puzzle, self.limit.options(console, "cases"), console)?;
        let tiling = context.tiling_for("`prove`")?;
        context.with_cases(&self.input, |cases| {
            let mut folder = context.out_dir(&self.out_dir, &[&self.input.input], is_case_file)?;
            cases.each(|case| prove(case, tiling, &mut folder, context))
        })?;
        Ok(Ending::Done)
    }
}

fn prove(
    Case { number, board }: &Case,
    tiling: &Tiling,
    folder: &mut OutDir,
    context: &Context,
) -> Result<()> {
    let Context { rules, options, console, .. } = context;
    let [cnf, drat, out] = ["cnf", "drat", "out"].map(|end| format!("case-{number}.{end}"));
    let mut proof = rules.prove(board, options)?;
    proof.heading = rules.heading(*number);
    let claim = if proof.answer().is_impossible() {
        // Resolution needs exponentially many steps for what weights show by counting.
        let meter = &mut options.meter()?;
        let brief = meter.attempt(BRIEF, |meter| proof.refute(&mut std::io::sink(), meter))?;
        if brief.is_none() && tiling.has_weights(board, meter)? {
            console.note(format_args!("case {number}: {HOPELESS}"));
        }
        "no tiling exists".into()
    } else if tiling.cover == Coverage::Most {
        format!("no tiling is fuller than {out}, which meets the rules, or as full and smaller")
    } else {
        format!("no tiling is smaller than {out}, which meets the rules")
    };
    // The three files get their names only when all are complete.
    folder.publish([
        folder.draft(&drat, |output| proof.write_drat(output))?,
        folder.draft(&cnf, |output| proof.write_cnf(output))?,
        folder.draft(&out, |output| rules.write(*number, proof.answer(), output))?,
    ])?;
    console.print(format!("case {number}: {drat} refutes {cnf}, so {claim}\n"))
}
