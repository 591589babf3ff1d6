//! The output text of a rule file, with its placeholders.

use num_bigint::BigUint;

use crate::base::limits;
use crate::family::{Answered, Field, Statement};

/// Literal text, or a placeholder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Token {
    Text(String),
    Case,
    Field(Field),
}

const PLACEHOLDERS: [(&str, Token); 6] = [
    ("{case}", Token::Case),
    ("{grid}", Token::Field(Field::Grid)),
    ("{winner}", Token::Field(Field::Winner)),
    ("{tiles}", Token::Field(Field::Tiles)),
    ("{uncovered}", Token::Field(Field::Uncovered)),
    ("{count}", Token::Field(Field::Count)),
];

#[derive(Clone, Debug)]
pub(crate) struct Template(Vec<Token>);

/// How a judge wants its answers written.
#[derive(Clone, Debug)]
pub(crate) struct OutputFormat {
    pub answer: Template,
    /// A tiling lacks it only where `answer` shows a count, of 0.
    pub impossible: Option<Template>,
    /// If there is one, it takes the place of the `answer` to a board with several tilings.
    pub ambiguous: Option<Template>,
    /// For a win of the first and of the second player.
    pub winners: [String; 2],
    pub modulo: Option<u64>,
}

impl Template {
    /// Parses `text`, which may use `{case}` and the placeholders of `fields`. `{{` and `}}` are
    /// single braces; so is a brace that encloses no word. `owner` names the text in messages.
    pub(crate) fn parse(text: &str, fields: &[Field], owner: &str) -> Result<Self, String> {
        let is_allowed =
            |token: &Token| !matches!(token, Token::Field(field) if !fields.contains(field));
        let allowed = || PLACEHOLDERS.iter().filter(|(_, token)| is_allowed(token));
        // Readers of text files drop or change these, so an output with them could not be checked.
        if text.replace("\r\n", "").contains(['\r', '\x1a', '\u{feff}']) {
            return Err(format!(
                "{owner} cannot hold a Ctrl-Z, a byte-order mark, or `\\r` without `\\n`"
            ));
        }
        let mut tokens = Vec::new();
        let mut rest = text;
        while let Some(first) = rest.chars().next() {
            let mut used = first.len_utf8();
            if rest.starts_with("{{") || rest.starts_with("}}") {
                used = 2;
            } else if let Some(word) = placeholder_at(rest) {
                let Some((_, token)) = allowed().find(|(name, _)| *name == word) else {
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
                tokens.push(token.clone());
                rest = &rest[word.len()..];
                continue;
            }
            match tokens.last_mut() {
                Some(Token::Text(literal)) => literal.push(first),
                _ => tokens.push(Token::Text(first.into())),
            }
            rest = &rest[used..];
        }
        if tokens.iter().filter(|&token| *token == Token::Field(Field::Grid)).count()
            > limits::GRID_COPIES
        {
            return Err(format!("{owner} exceeds the limit of {} `{{grid}}`", limits::GRID_COPIES));
        }
        Ok(Self(tokens))
    }

    pub(crate) fn tokens(&self) -> &[Token] {
        &self.0
    }

    pub(crate) fn shows(&self, field: Field) -> bool {
        self.0.contains(&Token::Field(field))
    }
}

impl OutputFormat {
    fn template(&self, impossible: bool, ambiguous: bool) -> &Template {
        let special = self.impossible.as_ref().filter(|_| impossible);
        special.or(self.ambiguous.as_ref().filter(|_| ambiguous)).unwrap_or(&self.answer)
    }

    fn template_for(&self, answer: Answered<'_>) -> &Template {
        self.template(answer.is_impossible(), answer.is_ambiguous())
    }

    /// Each text, with what it states whatever its fields are. The `answer` comes first.
    pub(super) fn templates(&self) -> impl Iterator<Item = (&Template, Statement)> {
        let claim =
            |impossible, ambiguous| Statement { impossible, ambiguous, ..Statement::default() };
        [(&self.answer, claim(false, false))]
            .into_iter()
            .chain(self.impossible.iter().map(move |text| (text, claim(true, false))))
            .chain(self.ambiguous.iter().map(move |text| (text, claim(false, true))))
    }

    /// Whether only the case of its letters tells one of the texts from another.
    pub(super) fn has_texts_that_differ_in_case(&self) -> bool {
        let is_alike = |pair: (&Token, &Token)| match pair {
            (Token::Text(one), Token::Text(other)) => one.trim().eq_ignore_ascii_case(other.trim()),
            (one, other) => one == other,
        };
        let texts = || self.templates().map(|(template, _)| template.tokens());
        texts().any(|one| {
            texts().any(|other| {
                one != other && one.len() == other.len() && one.iter().zip(other).all(is_alike)
            })
        })
    }

    /// Whether each case begins with visible text after the same blank space, whatever its answer.
    /// If grids `may_be_indented`, their indentation would add to any blank space before them.
    pub(crate) fn always_begins_alike(&self, may_be_indented: bool) -> bool {
        let lead = |template: &Template| match template.tokens() {
            [Token::Text(only)] if only.trim().is_empty() => None,
            [Token::Text(first), Token::Field(Field::Grid), ..]
                if may_be_indented && first.trim().is_empty() =>
            {
                None
            }
            [Token::Text(first), ..] => {
                Some(first[..first.len() - first.trim_start().len()].to_owned())
            }
            tokens => tokens.first().map(|_| String::new()),
        };
        self.templates().all(|(other, _)| lead(other) == lead(&self.answer))
    }

    /// Appends the judge's text for case number `case`.
    #[inline]
    pub(crate) fn write(&self, case: usize, answer: Answered<'_>, text: &mut Vec<u8>) {
        for token in self.template_for(answer).tokens() {
            match token {
                Token::Text(literal) => text.extend_from_slice(literal.as_bytes()),
                Token::Case => text.extend_from_slice(itoa::Buffer::new().format(case).as_bytes()),
                Token::Field(Field::Grid) => {
                    if answer.write_grid(text) {
                        text.pop();
                    }
                }
                Token::Field(Field::Winner) => {
                    if let Some(winner) = answer.winner() {
                        text.extend_from_slice(self.winners[winner as usize].as_bytes());
                    }
                }
                Token::Field(field) => text.extend(self.number(*field, answer).to_string().bytes()),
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
        let template = self.template(statement.impossible, statement.ambiguous);
        let texts = template.tokens().iter().filter_map(|token| match token {
            Token::Text(literal) => Some(literal.clone()),
            Token::Case => Some(case.to_string()),
            Token::Field(Field::Grid) => statement.grid.as_ref().map(ToString::to_string),
            Token::Field(Field::Winner) => statement.winner.as_ref().map(|(_, word)| word.clone()),
            Token::Field(Field::Tiles) => statement.tiles.as_ref().map(ToString::to_string),
            Token::Field(Field::Uncovered) => statement.uncovered.as_ref().map(ToString::to_string),
            Token::Field(Field::Count) => statement.count.as_ref().map(ToString::to_string),
        });
        texts.collect::<String>().into()
    }

    /// The values that [`Self::write`] shows.
    pub(crate) fn statement(&self, answer: Answered<'_>) -> Statement {
        let shows = |field| self.template_for(answer).shows(field);
        let number = |field| shows(field).then(|| self.number(field, answer));
        let winner = answer.winner().filter(|_| shows(Field::Winner));
        Statement {
            impossible: answer.is_impossible() && self.impossible.is_some(),
            ambiguous: answer.is_ambiguous(),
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
