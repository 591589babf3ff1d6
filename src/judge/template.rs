//! The output text of a rule file, with its placeholders.

use crate::answer::Answer;
use crate::base::limits;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Piece {
    Text(String),
    Case,
    Grid,
    Winner,
}

const PLACEHOLDERS: [(&str, Piece); 3] =
    [("{case}", Piece::Case), ("{grid}", Piece::Grid), ("{winner}", Piece::Winner)];

#[derive(Clone, Debug)]
pub(crate) struct Template(Vec<Piece>);

impl Template {
    /// Parses `text`, which may use `{case}` and the placeholder `content`. `{{` and `}}` are
    /// single braces; so is a brace that encloses no word. `owner` names the text in messages.
    pub(crate) fn parse(text: &str, content: Option<Piece>, owner: &str) -> Result<Self, String> {
        let allowed = || {
            PLACEHOLDERS.iter().filter(|(_, p)| *p == Piece::Case || Some(p) == content.as_ref())
        };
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
                    let names = names.join("` and `");
                    return Err(format!(
                        "{owner} has no placeholder `{word}`; it can use `{names}`"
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
        if pieces.iter().filter(|&piece| *piece == Piece::Grid).count() > limits::GRID_COPIES {
            return Err(format!("{owner} exceeds the limit of {} `{{grid}}`", limits::GRID_COPIES));
        }
        Ok(Self(pieces))
    }

    pub(crate) fn pieces(&self) -> &[Piece] {
        &self.0
    }

    pub(crate) fn write(&self, case: usize, answer: &Answer, text: &mut Vec<u8>) {
        for piece in &self.0 {
            match piece {
                Piece::Text(literal) => text.extend_from_slice(literal.as_bytes()),
                Piece::Case => text.extend_from_slice(itoa::Buffer::new().format(case).as_bytes()),
                Piece::Grid => text.extend_from_slice(answer.grid_text()),
                Piece::Winner => text.extend(answer.winner_symbol()),
            }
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
