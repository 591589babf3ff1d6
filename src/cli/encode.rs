//! `gridsolve encode`

use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use super::args::{JudgeInput, Puzzle, TimeLimit, one_of};
use super::out_dir::is_case_file;
use super::{Console, Context, Ending};
use crate::ModelFormat::{self, AnnotatedCnf, Cnf, Dlx, Dot, Edge, Icnf};
use crate::base::error::{Error, Result};
use crate::tools::cases::Case;

#[derive(Args)]
#[command(after_help = "\
Examples:
  gridsolve encode abcd walls.in --case 3 --annotate
  gridsolve encode abcd walls.in --out-dir formulas
  gridsolve encode queens --size 8 --without diagonal > exercise.cnf
  gridsolve encode trail fields.in --case 2 --format dot | dot -Tsvg > field.svg")]
pub(super) struct Encode {
    #[command(flatten)]
    puzzle: Puzzle,
    #[command(flatten)]
    input: JudgeInput,
    /// The kind of file [default: cnf for a tiling, else edge]
    #[arg(long, value_parser = one_of(FORMATS))]
    format: Option<ModelFormat>,
    /// Write case-1.cnf, case-2.cnf and so on into this folder
    #[arg(long, value_name = "DIR")]
    out_dir: Option<PathBuf>,
    /// Put each clause into words, in a comment above it
    #[arg(long)]
    annotate: bool,
    /// Leave out this group of clauses, as an exercise for `gridsolve grade`; may be repeated
    #[arg(long, value_name = "GROUP")]
    without: Vec<String>,
    #[command(flatten)]
    limit: TimeLimit,
}

const FORMATS: &[(&str, ModelFormat, &str)] = &[
    ("cnf", Cnf, "The complete textbook formula (tiling only)"),
    ("icnf", Icnf, "That formula, and then the textbook strategy's queries (tiling only)"),
    ("dlx", Dlx, "The exact cover matrix, for Knuth's DLX programs (tiling only)"),
    ("edge", Edge, "The DIMACS graph of open cells, territories, or placements that touch"),
    ("dot", Dot, "The same graph for Graphviz, with the matching or the owners marked"),
];

impl Encode {
    pub(super) fn run(self, console: &Console) -> Result<Ending> {
        let context = Context::new(&self.puzzle, self.limit.options(console, "cases"), console)?;
        let Context { rules, options, .. } = &context;
        let format = match rules.family.model_format(self.format)? {
            Cnf if self.annotate => AnnotatedCnf,
            other if other != Cnf && (self.annotate || !self.without.is_empty()) => {
                let flag = if self.annotate { "--annotate" } else { "--without" };
                let fault = format!(
                    "{flag} is for the clauses of `cnf`, and the format is `{}`",
                    other.extension()
                );
                return Err(Error::input(fault));
            }
            format => format,
        };
        let write = |case: &Case, output: &mut dyn Write| {
            rules.encode_case(case.number, &case.board, format, &self.without, options, output)
        };
        context.with_cases(&self.input, |cases| {
            let Some(path) = &self.out_dir else {
                let advice = "a file holds one model, so choose one with --case N, or write all with --out-dir DIR";
                return cases.single(advice, |case| write(case, &mut console.output()));
            };
            let mut folder = context.out_dir(path, &[&self.input.input], is_case_file)?;
            cases.each(|case| {
                let name = format!("case-{}.{}", case.number, format.extension());
                folder.publish([folder.draft(&name, |output| write(case, output))?])
            })
        })?;
        Ok(Ending::Done)
    }
}
