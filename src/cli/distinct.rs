//! `--distinct` and `--twins`, which `count` and `enumerate` share.

use std::sync::atomic::{AtomicBool, Ordering};

use clap::Args;

use super::Console;
use crate::api::command::Case;
use crate::{CountOptions, Options, Rules};

#[derive(Args)]
pub(super) struct Distinct {
    /// Take tilings as one if a symmetry of the case maps one to the other, and each tile to itself
    #[arg(long)]
    distinct: bool,
    /// With --distinct: a mirror image may also exchange tiles that are each other's mirror images
    #[arg(long, requires = "distinct")]
    twins: bool,
    #[arg(skip)]
    has_noted: AtomicBool,
}

impl Distinct {
    pub(super) fn apply(&self, which: CountOptions) -> CountOptions {
        which.distinct(self.distinct).twins(self.twins)
    }

    /// Says, for the first such case only, that `--twins` would make its tilings fewer.
    pub(super) fn note_twins(
        &self,
        case: &Case,
        rules: &Rules,
        options: &Options,
        console: &Console,
    ) {
        let is_due = self.distinct && !self.twins && !self.has_noted.load(Ordering::Relaxed);
        if is_due && rules.twins_matter(&case.board, options) {
            self.has_noted.store(true, Ordering::Relaxed);
            let advice = "the mirror image of a tiling exchanges some tiles, so the two count as \
                          different; with --twins they count as one";
            console.say("note", format_args!("case {}: {advice}", case.number));
        }
    }
}
