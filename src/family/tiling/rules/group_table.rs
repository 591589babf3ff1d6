//! One entry of `groups`, as it is written.

use serde::Deserialize;
use toml::Spanned;

use super::count::WrittenCount;
use super::{Grouping, Split, Tiling};
use crate::base::error::counted;
use crate::family::values::{Checked, Symbols, WordOrList, Words, flaw};
use crate::grid::{Map, SQUARE, Size};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a group, such as { cells = \"rows\", count = 1 }")]
pub(super) struct GroupTable {
    cells: Spanned<WordOrList<Word, Spanned<String>>>,
    count: Spanned<WrittenCount>,
    symbols: Option<Spanned<String>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Word {
    Rows,
    Columns,
    Diagonals,
    Regions,
}

impl Words for Word {
    const EXPECTED: &str =
        "\"rows\", \"columns\", \"diagonals\", \"regions\", or a picture as a list of rows";
}

impl GroupTable {
    /// `rules` are complete but for this entry and the later ones.
    pub(super) fn validate(&self, rules: &Tiling) -> Checked<Grouping> {
        if rules.grid != &SQUARE {
            let cell = rules.grid.cell_name;
            return flaw(
                &self.cells,
                format!("groups are for squares, and these rules are for {cell}s"),
            );
        }
        let split = match self.cells.get_ref() {
            WordOrList::Word(Word::Rows) => Split::Rows,
            WordOrList::Word(Word::Columns) => Split::Columns,
            WordOrList::Word(Word::Diagonals) => Split::Diagonals,
            WordOrList::Word(Word::Regions) => Split::Regions,
            WordOrList::List(rows) => Split::picture(self.picture(rows, rules.picture_size())?),
        };
        let [least, most] = WrittenCount::bounds(&self.count)?;
        let symbols = match &self.symbols {
            Some(listed) => counted_symbols(listed, rules)?,
            None => rules.usable_symbols(),
        };
        let counts_all = self.symbols.is_none();
        Ok(Grouping { split, least, most, symbols, counts_all, lifted: Vec::new() })
    }

    /// It must have the size of an `earlier` one.
    fn picture(&self, rows: &[Spanned<String>], earlier: Option<Size>) -> Checked<Map> {
        let cols = rows.first().map_or(0, |row| row.get_ref().len());
        for row in rows {
            if let Some(stray) = row.get_ref().chars().find(|symbol| !symbol.is_ascii_graphic()) {
                let rule =
                    "it has a printable ASCII character for each cell, and `.` for one in no group";
                return flaw(row, format!("{stray:?} cannot be in a picture of groups: {rule}"));
            } else if row.get_ref().len() != cols {
                let cells = counted(row.get_ref().len(), "cell");
                return flaw(
                    row,
                    format!(
                        "the picture is no rectangle: this row has {cells}, and the first has {cols}"
                    ),
                );
            }
        }
        let size = Size { rows: rows.len(), cols };
        let symbols = Vec::from_iter(rows.iter().flat_map(|row| row.get_ref().bytes()));
        if symbols.iter().all(|&symbol| symbol == Map::NONE) {
            return flaw(&self.cells, "the picture has no group: it needs a symbol other than `.`");
        } else if let Some(earlier) = earlier.filter(|&earlier| earlier != size) {
            let fault = format!(
                "this picture is {size}, and an earlier one {earlier}; a board must have the size of both"
            );
            return flaw(&self.cells, fault);
        }
        Ok(Map::new(size, symbols))
    }
}

fn counted_symbols(listed: &Spanned<String>, rules: &Tiling) -> Checked<Vec<u8>> {
    let mut symbols = Symbols::default().many("symbols", listed)?;
    let known = String::from_utf8_lossy(&rules.symbols);
    if let Some(stray) = listed.get_ref().chars().find(|&symbol| !known.contains(symbol)) {
        return flaw(listed, format!("no tile shows `{stray}`; they show {known}"));
    } else if symbols.is_empty() {
        return flaw(listed, "`symbols` is empty; leave it out to count all that tiles can show");
    }
    symbols.sort_unstable();
    Ok(symbols)
}
