//! Pictures, as text and SVG, and each family's view of its explanations.

pub(crate) mod conquest;
pub(crate) mod geography;
pub(crate) mod mistake;
pub(crate) mod picture;
mod svg;
mod text;
pub(crate) mod tiling;

use serde::Serialize;
pub(crate) use svg::svg;
pub(crate) use text::text;

use crate::base::error::Result;
use crate::base::meter::Meter;
use picture::{Medium, Picture};

/// The explanation of one case.
pub(crate) trait View {
    fn draw(&self, medium: Medium, picture: &mut Picture, meter: &mut Meter) -> Result<()>;

    /// A struct with the family's keys.
    fn json(&self) -> impl Serialize;
}

/// A JSON array of what a function's iterator yields, which is never held in memory.
struct Each<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Each<F> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}
