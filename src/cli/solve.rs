//! `gridsolve solve`

use std::sync::atomic::{AtomicBool, Ordering};

use clap::{Args, ValueEnum};

use super::args::{Effort, JudgeInput, Puzzle};
use super::context::ONE_PICTURE;
use super::failures::Failures;
use super::{Console, Context, Ending, HIDDEN_TILES, signals, watchdog};
use crate::base::error::{Error, Result, counted};
use crate::base::work::Meter;
use crate::family::tiling::{BestSoFar, Coverage};
use crate::family::{Field, Settings, Solution, Solver};
use crate::render::picture::Medium;
use crate::render::tiling::Scene;
use crate::render::{self, json};
use crate::tools::cases::Case;
use crate::{Options, Rules};

#[derive(Args)]
#[command(after_help = "\
Examples:
  gridsolve solve trail fields.in
  echo XOXO | gridsolve solve triviador
  gridsolve solve pentominoes --size 6x10 --format outline
  gridsolve solve tetrominoes boards.in --keep-going --case-time-limit 2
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
    /// With cover = "most": at a time limit or on Ctrl-C, print the fullest packing found
    #[arg(long)]
    best_so_far: bool,
    /// How to print each answer
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    effort: Effort,
    /// Send a tiling's SAT queries to this DIMACS solver. {cnf} is the formula's path, which
    /// otherwise comes last; {result} is a file for the result
    #[arg(long, value_name = "COMMAND", value_parser = solver_command)]
    sat_solver: Option<String>,
    #[command(flatten)]
    failures: Failures,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// The judge's output
    Text,
    /// One object for each case, on one line, with the tiles or the winners
    Json,
    /// A drawing of each tiling for the terminal, with its tiles outlined
    Outline,
    /// A picture of the tiling of one case
    Svg,
}

fn solver_command(text: &str) -> Result<String, String> {
    Options::default().sat_solver(text).map(|_| text.into()).map_err(|error| error.to_string())
}

impl Solve {
    pub(super) fn run(self, console: &Console) -> Result<Ending> {
        let options = self.effort.options(console);
        let options = self
            .sat_solver
            .iter()
            .try_fold(options.any(self.any), |options, command| options.sat_solver(command))?;
        let context = &Context::new(&self.puzzle, options, console)?;
        let settings = self.settings(context)?;
        let printer =
            &Printer { rules: &context.rules, format: self.format, hides_tiles: false.into() };
        let new_job = || {
            let mut solver = Solver::new(&context.rules.family, &settings);
            move |case: &Case, text: &mut Vec<u8>, meter: &mut Meter| match solver
                .solve(&case.board, meter)
            {
                Ok(solution) => printer.write(case, &solution, text),
                Err(error) => match solver.take_best_so_far() {
                    Some(best) => Err(error.with_stand_in(&printer.write_best(case, best, text)?)),
                    None => Err(error),
                },
            }
        };
        let outcome = context.with_cases(&self.input, |cases| {
            self.failures.report(self.format == Format::Json, context, |mut workers| {
                if self.format == Format::Svg {
                    let mut text = Vec::new();
                    let solved = cases.single(ONE_PICTURE, |case| {
                        context.rules.call(&case.board, &context.options, |meter| {
                            meter.budget = workers.budget.within(self.failures.case_time_limit);
                            new_job()(case, &mut text, meter)
                        })
                    });
                    return console.print(text).and(solved);
                }
                workers.eager |= self.sat_solver.is_some();
                let batch = cases.in_parallel(
                    &workers,
                    new_job,
                    console.output_of(self.format == Format::Outline),
                );
                context.threads.get_or_init(|| batch.threads);
                context.outcome_of(batch)
            })
        });
        if printer.hides_tiles.load(Ordering::Relaxed) {
            console.note(HIDDEN_TILES);
        }
        if let (Err(error), true) = (&outcome, self.best_so_far && signals::is_caught()) {
            // The command dies of the signal before it reports an error.
            console.show("error", error);
        }
        outcome.map(|()| Ending::Done)
    }

    /// What the flags ask of the solver, if these rules allow them.
    fn settings(&self, context: &Context) -> Result<Settings> {
        let Context { rules, options, .. } = context;
        let mut settings = options.settings_for(rules.goal(options.pick()));
        if self.format != Format::Text {
            settings.goal.tiling = Some(options.pick());
            settings.goal.count &= self.format == Format::Json;
        }
        for (is_given, flag) in [
            (self.sat_solver.is_some(), "--sat-solver"),
            (self.format == Format::Outline, "--format outline"),
            (self.format == Format::Svg, "--format svg"),
        ] {
            is_given.then(|| context.tiling_for(flag)).transpose()?;
        }
        if self.sat_solver.is_some() || self.best_so_far {
            watchdog::trap_signals(options);
        }
        let fault = if !self.best_so_far {
            return Ok(settings);
        } else if context.tiling_for("--best-so-far")?.cover != Coverage::Most {
            "is for rules with `cover = \"most\"`"
        } else if rules.output.answer.shows(Field::Count) {
            "cannot give the `{count}` that these rules print"
        } else if rules.output.ambiguous.is_some() {
            "cannot tell whether a board is `ambiguous`, as these rules ask"
        } else if !settings.is_tuned() {
            "needs the tuned strategy, and no --sat-solver"
        } else {
            return Ok(Settings { best_so_far: true, ..settings });
        };
        Err(Error::input(format!("--best-so-far {fault}")))
    }
}

/// Appends answers to a text.
struct Printer<'a> {
    rules: &'a Rules,
    format: Format,
    /// Whether it has written a grid that [hides its tiles](crate::family::tiling::Tiling::hides_tiles).
    hides_tiles: AtomicBool,
}

impl Printer<'_> {
    #[inline]
    fn write(
        &self,
        Case { number, board }: &Case,
        solution: &Solution,
        text: &mut Vec<u8>,
    ) -> Result<()> {
        let (rules, answer) = (self.rules, self.rules.answered(board, solution));
        let picture = |medium| {
            let scene = Scene { rules: rules.family.tiling_for("drawing")?, board, medium };
            Ok::<_, Error>(scene.outlined(rules.heading(*number), solution))
        };
        match self.format {
            Format::Text => {
                rules.output.write(*number, answer, text);
                if answer.tiles().is_some_and(|(tiling, _)| tiling.hides_tiles(board)) {
                    self.hides_tiles
                        .fetch_or(rules.output.answer.shows(Field::Grid), Ordering::Relaxed);
                }
            }
            Format::Json => json::write_solution(*number, answer, None, text)?,
            Format::Outline => {
                text.extend((render::text(&picture(Medium::Listing)?) + "\n").bytes())
            }
            Format::Svg => text.extend(render::svg(&picture(Medium::Slide)?).bytes()),
        }
        Ok(())
    }

    /// Writes `best` in the place of an answer, and returns a clause on how good it is.
    fn write_best(&self, case: &Case, best: BestSoFar, text: &mut Vec<u8>) -> Result<String> {
        let BestSoFar { tiles, uncovered, least_uncovered } = best;
        let solution = Solution::Tiled { tiles: Some(tiles), count: None };
        if self.format == Format::Json {
            let answer = self.rules.answered(&case.board, &solution);
            let shortfall = json::Shortfall { optimal: false, uncovered, least_uncovered };
            json::write_solution(case.number, answer, Some(shortfall), text)?;
        } else {
            self.write(case, &solution, text)?;
        }
        let cells = counted(uncovered, "cell");
        Ok(format!(
            "the best packing so far leaves {cells} uncovered, and none leaves fewer than {least_uncovered}"
        ))
    }
}
