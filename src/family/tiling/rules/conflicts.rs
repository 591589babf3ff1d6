//! The value of `conflicts`: a word, or a list of offsets.

use toml::Spanned;

use crate::family::values::{Checked, WordOrList, Words, flaw, offsets};
use crate::grid::{Contact, Point, SQUARE, Tessellation};

pub(super) type Conflicts = Spanned<WordOrList<Contact, Spanned<Vec<i64>>>>;

impl Words for Contact {
    const EXPECTED: &str = "\"edge\", \"corner\", or a list of offsets in square brackets";
}

/// The steps from a cell to the later ones that it conflicts with.
pub(super) fn steps(value: &Conflicts, grid: &Tessellation) -> Checked<Vec<Point>> {
    match value.get_ref() {
        WordOrList::Word(contact) => Ok(grid.neighbors(*contact)),
        WordOrList::List(list) if grid == &SQUARE || list.is_empty() => {
            let offsets = offsets("conflicts", &Spanned::new(value.span(), list.clone()))?;
            Ok(offsets.into_iter().map(Point::from).collect())
        }
        WordOrList::List(_) => {
            let advice = "write `conflicts = \"edge\"` or `\"corner\"`";
            flaw(value, format!("offsets are for squares; on the {} grid, {advice}", grid.name))
        }
    }
}
