//! A line on standard error that shows that a long run is alive.
//!
//! It is not indicatif's, because that links the C math library, which slows every start.

use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

/// Shorter runs show no progress.
const PATIENCE: Duration = Duration::from_secs(1);
const REFRESH: Duration = Duration::from_millis(100);

pub(super) struct Progress {
    pub start: Instant,
    pub done: Arc<AtomicUsize>,
    line: Mutex<Line>,
}

struct Line {
    /// When to draw it next, from the start.
    due: Duration,
    /// 0 while it is not on the screen.
    width: usize,
}

impl Progress {
    pub(super) fn new() -> Self {
        Self {
            start: Instant::now(),
            done: Arc::default(),
            line: Mutex::new(Line { due: PATIENCE, width: 0 }),
        }
    }

    /// Draws how many `things` are done, if it is time to. It never waits for another thread.
    pub(super) fn draw(&self, things: &str) {
        let elapsed = self.start.elapsed();
        if let Ok(mut line) = self.line.try_lock()
            && elapsed >= line.due
        {
            let text = format!(
                "{:.1} s, {things} done: {}",
                elapsed.as_secs_f64(),
                self.done.load(Ordering::Relaxed)
            );
            *line = Line { due: elapsed + REFRESH, width: text.len() };
            show(&text);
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
