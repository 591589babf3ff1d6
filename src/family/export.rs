//! The files that a board's model can be written as.

use std::io::Write;

use super::Family;
use crate::base::error::{Error, Result};
use crate::base::work::Meter;
use crate::grid::Board;

/// A kind of file for [`Rules::encode`](crate::Rules::encode).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ModelFormat {
    /// A tiling's complete formula, as DIMACS CNF.
    Cnf,
    /// The same, with each clause put into words.
    AnnotatedCnf,
    /// A tiling's formula and the textbook strategy's queries, as incremental CNF.
    Icnf,
    /// A tiling's exact cover matrix, as Knuth's DLX programs read it.
    Dlx,
    /// A DIMACS graph of the open cells, the territories, or the placements that touch.
    Edge,
    /// The same graph for Graphviz.
    Dot,
}

impl ModelFormat {
    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Cnf | Self::AnnotatedCnf => "cnf",
            Self::Icnf => "icnf",
            Self::Dlx => "dlx",
            Self::Edge => "edge",
            Self::Dot => "dot",
        }
    }

    fn is_graph(self) -> bool {
        matches!(self, Self::Edge | Self::Dot)
    }
}

impl Family {
    /// The `wanted` format if this family has it, or else its usual one if none is wanted.
    pub(crate) fn model_format(&self, wanted: Option<ModelFormat>) -> Result<ModelFormat> {
        match (self, wanted) {
            (Self::Tiling(_), _) => Ok(wanted.unwrap_or(ModelFormat::Cnf)),
            (_, Some(format)) if !format.is_graph() => Err(Error::input(format!(
                "a {} puzzle has no `{}` format; it has `edge` and `dot`",
                self.name(),
                format.extension()
            ))),
            _ => Ok(wanted.unwrap_or(ModelFormat::Edge)),
        }
    }

    /// Writes the model of `board` under a `heading`.
    pub(crate) fn encode(
        &self,
        board: &Board,
        format: ModelFormat,
        heading: &str,
        mut output: &mut dyn Write,
        meter: &mut Meter,
    ) -> Result<()> {
        let (format, title) = (self.model_format(Some(format))?, format!("gridsolve: {heading}"));
        let mut graph = match self {
            Self::Tiling(rules) if !format.is_graph() => {
                return rules.export(board, format, title, output, meter);
            }
            Self::Tiling(rules) => rules.graph(board, meter)?,
            Self::Geography(rules) => rules.graph(board, format == ModelFormat::Dot, meter)?,
            Self::Conquest(rules) => rules.graph(board, meter)?,
        };
        graph.comments.insert(0, title);
        match format {
            ModelFormat::Dot => graph.write_dot(&mut output),
            _ => graph.write_dimacs(&mut output),
        }
        .map_err(Error::writing)
    }
}
