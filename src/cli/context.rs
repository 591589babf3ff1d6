//! What every command on a puzzle works with: its rules, its options, its cases and the terminal.

use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::OnceLock;

use super::args::{JudgeInput, Puzzle, WantedSize};
use super::input::Input;
use super::{Console, Ending};
use crate::base::error::{Error, Result};
use crate::family::tiling::Tiling;
use crate::render::ExplainFormat;
use crate::tools::batch::Summary;
use crate::tools::cases::{Case, Cases};
use crate::{Options, Rules};

pub(super) const ONE_PICTURE: &str = "a picture shows one, so choose it with --case N";

pub(super) struct Context<'a> {
    pub rules: Rules,
    pub options: Options,
    pub console: &'a Console,
    /// The rule file, or the name of a built-in one.
    pub puzzle: &'a Path,
    /// How many threads have solved cases, once that is known.
    pub threads: OnceLock<usize>,
}

impl<'a> Context<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, options: Options, console: &'a Console) -> Result<Self> {
        Ok(Self {
            rules: puzzle.load()?,
            options,
            console,
            puzzle: &puzzle.puzzle,
            threads: OnceLock::new(),
        })
    }

    /// The tiling that `feature` needs these rules to be.
    pub(super) fn tiling_for(&self, feature: &str) -> Result<&Tiling> {
        self.rules.family.tiling_for(feature)
    }

    /// Opens the cases of `input` for `work`. Then it prints what the reader had to assume about an untidy
    /// input, and the statistics if they are wanted.
    pub(super) fn with_cases<T>(
        &self,
        input: &JudgeInput,
        work: impl FnOnce(&mut Cases<Input>) -> Result<T>,
    ) -> Result<T> {
        let text = input.input.to_string_lossy();
        if text.parse::<WantedSize>().is_ok() && !input.input.exists() {
            let fault =
                format!("cannot open: there is no such file; did you mean `--size {text}`?");
            return Err(Error::input(fault).in_file(text));
        }
        let file = Input::open(&input.input, &self.options)?;
        let (mut name, mut cases) = (file.name.clone(), self.rules.cases(file));
        if let Some(size) = &input.size {
            if let Some(reason) = self.rules.family.why_cells_are_needed() {
                return Err(Error::input(format!(
                    "--size cannot stand for a board of this puzzle: {reason}"
                )));
            }
            let size = size.under(&self.rules)?;
            (name, cases.reader) = (format!("--size {size}"), cases.reader.of_open_board(size));
        }
        (cases.name, cases.only) = (Some(name.clone()), input.only.case.map(NonZeroUsize::get));
        cases.done = self.console.done().clone();
        let outcome = work(&mut cases);
        cases.reader.note().inspect(|note| self.console.note(format_args!("{name}: {note}")));
        if !outcome.as_ref().is_err_and(Error::is_closed_pipe) {
            self.report_stats();
        }
        outcome
    }

    /// Has `show` print each case of `input`, or the only one if the `format` is a picture. It gets the line breaks
    /// that set a text apart from that of the case before.
    pub(super) fn show_cases(
        &self,
        input: &JudgeInput,
        format: ExplainFormat,
        show: impl Fn(&Case, &str) -> Result<()>,
    ) -> Result<Ending> {
        let show = |case: &Case| {
            show(case, if case.number > 1 && input.only.case.is_none() { "\n" } else { "" })
        };
        self.with_cases(input, |cases| match format {
            ExplainFormat::Svg => cases.single(ONE_PICTURE, show),
            ExplainFormat::Text | ExplainFormat::Json => cases.each(show),
        })?;
        Ok(Ending::Done)
    }

    /// The outcome of a batch, whose statistics are added to those of the run.
    pub(super) fn outcome_of(&self, batch: Summary) -> Result<()> {
        self.options.add_stats(|| batch.stats);
        batch.outcome
    }

    fn report_stats(&self) {
        let Some(Ok(stats)) = self.options.stats.as_ref().map(|stats| stats.lock()) else { return };
        let console = self.console;
        stats.clone().lines().into_iter().for_each(|(name, value)| console.say(name, value));
        self.threads.get().inspect(|threads| console.say("threads", threads));
        // Only Linux has this file.
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        if let Some(peak) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
            console.say("peak memory in KiB", peak.trim().trim_end_matches(" kB"));
        }
        console.say("time", format_args!("{:.4} s", console.elapsed().as_secs_f64()));
    }
}
