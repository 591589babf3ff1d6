//! `gridsolve.Rules`, from which everything starts.

#![expect(clippy::too_many_arguments, reason = "they are Python's keyword arguments")]

use std::sync::Arc;

use gridsolve::{ChallengeOptions, Error};
use num_bigint::BigUint;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyInt, PyString};

use crate::answer::{Answer, Mistake};
use crate::arguments::{
    AtMost, Clauses, Content, FilePath, FormatName, Leave, LevelName, Names, Pair, Rows, Seconds,
    Seed, StrategyName, Text, Threads, as_toml, each, options, sameness, thread_limit,
};
use crate::call::{call, written};
use crate::challenge::Challenge;
use crate::error;
use crate::explanation::Explanation;
use crate::formula::{Formula, Grade, Proof};
use crate::game::Game;
use crate::hint::Hint;
use crate::iterators::{Boards, Tilings};
use crate::object::{hash, reduced, repr};

/// A puzzle: its rules, and the judge's input and output format.
///
/// Make one with `builtin`, `load`, `from_toml` or `from_dict`. It never changes, so threads can share it, and
/// it pickles.
///
/// A `board` is one string of lines, or its rows, each a string or a list of symbols.
/// `time_limit` is in seconds. `strategy` is "tuned", the
/// default, or "textbook". `threads` is the most that may be used, by default one for each core.
#[pyclass(module = "gridsolve", frozen)]
pub(crate) struct Rules {
    pub inner: gridsolve::Rules,
    /// The argument of `with_pieces`, which the source does not show.
    pieces: Option<String>,
}

impl Rules {
    fn new(
        py: Python<'_>,
        make: impl FnOnce() -> Result<gridsolve::Rules, Error> + Send,
    ) -> PyResult<Self> {
        Ok(Self { inner: call(py, make)?, pieces: None })
    }

    fn state(&self) -> State {
        (self.inner.source().into(), self.pieces.clone())
    }
}

type State = (String, Option<String>);

#[pymethods]
impl Rules {
    /// A built-in puzzle, such as "trail", "abcd" or "pentominoes".
    #[staticmethod]
    fn builtin(py: Python<'_>, name: Text) -> PyResult<Self> {
        Self::new(py, || gridsolve::Rules::builtin(&name.0))
    }

    /// The names that `builtin` knows.
    #[staticmethod]
    fn builtin_names() -> Vec<&'static str> {
        gridsolve::Rules::builtin_names().collect()
    }

    /// Reads a rule file.
    #[staticmethod]
    fn load(py: Python<'_>, path: FilePath) -> PyResult<Self> {
        Self::new(py, || gridsolve::Rules::load(path.0))
    }

    /// Takes the text of a rule file.
    #[staticmethod]
    fn from_toml(py: Python<'_>, text: Text) -> PyResult<Self> {
        Self::new(py, || gridsolve::Rules::from_toml(&text.0))
    }

    /// Takes the keys of a rule file, with a dict for each table. Without "schema", it is schema 1.
    ///
    /// An error quotes its line of the TOML that the dict becomes.
    #[staticmethod]
    fn from_dict(table: &Bound<'_, PyDict>) -> PyResult<Self> {
        Self::from_toml(table.py(), Text(as_toml(table)?))
    }

    /// The rule file's title.
    #[getter]
    fn title(&self) -> Option<&str> {
        self.inner.title()
    }

    /// "geography", "tiling" or "conquest".
    #[getter]
    fn family(&self) -> &'static str {
        self.inner.family()
    }

    /// The text of the rule file. `with_pieces` does not change it.
    #[getter]
    fn source(&self) -> &str {
        self.inner.source()
    }

    /// These rules with each tile used exactly as often as `names` has its name.
    fn with_pieces(&self, py: Python<'_>, names: Text) -> PyResult<Self> {
        Ok(Self { inner: call(py, || self.inner.with_pieces(&names.0))?, pieces: Some(names.0) })
    }

    /// The answer to a board. Of several tilings, it is the one whose grid comes first in dictionary
    /// order, unless `any` will do, which can be much quicker.
    #[pyo3(signature = (board, *, any=false, strategy=None, time_limit=None))]
    fn solve(
        own: &Bound<'_, Self>,
        board: Rows,
        any: bool,
        strategy: Option<StrategyName>,
        time_limit: Option<Seconds>,
    ) -> PyResult<Answer> {
        let (rules, options) = (&own.get().inner, options(strategy, time_limit).any(any));
        Ok(Answer::new(own, call(own.py(), || rules.solve(&board.under(rules)?, &options))?))
    }

    /// The exact number of tilings.
    ///
    /// If `distinct`, tilings count as one if a symmetry maps one to the other, and each tile to itself. Only with
    /// `twins` may a mirror image exchange tiles that mirror each other. Counting stops at `at_most`. `part=(i, n)` counts only share i of n,
    /// from 1; the shares add up to the count.
    #[pyo3(signature = (
        board, *, distinct=false, twins=false, at_most=None, part=None, threads=None, strategy=None, time_limit=None
    ))]
    fn count<'py>(
        &self,
        py: Python<'py>,
        board: Rows,
        distinct: bool,
        twins: bool,
        at_most: Option<AtMost>,
        part: Option<Pair>,
        threads: Option<Threads>,
        strategy: Option<StrategyName>,
        time_limit: Option<Seconds>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let mut which = sameness(distinct, twins)?;
        if let Some(AtMost(most)) = at_most {
            which = which.at_most(most);
        }
        if let Some(Pair((part, parts))) = part {
            which = which.part(part, parts);
        }
        let options = options(strategy, time_limit).threads(thread_limit(threads));
        let digits =
            call(py, || self.inner.count_with(&board.under(&self.inner)?, &which, &options))?;
        // Python's `int` refuses more than 4,300 decimal digits, but takes any number of bytes.
        let count: BigUint = digits.parse().expect("a count is a number");
        py.get_type::<PyInt>().call_method1("from_bytes", (count.to_bytes_le(), "little"))
    }

    /// A lazy iterator over the tilings that `count` counts. The time limit starts with this call.
    #[pyo3(signature = (board, *, distinct=false, twins=false, threads=None, strategy=None, time_limit=None))]
    fn enumerate(
        own: &Bound<'_, Self>,
        board: Rows,
        distinct: bool,
        twins: bool,
        threads: Option<Threads>,
        strategy: Option<StrategyName>,
        time_limit: Option<Seconds>,
    ) -> PyResult<Tilings> {
        let (rules, which) = (&own.get().inner, sameness(distinct, twins)?);
        let options = options(strategy, time_limit).threads(thread_limit(threads));
        let search = call(own.py(), || rules.tilings(&board.under(rules)?, &which, &options))?;
        Ok(Tilings::new(own, search))
    }

    /// Why a board has its answer, and in particular the cell `at`.
    #[pyo3(signature = (board, *, at=None, any=false, time_limit=None))]
    fn explain(
        &self,
        py: Python<'_>,
        board: Rows,
        at: Option<Pair>,
        any: bool,
        time_limit: Option<Seconds>,
    ) -> PyResult<Explanation> {
        let limit = time_limit.as_ref().map(|limit| limit.0);
        let (rules, at, options) =
            (self.inner.clone(), at.map(|at| at.0), options(None, time_limit).any(any));
        Explanation::new(
            py,
            Box::new(move |format| rules.explain(&board.under(&rules)?, at, format, &options)),
            limit,
        )
    }

    /// The formula whose models are the tilings of a board, for a SAT solver of your own.
    #[pyo3(signature = (board, *, time_limit=None))]
    fn formula(
        own: &Bound<'_, Self>,
        board: Rows,
        time_limit: Option<Seconds>,
    ) -> PyResult<Formula> {
        let (rules, options) = (&own.get().inner, options(None, time_limit));
        Formula::new(own, call(own.py(), || rules.formula(&board.under(rules)?, &options))?)
    }

    /// Decides whether a formula of your own states the rules on a board. It is the text of a DIMACS file, or lists of literals.
    ///
    /// For lists, `names` has the variables' names by their numbers, as that of a `Formula` does. Without any
    /// names, the variables are numbered as in textbooks. If the search meets the time limit, the verdict is "undecided".
    #[pyo3(signature = (board, formula, names=None, *, time_limit=None))]
    fn grade(
        &self,
        board: Rows,
        formula: &Bound<'_, PyAny>,
        names: Option<Names>,
        time_limit: Option<Seconds>,
    ) -> PyResult<Grade> {
        let (py, rules, options) = (formula.py(), &self.inner, options(None, time_limit));
        if !formula.is_instance_of::<PyString>() && !formula.is_instance_of::<PyBytes>() {
            let Clauses(clauses) = formula.extract()?;
            let names =
                names.iter().flat_map(|names| &names.0).map(|(&number, name)| (number, &name[..]));
            return call(py, || {
                rules.grade_clauses(&board.under(rules)?, clauses, names, &options)
            })
            .map(Grade);
        } else if names.is_some() {
            return Err(PyTypeError::new_err(
                "a text has its names in `c varname` lines; `names` is for lists",
            ));
        }
        let Content(text) = formula.extract()?;
        call(py, || rules.grade(&board.under(rules)?, &text[..], &options)).map(Grade)
    }

    /// A board's model as the text of a file: "cnf", "annotated-cnf", "icnf" or "dlx" for a tiling, and
    /// "edge" or "dot" for the graph of any puzzle.
    #[pyo3(signature = (board, format, *, time_limit=None))]
    fn encode(
        &self,
        py: Python<'_>,
        board: Rows,
        format: FormatName,
        time_limit: Option<Seconds>,
    ) -> PyResult<String> {
        let (rules, options) = (&self.inner, options(None, time_limit));
        call(py, || written(|file| rules.encode(&board.under(rules)?, format.0, &options, file)))
    }

    /// Solves a board, and proves that it has no tiling, or none better than the answer. That can take far
    /// longer than solving. The time limit is for each of the answer, the formula and the refutation.
    #[pyo3(signature = (board, *, time_limit=None))]
    fn prove(own: &Bound<'_, Self>, board: Rows, time_limit: Option<Seconds>) -> PyResult<Proof> {
        let (rules, options) = (&own.get().inner, options(None, time_limit));
        let (answer, cnf, drat) = call(own.py(), || {
            let board = board.under(rules)?;
            let proof = rules.prove(&board, &options)?;
            let (cnf, drat) =
                (written(|file| proof.write_cnf(file))?, written(|file| proof.write_drat(file))?);
            Ok((proof.answer().clone(), cnf, drat))
        })?;
        Ok(Proof { answer: Py::new(own.py(), Answer::new(own, answer))?, cnf, drat })
    }

    /// The judge's output for the judge's input. An error has the earlier answers as its `output`.
    #[pyo3(signature = (input, *, any=false, strategy=None, time_limit=None))]
    fn run(
        &self,
        py: Python<'_>,
        input: Content,
        any: bool,
        strategy: Option<StrategyName>,
        time_limit: Option<Seconds>,
    ) -> PyResult<String> {
        let (options, mut output) = (options(strategy, time_limit).any(any), Vec::new());
        let outcome = call(py, || self.inner.run(&input.0[..], &options, &mut output));
        let output = String::from_utf8_lossy(&output).into_owned();
        match outcome {
            Err(error) if error.is_instance_of::<error::Error>(py) => {
                Err(error::with(error, "output", output))
            }
            outcome => outcome.map(|()| output),
        }
    }

    /// A lazy iterator over the boards of a judge's input.
    fn read(&self, input: Content) -> Boards {
        Boards::read(&self.inner, input.0)
    }

    /// The strictly formatted judge's input that has these boards. For one board, pass `[board]`.
    fn write_input(&self, boards: &Bound<'_, PyAny>) -> PyResult<String> {
        if boards.is_instance_of::<PyString>() {
            return Err(PyTypeError::new_err("expected several boards, found one string"));
        }
        let (rules, all) = (&self.inner, each(boards, |board| board.extract::<Rows>())?);
        call(boards.py(), || {
            let boards =
                all.iter().map(|board| board.under(rules)).collect::<Result<Vec<_>, _>>()?;
            written(|input| rules.write_input(&boards, input))
        })
    }

    /// An endless iterator over boards of mixed kinds and sizes, within the judge's bounds. The time limit is
    /// for each board.
    #[pyo3(signature = (seed=Seed(1), *, time_limit=None), text_signature = "($self, seed=1, *, time_limit=None)")]
    fn generate(&self, seed: Seed, time_limit: Option<Seconds>) -> Boards {
        Boards::generate(&self.inner, seed.0, &options(None, time_limit))
    }

    /// The number of cases in a judge's input. Raises an error at the first place where it is not strictly
    /// formatted, or not within the judge's bounds.
    #[pyo3(signature = (input, *, time_limit=None))]
    fn validate(
        &self,
        py: Python<'_>,
        input: Content,
        time_limit: Option<Seconds>,
    ) -> PyResult<usize> {
        call(py, || self.inner.validate(&input.0[..], &options(None, time_limit)))
    }

    /// The mistakes in someone's output for a judge's input. With `any`, every valid tiling is right.
    #[pyo3(signature = (input, output, *, any=false, ignore_whitespace=false, ignore_case=false, time_limit=None))]
    fn check(
        &self,
        py: Python<'_>,
        input: Content,
        output: Content,
        any: bool,
        ignore_whitespace: bool,
        ignore_case: bool,
        time_limit: Option<Seconds>,
    ) -> PyResult<Vec<Mistake>> {
        let options = options(None, time_limit)
            .any(any)
            .ignore_whitespace(ignore_whitespace)
            .ignore_case(ignore_case);
        Ok(call(py, || self.inner.check(&input.0[..], &output.0[..], &options))?
            .into_iter()
            .map(Mistake)
            .collect())
    }

    /// Begins a game. A geography begins `at` that cell, or at the board's own start. The time limit is for
    /// each call on the game.
    #[pyo3(signature = (board, *, at=None, time_limit=None))]
    fn game(
        &self,
        py: Python<'_>,
        board: Rows,
        at: Option<Pair>,
        time_limit: Option<Seconds>,
    ) -> PyResult<Game> {
        let (rules, at, options) =
            (self.inner.clone(), at.map(|at| at.0), options(None, time_limit));
        Game::new(py, Arc::new(move || rules.game(&board.under(&rules)?, at, &options)))
    }

    /// The next tile and the steps that lead to it, as a person would find them from the givens. With `all`, it goes on to the end.
    #[pyo3(signature = (board, *, all=false, time_limit=None))]
    fn hint(
        &self,
        py: Python<'_>,
        board: Rows,
        all: bool,
        time_limit: Option<Seconds>,
    ) -> PyResult<Hint> {
        let (rules, options) = (&self.inner, options(None, time_limit));
        call(py, || rules.hint(&board.under(rules)?, all, &options)).map(Hint)
    }

    /// Picks a random tiling of a board, and shows just enough of its tiles to make it the only solution.
    ///
    /// It has exactly that `level`, of "easy", "medium" and "hard", and `leave` tiles are left to place. With `cut_out`, the
    /// shown tiles become blocked cells. With `new_map`, it gets a map of its own in place of the board's.
    #[pyo3(
        signature = (board, seed=Seed(1), *, level=None, leave=None, cut_out=false, new_map=false, time_limit=None),
        text_signature = "($self, board, seed=1, *, level=None, leave=None, cut_out=False, new_map=False, time_limit=None)"
    )]
    fn challenge(
        own: &Bound<'_, Self>,
        board: Rows,
        seed: Seed,
        level: Option<LevelName>,
        leave: Option<Leave>,
        cut_out: bool,
        new_map: bool,
        time_limit: Option<Seconds>,
    ) -> PyResult<Challenge> {
        let (rules, options) = (&own.get().inner, options(None, time_limit));
        let kind = ChallengeOptions::default().cut_out(cut_out).new_map(new_map);
        let kind = level.into_iter().fold(kind, |kind, level| kind.level(level.0));
        let kind = leave.into_iter().fold(kind, |kind, leave| kind.leave(leave.0));
        let inner =
            call(own.py(), || rules.challenge_with(&board.under(rules)?, seed.0, &kind, &options))?;
        Ok(Challenge { rules: own.clone().unbind(), inner })
    }

    /// An SVG page to print, with a card for each of the challenges that these rules have made.
    #[pyo3(signature = (challenges, *, solved=false))]
    fn draw_challenges(&self, challenges: &Bound<'_, PyAny>, solved: bool) -> PyResult<String> {
        let all = Challenge::all(challenges)?;
        call(challenges.py(), || self.inner.draw_challenges(&all, solved))
    }

    /// The same cards as an HTML booklet that prints in pages, with the solutions at its end.
    fn booklet(&self, challenges: &Bound<'_, PyAny>) -> PyResult<String> {
        let all = Challenge::all(challenges)?;
        call(challenges.py(), || self.inner.booklet(&all))
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let title =
            self.title().map_or(Ok(format!("of a {}", self.family())), |title| repr(py, title))?;
        let pieces = self.pieces.as_ref().map(|names| format!(" with the pieces '{names}'"));
        Ok(format!("<Rules {title}{}>", pieces.unwrap_or_default()))
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.state() == other.state()
    }

    fn __hash__(&self) -> u64 {
        hash(self.state())
    }

    fn __reduce__<'py>(own: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, State)> {
        reduced(own, own.get().state())
    }

    #[staticmethod]
    fn _restore(py: Python<'_>, source: Text, pieces: Option<Text>) -> PyResult<Self> {
        let rules = Self::from_toml(py, source)?;
        match pieces {
            Some(names) => rules.with_pieces(py, names),
            None => Ok(rules),
        }
    }
}
