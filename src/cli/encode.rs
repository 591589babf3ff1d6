//! `gridsolve encode`

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::args::{JudgeInput, OneCase, Puzzle, TimeLimit};
use super::out_dir::OutDir;
use super::{Console, Ending};
use crate::base::error::{Error, Result};
use crate::base::work::Meter;
use crate::family::ModelFormat;
use crate::tools::batch::Case;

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
        let meter = &mut Meter::new(self.limit.budget(console));
        let rules = self.puzzle.load()?;
        let wanted = self.format.map(|format| match format {
            Format::Cnf => ModelFormat::Cnf,
            Format::Icnf => ModelFormat::Icnf,
            Format::Dlx => ModelFormat::Dlx,
            Format::Edge => ModelFormat::Edge,
            Format::Dot => ModelFormat::Dot,
        });
        let format = match rules.family.model_format(wanted)? {
            ModelFormat::Cnf if self.annotate => ModelFormat::AnnotatedCnf,
            other if self.annotate => {
                let other = other.extension();
                return Err(Error::input(format!(
                    "--annotate is for the clauses of `cnf`, and the format is `{other}`"
                )));
            }
            format => format,
        };
        let write = |case: &Case, output: &mut dyn Write, meter: &mut Meter| {
            rules.family.encode(&case.board, format, &rules.heading(case.number), output, meter)
        };
        let mut cases = self.input.open(Some(&self.only), &rules, &meter.budget, console)?;
        if let Some(path) = &self.out_dir {
            let folder = OutDir::create(path, &meter.budget)?;
            cases.each(meter, |case, meter| {
                let name = format!("case-{}.{}", case.number, format.extension());
                folder.draft(&name, |output| write(case, output, meter))?.publish()
            })?;
        } else {
            let advice = "a file holds one model, so choose one with --case N, or write all with --out-dir DIR";
            let mut output =
                BufWriter::with_capacity(1 << 16, meter.budget.guard(console.output()));
            cases.single(advice, |case| {
                write(case, &mut output, meter)
                    .and_then(|()| output.flush().map_err(Error::writing))
            })?;
        }
        Ok(Ending::Done)
    }
}
