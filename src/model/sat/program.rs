//! Runs a SAT solver as a program: a process and a temporary folder for each query.

use std::ffi::OsString;
use std::fmt;
use std::fs::File;
use std::path::Path;

use super::{Cnf, DimacsSolver, Lit, Reply};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::process::{End, Leftover, Registered, Runner, is_crash, words};
use crate::base::work::Budget;

const FORMULA: &str = "{cnf}";
const RESULT: &str = "{result}";

/// The words of a solver's command line, with placeholders for the files.
#[derive(Clone, Debug)]
pub(crate) struct SolverCommand(Vec<String>);

impl SolverCommand {
    /// Splits `text` into words as the system's shell would, without running one.
    pub(crate) fn parse(text: &str) -> Result<Self, &'static str> {
        let mut words = words::split(text).ok_or("a quote is not closed")?;
        if words.is_empty() {
            return Err("the command is empty");
        }
        if !words.iter().any(|word| word.contains(FORMULA)) {
            words.push(FORMULA.into());
        }
        Ok(Self(words))
    }

    fn words(&self, formula: &Path, result: &Path) -> Vec<OsString> {
        let fill = |word: &String| {
            let mut filled = OsString::new();
            for (index, part) in word.split(FORMULA).enumerate() {
                filled.extend((index > 0).then_some(formula.as_os_str()));
                for (index, text) in part.split(RESULT).enumerate() {
                    filled.extend((index > 0).then_some(result.as_os_str()));
                    filled.push(text);
                }
            }
            filled
        };
        self.0.iter().map(fill).collect()
    }
}

impl DimacsSolver for SolverCommand {
    fn solve(&self, cnf: &Cnf, units: &[Lit], budget: &Budget) -> Result<Reply> {
        let unwritable = |cause| Error::writing(cause).in_file(std::env::temp_dir().display());
        let registered = Registered::create(
            || tempfile::Builder::new().prefix("gridsolve-").tempdir(),
            |folder| Leftover::Folder(folder.path().to_owned()),
        )
        .map_err(unwritable)?;
        let folder = &registered.item;
        let (formula, result) = (folder.path().join("query.cnf"), folder.path().join("result.txt"));
        budget.write(File::create(&formula).map_err(unwritable)?, |mut file| {
            cnf.write_bare(units, &mut file).and_then(|()| file.flush()).map_err(unwritable)
        })?;

        let variables = cnf.variables();
        let result_file =
            self.0.iter().any(|word| word.contains(RESULT)).then_some(result.as_path());
        let runner = Runner {
            budget,
            timeout: None,
            most_output: Reply::size_limit(variables),
            result_file,
        };
        let finished =
            runner.run(&self.words(&formula, &result), Vec::new()).map_err(|error| match error
                .kind()
            {
                ErrorKind::Input => Error::solver(error.message()),
                _ => error,
            })?;
        let End::Exited(status) = finished.end else {
            return Err(self.failure(format_args!("floods its output")));
        };
        let said = finished
            .stderr_tail(1)
            .pop()
            .map(|line| format!("; it said: {line}"))
            .unwrap_or_default();
        if is_crash(status) {
            return Err(self.failure(format_args!("crashed ({status}){said}")));
        }
        // Exit codes are only a custom, so the text decides.
        let reply = match result_file.map(File::open) {
            None => Reply::read(&finished.stdout[..], variables),
            Some(Ok(file)) => Reply::read(file, variables),
            Some(Err(_)) => Err(Error::input("it wrote no result file")),
        };
        reply.map_err(|error| {
            self.failure(format_args!("gave no result ({status}): {}{said}", error.message()))
        })
    }

    fn failure(&self, what: fmt::Arguments) -> Error {
        Error::solver(format!("the SAT solver `{}` {what}", self.0[0]))
    }
}
