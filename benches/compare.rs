//! Times gridsolve against the direct solvers, as whole processes on the same seeded inputs.
//!
//! `cargo bench --bench compare` prints two tables: ratios, and growth with size. Words after `--`
//! choose the workloads whose names start with them. Any output that differs ends the run.

#[path = "../tests/suite/support/mod.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod support;

#[path = "../tests/direct/mod.rs"]
#[expect(dead_code, reason = "the solvers run as programs of their own")]
mod direct;

mod counts;

use std::fs::File;
use std::process::Command;
use std::time::{Duration, Instant};

use fastrand::Rng;
use support::boards::{Pluses, Rows, input, mixed_wall, noise, wall};
use support::programs::plain_solver;
use support::{BINARY, Scratch, edited, gridsolve, read, sample};

/// Runs alternate until they have taken this long, and at least `LEAST_RUNS` times.
const EFFORT: Duration = Duration::from_secs(3);
const LEAST_RUNS: usize = 5;

struct Workload {
    name: &'static str,
    puzzle: &'static str,
    boards: fn(&mut Rng) -> Vec<Rows>,
    /// Textbook and CaDiCaL get only this many cases, spread over the input; 0 is none.
    slow_cases: usize,
}

fn kingdoms(rng: &mut Rng, count: usize, rows: usize, cols: usize) -> Vec<Rows> {
    let densities: Vec<f64> = (0..count).map(|_| rng.f64()).collect();
    densities.into_iter().map(|density| noise(rng, rows, cols, ['X', 'O'], density)).collect()
}

fn walls(rng: &mut Rng, pluses: Pluses) -> Vec<Rows> {
    (0..5000).map(|_| wall(rng, 15, pluses, 1.0)).collect()
}

/// Those of the sample, which each have one solution, with their rows and digits shuffled.
fn sudokus(rng: &mut Rng) -> Vec<Rows> {
    let text = sample("sudoku.in");
    let mut shuffled = |puzzle: &str| {
        let (mut rows, mut digits) = (Vec::from_iter(puzzle.lines()), *b"123456789");
        rows.chunks_mut(3).for_each(|band| rng.shuffle(band));
        rng.shuffle(&mut digits);
        let symbol =
            |one: u8| char::from(if one == b'.' { one } else { digits[usize::from(one - b'1')] });
        rows.iter().map(|row| row.bytes().map(symbol).collect()).collect()
    };
    text.split("\n\n").cycle().take(4000).map(&mut shuffled).collect()
}

fn sample_walls(name: &str) -> Vec<Rows> {
    sample(name)
        .split("\n\n")
        .skip(1)
        .map(|case| case.lines().skip(1).map(String::from).collect())
        .collect()
}

fn workloads() -> [Workload; 12] {
    let workload = |name, puzzle, slow_cases, boards| Workload { name, puzzle, boards, slow_cases };
    [
        workload("trail-judge", "trail", 100, |rng| {
            (0..100).map(|step| noise(rng, 100, 100, ['.', 'X'], f64::from(step) / 200.0)).collect()
        }),
        workload("trail-1000-5%", "trail", 0, |rng| vec![noise(rng, 1000, 1000, ['.', 'X'], 0.05)]),
        workload("trail-1000-20%", "trail", 0, |rng| vec![noise(rng, 1000, 1000, ['.', 'X'], 0.2)]),
        workload("abcd-mixed", "abcd", 100, |rng| (0..5000).map(|_| mixed_wall(rng)).collect()),
        workload("abcd-packed", "abcd", 100, |rng| walls(rng, Pluses::Packed)),
        workload("abcd-planted", "abcd", 100, |rng| walls(rng, Pluses::Planted)),
        workload("abcd-lattice", "abcd", 100, |rng| walls(rng, Pluses::Lattice)),
        workload("abcd-hard", "abcd", 3, |_| sample_walls("abcd.hard.in")),
        workload("triviador", "triviador", 500, |rng| kingdoms(rng, 50_000, 1, 100)),
        workload("twokings", "twokings", 2000, |rng| kingdoms(rng, 20_000, 10, 10)),
        workload("sudoku", "sudoku", 50, sudokus),
        workload("start-up", "abcd", 3, |_| sample_walls("abcd.in")),
    ]
}

/// The seconds that `command` takes on the file `input`, and its output.
fn time(command: &[&str], input: &str, scratch: &Scratch) -> (f64, String) {
    let output = scratch.path("output.txt");
    let mut process = Command::new(command[0]);
    process
        .args(&command[1..])
        .stdin(File::open(input).unwrap())
        .stdout(File::create(&output).unwrap());
    let start = Instant::now();
    assert!(process.status().unwrap().success(), "{command:?} failed");
    (start.elapsed().as_secs_f64(), read(output))
}

/// The median seconds of each `(command, input)`. Those on the same input must print the same.
fn race<const N: usize>(runners: [(&[&str], &str); N], scratch: &Scratch) -> [f64; N] {
    let (mut seconds, start) = ([const { Vec::new() }; N], Instant::now());
    while seconds[0].len() < LEAST_RUNS || start.elapsed() < EFFORT {
        let runs = runners.map(|(command, input)| time(command, input, scratch));
        for ((run, (command, input)), seconds) in runs.iter().zip(runners).zip(&mut seconds) {
            assert!(
                input != runners[0].1 || run.1 == runs[0].1,
                "{command:?} prints something else"
            );
            seconds.push(run.0);
        }
    }
    seconds.map(|mut seconds| {
        seconds.sort_by(f64::total_cmp);
        seconds[seconds.len() / 2]
    })
}

fn compare(workload: &Workload, has_cadical: bool, scratch: &Scratch) {
    let Workload { name, puzzle, boards, slow_cases } = *workload;
    let (boards, direct) = (boards(&mut Rng::with_seed(1)), plain_solver(puzzle, &[]));
    let all = scratch.file("all.txt", input(puzzle, &boards));
    let solve = [BINARY, "solve", puzzle, "--jobs=1"];
    let [base, one, many] =
        race([(&[&direct], &all), (&solve, &all), (&solve[..3], &all)], scratch);

    let slow = |flag: &str| {
        let some: Vec<Rows> = boards.iter().step_by(boards.len() / slow_cases).cloned().collect();
        let file = scratch.file("some.txt", input(puzzle, &some));
        let (seconds, output) = time(&[&solve[..], &[flag]].concat(), &file, scratch);
        assert!(output == time(&[&direct], &file, scratch).1, "{flag} prints something else");
        format!("{:.1}", seconds * boards.len() as f64 / some.len() as f64 / base)
    };
    let textbook = if slow_cases > 0 { slow("--strategy=textbook") } else { "-".into() };
    let cadical =
        if has_cadical && puzzle == "abcd" { slow("--sat-solver=cadical -q") } else { "-".into() };
    println!(
        "| {name} | {:.1} | {:.2} | {:.2} | {textbook} | {cadical} |",
        base * 1e3,
        one / base,
        many / base
    );
}

fn grow(name: &str, rules: &str, board: fn(&mut Rng, usize) -> Rows, scratch: &Scratch) {
    let framing = name.split(' ').next().unwrap();
    let files = [316, 1000].map(|side| {
        scratch.file(&format!("{side}.txt"), input(framing, &[board(&mut Rng::with_seed(1), side)]))
    });
    let solve = [BINARY, "solve", rules];
    let [small, large] = race([(&solve, &files[0]), (&solve, &files[1])], scratch);
    let stats = gridsolve(&["solve", rules, &files[1], "--stats"], "");
    let memory = stats
        .err
        .contains("peak")
        .then(|| format!("{:.0}", stats.stat("peak memory in KiB") as f64 * 1024.0 / 1e6));
    println!(
        "| {name} | {:.1} | {:.1} | {:.1} | {} |",
        small * 1e3,
        large * 1e3,
        large / small,
        memory.unwrap_or("-".into())
    );
}

fn main() {
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let is_wanted = |name: &str| {
        wanted.is_empty() || wanted.iter().any(|start| name.starts_with(start.as_str()))
    };
    let (scratch, has_cadical) =
        (Scratch::new(), Command::new("cadical").arg("--version").output().is_ok());
    if !has_cadical {
        println!("CaDiCaL is not installed, so its column stays empty.\n");
    }
    println!(
        "| Workload | Direct, ms | Tuned, one thread | Tuned, all threads | Textbook | CaDiCaL |\n|---|--:|--:|--:|--:|--:|"
    );
    workloads()
        .iter()
        .filter(|workload| is_wanted(workload.name))
        .for_each(|workload| compare(workload, has_cadical, &scratch));
    for workload in counts::WORKLOADS.into_iter().filter(|workload| is_wanted(workload.0)) {
        counts::compare(workload, &scratch);
    }

    if is_wanted("growth") {
        println!(
            "\n| Board | 316x316, ms | 1000x1000, ms | Growth | Peak bytes a cell |\n|---|--:|--:|--:|--:|"
        );
        let stockless =
            scratch.file("stockless.toml", edited("abcd", "stock-per-color = 1000", ""));
        grow(
            "trail 20% blocked",
            "trail",
            |rng, side| noise(rng, side, side, ['.', 'X'], 0.2),
            &scratch,
        );
        grow(
            "king-trail 40% blocked",
            "king-trail",
            |rng, side| noise(rng, side, side, ['.', 'X'], 0.4),
            &scratch,
        );
        grow(
            "twokings at random",
            "twokings",
            |rng, side| noise(rng, side, side, ['X', 'O'], 0.5),
            &scratch,
        );
        grow(
            "abcd planted, no stock",
            &stockless,
            |rng, side| wall(rng, side, Pluses::Planted, 1.0),
            &scratch,
        );
        grow(
            "abcd lattice, no stock",
            &stockless,
            |rng, side| wall(rng, side, Pluses::Lattice, 1.0),
            &scratch,
        );
    }
}
