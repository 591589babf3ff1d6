//! `gridsolve solve`

use std::num::NonZeroUsize;

use clap::builder::TypedValueParser;
use clap::{Args, ValueEnum, value_parser};

use super::args::{JudgeInput, Puzzle, TimeLimit, tiling_for};
use super::input::Input;
use super::{Console, Ending, own_status, signals};
use crate::base::error::Result;
use crate::family::{Family, Method};
use crate::judge::Reader;
use crate::model::sat::SolverCommand;
use crate::options::Strategy;
use crate::tools::batch::{Job, Summary};

#[derive(Args)]
#[command(after_help = "\
Examples:
  gridsolve solve trail fields.in
  echo XOXO | gridsolve solve triviador
  gridsolve solve abcd walls.in --strategy textbook --stats
  gridsolve solve dominoes boards.in --sat-solver 'cadical -q' --time-limit 60")]
pub(super) struct Solve {
    #[command(flatten)]
    puzzle: Puzzle,
    #[command(flatten)]
    input: JudgeInput,
    /// Which implementation of the model to use; the answers are the same
    #[arg(long, value_enum, default_value = "tuned")]
    strategy: StrategyName,
    /// Solve at most this many cases at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = value_parser!(u16).range(1..=1024).map(usize::from))]
    jobs: Option<usize>,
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

#[derive(Clone, Copy, ValueEnum)]
enum StrategyName {
    /// Implicit graphs, inference before SAT, search that ends at trees
    Tuned,
    /// The model as one would teach it
    Textbook,
}

impl Solve {
    pub(super) fn run(self, console: &Console) -> Result<Ending> {
        let budget = self.limit.budget(console);
        let rules = self.puzzle.load()?;
        let strategy = match self.strategy {
            StrategyName::Tuned => Strategy::Tuned,
            StrategyName::Textbook => Strategy::Textbook,
        };
        if self.sat_solver.is_some() {
            tiling_for("--sat-solver", &rules)?;
            signals::trap(&budget);
        }
        let method = Method { strategy, sat_solver: self.sat_solver };
        let input = Input::open(&self.input.input, &budget)?;
        let name = input.name.clone();
        let mut reader = Reader::new(input, rules.input);
        let workers = self.jobs.and_then(NonZeroUsize::new);
        let job = Job {
            rules: &rules,
            method: &method,
            workers,
            budget: &budget,
            answered: console.done(),
        };
        let summary = job.run(&mut reader, console.output());
        if summary.outcome.as_ref().is_err_and(|error| error.is_closed_pipe()) {
            return Ok(Ending::Done);
        }
        if let Some(note) = reader.note() {
            console.say("note", format_args!("{name}: {note}"));
        }
        if self.stats {
            report(&rules.family, &summary, console);
        }
        summary.outcome.map(|()| Ending::Done).map_err(|error| error.in_file(name))
    }
}

fn report(family: &Family, Summary { stats, threads, .. }: &Summary, console: &Console) {
    console.say("cases", stats.cases);
    console.say("cells", stats.cells);
    console.say("graph nodes", stats.nodes);
    console.say("graph edges", stats.edges);
    if let Family::Geography(_) = family {
        console.say("augmenting paths", stats.augmentations);
        console.say("blossoms", stats.blossoms);
    }
    console.say("variables", stats.variables);
    console.say("clauses", stats.clauses);
    console.say("SAT queries", stats.sat_queries);
    console.say("positions searched", stats.positions);
    console.say("threads", threads);
    if let Some(peak) = own_status("VmHWM") {
        console.say("peak memory in KiB", peak.trim_end_matches(" kB"));
    }
    console.say("time", format_args!("{:.4} s", console.elapsed().as_secs_f64()));
}
