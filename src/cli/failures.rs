//! `--case-time-limit` and `--keep-going`: a run that goes on after a case without an answer.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

use clap::Args;

use super::Context;
use super::args::seconds;
use super::console::hinted;
use crate::base::error::{Error, ErrorKind, Result, counted};
use crate::render::json;
use crate::tools::batch::{Tolerance, Workers};

#[derive(Args)]
pub(super) struct Failures {
    /// Give up on a case after this long, and go on with the next; the exit code is then 3
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub case_time_limit: Option<Duration>,
    /// Go on after a case that is bad or too large; the exit code is then 2 or 3
    #[arg(long)]
    keep_going: bool,
}

impl Failures {
    /// Runs `batch`, and reports the cases that it passes over. If there are any, it ends with an error.
    pub(super) fn report(
        &self,
        as_json: bool,
        context: &Context,
        batch: impl FnOnce(Workers) -> Result<()>,
    ) -> Result<()> {
        let (failed, has_bad_input) = (AtomicUsize::new(0), AtomicBool::new(false));
        let has_objects = as_json && (self.keep_going || self.case_time_limit.is_some());
        let print_object = |error: &Error| {
            let Some(case) = error.case().filter(|_| has_objects && !error.has_stand_in()) else {
                return Ok(());
            };
            let (mut line, text) = (Vec::new(), error.to_string());
            json::write_string(case, "error", text.lines().next().unwrap_or_default(), &mut line)?;
            context.console.print(line)
        };
        let report = |error: Error| {
            let error = hinted(error);
            failed.fetch_add(1, Ordering::Relaxed);
            has_bad_input.fetch_or(error.kind() == ErrorKind::Input, Ordering::Relaxed);
            context.console.show("error", &error);
            print_object(&error)
        };
        let (case_time_limit, keeps_going) = (self.case_time_limit, self.keep_going);
        let tolerance = Tolerance { case_time_limit, keeps_going, report: &report };
        let workers =
            Workers { eager: case_time_limit.is_some(), tolerance, ..context.options.workers() };
        match (batch(workers), failed.into_inner()) {
            (Err(fatal), _) if !fatal.is_closed_pipe() => {
                // The error that ends the run says more than a failure to print it.
                let _ = print_object(&fatal);
                Err(fatal)
            }
            (outcome, 0) => outcome,
            (_, failed) => {
                let is_bad = has_bad_input.into_inner();
                let kind = if is_bad { ErrorKind::Input } else { ErrorKind::SizeLimit };
                Err(Error::new(kind, format!("no answer for {}", counted(failed, "case"))))
            }
        }
    }
}
