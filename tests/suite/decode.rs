//! A model is judged by the tiling that it states, whatever its other variables are.

use std::collections::BTreeSet;

use fastrand::Rng;
use gridsolve::{Options, Rules, Tile};

use crate::direct::dpll;
use crate::support::{gridsolve, piece_sets};

/// Whether the variable of that `name` states a part of the tiling.
fn is_shown(name: &str) -> bool {
    ["tile(", "show(", "color(", "uncovered("].iter().any(|start| name.starts_with(start))
}

#[test]
fn a_model_of_another_encoding_of_at_most_one_is_accepted() {
    let rules = Rules::builtin("pentominoes").unwrap().with_pieces("LTY").unwrap();
    let formula = rules.formula(&rules.board(&["....."; 3]).unwrap(), &Options::default()).unwrap();
    let shown = formula.names().take_while(|name| is_shown(name)).count();
    let is_own =
        |clause: &Vec<i32>| clause.iter().all(|literal| literal.unsigned_abs() as usize <= shown);
    let mut clauses = Vec::from_iter(formula.clauses().filter(is_own));
    for (one, tile) in formula.tiles() {
        let excludes = |other: &Tile| {
            other.name() == tile.name()
                || other.cells().iter().any(|cell| tile.cells().contains(cell))
        };
        let rivals = formula.tiles().filter(|(other, rival)| *other > one && excludes(rival));
        clauses.extend(rivals.map(|(other, _)| vec![-one, -other]));
    }
    let values = dpll::Formula { variables: shown, clauses }.solve(vec![0; shown + 1]).unwrap();
    let model =
        Vec::from_iter((1..=shown as i32).map(|at| if values[at as usize] > 0 { at } else { -at }));
    let grid = formula.decode(&model).unwrap().to_string();
    assert!(
        shown < formula.names().len()
            && ['L', 'T', 'Y'].iter().all(|&name| grid.matches(name).count() == 5)
    );

    let decode = |model: &[i32]| {
        gridsolve(
            &["decode", "pentominoes", "--size=3x5", "--pieces=LTY", "-"],
            format!("{model:?}"),
        )
    };
    assert_eq!(decode(&model).ok().trim_end(), grid);
    let further = Vec::from_iter(model.iter().copied().chain(shown as i32 + 1..=5000));
    assert_eq!(decode(&further).ends(0, &["5000 variables", "passed over"]).out.trim_end(), grid);
    let only_tiles =
        formula.tiles().map(|(variable, _)| variable).filter(|tile| model.contains(tile));
    assert_eq!(decode(&Vec::from_iter(only_tiles)).ok().trim_end(), grid);
}

/// Values of the shown variables must be accepted exactly if a plain SAT solver can extend them to a model.
#[test]
fn the_verdict_is_that_of_a_sat_solver_on_random_rules() {
    let (mut rng, options) = (Rng::with_seed(29), Options::default());
    let (mut accepted, mut broken) = (0, BTreeSet::new());
    for _ in 0..400 {
        let pieces = piece_sets::rules(&mut rng);
        let (text, rows) = (piece_sets::file(&pieces), piece_sets::board(&mut rng, &pieces));
        let rules = Rules::from_toml(&text).unwrap();
        let formula = rules.formula(&rules.board(&rows).unwrap(), &options).unwrap();
        let (variables, shown) =
            (formula.names().len(), formula.names().take_while(|name| is_shown(name)).count());
        // Without the clauses that have counters, a model breaks just the rules that those state.
        let is_own = |clause: &Vec<i32>| {
            clause.iter().all(|literal| literal.unsigned_abs() as usize <= shown)
        };
        let loose =
            dpll::Formula { variables: shown, clauses: formula.clauses().filter(is_own).collect() };
        let whole = dpll::Formula { variables, clauses: formula.clauses().collect() };
        for _ in 0..6 {
            let mut start = vec![0; shown + 1];
            rng.choice(Vec::from_iter(formula.tiles()))
                .into_iter()
                .for_each(|(tile, _)| start[tile as usize] = 1);
            let Some(mut values) = loose.solve(start) else { continue };
            values.iter_mut().for_each(|value| *value = if *value > 0 { 1 } else { -1 });
            let noise = (shown..variables + 3).map(|_| if rng.bool() { 1 } else { -1 });
            let signs = values[1..].iter().copied().chain(noise);
            let model = Vec::from_iter(signs.zip(1..).map(|(sign, variable)| sign * variable));
            values.resize(variables + 1, 0);
            let verdict = formula.decode(&model).map_err(|error| error.to_string());
            assert_eq!(verdict.is_ok(), whole.solve(values).is_some(), "{text}{rows:?}{verdict:?}");
            accepted += usize::from(verdict.is_ok());
            broken
                .extend(verdict.err().and_then(|error| error.split('`').nth(1).map(String::from)));
        }
    }
    assert!(
        accepted > 100 && ["count", "most", "stock"].iter().all(|&rule| broken.contains(rule)),
        "{broken:?}"
    );
}
