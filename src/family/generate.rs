//! Has a family make a board of some kind, or its extreme boards.

use super::common::extremes::Extreme;
use super::common::recipe::{Generated, Kind, Make, Recipe};
use super::{Family, conquest, geography, tiling};
use crate::base::error::{Error, Result};
use crate::base::random::Random;
use crate::base::work::Meter;
use crate::grid::{Board, Dimensions};

fn kinds_of<R, S>(recipes: &[Recipe<R, S>]) -> Vec<Kind> {
    recipes.iter().map(|recipe| recipe.kind).collect()
}

fn maker<R, S>(recipes: &[Recipe<R, S>], name: &str) -> Option<Make<R, S>> {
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

    /// Whether only a square board can have an answer, as far as one sees at a glance.
    pub(crate) fn needs_squares(&self) -> bool {
        matches!(self, Self::Tiling(rules) if rules.needs_squares())
    }

    /// The simplest board of `size`, with all cells set or all clear.
    pub(crate) fn plain_board(&self, size: Dimensions, is_set: bool) -> Board {
        if let Self::Tiling(rules) = self {
            rules.with_plain_map(size.board(is_set))
        } else {
            size.board(is_set)
        }
    }

    pub(crate) fn generate(
        &self,
        kind: Kind,
        size: Dimensions,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Generated> {
        meter.tick(size.area())?;
        let made = match self {
            Self::Geography(rules) => maker(geography::RECIPES, kind.name).map(|make| {
                Ok(make(rules, size.sides, random, meter)?
                    .map(|field| rules.with_start(field, random)))
            }),
            Self::Tiling(rules) => {
                maker(tiling::RECIPES, kind.name).map(|make| make(rules, size, random, meter))
            }
            Self::Conquest(rules) => maker(conquest::RECIPES, kind.name)
                .map(|make| make(rules, size.sides, random, meter)),
        };
        made.unwrap_or_else(|| Err(self.no_kind(kind.name)))
    }

    /// The extremes among boards of `size`, which must be legal.
    pub(crate) fn extremes(
        &self,
        size: Dimensions,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Vec<Extreme>> {
        match self {
            Self::Geography(rules) => rules.extremes(size.sides, meter),
            Self::Tiling(rules) => rules.extremes(size, random, meter),
            Self::Conquest(rules) => rules.extremes(size.sides, random, meter),
        }
    }
}
