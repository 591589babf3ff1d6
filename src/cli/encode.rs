//! `gridsolve encode`

use std::io::Write;
use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::args::{JudgeInput, OneCase, Puzzle, TimeLimit};
use super::out_dir::{OutDir, is_case_file};
use super::{Console, Ending, watchdog};
use crate::ModelFormat;
use crate::api::command::Case;
use crate::base::error::Result;

#[derive(Args)]
#[command(after_help = "\
Examples:
  gridsolve encode abcd walls.in --case 3 --annotate
  gridsolve encode abcd walls.in --out-dir formulas
  gridsolve encode trail fields.in --case 2 --format dot | dot -Tsvg > field.svg")]
pub(super) struct Encode {
    #[command(flatten)]
    puzzle: Puzzle,
    #[command(flatten)]
    input: JudgeInput,
    /// The kind of file [default: cnf for a tiling, else edge]
    #[arg(long, value_enum)]
    format: Option<Format>,
    #[command(flatten)]
    only: OneCase,
    /// Write case-1.cnf, case-2.cnf and so on into this folder
    #[arg(long, value_name = "DIR")]
    out_dir: Option<PathBuf>,
    /// Put each clause into words, in a comment above it
    #[arg(long)]
    annotate: bool,
    #[command(flatten)]
    limit: TimeLimit,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// The complete textbook formula (tiling only)
    Cnf,
    /// That formula, and then the queries that the textbook strategy asks of it (tiling only)
    Icnf,
    /// The exact cover matrix, for Knuth's DLX programs (tiling only)
    Dlx,
    /// The DIMACS graph of open cells, territories, or placements that touch
    Edge,
    /// The same graph for Graphviz, with the matching or the owners marked
    Dot,
}

impl Encode {
    pub(super) fn run(self, console: &Console) -> Result<Ending> {
        let options = &self.limit.options(console);
        let rules = self.puzzle.load()?;
        let wanted = self.format.map(|format| match format {
            Format::Cnf => ModelFormat::Cnf,
            Format::Icnf => ModelFormat::Icnf,
            Format::Dlx => ModelFormat::Dlx,
            Format::Edge => ModelFormat::Edge,
            Format::Dot => ModelFormat::Dot,
        });
        let format = rules.model_format(wanted, self.annotate)?;
        let write = |case: &Case, output: &mut dyn Write| {
            rules.encode_case((case.number, &case.board), format, options, output)
        };
        let mut cases = self.input.open(Some(&self.only), &rules, options, console)?;
        if let Some(path) = &self.out_dir {
            watchdog::trap_signals(options);
            let given = [&*self.puzzle.puzzle, &self.input.input];
            let mut folder = OutDir::open(path, &given, is_case_file, options.budget(), console)?;
            cases.each(|case| {
                let name = format!("case-{}.{}", case.number, format.extension());
                folder.publish([folder.draft(&name, |output| write(case, output))?])
            })?;
        } else {
            let advice = "a file holds one model, so choose one with --case N, or write all with --out-dir DIR";
            cases.single(advice, |case| write(case, &mut console.output()))?;
        }
        Ok(Ending::Done)
    }
}
