//! `encode --format dlx`, against a small solver for such files.

use std::collections::BTreeSet;

use fastrand::Rng;

use crate::direct::brute::pieces;
use crate::support::piece_sets::{self, file};
use crate::support::{Scratch, gridsolve};

/// The solutions of a DLX file, by trying each option of the first item that is covered once.
pub fn solutions_of(dlx: &str) -> usize {
    let mut lines = dlx.lines().filter(|line| !line.starts_with('|'));
    let (mut items, mut is_optional) = (Vec::new(), false);
    for word in lines.next().unwrap().split(' ') {
        match word.split_once('|').map(|(bounds, name)| (bounds.split_once(':'), name)) {
            Some((Some((least, most)), name)) => {
                items.push((name, least.parse().unwrap(), most.parse().unwrap()))
            }
            Some((None, _)) => is_optional = true,
            None => items.push((word, usize::from(!is_optional), 1)),
        }
    }
    assert!(items.iter().all(|item| item.0.len() <= 8 && item.2 > 0));
    assert_eq!(items.iter().map(|item| item.0).collect::<BTreeSet<_>>().len(), items.len());
    let number = |name| items.iter().position(|item| item.0 == name).unwrap();
    let options: Vec<Vec<usize>> =
        lines.map(|line| line.split(' ').map(number).collect()).collect();
    let (mut found, mut pending) = (0, vec![vec![0; items.len()]]);
    while let Some(times) = pending.pop() {
        let Some(open) =
            (0..items.len()).find(|&item| (times[item], items[item].1, items[item].2) == (0, 1, 1))
        else {
            found += usize::from(items.iter().zip(&times).all(|(item, &times)| times >= item.1));
            continue;
        };
        for option in options.iter().filter(|option| option.contains(&open)) {
            let mut times = times.clone();
            option.iter().for_each(|&item| times[item] += 1);
            pending
                .extend(option.iter().all(|&item| times[item] <= items[item].2).then_some(times));
        }
    }
    found
}

#[test]
fn a_dlx_file_has_one_solution_for_each_tiling() {
    let scratch = Scratch::new();
    for seed in 0..80 {
        let rng = &mut Rng::with_seed(seed);
        let rules = piece_sets::rules(rng);
        let (board, path) =
            (piece_sets::board(rng, &rules), scratch.file("rules.toml", file(&rules)));
        let dlx = gridsolve(&["encode", &path, "--format=dlx"], board.join("\n")).ok();
        assert_eq!(solutions_of(&dlx), pieces::tilings(&board, &rules).len(), "seed {seed}\n{dlx}");
    }
}

#[test]
fn a_dlx_file_has_no_bounds_that_cannot_be_broken() {
    let walls = crate::support::sample("abcd.in");
    let dlx = gridsolve(&["encode", "abcd", "--case=3", "--format=dlx"], walls).ok();
    let items = dlx.lines().find(|line| !line.starts_with('|')).unwrap();
    assert!(!items.contains("stock") && !items.contains(':'), "{items}");
    assert_eq!(solutions_of(&dlx), 1296);
}
