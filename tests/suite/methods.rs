//! Each method of the plan against brute force, and what the statistics say about it.
//!
//! The tiny tuning sends small boards down the paths of large ones. Switching a method off then makes
//! the others do its work.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::Mutex;

use fastrand::Rng;
use gridsolve::{CountOptions, Method, Options, Rules, Tuning};

use crate::direct::brute::pieces;
use crate::support::boards::{Rows, draw, noise};
use crate::support::groups::Case;
use crate::support::piece_sets::{self, file, free_piece, plain};
use crate::support::puzzles::{KING, ROOK};
use crate::support::{gridsolve, side_by_side};

/// A board with more takes long to list once for each method.
const MOST_TILINGS: usize = 1000;

/// Boards of up to 30 cells that leave a few polyominoes more choices than random rules do.
fn roomy_case(rng: &mut Rng) -> (pieces::Rules, Rows) {
    let shapes = ["#", "##", "###", "##/#.", "##/##", "###/.#.", "###/#..", "####"];
    let chosen = rng.choose_multiple(shapes, 2).into_iter().take(rng.usize(1..=2));
    let mut rules = plain(chosen.zip('A'..).map(|(shape, name)| free_piece(name, shape)).collect());
    let smallest =
        rules.pieces.iter().map(|piece| piece.tile.shape.concat().matches('#').count()).min();
    let mut cells = 7 * smallest.unwrap();
    match rng.usize(..6) {
        0 => (rules.cover, cells) = ("most", cells * 3 / 4),
        1 => (rules.colors, rules.stock, cells) = ("XY".into(), Some(rng.usize(2..=4)), cells - 2),
        2 | 3 => {
            rules.colors = "XYZ"[rng.usize(..2)..].into();
            rules.conflicts = if rng.bool() { ROOK.to_vec() } else { KING.to_vec() };
            cells += 2;
        }
        4 => rules.pieces[0].count = Some((1, 1)),
        _ => {}
    }
    let (rows, holes) = (rng.usize(2..=4), [0.0, 0.1, 0.2][rng.usize(..3)]);
    (rules, noise(rng, rows, (cells / rows).max(1), ['.', '#'], holes))
}

/// Single cells in three colors on a triangular lattice, where one choice has effects far away.
fn rigid_coloring(rng: &mut Rng) -> (pieces::Rules, Rows) {
    let mut rules = plain(vec![free_piece('A', "#")]);
    (rules.colors, rules.conflicts) = ("XYZ".into(), vec![(0, 1), (1, 0), (1, 1)]);
    (rules, noise(rng, 4, 6, ['.', '#'], 0.15))
}

/// A room that has tilings, and one that has none, for a reason that no weights show.
fn two_rooms(rng: &mut Rng) -> (pieces::Rules, Rows) {
    let rules = plain(vec![free_piece('T', "###/.#.")]);
    let wall = 4 * rng.usize(1..=3);
    (rules, draw(4, wall + 7, |_, col| if col == wall { '#' } else { '.' }))
}

/// From seed 400 on, the rules have groups.
fn case(seed: u64) -> Case {
    let rng = &mut Rng::with_seed(seed);
    let (rules, board) = match seed % 10 {
        _ if seed >= 400 => return Case::random(rng),
        1 => rigid_coloring(rng),
        3 => two_rooms(rng),
        0 | 2 | 4 | 6 | 8 => roomy_case(rng),
        _ => {
            let rules = piece_sets::rules(rng);
            let board = piece_sets::board(rng, &rules);
            (rules, board)
        }
    };
    Case { rules, groupings: Vec::new(), board }
}

/// Asks every question about a case, and compares the answers with its `tilings`.
fn compare(
    rules: &Rules,
    case: &Case,
    tilings: &[pieces::Tiling],
    options: &Options,
    context: &str,
) {
    let (board, all) = (&rules.board(&case.typed()).unwrap(), CountOptions::default());
    let rows = &case.board;
    let mut grids = Vec::from_iter(tilings.iter().map(|tiling| pieces::grid(rows, tiling)));
    grids.sort();
    assert_eq!(
        rules.solve(board, options).unwrap().grid(),
        pieces::smallest(rows, tilings),
        "{context}"
    );
    let any = rules.solve(board, &options.clone().any(true)).unwrap().grid();
    assert!(any.map_or(grids.is_empty(), |grid| grids.contains(&grid)), "{context}");
    let count = |which: CountOptions| {
        rules.count_with(board, &which, options).unwrap().parse::<usize>().unwrap()
    };
    assert_eq!(count(all.clone()), grids.len(), "{context}");
    assert_eq!(count(all.clone().at_most(5)), grids.len().min(5), "{context}");
    assert_eq!(
        count(all.clone().part(1, 2)) + count(all.clone().part(2, 2)),
        grids.len(),
        "{context}"
    );
    let mut listed = Vec::new();
    let visit = |tiling: gridsolve::Answer| {
        listed.extend(tiling.grid());
        ControlFlow::Continue(())
    };
    rules.enumerate(board, options, visit).unwrap();
    listed.sort();
    assert_eq!(listed, grids, "{context}");
    let distinct = rules.tilings(board, &all.clone().distinct(true), options).unwrap();
    let classes = distinct.collect::<Result<Vec<_>, _>>().unwrap().len();
    assert_eq!(count(all.distinct(true)), classes, "{context}");
}

#[test]
fn every_method_wins_against_its_rivals_and_none_is_needed_for_a_right_answer() {
    let tiny = |tuning: Tuning| Options::default().threads(1).tuning(Box::leak(Box::new(tuning)));
    let reached = Mutex::new(Vec::new());
    let without =
        Vec::from_iter(Method::ALL.iter().map(|&method| tiny(Tuning::TINY.without(method))));
    side_by_side([0, 1], |half| {
        for seed in (half..700).step_by(2) {
            let case = case(seed);
            let (rules, tilings) = (Rules::from_toml(&case.file()).unwrap(), case.tilings());
            if tilings.len() > MOST_TILINGS {
                continue;
            }
            let (own, context) = (tiny(Tuning::TINY), format!("seed {seed}\n{}", case.context()));
            compare(&rules, &case, &tilings, &own, &context);
            let has_worked = |(method, _): &(&Method, _)| own.work_of(**method) != (0, 0);
            for (&method, options) in Method::ALL.iter().zip(&without).filter(has_worked) {
                compare(
                    &rules,
                    &case,
                    &tilings,
                    options,
                    &format!("without {method:?}, {context}"),
                );
            }
            reached.lock().unwrap().push(own);
        }
    });
    // These only make another method quicker, so they have work and no wins.
    let helpers = [Method::Joints, Method::DeadEnds, Method::FastLevels];
    let is_reached = |method: Method, options: &Options| {
        let (steps, wins) = options.work_of(method);
        wins > 0 || steps > 0 && helpers.contains(&method)
    };
    let mut reached = reached.into_inner().unwrap();
    reached.push(work_on_harder_boards());
    let missed = Method::ALL
        .iter()
        .filter(|&&method| !reached.iter().any(|options| is_reached(method, options)));
    assert_eq!(Vec::from_iter(missed), [&Method::GameSearch], "only that is no method for tilings");
}

/// The record of the standard tuning on boards that brute force cannot do, and that some methods need in order to win.
fn work_on_harder_boards() -> Options {
    let named = |shapes: &[&str]| {
        plain(shapes.iter().zip('A'..).map(|(shape, name)| free_piece(name, shape)).collect())
    };
    let most = |shape| pieces::Rules { cover: "most", ..named(&[shape]) };
    let kings = pieces::Rules { colors: "WXYZ".into(), conflicts: KING.to_vec(), ..named(&["#"]) };
    let stock =
        pieces::Rules { colors: "STUVWXYZ".into(), stock: Some(5), ..named(&["###/#..", "##/##"]) };
    let options = Options::default().threads(1).tuning(&Tuning::STANDARD);
    for (method, theirs, side, holes, any) in [
        (Method::TabuSearch, kings, 20, 0.2, false),
        (Method::Cores, most("###/###"), 20, 0.05, true),
        (Method::Refilling, most("###/###"), 20, 0.05, true),
        (Method::RoundedCores, most("###"), 20, 0.1, true),
        (Method::Capacities, stock, 8, 0.0, false),
        (Method::LabelSolver, named(&["###/.#.", "##./.##", "##/#."]), 14, 0.03, false),
    ] {
        let rules = Rules::from_toml(&file(&theirs)).unwrap();
        for seed in (0..20).take_while(|_| options.work_of(method).1 == 0) {
            let board = rules
                .board(&noise(&mut Rng::with_seed(seed), side, side, ['.', '#'], holes))
                .unwrap();
            rules.solve(&board, &options.clone().any(any)).unwrap();
        }
    }
    options
}

#[test]
fn a_progress_callback_changes_no_step() {
    for seed in 0..100 {
        let Case { rules, board: rows, .. } = case(seed);
        let rules = Rules::from_toml(&file(&rules)).unwrap();
        let [alone, watched] = [false, true].map(|is_watched| {
            let mut options = Options::default().threads(1).tuning(&Tuning::TINY);
            if is_watched {
                options = options.on_progress(|_| ControlFlow::Continue(()));
            }
            rules.solve(&rules.board(&rows).unwrap(), &options).unwrap();
            Vec::from_iter(Method::ALL.iter().map(|&method| options.work_of(method)))
        });
        assert_eq!(alone, watched, "seed {seed}");
    }
}

#[test]
fn the_label_solver_and_the_relaxation_answer_queries_for_the_smallest_grid() {
    const QUERIES: Tuning =
        Tuning::TINY.without(Method::Sat).without(Method::Diagram).without(Method::LabelWindows);
    static TUNINGS: [(Tuning, Method); 2] = [
        (QUERIES.without(Method::Relaxation), Method::LabelSolver),
        (QUERIES.without(Method::LabelSolver), Method::Relaxation),
    ];
    let options =
        TUNINGS.each_ref().map(|(tuning, _)| Options::default().threads(1).tuning(tuning));
    for seed in 0..100 {
        let rng = &mut Rng::with_seed(seed);
        let shapes = rng.choose_multiple(["####", "###/.#.", "###/#..", "##./.##", "##/##"], 3);
        let mut theirs = plain(
            shapes.into_iter().zip('A'..).map(|(shape, name)| free_piece(name, shape)).collect(),
        );
        theirs.pieces[0].count = rng.bool().then_some((1, 3));
        let holes = rng.choose_multiple(0..30, 2);
        let rows = draw(5, 6, |row, col| if holes.contains(&(6 * row + col)) { '#' } else { '.' });
        let rules = Rules::from_toml(&file(&theirs)).unwrap();
        let expected = pieces::smallest(&rows, &pieces::tilings(&rows, &theirs));
        for options in &options {
            let answer = rules.solve(&rules.board(&rows).unwrap(), options).unwrap();
            assert_eq!(answer.grid(), expected, "seed {seed}");
        }
    }
    for ((_, method), options) in TUNINGS.iter().zip(&options) {
        let wins = options.work_of(*method).1;
        assert!(wins >= 10, "{method:?} wins {wins} times");
    }
}

fn steps(ask: impl Fn(&Options)) -> u64 {
    let options = Options::default().threads(1).tuning(&Tuning::STANDARD);
    ask(&options);
    Method::ALL.iter().map(|&method| options.work_of(method).0).sum()
}

/// The steps of a count of the tetrominoes' tilings of 8x12, and its result.
fn count(which: CountOptions) -> (u64, u128) {
    let rules = Rules::builtin("tetrominoes").unwrap();
    let (board, found) = (rules.board(&draw(8, 12, |_, _| '.')).unwrap(), std::cell::Cell::new(0));
    let steps = steps(|options| {
        found.set(rules.count_with(&board, &which, options).unwrap().parse().unwrap())
    });
    (steps, found.get())
}

#[test]
fn a_bound_that_is_never_reached_costs_little() {
    let (plain, bounded) =
        (count(CountOptions::default()), count(CountOptions::default().at_most(u64::MAX)));
    assert!(bounded.1 == plain.1 && bounded.0 < plain.0 * 3 / 2, "{plain:?} {bounded:?}");
}

#[test]
fn each_part_counts_its_own_tilings_with_less_work() {
    let whole = count(CountOptions::default());
    let parts = [1, 2, 3, 4].map(|part| count(CountOptions::default().part(part, 4)));
    assert_eq!(parts.iter().map(|part| part.1).sum::<u128>(), whole.1);
    assert!(parts.iter().all(|part| part.1.abs_diff(whole.1 / 4) > 1), "{whole:?} {parts:?}");

    let rules = Rules::builtin("pentominoes").unwrap();
    let board = rules
        .board(&draw(8, 8, |row, col| if row == 0 && col % 2 == 0 { '#' } else { '.' }))
        .unwrap();
    let work =
        |which: CountOptions| steps(|options| drop(rules.count_with(&board, &which, options)));
    let (whole, part) = (work(CountOptions::default()), work(CountOptions::default().part(1, 16)));
    assert!(3 * part < 2 * whole, "{part} {whole}");
}

#[test]
fn the_statistics_name_the_methods_that_worked_and_no_others() {
    let named = |words: &[&str]| {
        let err = gridsolve(&[words, &["--stats"]].concat(), "").err;
        assert!(!err.contains(": 0\n") && !err.contains(": 0 steps, 0 wins"), "{err}");
        let winners =
            err.lines().filter(|line| line.contains(" steps, ") && !line.ends_with(" 0 wins"));
        BTreeSet::from_iter(winners.map(|line| line.split(':').next().unwrap().to_owned()))
    };
    assert!(named(&["solve", "pentominoes", "--size=6x10"]).contains("exact cover"));
    assert!(
        named(&["count", "pentominoes", "--size=6x10"])
            .is_superset(&["frontier count".into(), "symmetry breaking".into()].into())
    );
    assert_eq!(named(&["solve", "trail", "--size=4"]), ["matching".into()].into());
    assert_eq!(
        named(&["solve", "dominoes", "--size=4", "--strategy=textbook"]),
        ["SAT".into()].into()
    );
}

#[test]
fn tiles_first_wins_counts_and_packings() {
    static TUNINGS: [Tuning; 2] = [
        Tuning::TINY.without(Method::AnyTiling),
        Tuning::STANDARD.without(Method::Sat).without(Method::ExactCover),
    ];
    let [counting, packing] =
        TUNINGS.each_ref().map(|tuning| Options::default().threads(1).tuning(tuning).any(true));
    for seed in 0..40 {
        let rng = &mut Rng::with_seed(seed);
        let mut theirs = plain(vec![free_piece('A', ["###", "##/#.", "###/#.."][rng.usize(..3)])]);
        (theirs.colors, theirs.conflicts) = ("XYZ".into(), ROOK.to_vec());
        theirs.cover = if seed % 2 == 0 { "all" } else { "most" };
        let rows = noise(rng, 3, 4 + 2 * usize::from(seed % 4 == 0), ['.', '#'], 0.03);
        let (rules, tilings) =
            (Rules::from_toml(&file(&theirs)).unwrap(), pieces::tilings(&rows, &theirs));
        let board = rules.board(&rows).unwrap();
        if theirs.cover == "all" {
            assert_eq!(
                rules.count(&board, &counting).unwrap(),
                tilings.len().to_string(),
                "seed {seed}"
            );
        } else {
            let grid = rules.solve(&board, &packing).unwrap().grid().unwrap();
            assert!(
                tilings.iter().any(|tiling| pieces::grid(&rows, tiling) == grid),
                "seed {seed}"
            );
        }
    }
    let wins = [counting, packing].map(|options| options.work_of(Method::TilesFirst).1);
    assert!(wins.iter().all(|&wins| wins > 0), "{wins:?}");
}
