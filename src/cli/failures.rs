//! `--case-time-limit` and `--keep-going`: a run that goes on after a case without an answer.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

use clap::Args;

use super::Console;
use super::args::seconds;
use crate::api::command::{Tolerance, error_as_json};
use crate::base::error::{Error, ErrorKind, Result, counted};

#[derive(Args)]
pub(super) struct Failures {
    /// Give up on a case after this long, and go on with the next; the exit code is then 3
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    case_time_limit: Option<Duration>,
    /// Go on after a case that is bad or too large; the exit code is then 2 or 3
    #[arg(long)]
    keep_going: bool,
}

impl Failures {
    /// Runs `batch`, and reports the cases that it passes over. If there are any, it ends with an error.
    pub(super) fn report(
        &self,
        as_json: bool,
        console: &Console,
        batch: impl FnOnce(Tolerance) -> Result<()>,
    ) -> Result<()> {
        let (failed, has_bad_input) = (AtomicUsize::new(0), AtomicBool::new(false));
        let has_objects = as_json && (self.keep_going || self.case_time_limit.is_some());
        let print_object = |error: &Error| {
            if has_objects && !error.has_stand_in() {
                console.print(error_as_json(error)?)
            } else {
                Ok(())
            }
        };
        let report = |error: Error| {
            failed.fetch_add(1, Ordering::Relaxed);
            has_bad_input.fetch_or(error.kind() == ErrorKind::Input, Ordering::Relaxed);
            console.show("error", &error);
            print_object(&error)
        };
        let (case_time_limit, keeps_going) = (self.case_time_limit, self.keep_going);
        match (
            batch(Tolerance { case_time_limit, keeps_going, report: &report }),
            failed.into_inner(),
        ) {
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
