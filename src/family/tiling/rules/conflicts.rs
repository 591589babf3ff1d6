//! The value of `conflicts`: a word, or a list of offsets.

use std::fmt;

use serde::de::value::{SeqAccessDeserializer, StrDeserializer};
use serde::de::{self, Deserialize, Deserializer, SeqAccess, Visitor};
use toml::Spanned;

use crate::family::values::{Checked, flaw, offsets};
use crate::grid::{Contact, Point, SQUARE, Tessellation};

pub(super) enum Conflicts {
    Contact(Contact),
    Offsets(Vec<Spanned<Vec<i64>>>),
}

impl Conflicts {
    /// The steps from a cell to the later ones that it conflicts with.
    pub(super) fn steps(value: &Spanned<Self>, grid: &Tessellation) -> Checked<Vec<Point>> {
        match value.get_ref() {
            Self::Contact(contact) => Ok(grid.neighbors(*contact)),
            Self::Offsets(list) if grid == &SQUARE || list.is_empty() => {
                let offsets = offsets("conflicts", &Spanned::new(value.span(), list.clone()))?;
                Ok(offsets.into_iter().map(Point::from).collect())
            }
            Self::Offsets(_) => {
                let advice = "write `conflicts = \"edge\"` or `\"corner\"`";
                flaw(value, format!("offsets are for squares; on the {} grid, {advice}", grid.name))
            }
        }
    }
}

// A derived, untagged enum would lose the place of each offset, and the message about a wrong word.
impl<'de> Deserialize<'de> for Conflicts {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(WordOrList)
    }
}

struct WordOrList;

impl<'de> Visitor<'de> for WordOrList {
    type Value = Conflicts;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("\"edge\", \"corner\", or a list of offsets in square brackets")
    }

    fn visit_str<E: de::Error>(self, word: &str) -> Result<Conflicts, E> {
        Contact::deserialize(StrDeserializer::new(word)).map(Conflicts::Contact)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Conflicts, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(list)).map(Conflicts::Offsets)
    }
}
