//! `--distinct` and `--twins`, which `count` and `enumerate` share.

use std::sync::atomic::{AtomicBool, Ordering};

use clap::Args;

use super::Context;
use crate::CountOptions;
use crate::tools::cases::Case;

#[derive(Args)]
pub(super) struct Distinct {
    /// Take tilings as one if a symmetry of the case maps one to the other, and each tile to itself
    #[arg(long)]
    pub distinct: bool,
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
    pub(super) fn note_twins(&self, case: &Case, context: &Context) {
        let is_due = self.distinct && !self.twins && !self.has_noted.load(Ordering::Relaxed);
        let search = || {
            context.tiling_for("--twins")?.twins_matter(&case.board, &mut context.options.meter()?)
        };
        // It is only for a note, so a limit that is reached means no.
        if is_due && search().unwrap_or(false) {
            self.has_noted.store(true, Ordering::Relaxed);
            let advice = "the mirror image of a tiling exchanges some tiles, so the two count as \
                          different; with --twins they count as one";
            context.console.note(format_args!("case {}: {advice}", case.number));
        }
    }
}
