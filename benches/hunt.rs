//! Looks for small tiling boards that take long, and prints the shares that end within a second.
//!
//! The first table is for random rules with every key. Each rule file and board is left in `target/tmp/hunt/`. The second is
//! for each polyomino of up to five cells, alone and in pairs, on an open and on a holed board. Its rules have no
//! conflicts, or four colors, or ask for the fullest packing.
//!
//! Each board that does not end is named on standard error. After `cargo bench --bench hunt --`, a number N takes only
//! every Nth case, and a word the rules whose name starts with it.

mod any_rules;
mod small_boards;

#[path = "../tests/suite/support/mod.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod support;

#[path = "../tests/direct/mod.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod direct;

use std::path::Path;
use std::time::Duration;

use gridsolve::{Error, ErrorKind, ExplainFormat, Options, Rules};
use small_boards::{KINDS, SIDES};

const COMMANDS: [&str; 3] = ["solve", "transposed", "explain"];

const RANDOM_CASES: u64 = 600;

fn options() -> Options {
    Options::default().threads(1).time_limit(Duration::from_secs(1))
}

fn has_ended<T>(outcome: Result<T, Error>) -> bool {
    let is_limit =
        |error: &Error| matches!(error.kind(), ErrorKind::TimeLimit | ErrorKind::SizeLimit);
    outcome.inspect_err(|error| assert!(is_limit(error), "{error}")).is_ok()
}

/// Whether each of the [`COMMANDS`] ends.
fn try_board(rules: &Rules, rows: &[String]) -> [bool; 3] {
    let column = |col| String::from_iter(rows.iter().map(|row| &row[col..=col]));
    let columns = Vec::from_iter((0..rows[0].len()).map(column));
    let boards = [rows, &columns].map(|rows| rules.board(rows).expect("the board is valid"));
    let [solved, transposed] =
        boards.each_ref().map(|board| has_ended(rules.solve(board, &options())));
    let explain = || rules.explain(&boards[0], None, ExplainFormat::Text, &options());
    [solved, transposed, solved && has_ended(explain())]
}

fn share(missed: usize, boards: usize) -> String {
    format!("{:.1}%", 100.0 * (boards - missed) as f64 / boards as f64)
}

fn hunt_any_rules(every: usize) {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("hunt");
    std::fs::create_dir_all(&folder).unwrap();
    println!(
        "| Random rules | Boards | `solve` | `solve --any` | `count` |\n|---|--:|--:|--:|--:|"
    );
    let mut tallies =
        ["all", "some", "most"].map(|cover| (format!("cover = '{cover}'"), 0, [0; 3]));
    for seed in (0..RANDOM_CASES).step_by(every) {
        let (text, rows) = any_rules::case(seed);
        std::fs::write(folder.join(format!("{seed}.toml")), &text).unwrap();
        std::fs::write(folder.join(format!("{seed}.in")), rows.join("\n") + "\n").unwrap();
        let rules = Rules::from_toml(&text).expect("the rule file is valid");
        let board = &rules.board(&rows).expect("the board is valid");
        let ended = [
            ("solve", has_ended(rules.solve(board, &options()))),
            ("solve --any", has_ended(rules.solve(board, &options().any(true)))),
            ("count", has_ended(rules.count(board, &options()))),
        ];
        let (_, boards, misses) = tallies.iter_mut().find(|tally| text.contains(&tally.0)).unwrap();
        *boards += 1;
        for ((command, _), missed) in ended.iter().zip(misses).filter(|((_, ended), _)| !ended) {
            eprintln!("{command} {seed}.toml {seed}.in");
            *missed += 1;
        }
    }
    for (key, boards, misses) in tallies {
        println!(
            "| `{key}` | {boards} | {} |",
            misses.map(|missed| share(missed, boards)).join(" | ")
        );
    }
    println!();
}

fn main() {
    let words = Vec::from_iter(std::env::args().skip(1).filter(|word| word != "--bench"));
    let every = words.iter().find_map(|word| word.parse().ok()).unwrap_or(1);
    let start = words.iter().find(|word| word.parse::<usize>().is_err()).map_or("", String::as_str);
    if "Random".starts_with(start) {
        hunt_any_rules(every);
    }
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
            let shares = misses.map(|missed| share(missed, boards));
            println!("| {name} | {least} to {most} | {boards} | {} |", shares.join(" | "));
        }
    }
}
