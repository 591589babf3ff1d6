//! Random rule files on random boards: both strategies against brute force.

use fastrand::Rng;
use gridsolve::{Answer, Error, ErrorKind, Options, Rules, Strategy};

use crate::direct::brute;
use crate::support::boards::noise;
use crate::support::puzzles::{
    self, ROOK, conquest_file, geography_file, small_noise, steps, tiling_file,
};

fn both(file: &str, board: &[String]) -> [Result<Answer, Error>; 2] {
    let rules = Rules::from_toml(file).unwrap();
    let board = rules.board(board).unwrap();
    [Strategy::Tuned, Strategy::Textbook]
        .map(|strategy| rules.solve(&board, &Options::default().strategy(strategy)))
}

#[test]
fn geography_matches_brute_force() {
    let mut rng = Rng::with_seed(10);
    for _ in 0..1200 {
        let (moves, board) = (steps(&mut rng, 7), small_noise(&mut rng, 15, ['.', 'X'], 0.4));
        let expected = brute::geography::solve(&board, &moves);
        for answer in both(&geography_file(&moves), &board) {
            assert_eq!(answer.unwrap().grid().unwrap(), expected, "{moves:?} {board:?}");
        }
    }
}

/// Nested blossoms need larger boards than brute force can do. A cell is a loss for the first
/// player exactly when petgraph finds as large a matching without it.
#[test]
fn geography_with_odd_cycles_matches_its_definition() {
    let mut rng = Rng::with_seed(11);
    for _ in 0..40 {
        let moves = [steps(&mut rng, 3), vec![(0, 1), (1, 0), (1, 1)]].concat();
        let density = 0.25 + 0.3 * rng.f64();
        let board = noise(&mut rng, 11, 11, ['.', 'X'], density);
        let rect = brute::Rect::of(&board);
        let (open, reach) = (brute::holding(&board, '.'), rect.reach(&moves));
        let matched = |open| {
            let edges = brute::each(open).flat_map(|from| {
                brute::each(reach[from] & open).map(move |to| (from as u32, to as u32))
            });
            let graph = petgraph::graph::UnGraph::<(), ()>::from_edges(
                edges.filter(|(from, to)| from < to),
            );
            petgraph::algo::maximum_matching(&graph).len()
        };
        let most = matched(open);
        let expected = rect.draw(|cell| match open >> cell & 1 {
            0 => 'X',
            _ if matched(open & !(1 << cell)) < most => 'A',
            _ => 'B',
        });
        for answer in both(&geography_file(&moves), &board) {
            assert_eq!(answer.unwrap().grid().unwrap(), expected, "{moves:?} {board:?}");
        }
    }
}

#[test]
fn tiling_matches_brute_force() {
    let mut rng = Rng::with_seed(12);
    let (mut solved, mut impossible, mut stock_mattered) = (0, 0, 0);
    for _ in 0..1500 {
        let rules = puzzles::tiling(&mut rng);
        let board = puzzles::tiling_board(&mut rng, &rules);
        let expected = brute::tiling::solve(&board, &rules);
        for answer in both(&tiling_file(&rules), &board) {
            assert_eq!(answer.unwrap().grid(), expected, "{rules:?} {board:?}");
        }
        *(if expected.is_some() { &mut solved } else { &mut impossible }) += 1;
        if expected.is_some() && rules.stock.is_some() {
            stock_mattered += usize::from(
                expected
                    != brute::tiling::solve(&board, &brute::tiling::Rules { stock: None, ..rules }),
            );
        }
    }
    assert!(
        solved > 500 && impossible > 300 && stock_mattered > 20,
        "{solved} {impossible} {stock_mattered}"
    );
}

#[test]
fn twenty_six_colors_are_all_used_when_needed() {
    let conflicts: Vec<_> = (1..=25).map(|right| (0, right)).collect();
    let rules = brute::tiling::Rules {
        colors: ('a'..='z').rev().collect(),
        ..puzzles::one_tile(&["#"], false, &conflicts)
    };
    for answer in both(&tiling_file(&rules), &[".".repeat(28)]) {
        assert_eq!(answer.unwrap().grid().unwrap(), ["abcdefghijklmnopqrstuvwxyzab"]);
    }
}

#[test]
fn conquest_matches_brute_force() {
    let mut rng = Rng::with_seed(13);
    let (mut refused, mut second_wins) = (0, 0);
    for _ in 0..1500 {
        let links =
            [steps(&mut rng, 3), ROOK[rng.usize(..4).saturating_sub(2)..].to_vec()].concat();
        let board = small_noise(&mut rng, 16, ['X', 'O'], 1.0);
        let expected = brute::conquest::solve(&board, &links);
        for answer in both(&conquest_file(&links), &board) {
            let found = answer.map(|answer| answer.winner().unwrap()).map_err(|error| error.kind());
            assert_eq!(found, expected.ok_or(ErrorKind::Input), "{links:?} {board:?}");
        }
        refused += usize::from(expected.is_none());
        second_wins += usize::from(expected == Some('O'));
    }
    assert!(refused > 50 && second_wins > 200, "{refused} {second_wins}");
}

#[test]
fn a_cycle_of_territories_is_searched_and_not_counted() {
    for answer in both(&conquest_file(&ROOK), &["OX".into(), "XO".into()]) {
        assert_eq!(answer.unwrap().winner(), Some('O'));
    }
}
