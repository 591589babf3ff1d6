//! Has a family write a board's model as a file.

use std::io::Write;

use super::{Family, ModelFormat};
use crate::base::error::{Error, Result};
use crate::base::work::Meter;
use crate::grid::Board;
#[cfg(feature = "page")]
use crate::grid::Cell;
use crate::model::graph_file::GraphFile;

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

    /// The graph of `board`. If `solved`, that of a geography marks the matching and the winners.
    pub(crate) fn graph(
        &self,
        board: &Board,
        solved: bool,
        meter: &mut Meter,
    ) -> Result<GraphFile<'_>> {
        match self {
            Self::Tiling(rules) => rules.graph(board, meter),
            Self::Geography(rules) => rules.graph(board, solved, meter),
            Self::Conquest(rules) => rules.graph(board, meter),
        }
    }

    /// The cells that a game's node at `first` stands for: in a conquest its territory, and else that one cell.
    #[cfg(feature = "page")]
    pub(crate) fn cells_of_node(&self, board: &Board, first: Cell) -> Result<Vec<Cell>> {
        let Self::Conquest(rules) = self else { return Ok(vec![first]) };
        rules.take(&mut board.clone(), first, &mut Meter::default())
    }

    /// Writes the model of `board` under a `heading`. A CNF is `without` the groups of clauses that have those names.
    pub(crate) fn encode(
        &self,
        board: &Board,
        format: ModelFormat,
        without: &[String],
        heading: &str,
        mut output: &mut dyn Write,
        meter: &mut Meter,
    ) -> Result<()> {
        let (format, title) = (self.model_format(Some(format))?, format!("gridsolve: {heading}"));
        let mut graph = match self {
            Self::Tiling(rules) if !format.is_graph() => {
                return rules.export(board, format, without, title, output, meter);
            }
            _ => self.graph(board, format == ModelFormat::Dot, meter)?,
        };
        graph.comments.insert(0, title);
        match format {
            ModelFormat::Dot => graph.write_dot(&mut output),
            _ => graph.write_dimacs(&mut output),
        }
        .map_err(Error::writing)
    }
}
