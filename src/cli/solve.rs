//! `gridsolve solve`

use clap::{Args, ValueEnum};

use super::args::{Effort, JudgeInput, Puzzle, TimeLimit, pick};
use super::{Console, Ending, own_status, signals};
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::family::{Settings, Solver};
use crate::model::sat::SolverCommand;
use crate::render::json;
use crate::tools::batch::{Case, Summary, Workers};

#[derive(Args)]
#[command(after_help = "\
Examples:
  gridsolve solve trail fields.in
  echo XOXO | gridsolve solve triviador
  gridsolve solve pentominoes --size 6x10
  gridsolve solve tetrominoes --size 4 --pieces TTLZ --format json
  gridsolve solve abcd walls.in --strategy textbook --stats
  gridsolve solve dominoes boards.in --sat-solver 'cadical -q' --time-limit 60")]
pub(super) struct Solve {
    #[command(flatten)]
    puzzle: Puzzle,
    #[command(flatten)]
    input: JudgeInput,
    /// Print any tiling, not the smallest, which can be much quicker
    #[arg(long)]
    any: bool,
    /// How to print each answer
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    effort: Effort,
    /// Send a tiling's SAT queries to this DIMACS solver. {cnf} is the formula's path, which
    /// otherwise comes last; {result} is a file for the result
    #[arg(long, value_name = "COMMAND", value_parser = SolverCommand::parse)]
    sat_solver: Option<SolverCommand>,
    /// Report model sizes, SAT queries, positions searched and time on standard error
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    limit: TimeLimit,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// The judge's output
    Text,
    /// One object for each case, on one line, with the tiles or the winners
    Json,
}

impl Solve {
    pub(super) fn run(self, console: &Console) -> Result<Ending> {
        let budget = self.limit.budget(console);
        let rules = &self.puzzle.load()?;
        if self.sat_solver.is_some() {
            rules.family.tiling_for("--sat-solver")?;
            signals::trap(&budget);
        }
        let (mut goal, format) = (rules.goal(pick(self.any)), self.format);
        if format == Format::Json {
            goal.tiling = Some(pick(self.any));
        }
        let settings = Settings { goal, sat_solver: self.sat_solver, ..self.effort.settings() };
        let new_job = || {
            let mut solver = Solver::new(&rules.family, &settings);
            move |case: &Case, text: &mut Vec<u8>, meter: &mut Meter| {
                let solution = solver.solve(&case.board, meter)?;
                let answer = rules.answered(&case.board, &solution);
                if format == Format::Json {
                    return json::write_solution(case.number, answer, text);
                }
                rules.output.write(case.number, answer, text);
                Ok(())
            }
        };
        let workers =
            Workers { most: settings.jobs, eager: settings.sat_solver.is_some(), budget: &budget };
        let summary = self.input.open(None, rules, &budget, console)?.in_parallel(
            &workers,
            new_job,
            console.output(),
        );
        if self.stats && !summary.outcome.as_ref().is_err_and(|error| error.is_closed_pipe()) {
            report(&summary, console);
        }
        summary.outcome.map(|()| Ending::Done)
    }
}

fn report(Summary { stats, threads, .. }: &Summary, console: &Console) {
    stats.clone().lines().into_iter().for_each(|(name, value)| console.say(name, value));
    console.say("threads", threads);
    if let Some(peak) = own_status("VmHWM") {
        console.say("peak memory in KiB", peak.trim_end_matches(" kB"));
    }
    console.say("time", format_args!("{:.4} s", console.elapsed().as_secs_f64()));
}
