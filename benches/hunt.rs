//! Looks for small tiling boards that take long: each polyomino of up to five cells, alone and in
//! pairs, without conflicts and with four colors, on an open and on a holed board.
//!
//! `cargo bench --bench hunt` prints the share that `solve`, and then `explain`, end within a second.
//! Each board that does not is named on standard error. A number N after `--` takes only every Nth
//! set of pieces.

mod small_boards;

use std::time::Duration;

use gridsolve::{ErrorKind, ExplainFormat, Options, Rules};
use small_boards::{COLORINGS, SIDES};

#[derive(Clone, Copy, Default)]
struct Tally {
    boards: usize,
    solved: usize,
    explained: usize,
}

fn try_board(rules: &Rules, rows: &[String], tally: &mut Tally) -> Result<(), &'static str> {
    let options = Options::default().time_limit(Duration::from_secs(1));
    let board = rules.board(rows).expect("the board is valid");
    let unfinished = |command| {
        move |error: gridsolve::Error| {
            assert!(matches!(error.kind(), ErrorKind::TimeLimit | ErrorKind::SizeLimit), "{error}");
            command
        }
    };
    tally.boards += 1;
    rules.solve(&board, &options).map_err(unfinished("solve"))?;
    tally.solved += 1;
    rules.explain(&board, None, ExplainFormat::Text, &options).map_err(unfinished("explain"))?;
    tally.explained += 1;
    Ok(())
}

fn main() {
    let every = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(1);
    println!("| Rules | Sides | Boards | `solve` | `explain` |\n|---|---|--:|--:|--:|");
    for (name, coloring) in COLORINGS {
        for sides in SIDES {
            let mut tally = Tally::default();
            for (pieces, rules, rows) in small_boards::cases(coloring, sides, every) {
                if let Err(command) = try_board(&rules, &rows, &mut tally) {
                    eprintln!("{command}\t{name}\t{pieces}\t{}", rows.join("/"));
                }
            }
            let [solved, explained] = [tally.solved, tally.explained]
                .map(|done| 100.0 * done as f64 / tally.boards as f64);
            let ([least, most], boards) = (sides, tally.boards);
            println!("| {name} | {least} to {most} | {boards} | {solved:.1}% | {explained:.1}% |");
        }
    }
}
