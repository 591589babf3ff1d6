//! The output text of a rule file, with its placeholders.

use num_bigint::BigUint;

use crate::base::limits;
use crate::family::{Answered, Field, Statement};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Piece {
    Text(String),
    Case,
    Field(Field),
}

const PLACEHOLDERS: [(&str, Piece); 6] = [
    ("{case}", Piece::Case),
    ("{grid}", Piece::Field(Field::Grid)),
    ("{winner}", Piece::Field(Field::Winner)),
    ("{tiles}", Piece::Field(Field::Tiles)),
    ("{uncovered}", Piece::Field(Field::Uncovered)),
    ("{count}", Piece::Field(Field::Count)),
];

#[derive(Clone, Debug)]
pub(crate) struct Template(Vec<Piece>);

/// How a judge wants its answers written.
#[derive(Clone, Debug)]
pub(crate) struct OutputFormat {
    pub answer: Template,
    /// A tiling lacks it only where `answer` shows a count, of 0.
    pub impossible: Option<Template>,
    /// For a win of the first and of the second player.
    pub winners: [String; 2],
    pub modulo: Option<u64>,
}

impl Template {
    /// Parses `text`, which may use `{case}` and the placeholders of `fields`. `{{` and `}}` are
    /// single braces; so is a brace that encloses no word. `owner` names the text in messages.
    pub(crate) fn parse(text: &str, fields: &[Field], owner: &str) -> Result<Self, String> {
        let is_allowed =
            |piece: &Piece| !matches!(piece, Piece::Field(field) if !fields.contains(field));
        let allowed = || PLACEHOLDERS.iter().filter(|(_, piece)| is_allowed(piece));
        // Readers of text files drop or change these, so an output with them could not be checked.
        if text.replace("\r\n", "").contains(['\r', '\x1a', '\u{feff}']) {
            return Err(format!(
                "{owner} cannot hold a Ctrl-Z, a byte-order mark, or `\\r` without `\\n`"
            ));
        }
        let mut pieces = Vec::new();
        let mut rest = text;
        while let Some(first) = rest.chars().next() {
            let mut used = first.len_utf8();
            if rest.starts_with("{{") || rest.starts_with("}}") {
                used = 2;
            } else if let Some(word) = placeholder_at(rest) {
                let Some((_, piece)) = allowed().find(|(name, _)| *name == word) else {
                    let names: Vec<&str> = allowed().map(|(name, _)| *name).collect();
                    let names = names.join("`, `");
                    let hint = match word {
                        "{tiles}" if fields.contains(&Field::Uncovered) => {
                            " unless all tiles have one area"
                        }
                        "{winner}" if fields == [Field::Grid] => " without `start`",
                        _ => "",
                    };
                    return Err(format!(
                        "{owner} has no placeholder `{word}`{hint}; it can use `{names}`"
                    ));
                };
                pieces.push(piece.clone());
                rest = &rest[word.len()..];
                continue;
            }
            match pieces.last_mut() {
                Some(Piece::Text(literal)) => literal.push(first),
                _ => pieces.push(Piece::Text(first.into())),
            }
            rest = &rest[used..];
        }
        if pieces.iter().filter(|&piece| *piece == Piece::Field(Field::Grid)).count()
            > limits::GRID_COPIES
        {
            return Err(format!("{owner} exceeds the limit of {} `{{grid}}`", limits::GRID_COPIES));
        }
        Ok(Self(pieces))
    }

    pub(crate) fn pieces(&self) -> &[Piece] {
        &self.0
    }

    pub(crate) fn shows(&self, field: Field) -> bool {
        self.0.contains(&Piece::Field(field))
    }
}

impl OutputFormat {
    fn template(&self, answer: Answered<'_>) -> &Template {
        self.impossible.as_ref().filter(|_| answer.is_impossible()).unwrap_or(&self.answer)
    }

    /// Appends the judge's text for case number `case`.
    #[inline]
    pub(crate) fn write(&self, case: usize, answer: Answered<'_>, text: &mut Vec<u8>) {
        for piece in self.template(answer).pieces() {
            match piece {
                Piece::Text(literal) => text.extend_from_slice(literal.as_bytes()),
                Piece::Case => text.extend_from_slice(itoa::Buffer::new().format(case).as_bytes()),
                Piece::Field(Field::Grid) => {
                    if answer.write_grid(text) {
                        text.pop();
                    }
                }
                Piece::Field(Field::Winner) => {
                    if let Some(winner) = answer.winner() {
                        text.extend_from_slice(self.winners[winner as usize].as_bytes());
                    }
                }
                Piece::Field(field) => text.extend(self.number(*field, answer).to_string().bytes()),
            }
        }
    }

    fn number(&self, field: Field, answer: Answered<'_>) -> BigUint {
        match (field, self.modulo) {
            (Field::Tiles, _) => answer.tiles_and_uncovered()[0].into(),
            (Field::Uncovered, _) => answer.tiles_and_uncovered()[1].into(),
            (_, Some(modulo)) => answer.count().unwrap_or_default() % modulo,
            (_, None) => answer.count().unwrap_or_default(),
        }
    }

    /// The judge's text for what someone's output states.
    pub(crate) fn restate(&self, case: usize, statement: &Statement) -> Vec<u8> {
        let template =
            self.impossible.as_ref().filter(|_| statement.impossible).unwrap_or(&self.answer);
        let texts = template.pieces().iter().filter_map(|piece| match piece {
            Piece::Text(literal) => Some(literal.clone()),
            Piece::Case => Some(case.to_string()),
            Piece::Field(Field::Grid) => statement.grid.as_ref().map(ToString::to_string),
            Piece::Field(Field::Winner) => statement.winner.as_ref().map(|(_, word)| word.clone()),
            Piece::Field(Field::Tiles) => statement.tiles.as_ref().map(ToString::to_string),
            Piece::Field(Field::Uncovered) => statement.uncovered.as_ref().map(ToString::to_string),
            Piece::Field(Field::Count) => statement.count.as_ref().map(ToString::to_string),
        });
        texts.collect::<String>().into()
    }

    /// The values that [`Self::write`] shows.
    pub(crate) fn statement(&self, answer: Answered<'_>) -> Statement {
        let shows = |field| self.template(answer).shows(field);
        let number = |field| shows(field).then(|| self.number(field, answer));
        let winner = answer.winner().filter(|_| shows(Field::Winner));
        Statement {
            impossible: answer.is_impossible() && self.impossible.is_some(),
            grid: shows(Field::Grid).then(|| answer.grid()).flatten(),
            winner: winner.map(|winner| (winner, self.winners[winner as usize].clone())),
            tiles: number(Field::Tiles),
            uncovered: number(Field::Uncovered),
            count: number(Field::Count),
        }
    }
}

/// The `{word}` that `text` begins with.
fn placeholder_at(text: &str) -> Option<&str> {
    let inner = text.strip_prefix('{')?;
    let length = inner.find(|c: char| !c.is_alphanumeric() && !"_- ".contains(c))?;
    (!inner[..length].trim().is_empty() && inner[length..].starts_with('}'))
        .then(|| &text[..length + 2])
}
