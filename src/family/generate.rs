//! Kinds of generated board. Each family's `generate` lists its own.

use super::{Family, conquest, geography, tiling};
use crate::base::error::{Error, Result};
use crate::base::random::Random;
use crate::base::work::Meter;
use crate::grid::{Board, Size};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Kind {
    pub name: &'static str,
    pub about: &'static str,
    /// Whether it is drawn when no kind is asked for.
    pub in_mix: bool,
}

type Make<R> = fn(&R, Size, &mut Random, &mut Meter) -> Result<Generated>;

/// A kind, and how to make a board of it under the rules `R`.
pub(super) struct Recipe<R> {
    kind: Kind,
    make: Make<R>,
}

impl<R> Recipe<R> {
    pub(super) const fn new(name: &'static str, about: &'static str, make: Make<R>) -> Self {
        Self { kind: Kind { name, about, in_mix: true }, make }
    }

    pub(super) const fn outside_the_mix(mut self) -> Self {
        self.kind.in_mix = false;
        self
    }
}

/// A generated board.
pub(crate) enum Generated {
    Hit(Board),
    /// The last one tried, where the rules or the size allow none of the kind, or very few.
    Miss(Board),
}

impl Generated {
    pub(crate) fn board(self) -> Board {
        let (Self::Hit(board) | Self::Miss(board)) = self;
        board
    }

    pub(crate) fn map(self, change: impl FnOnce(Board) -> Board) -> Self {
        match self {
            Self::Hit(board) => Self::Hit(change(board)),
            Self::Miss(board) => Self::Miss(change(board)),
        }
    }
}

/// How many boards of this size a generator may draw in search of one with some property.
pub(super) fn attempts(size: Size) -> usize {
    (50_000 / size.area()).max(1)
}

fn kinds_of<R>(recipes: &[Recipe<R>]) -> Vec<Kind> {
    recipes.iter().map(|recipe| recipe.kind).collect()
}

fn maker<R>(recipes: &[Recipe<R>], name: &str) -> Option<Make<R>> {
    recipes.iter().find(|recipe| recipe.kind.name == name).map(|recipe| recipe.make)
}

impl Family {
    /// The kinds of each family, by its name.
    pub(crate) fn all_kinds() -> [(&'static str, Vec<Kind>); 3] {
        [
            ("geography", kinds_of(geography::RECIPES)),
            ("tiling", kinds_of(tiling::RECIPES)),
            ("conquest", kinds_of(conquest::RECIPES)),
        ]
    }

    pub(crate) fn kinds(&self) -> Vec<Kind> {
        let own = Self::all_kinds().into_iter().filter(|(family, _)| *family == self.name());
        own.flat_map(|(_, kinds)| kinds).collect()
    }

    /// The kind called `name`.
    pub(crate) fn kind(&self, name: &str) -> Result<Kind> {
        self.kinds().into_iter().find(|kind| kind.name == name).ok_or_else(|| self.no_kind(name))
    }

    fn no_kind(&self, name: &str) -> Error {
        let known: Vec<&str> = self.kinds().iter().map(|kind| kind.name).collect();
        let family = self.name();
        Error::input(format!("a {family} puzzle has no kind `{name}`; it has {}", known.join(", ")))
    }

    /// Whether every board of the judge's sizes is solved quickly.
    pub(crate) fn is_always_easy(&self) -> bool {
        matches!(self, Self::Geography(_))
    }

    pub(crate) fn generate(
        &self,
        kind: Kind,
        size: Size,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Generated> {
        meter.tick(size.area())?;
        let made = match self {
            Self::Geography(rules) => maker(geography::RECIPES, kind.name).map(|make| {
                Ok(make(rules, size, random, meter)?.map(|field| rules.with_start(field, random)))
            }),
            Self::Tiling(rules) => {
                maker(tiling::RECIPES, kind.name).map(|make| make(rules, size, random, meter))
            }
            Self::Conquest(rules) => {
                maker(conquest::RECIPES, kind.name).map(|make| make(rules, size, random, meter))
            }
        };
        made.unwrap_or_else(|| Err(self.no_kind(kind.name)))
    }
}
