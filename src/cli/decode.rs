//! `gridsolve decode`

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::args::{OneCase, Puzzle, TimeLimit, tiling_for};
use super::cases::Cases;
use super::input::{Input, one_stdin};
use super::{Console, Ending};
use crate::answer::Answer;
use crate::base::error::{Error, Result};
use crate::base::meter::Meter;
use crate::family::tiling::Formula;
use crate::grid::Board;
use crate::model::sat::Reply;
use crate::rules::Rules;

/// How long the search for a smaller tiling may take.
const BRIEF_TRY: Duration = Duration::from_secs(2);

#[derive(Args)]
#[command(after_help = "\
Examples:
  gridsolve encode abcd walls.in --case 3 | cadical -q | gridsolve decode abcd walls.in - --case 3
  minisat wall.cnf result.txt; gridsolve decode abcd wall.in result.txt")]
pub(super) struct Decode {
    #[command(flatten)]
    puzzle: Puzzle,
    /// The judge's input that was encoded; `-` is standard input
    input: PathBuf,
    /// The solver's output, or MiniSat's result file; `-` is standard input
    model: PathBuf,
    #[command(flatten)]
    only: OneCase,
    #[command(flatten)]
    limit: TimeLimit,
}

impl Decode {
    pub(super) fn run(self, console: &Console) -> Result<Ending> {
        let meter = &mut Meter::new(self.limit.budget(console));
        let rules = self.puzzle.load()?;
        let tiling = tiling_for("`decode`", &rules)?;
        one_stdin(&self.input, &self.model)?;
        let mut cases = Cases::open(&self.input, self.only.case, &rules, &meter.budget, console)?;
        let case = cases.single("say which one was encoded, with --case N")?;
        let formula = cases.within(&case, |_| Formula::new(tiling, &case.board, None, meter))?;

        let source = Input::open(&self.model, &meter.budget)?;
        let name = source.name.clone();
        let answer = match Reply::read(source, formula.cnf.variables())
            .map_err(|error| error.in_file(&name))?
        {
            Reply::Unknown => {
                return Err(
                    Error::solver("the solver gave up: its result is unknown").in_file(name)
                );
            }
            Reply::Unsatisfiable => Answer::impossible(),
            Reply::Satisfiable(model) => match formula.cnf.broken_by(&model) {
                None => formula.decode(&model),
                Some((index, group)) => {
                    let (rule, text) = (group.name, &group.rule);
                    console.say(
                        "wrong",
                        format_args!(
                            "{name}: case {}: the model breaks the rule `{rule}`: {text}",
                            case.number
                        ),
                    );
                    console.say(
                        "false clause",
                        format_args!("number {}: {}", index + 1, formula.cnf.in_words(index)),
                    );
                    return Ok(Ending::Wrong);
                }
            },
        };
        console.print(rules.text(case.number, &answer))?;
        console.say("note", assess(&rules, &case.board, &answer, meter));
        Ok(Ending::Done)
    }
}

/// What a brief try of our own says about `answer`.
fn assess(rules: &Rules, board: &Board, answer: &Answer, meter: &Meter) -> String {
    let smallest = rules
        .family
        .solve(board, &mut Meter::new(meter.budget.clone().within(Some(BRIEF_TRY))))
        .ok();
    if answer.is_impossible() {
        let doubt = smallest.is_some_and(|smallest| !smallest.is_impossible());
        let advice = if doubt {
            "and it is wrong: `gridsolve solve` finds a tiling"
        } else {
            "which `gridsolve prove` can back with a proof"
        };
        return format!("UNSAT is the solver's word, {advice}");
    }
    let Some(smallest) = smallest.filter(|smallest| !smallest.is_impossible()) else {
        return "the tiling is valid; whether it is the smallest was not determined".into();
    };
    match smallest.differences(answer).next() {
        None => "the tiling is valid, and it is the smallest".into(),
        Some(cell) => format!(
            "the tiling is valid but not the smallest: {cell} can be {}",
            char::from(smallest.get(cell))
        ),
    }
}
