//! The rule files of `encodings/`, embedded.

use crate::base::error::{Error, ErrorKind, Result};
use crate::family::values::closest;

macro_rules! embed {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../../encodings/", $name, ".toml")))),*]
    };
}

const FILES: &[(&str, &str)] = embed!(
    "trail",
    "abcd",
    "triviador",
    "twokings",
    "knight-trail",
    "king-trail",
    "dominoes",
    "plain-dominoes",
    "pentominoes",
    "tetrominoes",
    "hexominoes",
    "calendar",
    "tetrahexes",
    "hexiamonds",
    "soma",
    "solid-pentominoes",
    "sudoku",
    "jigsaw-sudoku",
    "queens",
    "star-battle"
);

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    FILES.iter().map(|(name, _)| *name)
}

/// A clause for messages.
pub(crate) fn listing() -> String {
    format!("the built-in puzzles are {}", names().collect::<Vec<_>>().join(", "))
}

pub(super) fn text(name: &str) -> Result<&'static str> {
    FILES.iter().find(|(known, _)| *known == name).map(|(_, text)| *text).ok_or_else(|| {
        let guess = closest(name, names()).map(|guess| format!(" (did you mean `{guess}`?)"));
        let message =
            format!("unknown puzzle `{name}`{}; {}", guess.unwrap_or_default(), listing());
        Error::new(ErrorKind::Rules, message)
    })
}
