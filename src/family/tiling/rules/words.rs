//! The rules in words, for explanations, cards and the comments of a formula.

use super::{Grouping, Tiling};
use crate::base::error::joined;
use crate::grid::Contact;

impl Grouping {
    /// What each of its groups has, such as "exactly one Q" or "each of 1 to 9 exactly once".
    pub(crate) fn demand(&self) -> String {
        match (&self.symbols[..], self.most) {
            (&[symbol], _) => self.amount_of(symbol),
            (symbols, 0) => format!("none of {}", symbols_in_words(symbols)),
            (symbols, _) => {
                format!("each of {} {}", symbols_in_words(symbols), self.amount("once", " times"))
            }
        }
    }

    /// The count of one `symbol`, such as "at most one Q" or "exactly 2 stars".
    pub(crate) fn amount_of(&self, symbol: u8) -> String {
        let name = symbol_name(symbol);
        let ending = if self.most > 1 && name.len() > 1 { "s" } else { "" };
        format!("{} {name}{ending}", self.amount("one", ""))
    }

    /// The count in words, with a word for the number `one`, and a `unit` after other numbers.
    fn amount(&self, one: &str, unit: &str) -> String {
        let most = if self.most == 1 { one.into() } else { format!("{}{unit}", self.most) };
        match self.least {
            _ if self.most == 0 => "no".into(),
            0 => format!("at most {most}"),
            least if least == self.most => format!("exactly {most}"),
            least => format!("{least} to {most}"),
        }
    }
}

/// What a person calls `symbol`.
pub(crate) fn symbol_name(symbol: u8) -> String {
    if symbol == b'*' { "star".into() } else { char::from(symbol).into() }
}

/// Such as "a 7" or "an F".
pub(crate) fn with_article(symbol: u8) -> String {
    let starts_with_vowel = b"8AEFHILMNORSX".contains(&symbol.to_ascii_uppercase());
    format!("{} {}", if starts_with_vowel { "an" } else { "a" }, symbol_name(symbol))
}

/// Sorted `symbols` as a list, or as a range such as "1 to 9".
pub(crate) fn symbols_in_words(symbols: &[u8]) -> String {
    match *symbols {
        [first, _, _, .., last]
            if usize::from(last - first) + 1 == symbols.len()
                && symbols.iter().all(u8::is_ascii_alphanumeric) =>
        {
            format!("{} to {}", char::from(first), char::from(last))
        }
        _ => joined(symbols.iter().map(|&symbol| char::from(symbol)), "and"),
    }
}

impl Tiling {
    /// What messages call a tiling.
    pub(crate) fn noun(&self) -> &'static str {
        if self.is_pencil_puzzle() { "solution" } else { "tiling" }
    }

    pub(crate) fn conflicts_in_words(&self) -> Option<String> {
        let (touch, comma) = match &self.conflicts {
            none if none.is_empty() => return None,
            steps if *steps == self.grid.neighbors(Contact::Edge) => ("share a side", ""),
            steps if *steps == self.grid.neighbors(Contact::Corner) => {
                ("touch, even at a corner", ",")
            }
            _ => ("lie too close", ""),
        };
        Some(match (&self.symbols[..], self.is_pencil_puzzle()) {
            ([symbol], true) => format!("No two {}s may {touch}.", symbol_name(*symbol)),
            (_, true) => format!("No two equal symbols may {touch}."),
            _ if self.tiles.iter().any(|tile| tile.is_painted) => {
                format!("Equal symbols of different pieces may not {touch}.")
            }
            _ if self.colors.is_empty() => format!("No two pieces that look alike may {touch}."),
            _ => format!("Pieces that {touch}{comma} must have different colors."),
        })
    }

    /// For a pencil puzzle, which has no pieces to show them: a sentence for each count, and one for the stock.
    pub(crate) fn totals_in_words(&self) -> impl Iterator<Item = String> {
        let counted = self.tiles.iter().filter(|tile| tile.is_counted());
        let counts = counted.map(|tile| match self.colors.is_empty() {
            true => format!("Of {}, the board has {}.", tile.label(), tile.count_in_words()),
            false => format!("Of all symbols together, the board has {}.", tile.count_in_words()),
        });
        counts.chain(
            self.stock.map(|stock| format!("Of each symbol, the board has at most {stock}.")),
        )
    }

    /// A sentence for each demand, such as "Each row and column has exactly one Q."
    pub(crate) fn groups_in_words(&self) -> Vec<String> {
        let runs = self.groupings.chunk_by(|one, other| one.demand() == other.demand());
        let sentence = |run: &[Grouping]| {
            let mut nouns = Vec::from_iter(run.iter().map(|grouping| grouping.split.noun()));
            nouns.dedup();
            format!("Each {} has {}.", joined(nouns.iter(), "and"), run[0].demand())
        };
        runs.map(sentence).collect()
    }
}
