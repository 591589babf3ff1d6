//! Measures what each method is worth, by switching it off.
//!
//! `cargo bench --bench worth` prints a row for each method: the workload that needs it most, and what
//! a hunt among random boards loses without it. Words after `--` choose the methods whose names start
//! with them. All ratios go to standard error. Work is counted in steps, so only the times vary.

mod small_boards;

#[path = "../tests/suite/support/mod.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod support;

#[path = "../tests/direct/mod.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod direct;

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use fastrand::Rng;
use gridsolve::{Board, CountOptions, Error, Method, Options, Rules, Tuning};
use small_boards::{KINDS, SIDES, rules};
use support::boards::{Pluses, Rows, draw, noise, wall};
use support::{edited, read};

/// The most checks of the limits, between which there are usually 16,384 steps or more.
const WORKLOAD_LIMIT: usize = 1 << 14;
const HUNT_LIMIT: usize = 1 << 11;

const KINGS: &str = "conflicts = [[0, 1], [1, -1], [1, 0], [1, 1]]";
const KNIGHTS: &str = "conflicts = [[1, -2], [1, 2], [2, -1], [2, 1]]";
const ROOKS: &str = "conflicts = [[0, 1], [1, 0]]";

#[derive(Clone, Copy)]
enum Question {
    Solve,
    Any,
    Count,
    IsUnique,
    List,
}

struct Workload {
    name: String,
    question: Question,
    rules: Rules,
    boards: Vec<Board>,
    /// A factor on the limit, for a workload that is long even with all methods.
    limit_factor: usize,
}

impl Workload {
    fn new(name: &str, question: Question, rules: Rules, boards: &[Rows]) -> Self {
        let boards = boards.iter().map(|rows| rules.board(rows).unwrap()).collect();
        Self { name: name.into(), question, rules, boards, limit_factor: 1 }
    }

    fn ask(&self, options: &Options) -> Result<(), Error> {
        let (rules, mut solver) = (&self.rules, self.rules.solver(options));
        self.boards.iter().try_for_each(|board| match self.question {
            Question::Solve => solver.solve(board).map(drop),
            Question::Any => rules.solve(board, &options.clone().any(true)).map(drop),
            Question::Count => rules.count(board, options).map(drop),
            Question::IsUnique => {
                rules.count_with(board, &CountOptions::default().at_most(2), options).map(drop)
            }
            Question::List => rules.enumerate(board, options, |_| ControlFlow::Continue(())),
        })
    }

    fn run(&self, tuning: &'static Tuning, limit: usize) -> Outcome {
        let (checks, limit) = (AtomicUsize::new(0), limit * self.limit_factor);
        let options =
            Options::default().tuning(tuning).threads(1).on_progress(move |_| {
                match checks.fetch_add(1, Ordering::Relaxed) < limit {
                    true => ControlFlow::Continue(()),
                    false => ControlFlow::Break(()),
                }
            });
        let start = Instant::now();
        let (has_ended, seconds) = (self.ask(&options).is_ok(), start.elapsed().as_secs_f64());
        let steps = Method::ALL.iter().map(|&method| options.work_of(method).0).sum::<u64>();
        Outcome { has_ended, steps: steps.max(1) as f64, seconds, options }
    }
}

struct Outcome {
    has_ended: bool,
    steps: f64,
    seconds: f64,
    /// They hold the work of each method.
    options: Options,
}

fn workloads() -> Vec<Workload> {
    use Question::{Any, Count, IsUnique, List, Solve};
    let open = |rows, cols| draw(rows, cols, |_, _| '.');
    let holed = |rows, cols, share| noise(&mut Rng::with_seed(1), rows, cols, ['.', '#'], share);
    let builtin = |name| Rules::builtin(name).unwrap();
    let file = |name| Rules::from_toml(&read(format!("tests/samples/{name}.toml"))).unwrap();
    let plain = |pieces: &str, keys: &str| {
        rules(&Vec::from_iter(pieces.split(' ')), &format!("colors = 'A'\n{keys}"))
    };
    let colored = |pieces: &str, colors: &str, keys: &str| {
        rules(&Vec::from_iter(pieces.split(' ')), &format!("colors = '{colors}'\n{keys}"))
    };
    let most = |pieces| plain(pieces, "cover = 'most'");
    let apart_by = |conflicts| plain("#", &format!("cover = 'most'\n{conflicts}"));
    let rng = &mut Rng::with_seed(1);
    let walls: Vec<Rows> = (0..5000).map(|_| wall(rng, 15, Pluses::Planted, 1.0)).collect();
    let stockless = Rules::from_toml(&edited("abcd", "stock-per-color = 1000", "")).unwrap();
    let clique = read("tests/samples/cliffs/clique.toml");
    let with_givens =
        Rules::from_toml(&clique.replace("[tiling]", "[tiling]\ngivens = true")).unwrap();
    let one_given = draw(4, 4, |row, col| if (row, col) == (1, 1) { 'C' } else { '.' });
    let moving = clique.replace("ABCDEFGHIJKLMNO", "ABCDEFG").replace("[\"#\"]", "[\"##\"]");
    let painted = "schema = 1\n[tiling]\nopen = '.'\nblocked = '#'\n\
        tiles = [{ shape = ['##'], paint = ['><'] }, { shape = ['#', '#'], paint = ['v', '^'] }]";
    let pairs =
        draw(60, 60, |row, col| if row % 7 == 3 && col % 9 / 2 == row % 4 { '#' } else { '.' });
    let rooms = draw(300, 400, |row, col| if row % 3 == 2 || col % 4 == 3 { '#' } else { '.' });
    let annex = draw(20, 29, |row, col| if col < 22 || col > 22 && row < 4 { '.' } else { '#' });
    let holed_30x30 = include_str!("holed-30x30.in").lines().map(String::from).collect();
    let sudokus = read("tests/samples/sudoku.in");
    let sudokus =
        Vec::from_iter(sudokus.split("\n\n").map(|one| one.lines().map(String::from).collect()));
    let one_region_short =
        draw(20, 20, |row, col| char::from(b'A' + ((20 * row + col) * 19 / 400) as u8));
    let stock = |stock| format!("stock-per-color = {stock}");
    let one = |name, question, rules, rows| Workload::new(name, question, rules, &[rows]);
    vec![
        Workload::new("5,000 planted ABCD walls", Solve, builtin("abcd"), &walls),
        Workload::new("twelve Sudokus", Solve, builtin("sudoku"), &sudokus),
        one("stars in 19 regions on 20x20", Solve, builtin("star-battle"), one_region_short),
        one("ABCD on 316x316, no stock", Solve, stockless, wall(rng, 316, Pluses::Lattice, 1.0)),
        one(
            "four colors on a king's graph",
            Solve,
            colored("#", "ABCD", KINGS),
            holed(90, 90, 0.2),
        ),
        one(
            "four colors on a sparse king's graph",
            Solve,
            colored("#", "ABCD", KINGS),
            holed(300, 300, 0.3),
        ),
        one(
            "too small a stock",
            Solve,
            colored("##", "ABC", &format!("{ROOKS}\n{}", stock(16))),
            open(10, 10),
        ),
        one("a stock of dominoes", Solve, colored("##", "AB", &stock(36)), open(12, 12)),
        one("a stock of L-trominoes", Solve, colored("##/#.", "ABC", &stock(12)), open(9, 12)),
        one(
            "a stock of dominoes, holed",
            Solve,
            colored("##", "ABC", &stock(15)),
            draw(9, 9, |row, col| if (row, col) == (4, 4) { '#' } else { '.' }),
        ),
        one(
            "a stock of L- and O-tetrominoes",
            Solve,
            colored("###/#.. ##/##", "ABCDEFGH", &stock(7)),
            open(10, 12),
        ),
        one("a stock of two sizes", Solve, colored("## ###", "ABC", &stock(7)), open(7, 7)),
        one("the most dominoes", Solve, most("##"), holed(300, 300, 0.05)),
        one("painted dominoes", Solve, Rules::from_toml(painted).unwrap(), pairs),
        one("dominoes in three colors", Solve, colored("##", "BCD", ROOKS), open(100, 100)),
        one(
            "I- and V-pentominoes in four colors",
            Any,
            colored("##### #../#../###", "ABCD", ROOKS),
            open(16, 30),
        ),
        one("10,000 rooms", Any, plain("### ##/#.", ""), rooms),
        one("L-tetrominoes on 10x10", Solve, file("cliffs/l-tetrominoes"), open(10, 10)),
        one("bars on 30x30", Solve, plain("####", ""), open(30, 30)),
        one("counting bars on 30x30", Count, plain("####", ""), open(30, 30)),
        one("a clique with a given", Solve, with_givens, one_given),
        one("a clique of dominoes", Solve, Rules::from_toml(&moving).unwrap(), open(4, 4)),
        one("a hard room and an impossible one", Solve, plain("###/.#.", ""), annex),
        one("pentominoes on 6x10", Solve, builtin("pentominoes"), open(6, 10)),
        one("pentominoes on 3x20", Solve, builtin("pentominoes"), open(3, 20)),
        one("tetrominoes on 30x30", Solve, builtin("tetrominoes"), open(30, 30)),
        Workload {
            limit_factor: 16,
            ..one("tetrominoes on a holed 30x30", Solve, builtin("tetrominoes"), holed_30x30)
        },
        one("the most squares on 15x100", Solve, most("##/##"), holed(15, 100, 0.05)),
        one("the most T-tetrominoes on 6x200", Solve, most("###/.#."), holed(6, 200, 0.05)),
        one("the most L-trominoes on 20x20", Any, most("##/#."), holed(20, 20, 0.05)),
        one("the most T-tetrominoes on 11x11", Any, most("###/.#."), holed(11, 11, 0.05)),
        one("the most X-pentominoes on 14x14", Any, most(".#./###/.#."), holed(14, 14, 0.1)),
        one("the most squares on 100x100", Any, most("##/##"), holed(100, 100, 0.15)),
        one("the smallest of the most squares on 50x50", Solve, most("##/##"), holed(50, 50, 0.05)),
        one("counting the most squares on 30x30", Count, most("##/##"), holed(30, 30, 0.05)),
        one("the most 2x3 blocks on 50x50", Any, most("###/###"), holed(50, 50, 0.1)),
        one("the most X-pentominoes on 30x30", Any, most(".#./###/.#."), holed(30, 30, 0.05)),
        one("the most bars on 40x40", Any, most("###"), holed(40, 40, 0.1)),
        one("the most kings on 40x40", Any, apart_by(KINGS), holed(40, 40, 0.2)),
        one("the most knights on 100x100", Any, apart_by(KNIGHTS), holed(100, 100, 0.1)),
        one("counting pentominoes on 6x10", Count, builtin("pentominoes"), open(6, 10)),
        one(
            "counting solid pentominoes in 3x4x5",
            Count,
            builtin("solid-pentominoes"),
            vec![["...."; 5].join(" "); 3],
        ),
        one("counting dominoes on 18x20", Count, plain("##", ""), open(18, 20)),
        one("counting tetrominoes on 8x16", Count, builtin("tetrominoes"), open(8, 16)),
        one("counting Y-pentominoes on 15x15", Count, plain("####/.#..", ""), open(15, 15)),
        one("whether 60x60 has one tiling by bars", IsUnique, plain("###", ""), open(60, 60)),
        one("listing pentominoes on 5x12", List, builtin("pentominoes"), open(5, 12)),
    ]
}

/// The larger boards of the `hunt` benchmark, and smaller ones to pack, to count, and with a stock.
fn hunt() -> Vec<Workload> {
    use Question::{Any, Count, Solve};
    let [(_, plain), (_, four_colors), (_, most)] = KINDS;
    let stock = "colors = 'ABCD'\nstock-per-color = 5";
    let kinds = [
        ("plain", Solve, plain, SIDES[1], 3),
        ("colored", Solve, four_colors, SIDES[1], 5),
        ("packed", Solve, most, [6, 12], 7),
        ("packed anyhow", Any, most, [8, 20], 4),
        ("stock", Solve, stock, [6, 10], 4),
        ("counted", Count, plain, [7, 13], 7),
    ];
    let of_kind = |(kind, question, keys, sides, every)| {
        small_boards::cases(keys, sides, every).into_iter().map(move |(pieces, rules, rows)| {
            Workload::new(&format!("{kind} {pieces}"), question, rules, &[rows])
        })
    };
    kinds.into_iter().flat_map(of_kind).collect()
}

/// Each workload that `method` has worked on, with its outcomes with and without it.
fn compare<'a>(
    done: &'a [(Workload, Outcome)],
    (method, tuning): (Method, &'static Tuning),
    limit: usize,
) -> Vec<(&'a Workload, &'a Outcome, Outcome)> {
    let affected = done.iter().filter(|(_, with)| with.options.work_of(method) != (0, 0));
    let both = affected.map(|(workload, with)| (workload, with, workload.run(tuning, limit)));
    let report = |(workload, with, without): &(&Workload, &Outcome, Outcome)| {
        let (ratio, ended) = (without.steps / with.steps, [with.has_ended, without.has_ended]);
        eprintln!("{}\t{}\t{ratio:.2}\t{ended:?}", method.name(), workload.name);
    };
    both.inspect(report).collect()
}

fn main() {
    let wanted = Vec::from_iter(std::env::args().skip(1).filter(|word| !word.starts_with('-')));
    let run_all = |workloads: Vec<Workload>, limit| {
        let outcomes =
            Vec::from_iter(workloads.iter().map(|one| one.run(&Tuning::STANDARD, limit)));
        Vec::from_iter(workloads.into_iter().zip(outcomes))
    };
    let (workloads, hunt) = (run_all(workloads(), WORKLOAD_LIMIT), run_all(hunt(), HUNT_LIMIT));
    eprintln!("{} of {} boards end", hunt.iter().filter(|one| one.1.has_ended).count(), hunt.len());
    println!("| Method | Needed most by | Steps | Time | Boards lost | Boards gained |");
    println!("|---|---|--:|--:|--:|--:|");
    for &method in Method::ALL {
        if !wanted.is_empty() && !wanted.iter().any(|start| method.name().starts_with(start)) {
            continue;
        }
        let off = (method, &*Box::leak(Box::new(Tuning::STANDARD.without(method))));
        let ratio = |(_, with, without): &(_, &Outcome, Outcome)| without.steps / with.steps;
        let most = compare(&workloads, off, WORKLOAD_LIMIT).into_iter();
        let most = most.max_by(|one, other| ratio(one).total_cmp(&ratio(other)));
        let most = most.map_or("- | - | -".into(), |most| {
            // The machine's speed drifts, so these two times are taken together.
            let time = |tuning| most.0.run(tuning, WORKLOAD_LIMIT).seconds;
            let time = time(off.1) / time(&Tuning::STANDARD).min(time(&Tuning::STANDARD));
            let over = if most.2.has_ended { "" } else { "over " };
            format!("{} | {over}{:.1} | {over}{time:.1}", most.0.name, ratio(&most))
        });
        let boards = compare(&hunt, off, HUNT_LIMIT);
        let [lost, gained] = [(true, false), (false, true)].map(|ends| {
            boards
                .iter()
                .filter(|(_, with, without)| (with.has_ended, without.has_ended) == ends)
                .count()
        });
        println!("| {} | {most} | {lost} | {gained} |", method.name());
    }
}
