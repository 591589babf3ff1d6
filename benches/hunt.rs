//! Looks for small tiling boards that take long: each polyomino of up to five cells, alone and in
//! pairs, on an open and on a holed board. The rules have no conflicts, or four colors, or ask for
//! the fullest packing.
//!
//! `cargo bench --bench hunt` prints the share that ends within a second: of `solve`, of `solve` on the
//! transposed board, and of `explain`. Each board that does not is named on standard error. After `--`,
//! a number N takes only every Nth set of pieces, and a word the rules whose name starts with it.

mod small_boards;

use std::time::Duration;

use gridsolve::{Error, ErrorKind, ExplainFormat, Options, Rules};
use small_boards::{KINDS, SIDES};

const COMMANDS: [&str; 3] = ["solve", "transposed", "explain"];

fn has_ended<T>(outcome: Result<T, Error>) -> bool {
    let is_limit =
        |error: &Error| matches!(error.kind(), ErrorKind::TimeLimit | ErrorKind::SizeLimit);
    outcome.inspect_err(|error| assert!(is_limit(error), "{error}")).is_ok()
}

/// Whether each of the [`COMMANDS`] ends.
fn try_board(rules: &Rules, rows: &[String]) -> [bool; 3] {
    let options = || Options::default().time_limit(Duration::from_secs(1));
    let column = |col| String::from_iter(rows.iter().map(|row| &row[col..=col]));
    let columns = Vec::from_iter((0..rows[0].len()).map(column));
    let boards = [rows, &columns].map(|rows| rules.board(rows).expect("the board is valid"));
    let [solved, transposed] =
        boards.each_ref().map(|board| has_ended(rules.solve(board, &options())));
    let explain = || rules.explain(&boards[0], None, ExplainFormat::Text, &options());
    [solved, transposed, solved && has_ended(explain())]
}

fn main() {
    let words = Vec::from_iter(std::env::args().skip(1).filter(|word| word != "--bench"));
    let every = words.iter().find_map(|word| word.parse().ok()).unwrap_or(1);
    let start = words.iter().find(|word| word.parse::<usize>().is_err()).map_or("", String::as_str);
    println!(
        "| Rules | Sides | Boards | `solve` | Transposed | `explain` |\n|---|---|--:|--:|--:|--:|"
    );
    for (name, keys) in KINDS.into_iter().filter(|(name, _)| name.starts_with(start)) {
        for sides @ [least, most] in SIDES {
            let (cases, mut misses) = (small_boards::cases(keys, sides, every), [0; 3]);
            for (pieces, rules, rows) in &cases {
                let ended = try_board(rules, rows);
                for command in (0..COMMANDS.len()).filter(|&command| !ended[command]) {
                    eprintln!("{}\t{name}\t{pieces}\t{}", COMMANDS[command], rows.join("/"));
                    misses[command] += 1;
                }
            }
            let boards = cases.len();
            let shares = misses
                .map(|missed| format!("{:.1}%", 100.0 * (boards - missed) as f64 / boards as f64));
            println!("| {name} | {least} to {most} | {boards} | {} |", shares.join(" | "));
        }
    }
}
