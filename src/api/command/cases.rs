//! Opens the cases of an input, or the one board that `--size` stands for.

use std::io::Read;

use crate::base::error::{Error, Result};
use crate::grid::{Dimensions, Size};
use crate::judge::Reader;
use crate::rules::Rules;
use crate::tools::cases::{CURRENT_CASE, Case, Cases};

/// The value of `--size`.
#[derive(Clone, Copy)]
pub(crate) enum WantedSize {
    /// One number, which the rules make a square, a cube or a row of.
    Extent(usize),
    /// Rows and columns, and layers if there was a third number.
    Exact(Size, Option<usize>),
}

impl WantedSize {
    /// The size, if the input of `rules` can have it.
    pub(in crate::api) fn under(self, rules: &Rules) -> Result<Dimensions> {
        let grid = rules.input.grid;
        let size = match self {
            Self::Extent(extent) => rules.input.of_extent(extent),
            Self::Exact(sides, layers) if layers.is_some() == grid.has_layers => {
                Dimensions { grid, sides, layers: layers.unwrap_or(1) }
            }
            Self::Exact(..) => {
                let (found, needed) = match grid.has_layers {
                    true => (2, "3: ROWSxCOLSxLAYERS, such as 3x4x5"),
                    false => (3, "2: ROWSxCOLS, such as 6x10"),
                };
                let cell = grid.cell_name;
                return Err(Error::input(format!(
                    "--size has {found} sides, but a board of {cell}s has {needed}"
                )));
            }
        };
        rules.check_size(size, "--size").map(|()| size)
    }
}

impl Rules {
    /// The cases of `input`, which has a name for errors, or else one open board of `size`.
    pub(crate) fn cases<R: Read>(
        &self,
        (mut name, input): (String, R),
        size: Option<WantedSize>,
    ) -> Result<Cases<R>> {
        let mut reader = Reader::new(input, self.input);
        if let Some(size) = size {
            if let Some(reason) = self.family.why_cells_are_needed() {
                return Err(Error::input(format!(
                    "--size cannot stand for a board of this puzzle: {reason}"
                )));
            }
            let size = size.under(self)?;
            (name, reader) = (format!("--size {size}"), reader.of_open_board(size));
        }
        Ok(Cases { name: Some(name), ..Cases::new(reader) })
    }
}

impl<R: Read> Cases<R> {
    /// One sentence on what the reader had to assume about an untidy input, if anything.
    pub(crate) fn note(&self) -> Option<String> {
        let name = self.name.as_ref().map(|name| format!("{name}: ")).unwrap_or_default();
        self.reader.note().map(|note| name + &note)
    }

    /// Runs `job` on the one case that there must be. `otherwise` says how to choose among several.
    pub(crate) fn single<T>(
        &mut self,
        otherwise: &str,
        job: impl FnOnce(&Case) -> Result<T>,
    ) -> Result<T> {
        let [mut case, mut second] = [(); 2].map(|()| Case::unread());
        let outcome =
            self.read(&mut case).and_then(|found| match found && self.read(&mut second)? {
                true => Err(Error::input(format!("the input has several cases; {otherwise}"))),
                false if found => {
                    CURRENT_CASE.set(case.number);
                    job(&case).map_err(|error| error.in_case(case.number))
                }
                false => Err(Error::input("the input has no case")),
            });
        outcome.map_err(|error| self.blame(error))
    }
}
