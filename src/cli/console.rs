//! Standard output, and messages on standard error.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};

use super::progress::ProgressLine;
use super::wait::Wait;
use crate::Options;
use crate::base::error::{Error, Remedy, Result, one_line};

const STDOUT: &str = "<stdout>";

pub(super) struct Console {
    progress: Arc<ProgressLine>,
}

impl Console {
    pub(super) fn new() -> Self {
        Self { progress: Arc::new(ProgressLine::new()) }
    }

    /// Options whose calls draw how many `things` are done, if standard error is a terminal.
    pub(super) fn options(&self, things: &'static str) -> Options {
        if !io::stderr().is_terminal() {
            return Options::default();
        }
        let line = Arc::clone(&self.progress);
        Options::default().on_progress(move |progress| {
            line.draw(things, progress);
            ControlFlow::Continue(())
        })
    }

    /// The count that the progress line shows.
    pub(super) fn done(&self) -> &Arc<AtomicUsize> {
        &self.progress.done
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.progress.start.elapsed()
    }

    /// Standard output, unbuffered and byte for byte.
    pub(super) fn output(&self) -> impl Write + Send {
        self.output_of(false)
    }

    /// Standard output. If it `is_styled`, each write must have whole characters and color codes.
    pub(super) fn output_of(&self, is_styled: bool) -> impl Write + Send {
        Stdout { console: self, is_styled }
    }

    pub(super) fn print(&self, text: impl AsRef<[u8]>) -> Result<()> {
        self.output().write_all(text.as_ref()).map_err(Error::writing)
    }

    /// Prints text with color codes, which are dropped where color is off.
    pub(super) fn print_styled(&self, text: &str) -> Result<()> {
        self.output_of(true).write_all(text.as_bytes()).map_err(Error::writing)
    }

    /// A line on standard error that starts with `label`.
    pub(super) fn say(&self, label: &str, message: impl Display) {
        self.write(|| say(AnsiColor::Cyan, label, one_line(&message.to_string())));
    }

    pub(super) fn note(&self, message: impl Display) {
        self.say("note", message);
    }

    /// An `error` on standard error, with its excerpt, that starts with `label`.
    pub(super) fn show(&self, label: &str, error: &Error) {
        self.write(|| say(AnsiColor::Red, label, error));
    }

    fn write<T>(&self, write: impl FnOnce() -> T) -> T {
        Wait::Output.during(|| self.progress.hidden(write))
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        self.write(|| ());
    }
}

struct Stdout<'a> {
    console: &'a Console,
    /// Whether color codes are to be dropped where color is off.
    is_styled: bool,
}

impl Write for Stdout<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let write = || match self.is_styled {
            true => AutoStream::auto(io::stdout()).write_all(bytes),
            false => io::stdout().write_all(bytes),
        };
        self.console
            .write(|| write().and_then(|()| io::stdout().flush()))
            .map(|()| bytes.len())
            .map_err(|cause| io::Error::other(Error::writing(cause).in_file(STDOUT)))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Sets when all that is printed has color, clap's help and errors included.
pub(super) fn set_color(color: clap::ColorChoice) {
    match color {
        clap::ColorChoice::Auto => ColorChoice::Auto,
        clap::ColorChoice::Always => ColorChoice::Always,
        clap::ColorChoice::Never => ColorChoice::Never,
    }
    .write_global();
}

/// `error` with the flag or the command that would help, if it has a remedy.
pub(super) fn hinted(error: Error) -> Error {
    match error.remedy() {
        Some(Remedy::AnyTiling) => error.with_advice("`solve --any` prints the first one found"),
        Some(Remedy::Explain) => error.with_advice("`gridsolve explain` says why"),
        None => error,
    }
}

pub(super) fn report(error: &Error) {
    Wait::Output.during(|| say(AnsiColor::Red, "error", error));
}

fn say(color: AnsiColor, label: &str, message: impl Display) {
    let style = Style::new().bold().fg_color(Some(color.into()));
    // There is nowhere to report that standard error cannot be written.
    let _ =
        anstream::stderr().write_all(format!("{style}{label}:{style:#} {message}\n").as_bytes());
}
