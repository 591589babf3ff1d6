//! How solvers spend their work: limits, turns among methods, thresholds and statistics.
//!
//! Work is counted in *steps* of a few nanoseconds, never in time. So on one thread, which method
//! wins is the same on every 64-bit machine. The answers are the same with any number of threads.

mod budget;
mod first_answer;
mod meter;
mod method;
mod outcome;
mod scheduler;
mod stats;
#[cfg(test)]
mod tests;
mod tuning;

pub use budget::Progress;
pub(crate) use budget::{Budget, Callback};
pub(crate) use first_answer::FirstAnswer;
pub(crate) use meter::{BRIEF, Meter, Steps};
pub use method::Method;
pub(crate) use outcome::Outcome;
pub(crate) use scheduler::Scheduler;
pub(crate) use stats::Stats;
pub use tuning::Tuning;
