//! The models of a board as files for other programs.

mod formula;
mod graph;
mod queries;

use std::io::Write;

pub(crate) use formula::Formula;
#[cfg(feature = "page")]
pub(crate) use queries::Step;

use super::encode::{Item, Matrix, Offered, Tallies};
use super::instance::Instance;
use super::rules::Tiling;
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::family::ModelFormat;
use crate::grid::Board;

impl Tiling {
    pub(in crate::family) fn export(
        &self,
        board: &Board,
        format: ModelFormat,
        without: &[String],
        title: String,
        output: &mut dyn Write,
        meter: &mut Meter,
    ) -> Result<()> {
        match format {
            ModelFormat::Dlx => self.write_dlx(board, title, output, meter),
            ModelFormat::Icnf => {
                Formula::new(self, board, None, meter)?.write_queries(title, output, meter)
            }
            _ => Formula::without(without, self, board, None, meter)?.write(
                title,
                format == ModelFormat::AnnotatedCnf,
                output,
            ),
        }
    }

    fn write_dlx(
        &self,
        board: &Board,
        title: String,
        mut output: &mut dyn Write,
        meter: &mut Meter,
    ) -> Result<()> {
        let instance = Instance::usable(self, board, meter)?;
        let matrix = Matrix::new(self, &instance, Offered::EveryColor, meter)?;
        let Tallies { groups, slots, .. } = &matrix.tallies;
        let cell_name = |cell: u32| instance.cells[cell as usize].name();
        let name = |item: u32| match (item as usize).checked_sub(matrix.cover.primaries) {
            None => match (item as usize).checked_sub(instance.cells.len()).map(|slot| slots[slot])
            {
                None => cell_name(item).to_string(),
                Some((cell, symbol)) => format!("{}={}", cell_name(cell), char::from(symbol)),
            },
            Some(secondary) => match matrix.items[secondary] {
                Item::Count(tile) => self.tiles[tile].label(),
                Item::Stock(color) => {
                    format!("stock{}", char::from(self.colors[usize::from(color)]))
                }
                Item::Conflict => format!("x{secondary}"),
                Item::Group(tally) => format!("g{}={}", tally.group + 1, char::from(tally.symbol)),
            },
        };
        let legend =
            "Each solution is one tiling. An option is a tile in one color, or an uncovered cell.";
        let items = "Items: r2c5 is a cell, T the count of a tile, stockB a color's stock, x7 cells in conflict.";
        let colors = "The options of one tile are in the order of the colors. An item that cannot run out is left out.";
        let mut comments = vec![title, legend.into(), items.into(), colors.into()];
        comments
            .extend((!groups.is_empty()).then(|| "g3=K counts the symbol K in group 3.".into()));
        comments.extend((!slots.is_empty()).then(|| {
            "Where one tile can add several, it counts the cells without K, and r2c5=K is covered whether or not that cell has K.".into()
        }));
        comments.extend(
            groups
                .iter()
                .zip(1..)
                .map(|(group, number)| format!("g{number} is {}.", group.name(self))),
        );
        matrix.cover.write_dlx(&comments, &name, &mut output, meter)
    }
}
