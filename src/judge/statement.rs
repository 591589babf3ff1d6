//! Reads the values out of one well-formed answer, right or wrong.

use num_bigint::BigUint;

use super::blank::{is_one_line, leading_blanks, newlines, skip_alike};
use super::{Expected, OutputFormat, Token};
use crate::family::{Field, Player, Statement};
use crate::grid::{Board, Canvas, Grid};

/// Parses text by the rules' output templates.
#[derive(Clone, Copy)]
pub(super) struct AnswerParser<'a> {
    pub format: &'a OutputFormat,
    /// All that can stand in a grid.
    pub symbols: &'a [u8],
    /// Whether a letter may have the other case, where that does not make it another symbol or word.
    pub ignore_case: bool,
}

impl AnswerParser<'_> {
    /// The longest well-formed answer at the start of `text`, and where its last visible character
    /// ends.
    pub(super) fn parse(self, text: &[u8], expected: &Expected) -> Option<(Statement, usize)> {
        let folds_texts = self.ignore_case && !self.format.has_texts_that_differ_in_case();
        let readings = self.format.templates().filter_map(|(template, mut statement)| {
            let mut at = 0;
            for token in template.tokens() {
                at = match token {
                    Token::Text(literal) => skip_alike(text, at, literal.as_bytes(), folds_texts)?,
                    Token::Case => {
                        skip_alike(text, at, expected.case.to_string().as_bytes(), false)?
                    }
                    Token::Field(field) => {
                        self.field(*field, text, at, &expected.board, &mut statement)?
                    }
                };
            }
            (at > 0).then_some((statement, at))
        });
        readings.reduce(|(mut best, end), (other, other_end)| {
            // Some judges have one text for no tiling and for several.
            best.ambiguous |= best.impossible && other_end == end;
            if other_end > end { (other, other_end) } else { (best, end) }
        })
    }

    /// Reads `field` from `at` on into `statement`, and returns where it ends.
    fn field(
        self,
        field: Field,
        text: &[u8],
        at: usize,
        board: &Board,
        statement: &mut Statement,
    ) -> Option<usize> {
        match field {
            Field::Grid => agree(&mut statement.grid, self.grid(text, at, board)?),
            Field::Winner => agree(&mut statement.winner, self.winner(text, at)?),
            Field::Tiles => agree(&mut statement.tiles, number(text, at)?),
            Field::Uncovered => agree(&mut statement.uncovered, number(text, at)?),
            Field::Count => agree(&mut statement.count, number(text, at)?),
        }
    }

    fn winner(self, text: &[u8], at: usize) -> Option<((Player, String), usize)> {
        let words = [Player::First, Player::Second].into_iter().zip(&self.format.winners);
        let [first, second] = &self.format.winners;
        let ignore_case = self.ignore_case && !first.eq_ignore_ascii_case(second);
        let found = words.filter_map(|(player, word)| {
            let end = skip_alike(text, at, word.as_bytes(), ignore_case)?;
            let found = text[at..end].trim_ascii();
            let is_other_symbol = matches!(found, [one] if self.symbols.contains(one))
                && found != word.trim().as_bytes();
            (!is_other_symbol).then(|| ((player, word.clone()), end))
        });
        found.max_by_key(|&(_, end)| end)
    }

    /// The symbol that `found` stands for.
    fn symbol(self, found: u8) -> Option<u8> {
        let mut alike = self.symbols.iter().copied().filter(|own| own.eq_ignore_ascii_case(&found));
        match self.symbols.contains(&found) {
            true => Some(found),
            false => alike.next().filter(|_| self.ignore_case),
        }
    }

    /// Reads a grid whose rows are on consecutive lines, or words of one line, perhaps with spaces between the cells.
    /// It may also be one word, as programs write a Sudoku.
    fn grid(self, text: &[u8], mut at: usize, board: &Board) -> Option<(Grid, usize)> {
        let (mut symbols, mut last_row, is_flat) = (Vec::new(), None, is_one_line(text));
        let word = text[at..].trim_ascii_start().split(u8::is_ascii_whitespace).next();
        let is_one_word = word.is_some_and(|word| word.len() == board.cells().count());
        for cell in board.cells() {
            let blank = &text[at..][..leading_blanks(&text[at..])];
            let is_apart =
                |rows| newlines(blank) == rows || is_flat && !blank.is_empty() || is_one_word;
            if last_row.replace(cell.row()).is_some_and(|row| !is_apart(cell.row() - row)) {
                return None;
            }
            at += blank.len() + 1;
            symbols.push(self.symbol(*text.get(at - 1)?)?);
        }
        let paint = |canvas: &mut Canvas<'_>| {
            board.cells().zip(symbols).for_each(|(cell, symbol)| canvas.set(cell, symbol));
        };
        Some((Grid::written(board.size(), |text| Canvas::append(text, board, b' ', paint)), at))
    }
}

/// Keeps a value that was read, unless the same field had another one earlier in the text.
fn agree<T: PartialEq>(known: &mut Option<T>, (value, end): (T, usize)) -> Option<usize> {
    known.as_ref().is_none_or(|known| *known == value).then(|| {
        *known = Some(value);
        end
    })
}

/// A number in decimal, without a leading zero.
fn number(text: &[u8], at: usize) -> Option<(BigUint, usize)> {
    let start = at + leading_blanks(&text[at..]);
    let length = text[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let digits =
        Some(&text[start..][..length]).filter(|digits| !matches!(digits, [b'0', _, ..]))?;
    Some((BigUint::parse_bytes(digits, 10)?, start + length))
}
