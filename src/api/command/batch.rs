//! Solves or counts all cases of an input, and writes the answers as the commands print them.

use std::io::{Read, Write};
use std::num::NonZeroUsize;

use crate::api::{CountOptions, Options};
use crate::base::error::{Error, Result, counted};
use crate::base::work::Meter;
use crate::family::tiling::BestSoFar;
use crate::family::{Answered, Field, Solution, Solver};
use crate::render::picture::Medium;
use crate::render::tiling::Scene;
use crate::render::{self, json};
use crate::rules::Rules;
use crate::tools::batch::{Tolerance, Workers};
use crate::tools::cases::{Case, Cases};

/// How [`Rules::solve_all`] shows an answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum AnswerFormat {
    Judge,
    Json,
    /// A drawing of a tiling, with color codes.
    Outlined,
    /// The input must have one case.
    Svg,
}

impl Options {
    fn workers<'a>(&self, tolerance: Tolerance<'a>) -> Workers<'a> {
        let (most, budget, tuning) = (self.settings().jobs, self.budget(), self.thresholds());
        Workers { most, eager: tolerance.case_time_limit.is_some(), budget, tuning, tolerance }
    }
}

impl Rules {
    /// Also returns how many threads ran.
    pub(crate) fn solve_all(
        &self,
        cases: &mut Cases<impl Read + Send>,
        format: AnswerFormat,
        (options, tolerance): (&Options, Tolerance),
        mut output: impl Write + Send,
        on_hidden_tiles: &(dyn Fn() + Sync),
    ) -> (Result<()>, usize) {
        cases.keeps_going = tolerance.keeps_going;
        let mut goal = self.goal(options.pick());
        if format != AnswerFormat::Judge {
            goal.tiling = Some(options.pick());
            goal.count &= format == AnswerFormat::Json;
        }
        let settings = options.settings_for(goal);
        let new_job = || {
            let mut solver = Solver::new(&self.family, &settings);
            move |case: &Case, text: &mut Vec<u8>, meter: &mut Meter| {
                let solution = match solver.solve(&case.board, meter) {
                    Ok(solution) => solution,
                    Err(error) => {
                        let Some(best) = solver.take_best_so_far() else { return Err(error) };
                        return self
                            .write_best_so_far(case, best, format, text)
                            .and_then(|advice| Err(error.with_stand_in(&advice)));
                    }
                };
                let answer = self.answered(&case.board, &solution);
                if format == AnswerFormat::Judge
                    && self.grid_hides_tiles(&case.board)
                    && answer.tiles().is_some()
                    && self.output.answer.shows(Field::Grid)
                {
                    on_hidden_tiles();
                }
                self.write_answer(case.number, answer, format, text)
            }
        };
        if format == AnswerFormat::Svg {
            let outcome = cases.single("a picture shows one, so choose it with --case N", |case| {
                let mut text = Vec::new();
                let solved = self.call(&case.board, options, |meter| {
                    meter.budget = meter.budget.clone().within(tolerance.case_time_limit);
                    new_job()(case, &mut text, meter)
                });
                output.write_all(&text).map_err(Error::writing).and(solved)
            });
            return (outcome, 1);
        }
        let mut workers = options.workers(tolerance);
        workers.eager |= settings.sat_solver.is_some();
        let summary = cases.in_parallel(&workers, new_job, output);
        options.add_stats(|| summary.stats);
        (summary.outcome, summary.threads)
    }

    #[inline]
    fn write_answer(
        &self,
        case: usize,
        answer: Answered<'_>,
        format: AnswerFormat,
        text: &mut Vec<u8>,
    ) -> Result<()> {
        let picture = |medium| {
            let scene =
                Scene { rules: self.family.tiling_for("drawing")?, board: answer.board, medium };
            Ok::<_, Error>(scene.outlined(self.heading(case), answer.solution))
        };
        match format {
            AnswerFormat::Judge => self.output.write(case, answer, text),
            AnswerFormat::Json => json::write_solution(case, answer, text)?,
            AnswerFormat::Outlined => {
                text.extend((render::text(&picture(Medium::Listing)?) + "\n").bytes())
            }
            AnswerFormat::Svg => text.extend(render::svg(&picture(Medium::Slide)?).bytes()),
        }
        Ok(())
    }

    /// Writes `best` in the place of an answer, and returns a clause on how good it is.
    fn write_best_so_far(
        &self,
        case: &Case,
        best: BestSoFar,
        format: AnswerFormat,
        text: &mut Vec<u8>,
    ) -> Result<String> {
        let BestSoFar { tiles, uncovered, least_uncovered } = best;
        let solution = Solution::Tiled { tiles: Some(tiles), count: None };
        let answer = self.answered(&case.board, &solution);
        match format {
            AnswerFormat::Json => {
                json::write_best_so_far(case.number, answer, [uncovered, least_uncovered], text)?
            }
            _ => self.write_answer(case.number, answer, format, text)?,
        }
        let cells = counted(uncovered, "cell");
        Ok(format!(
            "the best packing so far leaves {cells} uncovered, and none leaves fewer than {least_uncovered}"
        ))
    }

    /// Counts one case at a time, since each count has threads and memory of its own.
    pub(crate) fn count_all(
        &self,
        cases: &mut Cases<impl Read + Send>,
        (which, as_json): (&CountOptions, bool),
        (options, tolerance): (&Options, Tolerance),
        output: impl Write + Send,
        after_each: &(dyn Fn(&Case) + Sync),
    ) -> Result<()> {
        cases.keeps_going = tolerance.keeps_going;
        let (counting, tiling) = (which.validated()?, self.family.tiling_for("`count`")?);
        let job = |case: &Case, text: &mut Vec<u8>, meter: &mut Meter| {
            let count = tiling.count_by(counting, &case.board, &options.settings(), meter)?;
            meter.figures().cases += 1;
            meter.figures().cells += case.board.cell_count();
            after_each(case);
            match as_json {
                true => json::write_string(case.number, "count", count, text),
                false => writeln!(text, "{count}").map_err(Error::writing),
            }
        };
        let alone =
            Workers { most: Some(NonZeroUsize::MIN), eager: true, ..options.workers(tolerance) };
        let summary = cases.in_parallel(&alone, || job, output);
        options.add_stats(|| summary.stats);
        summary.outcome
    }
}

/// The line of JSON for the case that `error` names. It is empty if that names none.
pub(crate) fn error_as_json(error: &Error) -> Result<Vec<u8>> {
    let (mut line, text) = (Vec::new(), error.to_string());
    if let Some((case, message)) = error.case().zip(text.lines().next()) {
        json::write_string(case, "error", message, &mut line)?;
    }
    Ok(line)
}
