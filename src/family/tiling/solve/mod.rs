//! The methods that find tilings. [`super::plan`] chooses among them.

mod approximate;
mod coloring;
mod cover;
mod forced;
mod kept;
mod matching;
mod neighbors;
mod parts;
mod sat;
mod stock;
mod tiles_first;

pub(super) use approximate::Record;
pub(super) use coloring::Colorer;
pub(super) use cover::{by_cover, random_tiling};
pub(super) use forced::{Forced, ForcedTiles};
pub(super) use kept::KeptMatrix;
pub(super) use matching::Pairing;
pub(super) use parts::Division;
pub(super) use sat::Encoded;
pub(super) use stock::color_by_color;
pub(super) use tiles_first::{count_tiles_first, tiles_first};
