//! Tells the user who waits for the smallest tiling that some tiling has been found.

use crate::base::error::{ErrorKind, Remedy, Result};
use crate::base::work::{FirstAnswer, Meter};

const ADVICE: &str = "a tiling was found, but not yet the smallest";

/// Runs `search`. From its first tiling on, the progress and an error at the time limit say so.
#[inline]
pub(crate) fn advising<T>(
    meter: &mut Meter,
    search: impl FnOnce(&FirstAnswer, &mut Meter) -> Result<T>,
) -> Result<T> {
    let (outcome, has_tiling) = FirstAnswer::shown(meter, search);
    outcome.map_err(|error| match error.kind() {
        ErrorKind::TimeLimit if has_tiling => {
            error.with_advice(ADVICE).with_remedy(Remedy::AnyTiling)
        }
        _ => error,
    })
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;
    use std::time::Duration;

    use crate::{Options, Rules, Strategy};

    /// Solves `rows`, and lets the time limit pass as soon as the progress shows a tiling.
    fn error(puzzle: &str, rows: &[&str], options: Options) -> Option<String> {
        let (rules, limit) = (Rules::builtin(puzzle).unwrap(), Duration::from_secs(2));
        let options = options.time_limit(limit).on_progress(move |progress| {
            std::thread::sleep(limit * u32::from(progress.has_first_answer));
            ControlFlow::Continue(())
        });
        rules.solve(&rules.board(rows).unwrap(), &options).err().map(|error| error.to_string())
    }

    #[test]
    fn the_progress_and_the_time_limit_tell_of_a_tiling_only_if_the_whole_board_has_one() {
        let (open, textbook) =
            (["............"; 12], Options::default().strategy(Strategy::Textbook));
        std::thread::scope(|scope| {
            for (puzzle, options) in [("tetrominoes", Options::default()), ("dominoes", textbook)] {
                scope.spawn(move || {
                    let error = error(puzzle, &open, options.clone()).unwrap();
                    assert!(
                        error.contains("a tiling was found") && !error.contains("--"),
                        "{error}"
                    );
                    assert_eq!(self::error(puzzle, &open, options.any(true)), None);
                });
            }
        });
        // The first room has tilings, and the givens leave the second none.
        let rooms = [
            &["............#T.T", "............#...", "............#T.T", "............#..."][..],
            &["............####"; 8],
        ];
        assert_eq!(error("tetrominoes", &rooms.concat(), Options::default()), None);
    }
}
