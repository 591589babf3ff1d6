//! Any DIMACS solver as an oracle: a process for each query, and every model checked.

use std::ffi::OsString;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use super::{Cnf, Lit, Model, Oracle, Reply};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::process::{End, Leftover, Listed, Runner, is_crash, words};
use crate::base::work::Meter;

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

    fn failure(&self, what: impl std::fmt::Display) -> Error {
        Error::solver(format!("the SAT solver `{}` {what}", self.0[0]))
    }
}

pub(crate) struct External<'a> {
    command: &'a SolverCommand,
    cnf: &'a Cnf,
    committed: Vec<Lit>,
    model: Model,
}

impl<'a> External<'a> {
    pub(crate) fn new(command: &'a SolverCommand, cnf: &'a Cnf) -> Self {
        Self { command, cnf, committed: Vec::new(), model: Model::default() }
    }

    fn ask(&self, units: &[Lit], meter: &Meter) -> Result<Reply> {
        let unwritable = |cause| Error::writing(cause).in_file(std::env::temp_dir().display());
        let listed = Listed::create(
            || tempfile::Builder::new().prefix("gridsolve-").tempdir(),
            |folder| Leftover::Folder(folder.path().to_owned()),
        )
        .map_err(unwritable)?;
        let folder = &listed.item;
        let (formula, result) = (folder.path().join("query.cnf"), folder.path().join("result.txt"));
        let mut file =
            BufWriter::new(meter.budget.guard(File::create(&formula).map_err(unwritable)?));
        self.cnf.write_bare(units, &mut file).and_then(|()| file.flush()).map_err(unwritable)?;
        drop(file);

        let variables = self.cnf.variables();
        let result_file =
            self.command.0.iter().any(|word| word.contains(RESULT)).then_some(result.as_path());
        let runner = Runner {
            budget: &meter.budget,
            timeout: None,
            most_output: Reply::size_limit(variables),
            result_file,
        };
        let finished =
            runner.run(&self.command.words(&formula, &result), Vec::new()).map_err(|error| {
                match error.kind() {
                    ErrorKind::Input => error.with_kind(ErrorKind::Solver),
                    _ => error,
                }
            })?;
        let End::Exited(status) = finished.end else {
            return Err(self.command.failure("floods its output"));
        };
        let said = finished
            .last_words(1)
            .pop()
            .map(|line| format!("; it said: {line}"))
            .unwrap_or_default();
        if is_crash(status) {
            return Err(self.command.failure(format_args!("crashed ({status}){said}")));
        }
        // Exit codes are only a custom, so the text decides.
        let reply = match result_file.map(File::open) {
            None => Reply::read(&finished.stdout[..], variables),
            Some(Ok(file)) => Reply::read(file, variables),
            Some(Err(_)) => Err(Error::input("it wrote no result file")),
        };
        reply.map_err(|error| {
            self.command
                .failure(format_args!("gave no result ({status}): {}{said}", error.message()))
        })
    }
}

impl Oracle for External<'_> {
    fn solve(&mut self, assumptions: &[Lit], meter: &mut Meter) -> Result<bool> {
        meter.figures().sat_queries += 1;
        let units = [&self.committed, assumptions].concat();
        self.model = match self.ask(&units, meter)? {
            Reply::Satisfiable(model) => model,
            Reply::Unsatisfiable => return Ok(false),
            Reply::Unknown => return Err(self.command.failure("gave up: its result is unknown")),
        };
        if let Some((index, group)) = self.cnf.broken_by(&self.model) {
            let (number, rule) = (index + 1, &group.rule);
            return Err(self.command.failure(format_args!(
                "gave a false model: clause {number} breaks the rule that {rule}"
            )));
        }
        if !units.iter().all(|&unit| self.model.holds(unit)) {
            return Err(self
                .command
                .failure("gave a false model: it breaks a unit clause of the query"));
        }

        Ok(true)
    }

    fn model(&self) -> Model {
        self.model.clone()
    }

    fn commit(&mut self, literal: Lit) {
        self.committed.push(literal);
    }
}
