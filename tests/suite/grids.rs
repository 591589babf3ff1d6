//! Every grid, with optional cells, several forms and turning paint: each command against brute force.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use fastrand::Rng;
use gridsolve::{
    Board, CountOptions, Decoded, ExplainFormat, ModelFormat, Options, Rules, Strategy, Tuning,
};
use serde_json::Value;

use crate::direct::brute::grids::{self as brute, Puzzle, Tiling};
use crate::direct::dpll::Formula;
use crate::support::boards::Rows;
use crate::support::grids::{self, GRIDS, file, picture};
use crate::support::{Scratch, gridsolve, side_by_side};

pub struct Case<'a> {
    pub theirs: &'a brute::Rules,
    pub puzzle: &'a Puzzle<'a>,
    pub tilings: Vec<Tiling>,
    /// Those of the tilings, the smallest first.
    pub grids: Vec<Rows>,
    pub rules: Rules,
    pub board: Board,
}

/// Runs `test` on `count` random cases of each grid. At least `least` of them must make it return true.
pub fn on_each_grid(seed: u64, [count, least]: [usize; 2], test: impl Fn(&Case) -> bool + Sync) {
    side_by_side(GRIDS, |grid| {
        let (rng, mut met) = (&mut Rng::with_seed(seed), 0);
        for _ in 0..count {
            let theirs = &grids::rules(rng, grid);
            let rows = grids::board(rng, theirs);
            let (puzzle, rules) =
                (&Puzzle::new(theirs, &rows), Rules::from_toml(&file(theirs, "")).unwrap());
            let tilings = puzzle.tilings();
            let mut grids = Vec::from_iter(tilings.iter().map(|tiling| puzzle.grid(tiling)));
            grids.sort_by_key(|grid| grid.concat().replace(['.', '?'], "\x7f"));
            let case =
                Case { theirs, puzzle, tilings, grids, board: rules.board(&rows).unwrap(), rules };
            let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
                case.tilings.len() < brute::MOST_TILINGS && test(&case)
            }));
            met += usize::from(
                outcome.unwrap_or_else(|_| panic!("{}{}", file(theirs, ""), case.board)),
            );
        }
        assert!(met >= least, "{grid}: {met}");
    });
}

fn all_options() -> [Options; 3] {
    let one_thread = Options::default().threads(1);
    [
        one_thread.clone(),
        one_thread.clone().tuning(&Tuning::TINY),
        one_thread.strategy(Strategy::Textbook),
    ]
}

#[test]
fn both_strategies_give_the_smallest_grid_and_any_gives_a_tiling() {
    on_each_grid(1, [500, 200], |Case { rules, board, grids, .. }| {
        for options in all_options() {
            assert_eq!(rules.solve(board, &options).unwrap().grid().as_ref(), grids.first());
            let any = rules.solve(board, &options.any(true)).unwrap().grid();
            assert!(any.map_or(grids.is_empty(), |grid| grids.contains(&grid)));
        }
        !grids.is_empty()
    });
}

#[test]
fn counts_and_lists_agree_with_and_without_symmetry_and_twins() {
    on_each_grid(2, [400, 5], |case| {
        let Case { rules, board, puzzle, tilings, .. } = case;
        let [distinct, twins] = [false, true].map(|twins| puzzle.classes(tilings, twins));
        let all = CountOptions::default();
        let choices = [all.clone(), all.clone().distinct(true), all.distinct(true).twins(true)];
        for (options, counts_by_listing) in all_options().into_iter().zip([false, false, true]) {
            for (which, expected) in choices.iter().zip([Some(tilings.len()), distinct, twins]) {
                let count: usize =
                    rules.count_with(board, which, &options).unwrap().parse().unwrap();
                assert_eq!(count, expected.unwrap_or(count), "{which:?}");
                if !counts_by_listing {
                    assert_eq!(
                        count,
                        rules.tilings(board, which, &options).unwrap().count(),
                        "{which:?}"
                    );
                }
            }
            let mut listed = Vec::new();
            let visit = |tiling: gridsolve::Answer| {
                listed.extend(tiling.grid());
                ControlFlow::Continue(())
            };
            rules.enumerate(board, &options, visit).unwrap();
            assert_eq!(BTreeSet::from_iter(&listed), BTreeSet::from_iter(&case.grids));
        }
        twins < distinct
    });
}

#[test]
fn a_board_is_ambiguous_exactly_if_it_has_several_tilings() {
    on_each_grid(3, [400, 20], |Case { theirs, board, grids, .. }| {
        let rules = Rules::from_toml(&file(theirs, "output.ambiguous = 'many'")).unwrap();
        for options in all_options() {
            let answer = rules.solve(board, &options).unwrap();
            assert_eq!(
                (answer.is_impossible(), answer.is_ambiguous()),
                (grids.is_empty(), grids.len() > 1)
            );
            assert_eq!(answer.grid().as_ref(), grids.first().filter(|_| grids.len() == 1));
        }
        let text = rules.explain(board, None, ExplainFormat::Text, &Options::default()).unwrap();
        assert_eq!(
            [text.contains("the only tiling"), text.contains("Another tiling")],
            [grids.len() == 1, grids.len() > 1]
        );
        grids.len() == 1
    });
}

#[test]
fn the_formula_has_one_model_for_each_tiling_and_the_proof_holds() {
    on_each_grid(4, [100, 20], |Case { rules, board, grids, .. }| {
        if grids.len() > 40 {
            return false;
        }
        let (options, mut text) = (&Options::default(), Vec::new());
        rules.encode(board, ModelFormat::Cnf, options, &mut text).unwrap();
        let text = String::from_utf8(text).unwrap();
        let (formula, shown) = (Formula::parse(&text), text.split_once("c p show ").unwrap().1);
        let shown = shown.lines().next().unwrap().split(' ').count() - 1;
        let decode = |model: Vec<i32>| {
            let literals =
                (1..model.len()).map(|variable| format!("{} ", model[variable] * variable as i32));
            let result = format!("SAT\n{}0\n", String::from_iter(literals));
            let Decoded::Accepted { answer, .. } =
                rules.decode(board, result.as_bytes(), options).unwrap()
            else {
                panic!()
            };
            answer.grid().unwrap()
        };
        let decoded = Vec::from_iter(
            formula.projections(vec![0; formula.variables + 1], shown).into_iter().map(decode),
        );
        assert_eq!(
            (decoded.len(), BTreeSet::from_iter(&decoded)),
            (grids.len(), BTreeSet::from_iter(grids))
        );

        let (proof, [mut cnf, mut drat]) =
            (rules.prove(board, options).unwrap(), [Vec::new(), Vec::new()]);
        proof.write_cnf(&mut cnf).and_then(|()| proof.write_drat(&mut drat)).unwrap();
        assert!(
            Formula::parse(str::from_utf8(&cnf).unwrap())
                .is_refuted_by(str::from_utf8(&drat).unwrap())
        );
        !grids.is_empty()
    });
}

#[test]
fn check_accepts_exactly_the_grids_of_tilings() {
    on_each_grid(5, [200, 50], |Case { rules, board, grids, puzzle, .. }| {
        let verdict = |grid: &Rows, any| {
            let (input, output) =
                (format!("{board}\n\n").repeat(2), format!("{}\n\n", grid.join("\n")).repeat(2));
            let mistakes = rules
                .check(input.as_bytes(), output.as_bytes(), &Options::default().any(any))
                .unwrap();
            mistakes.last().map(|mistake| mistake.verdict().to_owned())
        };
        let rng = &mut Rng::with_seed(grids.len() as u64);
        for grid in rng.choose_multiple(grids, 3) {
            assert_eq!(verdict(grid, true), None);
            assert_eq!(
                verdict(grid, false).as_deref(),
                (*grid != grids[0]).then_some("not smallest")
            );
            // Two cells trade their symbols.
            let mut changed = grid.clone();
            let places = Vec::from_iter(
                rng.choose_multiple(&puzzle.cells, 2).into_iter().map(|cell| cell.0),
            );
            for (&(row, col), &(from_row, from_col)) in places.iter().zip(places.iter().rev()) {
                changed[row].replace_range(col..=col, &grid[from_row][from_col..=from_col]);
            }
            assert_eq!(verdict(&changed, true).is_none(), grids.contains(&changed), "{changed:?}");
        }
        !grids.is_empty()
    });
}

#[test]
fn explanations_agree_and_their_weights_and_bounds_hold() {
    on_each_grid(6, [300, 20], |Case { rules, board, theirs, puzzle, grids, .. }| {
        let at = puzzle.cells.last().map(|cell| cell.0);
        let explain = |format| rules.explain(board, at, format, &Options::default()).unwrap();
        assert_eq!(explain(ExplainFormat::Text).contains("Impossible"), grids.is_empty());
        assert_eq!(explain(ExplainFormat::Svg).contains("Impossible"), grids.is_empty());
        let found: Value = serde_json::from_str(&explain(ExplainFormat::Json)).unwrap();
        let Some(argument) = found.get("weights").or(found.get("bound")) else { return false };
        let number = |value: &Value| value.as_i64().unwrap_or(0);
        let weight = |cell: usize| {
            let ((row, col), mut listed) =
                (puzzle.cells[cell].0, argument["cells"].as_array().unwrap().iter());
            listed
                .find(|entry| entry["cell"] == serde_json::json!([row + 1, col + 1]))
                .map_or(0, |entry| number(&entry["weight"]))
        };
        let (cells, modulus) = (0..puzzle.cells.len(), number(&argument["modulus"]));
        let of_tile = |name: char| number(&argument["tiles"][name.to_string()]);
        let is_regular =
            |weight: i64| if modulus > 0 { weight % modulus == 0 } else { weight >= 0 };
        let is_used = |name| {
            theirs.pieces.iter().any(|piece| piece.name == name && piece.count != Some((0, 0)))
        };
        for (name, own) in puzzle.placements.iter().filter(|tile| is_used(tile.0)) {
            let required = own.keys().filter(|&&cell| puzzle.cells[cell].1 != '?').count() as i64;
            let own: i64 = own.keys().copied().map(weight).sum();
            assert!(
                is_regular(own + of_tile(*name) - number(&argument["scale"]) * required),
                "{found}"
            );
        }
        let may_stay_bare = |&cell: &usize| puzzle.cells[cell].1 == '?' || theirs.cover != "all";
        assert!(cells.clone().filter(may_stay_bare).map(weight).all(is_regular), "{found}");
        let tiles = theirs.pieces.iter().filter_map(|piece| {
            let (least, most) = piece.count?;
            Some((of_tile(piece.name) * least as i64).max(of_tile(piece.name) * most as i64))
        });
        assert_eq!(is_regular(cells.map(weight).chain(tiles).sum()), !grids.is_empty(), "{found}");
        grids.is_empty()
    });
}

#[test]
fn the_published_counts_are_reproduced() {
    let scratch = Scratch::new();
    let free = crate::support::read("encodings/pentominoes.toml").replace(" reflect = true,", "");
    let mirrored =
        [".##/##./.#.", "####/#...", "##../.###", "##/##/#.", "####/.#..", "##./.#./.##"];
    let twins = mirrored.into_iter().zip("flnpyz".chars()).map(|(shape, name)| {
        let rows = Vec::from_iter(picture(shape).into_iter().rev());
        format!("{{ name = '{name}', count = 1, rotate = true, shape = {rows:?} }},\n")
    });
    let one_sided = &scratch.file(
        "one-sided.toml",
        free.replace("tiles = [", &format!("tiles = [{}", String::from_iter(twins))),
    );
    for (puzzle, size, counts) in [
        ("soma", "3x3x3", [11_520, 480, 240]),
        ("solid-pentominoes", "2x3x10", [96, 12, 12]),
        ("solid-pentominoes", "6x2x5", [2112, 264, 264]),
        ("hexiamonds", "4x9", [148, 74, 74]),
        ("tetrahexes", "4x7", [18, 9, 9]),
        (one_sided, "3x30", [184, 92, 46]),
    ] {
        for (flags, count) in
            [&[][..], &["--distinct"], &["--distinct", "--twins"]].into_iter().zip(counts)
        {
            let run = gridsolve(&[&["count", puzzle, "--size", size], flags].concat(), "");
            assert_eq!(
                run.err.contains("--twins"),
                flags.len() == 1 && counts[2] < count,
                "{run:?}"
            );
            assert_eq!(run.ok(), format!("{count}\n"), "{puzzle} {flags:?}");
        }
    }
    gridsolve(&["count", "soma", "--size=3", "--twins"], "").ends(2, &["--distinct"]);
}

#[test]
fn the_shares_of_a_count_by_cases_add_up() {
    let count = |part| {
        let run = gridsolve(&["count", "solid-pentominoes", "--size=2x5x6", "--stats", part], "");
        assert!(run.err.contains("case analysis"), "{run:?}");
        run.ok().trim().parse::<usize>().unwrap()
    };
    assert_eq!(count("--part=1/2") + count("--part=2/2"), 2112);
}

#[test]
fn a_coloring_shows_that_27_bricks_do_not_fill_their_box() {
    let rules = "schema = 1\n[tiling]\ngrid = 'cube'\nopen = '.'\nblocked = '#'\n\
                 tiles = [{ name = 'B', count = 27, rotate = true, shape = ['####', '####'] }]";
    let text =
        gridsolve(&["explain", &Scratch::new().file("bricks.toml", rules), "--size=6x6x6"], "")
            .ok();
    assert!(
        text.contains("every tile weighs an even number")
            && text.contains("27 cells of this weight"),
        "{text}"
    );
}

#[test]
fn a_long_box_costs_the_same_whichever_side_is_long() {
    let steps = |size| {
        let run =
            gridsolve(&["count", "solid-pentominoes", "--stats", "--jobs=1", "--size", size], "");
        let figures = run.err.lines().filter_map(|line| {
            line.split_once(": ")?.1.split_once(" steps")?.0.parse::<u64>().ok()
        });
        figures.sum::<u64>()
    };
    let all = ["2x3x10", "10x2x3", "3x10x2", "3x2x10"].map(steps);
    assert!(all.iter().all(|&one| all.iter().all(|&other| one < 2 * other)), "{all:?}");
}

#[test]
fn one_tile_may_have_1024_forms_and_no_more() {
    let rules = |count: usize| {
        // Bars of seven cells, with one gap of any length in any place.
        let shape = |number: usize| {
            format!(
                "['{}{}{}']",
                "#".repeat(1 + number % 6),
                ".".repeat(number / 6 % 20),
                "#".repeat(6 - number % 6)
            )
        };
        let shapes = Vec::from_iter((0..count).map(shape)).join(", ");
        Rules::from_toml(&format!(
            "schema = 1\n[tiling]\nopen = '.'\nblocked = '#'\ntiles = [{{ name = 'H', count = 2, shapes = [{shapes}] }}]"
        ))
    };
    let most = rules(1024).unwrap();
    // The 14 cells are split into runs of a, b, 7 - a and 7 - b, or one tile lies in the gap of the other.
    assert_eq!(
        most.count(&most.board(&[".............."]).unwrap(), &Options::default()).unwrap(),
        (1 + 6 * 6 + 6).to_string()
    );
    assert!(rules(1025).unwrap_err().to_string().contains("1,024 shapes"));
}
