//! Checks on the kinds of value that several tables of a rule file have.

use std::fmt;
use std::marker::PhantomData;
use std::ops::Range;

use serde::de::value::{SeqAccessDeserializer, StrDeserializer};
use serde::de::{self, Deserialize, Deserializer, SeqAccess, Visitor};
use toml::Spanned;

use crate::base::limits;
use crate::grid::Offset;

/// What is wrong with a rule file, and at which bytes.
pub(crate) struct Flaw {
    pub span: Range<usize>,
    pub message: String,
}

pub(crate) type Checked<T> = Result<T, Flaw>;

/// A list of `[rows down, columns right]` as it is written.
pub(crate) type OffsetList = Spanned<Vec<Spanned<Vec<i64>>>>;

pub(crate) fn flaw<T, V>(value: &Spanned<V>, message: impl Into<String>) -> Checked<T> {
    Err(Flaw { span: value.span(), message: message.into() })
}

/// The symbols of one table, which must all differ.
#[derive(Clone, Default)]
pub(crate) struct Symbols(Vec<(u8, &'static str)>);

impl Symbols {
    /// The one symbol that `key` holds.
    pub(crate) fn one(&mut self, key: &'static str, value: &Spanned<String>) -> Checked<u8> {
        if value.get_ref().chars().count() != 1 {
            return flaw(value, format!("`{key}` must be exactly one character"));
        }
        Ok(self.many(key, value)?[0])
    }

    /// The same for a key that may be left out.
    pub(crate) fn one_if(
        &mut self,
        key: &'static str,
        value: &Option<Spanned<String>>,
    ) -> Checked<Option<u8>> {
        value.as_ref().map(|value| self.one(key, value)).transpose()
    }

    /// The symbols that `key` holds, one for each character.
    pub(crate) fn many(&mut self, key: &'static str, value: &Spanned<String>) -> Checked<Vec<u8>> {
        for symbol in value.get_ref().chars() {
            if !symbol.is_ascii_graphic() {
                let rule = "a symbol is a printable ASCII character other than the space";
                return flaw(value, format!("{symbol:?} cannot be in `{key}`: {rule}"));
            }
            if let Some((_, other)) = self.0.iter().find(|(taken, _)| *taken == symbol as u8) {
                let clash = match *other == key {
                    true => format!("twice in `{key}`"),
                    false => format!("in both `{other}` and `{key}`"),
                };
                return flaw(
                    value,
                    format!("the symbol `{symbol}` is {clash}; symbols must differ"),
                );
            }
            self.0.push((symbol as u8, key));
        }
        Ok(value.get_ref().bytes().collect())
    }
}

/// What stands for a cell that is not open under rules without `blocked`, such as one that a game's piece
/// has left: `#`, or else the next character that is not `taken`.
pub(crate) fn spare_symbol(taken: &[u8]) -> u8 {
    (b'#'..).find(|symbol| !taken.contains(symbol)).unwrap_or_default()
}

/// The offsets of `key`, each pointing forward in row-major order, sorted and without repeats.
pub(crate) fn offsets(key: &str, list: &OffsetList) -> Checked<Vec<Offset>> {
    if list.get_ref().len() > limits::OFFSETS {
        return flaw(list, format!("`{key}` exceeds the limit of {} offsets", limits::OFFSETS));
    }
    let reach = limits::OFFSET_REACH;
    let mut offsets = Vec::new();
    for entry in list.get_ref() {
        let &[down, right] = &entry.get_ref()[..] else {
            return flaw(entry, "an offset is two numbers, [rows down, columns right]");
        };
        if (down, right) == (0, 0) {
            return flaw(entry, format!("the zero offset in `{key}` leads from a cell to itself"));
        }
        if [down, right].iter().any(|part| !(-reach..=reach).contains(part)) {
            let rule = format!("each part must be between -{reach} and {reach}");
            return flaw(entry, format!("this offset in `{key}` is too large: {rule}"));
        }
        let offset = Offset { down: down as i32, right: right as i32 };
        offsets.push(offset.max(offset.opposite()));
    }
    offsets.sort_unstable();
    offsets.dedup();
    Ok(offsets)
}

/// The whole number of `key`, which must be at least `least`.
pub(crate) fn number(key: &str, value: &Spanned<i64>, least: usize) -> Checked<usize> {
    match usize::try_from(*value.get_ref()) {
        Ok(number) if number >= least => Ok(number),
        _ => flaw(value, format!("`{key}` must be at least {least}")),
    }
}

/// The entry of `known` that `word` is most likely a misspelling of.
pub(crate) fn closest<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let scored = known.map(|name| (strsim::jaro_winkler(&word, name), name));
    let (score, name) = scored.max_by(|a, b| a.0.total_cmp(&b.0))?;
    (score > 0.75).then_some(name)
}

/// A value that is one of some words, or a list.
pub(crate) enum WordOrList<W, T> {
    Word(W),
    List(Vec<T>),
}

/// The words of a [`WordOrList`].
pub(crate) trait Words {
    /// All that the value may be, for the message about one that is neither.
    const EXPECTED: &str;
}

// A derived, untagged enum would lose the place of each entry, and the message about a wrong word.
impl<'de, W: Words + Deserialize<'de>, T: Deserialize<'de>> Deserialize<'de> for WordOrList<W, T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Either(PhantomData))
    }
}

struct Either<W, T>(PhantomData<(W, T)>);

impl<'de, W: Words + Deserialize<'de>, T: Deserialize<'de>> Visitor<'de> for Either<W, T> {
    type Value = WordOrList<W, T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(W::EXPECTED)
    }

    fn visit_str<E: de::Error>(self, word: &str) -> Result<Self::Value, E> {
        W::deserialize(StrDeserializer::new(word)).map(WordOrList::Word)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(list)).map(WordOrList::List)
    }
}
