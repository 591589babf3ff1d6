//! The properties on seeded mutations, so that `cargo test` tries them too.

use super::*;
use crate::base::random::Random;

const SNIPPETS: [&str; 16] = [
    "\n",
    "\r",
    " ",
    "0",
    "1",
    "-",
    "99999999999999999999",
    "\u{a0}",
    "\u{feff}",
    "\x1a",
    "…",
    "\"",
    "#",
    "{",
    "]",
    "\0",
];

/// Runs `property` on the seeds of `target`, each with a few bytes inserted, dropped or moved.
fn mutate(target: &str, rounds: usize, property: fn(&[u8])) {
    let (seeds, mut random) = (seeds(target), Random::new(7));
    for round in 0..rounds {
        let mut data = seeds[round % seeds.len()].clone();
        for _ in 0..random.below(4) {
            let (at, other) = (random.below(data.len()), random.below(data.len()));
            match random.below(5) {
                _ if data.is_empty() => {}
                0 => data.drain(at..data.len().min(at + 1 + other % 8)).for_each(drop),
                1 => data.swap(at, other),
                2 => data[at] = random.below(256) as u8,
                _ => data
                    .splice(at..at, SNIPPETS[random.below(SNIPPETS.len())].bytes())
                    .for_each(drop),
            }
        }
        let outcome = std::panic::catch_unwind(|| property(&data));
        assert!(outcome.is_ok(), "{target} fails on b\"{}\"", data.escape_ascii());
    }
}

#[test]
fn mutated_judge_input() {
    mutate("judge_input", 1500, judge_input);
}

#[test]
fn mutated_rule_files() {
    mutate("rule_file", 400, rule_file);
}

#[test]
fn mutated_solver_results() {
    mutate("solver_result", 5000, solver_result);
}

#[test]
fn mutated_outputs() {
    mutate("checked_output", 2500, checked_output);
}

#[test]
fn mutated_formulas() {
    mutate("formula", 400, formula);
}
