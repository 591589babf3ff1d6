//! A line on standard error that shows that a long run is alive.
//!
//! It is not indicatif's, because that links the C math library, which slows every start.

use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use crate::Progress;

/// Shorter runs show no progress.
const PATIENCE: Duration = Duration::from_secs(1);
const REFRESH: Duration = Duration::from_millis(100);

pub(super) struct ProgressLine {
    pub start: Instant,
    pub done: Arc<AtomicUsize>,
    line: Mutex<Drawn>,
}

struct Drawn {
    /// When to draw it next, from the start.
    due: Duration,
    /// 0 while it is not on the screen.
    width: usize,
    /// How many things were done at the last look, and since when.
    done: (usize, Duration),
}

impl ProgressLine {
    pub(super) fn new() -> Self {
        Self {
            start: Instant::now(),
            done: Arc::default(),
            line: Mutex::new(Drawn { due: PATIENCE, width: 0, done: Default::default() }),
        }
    }

    /// Draws how many `things` are done, and the `progress` of the current one, if it is time to.
    /// It never waits for another thread.
    pub(super) fn draw(&self, things: &str, progress: &Progress) {
        let Ok(mut line) = self.line.try_lock() else { return };
        let (elapsed, done) = (self.start.elapsed(), self.done.load(Ordering::Relaxed));
        if done != line.done.0 {
            line.done = (done, elapsed);
        }
        if elapsed >= line.due {
            let spent = elapsed.saturating_sub(line.done.1).as_secs_f64();
            let current =
                current(progress.has_first_answer, progress.range, progress.fraction(), spent);
            let text = format!("{:.1} s, {things} done: {done}{current}", elapsed.as_secs_f64());
            (line.due, line.width) = (elapsed + REFRESH, line.width.max(text.len()));
            show(&format!("{text:0$}", line.width));
        }
    }

    /// Runs `print` with the line off the screen.
    pub(super) fn hidden<T>(&self, print: impl FnOnce() -> T) -> T {
        let mut line = self.line.lock().unwrap_or_else(PoisonError::into_inner);
        if line.width > 0 {
            show(&format!("{}\r", " ".repeat(std::mem::take(&mut line.width))));
        }
        print()
    }
}

fn show(text: &str) {
    // Progress is not worth an error.
    let _ = io::stderr().write_all(format!("\r{text}").as_bytes());
}

/// What is known of the current case, on which `seconds` have been spent.
fn current(
    has_tiling: bool,
    uncovered: Option<[usize; 2]>,
    fraction: Option<f64>,
    seconds: f64,
) -> String {
    match uncovered {
        _ if has_tiling => "; a tiling was found, which solve --any would print".into(),
        Some([least, best]) => format!("; cells uncovered: {best} so far, and at least {least}"),
        None => fraction.map(|share| estimate(share, seconds)).unwrap_or_default(),
    }
}

/// What to expect of a job of which `share` has taken `seconds`.
fn estimate(share: f64, seconds: f64) -> String {
    let left = seconds * (1.0 - share).max(0.0) / share.max(1e-9);
    let units = [(86_400.0, "days"), (3600.0, "h"), (60.0, "min")];
    let (unit, name) = units.into_iter().find(|(unit, _)| left >= 2.0 * unit).unwrap_or((1.0, "s"));
    format!("; this one at {:.0}%, about {:.0} {name} left", (100.0 * share).min(99.0), left / unit)
}

#[cfg(test)]
mod tests {
    use super::{current, estimate};

    #[test]
    fn a_known_tiling_comes_with_the_flag_that_prints_it() {
        assert!(current(true, None, None, 1.0).contains("a tiling was found, which solve --any"));
        assert_eq!(current(false, None, None, 1.0), "");
        let packing = current(false, Some([5, 9]), None, 1.0);
        assert_eq!(packing, "; cells uncovered: 9 so far, and at least 5");
    }

    #[test]
    fn an_estimate_has_a_fitting_unit() {
        assert_eq!(estimate(0.25, 10.0), "; this one at 25%, about 30 s left");
        assert_eq!(estimate(0.01, 400.0), "; this one at 1%, about 11 h left");
    }
}
