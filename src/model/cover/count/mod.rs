//! Counts solutions without listing them.

mod fast_level;
mod layer;
mod merge;
mod records;
mod share;
mod stage;
mod transfer;

pub(crate) use share::Share;
pub(super) use transfer::{FrontierCount, Total};
