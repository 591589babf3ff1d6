//! Time limits hold only if every command checks them often. This bounds the work between two checks
//! without a clock: by the calls of the allocator and the bytes that they ask for, which the solvers
//! cannot forget to count. A loop that allocates nothing is not seen.
//!
//! It is a program of its own, with one test, so that nothing else allocates.

use std::alloc::System;
use std::collections::BTreeSet;
use std::io::sink;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use gridsolve::{
    Board, CountOptions, Error, ErrorKind, ExplainFormat, ModelFormat, Options, Rules, Strategy,
    Tuning,
};
use stats_alloc::{INSTRUMENTED_SYSTEM, Stats, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// Checks are 16 times as frequent as usual, so that small boards show a loop that has none.
static TUNING: Tuning = Tuning::STANDARD.checking_every(1024);
/// The most calls between two checks, on a board of any size. Each board has more rooms or tiles.
const MOST_CALLS: usize = 1200;
/// The most bytes between two checks, for each cell: a few passes over the largest model.
const MOST_BYTES_PER_CELL: usize = 1000;
/// A command that goes on for longer is stopped.
const MOST_CHECKS: usize = 5000;

/// The most calls and the most bytes between two checks of `command`, or its start or its end.
/// Gives `None` if it refuses the rules or the board.
fn largest_gaps(command: impl Fn(&Options) -> Result<(), Error>) -> Option<[usize; 2]> {
    let record = Arc::new(Mutex::new((ALLOCATOR.stats(), [0; 2], 0)));
    let note = move || {
        let (last, [calls, bytes], checks) = &mut *record.lock().unwrap();
        let now = ALLOCATOR.stats();
        let gap: Stats = now - std::mem::replace(last, now);
        (*calls, *bytes, *checks) =
            (gap.allocations.max(*calls), gap.bytes_allocated.max(*bytes), *checks + 1);
        ([*calls, *bytes], *checks)
    };
    let on_check = note.clone();
    let options =
        Options::default().tuning(&TUNING).threads(1).on_progress(move |_| match on_check().1 {
            ..MOST_CHECKS => ControlFlow::Continue(()),
            _ => ControlFlow::Break(()),
        });
    match command(&options).map_err(|error| error.kind()) {
        Ok(()) | Err(ErrorKind::Cancelled | ErrorKind::SizeLimit) => Some(note().0),
        Err(ErrorKind::Input) => None,
        Err(other) => panic!("{other:?}"),
    }
}

fn tiling(keys: &str, shapes: &[&str]) -> Rules {
    let tiles = shapes.iter().map(|shape| {
        format!("{{ rotate = true, shape = {:?} }},", Vec::from_iter(shape.split('/')))
    });
    let tiles: String = tiles.collect();
    Rules::from_toml(&format!(
        "schema = 1\n[tiling]\nopen = '.'\nblocked = '#'\n{keys}\ntiles = [{tiles}]"
    ))
    .unwrap()
}

fn input(rules: &Rules, board: &Board) -> Result<Vec<u8>, Error> {
    let mut text = Vec::new();
    rules.write_input(std::slice::from_ref(board), &mut text).map(|()| text)
}

type Command = fn(&Rules, &Board, &Options) -> Result<(), Error>;

const COMMANDS: [(&str, Command); 19] = [
    ("solve", |rules, board, options| rules.solve(board, options).map(drop)),
    ("solve --any", |rules, board, options| {
        rules.solve(board, &options.clone().any(true)).map(drop)
    }),
    ("solve --strategy textbook", |rules, board, options| {
        rules.solve(board, &options.clone().strategy(Strategy::Textbook)).map(drop)
    }),
    ("count", |rules, board, options| rules.count(board, options).map(drop)),
    ("count --distinct", |rules, board, options| {
        rules.count_with(board, &CountOptions::default().distinct(true), options).map(drop)
    }),
    ("enumerate", |rules, board, options| {
        rules.enumerate(board, options, |_| ControlFlow::Break(()))
    }),
    ("explain", |rules, board, options| {
        rules.explain(board, None, ExplainFormat::Text, options).map(drop)
    }),
    ("explain --format json", |rules, board, options| {
        rules.explain(board, None, ExplainFormat::Json, options).map(drop)
    }),
    ("explain --at", |rules, board, options| {
        rules.explain(board, Some((1, 1)), ExplainFormat::Text, options).map(drop)
    }),
    ("encode", |rules, board, options| rules.encode(board, ModelFormat::Cnf, options, &mut sink())),
    ("encode --format dlx", |rules, board, options| {
        rules.encode(board, ModelFormat::Dlx, options, &mut sink())
    }),
    ("encode --format edge", |rules, board, options| {
        rules.encode(board, ModelFormat::Edge, options, &mut sink())
    }),
    ("prove", |rules, board, options| {
        let proof = rules.prove(board, options)?;
        proof.write_cnf(sink()).and_then(|()| proof.write_drat(sink()))
    }),
    ("grade", |rules, board, options| {
        rules.grade(board, &b"p cnf 5000000 0"[..], options).map(drop)
    }),
    ("hint", |rules, board, options| rules.hint(board, true, options).map(drop)),
    ("decode", |rules, board, options| rules.decode(board, &b"UNSAT"[..], options).map(drop)),
    ("check", |rules, board, options| {
        rules.check(&input(rules, board)?[..], &b"0\n"[..], options).map(drop)
    }),
    ("validate", |rules, board, options| {
        rules.validate(&input(rules, board)?[..], options).map(drop)
    }),
    ("generate", |rules, _, options| {
        rules.generate(1, options).take(5).try_for_each(|board| board.map(drop))
    }),
];

#[test]
fn every_command_checks_its_limits_often() {
    type Pattern = fn(usize, usize) -> bool;
    let (rooms, open): (Pattern, Pattern) = (|row, col| row % 3 == 2 || col % 4 == 3, |_, _| false);
    let (holes, dots): (Pattern, Pattern) =
        (|row, col| (row * row + col) % 7 == 0, |row, col| row % 2 + col % 2 == 0);
    let three_colors = "colors = 'ABC'\nconflicts = [[0, 1], [1, 0]]";
    let cases = [
        ("rooms", tiling("colors = 'A'", &["###", "##/#."]), 132, ".#", rooms),
        ("colored rooms", tiling(three_colors, &["###", "##/#."]), 132, ".#", rooms),
        ("packed rooms", tiling("colors = 'A'\ncover = 'most'", &["##/##"]), 132, ".#", rooms),
        ("an odd area", tiling("colors = 'A'", &["##"]), 101, ".#", open),
        ("dominoes", tiling("colors = 'A'", &["##"]), 100, ".#", open),
        ("bars", tiling("colors = 'A'", &["####"]), 74, ".#", open),
        ("single cells", tiling(three_colors, &["#"]), 64, ".#", open),
        ("a trail", Rules::builtin("king-trail").unwrap(), 100, ".X", holes),
        ("a conquest", Rules::builtin("twokings").unwrap(), 100, "XO", dots),
    ];
    let (mut failures, mut have_run) = (Vec::new(), BTreeSet::new());
    for (case, rules, side, symbols, is_second) in cases {
        for (name, command) in COMMANDS {
            let gaps = |side: usize| {
                let symbol = |row, col| &symbols[usize::from(is_second(row, col))..][..1];
                let row = |row| String::from_iter((0..side).map(|col| symbol(row, col)));
                let board = rules.board(&Vec::from_iter((0..side).map(row))).unwrap();
                let [calls, bytes] = largest_gaps(|options| command(&rules, &board, options))?;
                Some([calls, bytes / side.pow(2)])
            };
            // A longer gap passes if it does not grow with the board. Drawing a picture is one such.
            let Some([calls, bytes]) = gaps(side) else { continue };
            have_run.insert(name);
            if calls > MOST_CALLS || bytes > MOST_BYTES_PER_CELL {
                let larger = gaps(side + side / 24 * 24).unwrap();
                if larger[0] > 2 * calls.max(MOST_CALLS) || larger[1] > MOST_BYTES_PER_CELL {
                    failures
                        .push(format!("{name} on {case}: {:?}, then {larger:?}", [calls, bytes]));
                }
            }
        }
    }
    assert_eq!(have_run.len(), COMMANDS.len());
    assert!(failures.is_empty(), "calls, and bytes for each cell: {failures:#?}");
}
