//! What a solver is to find, and how.

use std::num::NonZeroUsize;
use std::sync::{Arc, OnceLock};

use crate::model::sat::DimacsSolver;

/// Which of the two implementations of each model solves a board. Both give the same answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// Implicit graphs, inference before SAT, exact cover, and game search that ends at trees.
    #[default]
    Tuned,
    /// The model as one would teach it. It is slower, and has lower size limits.
    Textbook,
}

/// Which of a board's tilings is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pick {
    Smallest,
    Any,
}

/// What has to be found out about a tiling puzzle. A game is always solved in full.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Goal {
    pub tiling: Option<Pick>,
    pub count: bool,
    /// Whether a board with several tilings is only said to be ambiguous.
    pub needs_unique: bool,
}

impl Default for Goal {
    fn default() -> Self {
        Self { tiling: Some(Pick::Smallest), count: false, needs_unique: false }
    }
}

/// How to solve.
#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    pub strategy: Strategy,
    pub goal: Goal,
    /// Whether the fullest packing so far is kept, in case the search ends early.
    pub best_so_far: bool,
    /// Takes the place of varisat.
    pub sat_solver: Option<Arc<dyn DimacsSolver>>,
    /// The most threads; by default one for each core.
    pub jobs: Option<NonZeroUsize>,
}

impl Settings {
    /// With these, a search takes the same steps on every 64-bit machine.
    pub(crate) fn on_one_thread() -> Self {
        Self { jobs: Some(NonZeroUsize::MIN), ..Self::default() }
    }

    /// Whether gridsolve's own methods are used, and not only the complete formula.
    pub(crate) fn is_tuned(&self) -> bool {
        self.strategy == Strategy::Tuned && self.sat_solver.is_none()
    }

    pub(crate) fn threads(&self) -> usize {
        // Asking the system reads several files.
        static CORES: OnceLock<Option<NonZeroUsize>> = OnceLock::new();
        let cores = || *CORES.get_or_init(|| std::thread::available_parallelism().ok());
        self.jobs.or_else(cores).map_or(1, NonZeroUsize::get)
    }
}
