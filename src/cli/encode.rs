//! `gridsolve encode`

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::args::{JudgeInput, OneCase, Puzzle, TimeLimit};
use super::cases::{Case, Cases};
use super::out_dir::OutDir;
use super::{Console, Ending};
use crate::base::error::{Error, Result};
use crate::base::meter::Meter;
use crate::family::Family;
use crate::family::tiling::Formula;
use crate::rules::Rules;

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
    /// The DIMACS graph of open cells, territories, or placements that touch
    Edge,
    /// The same graph for Graphviz, with the matching or the owners marked
    Dot,
}

impl Encode {
    pub(super) fn run(self, console: &Console) -> Result<Ending> {
        let mut meter = Meter::new(self.limit.budget(console));
        let budget = meter.budget.clone();
        let rules = self.puzzle.load()?;
        let (format, extension) = match (self.format, &rules.family) {
            (None | Some(Format::Cnf), Family::Tiling(_)) => (Format::Cnf, "cnf"),
            (Some(Format::Cnf), family) => {
                return Err(Error::input(format!(
                    "a {} puzzle has no `cnf` format; it has `edge` and `dot`",
                    family.name()
                )));
            }
            (None | Some(Format::Edge), _) => (Format::Edge, "edge"),
            (Some(Format::Dot), _) => (Format::Dot, "dot"),
        };
        if self.annotate && format != Format::Cnf {
            return Err(Error::input(format!(
                "--annotate is for the clauses of `cnf`, and the format is `{extension}`"
            )));
        }
        let mut write = |case: &Case, output: &mut dyn Write| {
            self.write(&rules, format, case, output, &mut meter)
        };
        let mut cases = Cases::open(&self.input.input, self.only.case, &rules, &budget, console)?;
        if let Some(path) = &self.out_dir {
            let folder = OutDir::create(path, &budget)?;
            cases.each(|case| {
                folder
                    .draft(&format!("case-{}.{extension}", case.number), |output| {
                        write(case, output)
                    })?
                    .publish()
            })?;
        } else {
            let case = cases.single("a file holds one model, so choose one with --case N, or write all with --out-dir DIR")?;
            let mut output = BufWriter::with_capacity(1 << 16, budget.guard(console.output()));
            cases.within(&case, |case| {
                write(case, &mut output).and_then(|()| output.flush().map_err(Error::writing))
            })?;
        }
        Ok(Ending::Done)
    }

    fn write(
        &self,
        rules: &Rules,
        format: Format,
        case: &Case,
        mut output: &mut dyn Write,
        meter: &mut Meter,
    ) -> Result<()> {
        let (title, board) = (format!("gridsolve: {}", case.title(rules)), &case.board);
        let mut graph = match &rules.family {
            Family::Tiling(tiling) if format == Format::Cnf => {
                return Formula::new(tiling, board, None, meter)?
                    .write(title, self.annotate, &mut output)
                    .map_err(Error::writing);
            }
            Family::Tiling(tiling) => tiling.graph(board, meter)?,
            Family::Geography(geography) => geography.graph(board, format == Format::Dot, meter)?,
            Family::Conquest(conquest) => conquest.graph(board, meter)?,
        };
        graph.comments.insert(0, title);
        if format == Format::Dot {
            graph.write_dot(&mut output)
        } else {
            graph.write_dimacs(&mut output)
        }
        .map_err(Error::writing)
    }
}
