//! Rules with names, counts, paint, givens and uncovered cells: each command against brute force.

use std::collections::BTreeMap;

use fastrand::Rng;
use gridsolve::{ExplainFormat, ModelFormat, Options, Rules, Strategy};
use serde_json::{Value, json};

use crate::direct::brute::pieces::{self, Tiling};
use crate::direct::brute::{Rect, each};
use crate::direct::dpll::Formula;
use crate::support::boards::{Rows, draw, noise};
use crate::support::piece_sets::{self, file, free_piece, plain};
use crate::support::{Scratch, gridsolve};

/// One random case, with all its tilings.
struct Case {
    theirs: pieces::Rules,
    rules: Rules,
    rows: Rows,
    board: gridsolve::Board,
    tilings: Vec<Tiling>,
}

impl std::fmt::Display for Case {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}{}", file(&self.theirs), self.board)
    }
}

fn cases(seed: u64, count: usize) -> impl Iterator<Item = Case> {
    let mut rng = Rng::with_seed(seed);
    (0..count).map(move |_| {
        let theirs = piece_sets::rules(&mut rng);
        let (rules, rows) =
            (Rules::from_toml(&file(&theirs)).unwrap(), piece_sets::board(&mut rng, &theirs));
        Case {
            board: rules.board(&rows).unwrap(),
            tilings: pieces::tilings(&rows, &theirs),
            theirs,
            rules,
            rows,
        }
    })
}

#[track_caller]
fn assert_all_met(met: &BTreeMap<String, usize>, kinds: &[&str]) {
    assert!(kinds.iter().all(|kind| met.get(*kind).is_some_and(|&count| count >= 4)), "{met:?}");
}

#[test]
fn both_strategies_give_the_smallest_grid_and_any_gives_a_tiling() {
    let mut solved = 0;
    for case in cases(70, 2500) {
        let (expected, cols) = (pieces::smallest(&case.rows, &case.tilings), case.board.cols());
        solved += usize::from(expected.is_some());
        for (strategy, any) in [Strategy::Tuned, Strategy::Textbook]
            .into_iter()
            .flat_map(|one| [(one, false), (one, true)])
        {
            let answer = case
                .rules
                .solve(&case.board, &Options::default().strategy(strategy).any(any))
                .unwrap();
            assert!(
                answer.grid() == expected || any && answer.grid().and(expected.as_ref()).is_some(),
                "{strategy:?} {answer}\n{case}"
            );
            let Some(tiles) = answer.tiles() else { continue };
            let cells = |tile: &gridsolve::Tile| {
                tile.cells().into_iter().fold(0, |set, (row, col)| set | 1 << (row * cols + col))
            };
            let is_it = |tiling: &Tiling| {
                tiling
                    .iter()
                    .map(|tile| (tile.cells, tile.name, tile.color))
                    .eq(tiles.iter().map(|tile| (cells(tile), tile.name(), tile.color())))
                    && answer.grid() == Some(pieces::grid(&case.rows, tiling))
            };
            assert!(case.tilings.iter().any(is_it), "{strategy:?} {answer}\n{case}");
        }
    }
    assert!((1000..2000).contains(&solved), "{solved}");
}

#[test]
fn the_shown_variables_have_one_model_for_each_tiling() {
    let mut met = BTreeMap::new();
    for case in cases(71, 400).filter(|case| case.tilings.len() < 100) {
        let mut text = Vec::new();
        case.rules.encode(&case.board, ModelFormat::Cnf, &Options::default(), &mut text).unwrap();
        let text = String::from_utf8(text).unwrap();
        let formula = Formula::parse(&text);
        let (_, list) = text.split_once("\nc t pmc\nc p show ").unwrap();
        assert_eq!(text.matches("c p show").count(), 1);
        let shown = list.lines().next().unwrap().split(' ');
        let shown: Vec<usize> =
            shown.map(|word| word.parse().unwrap()).filter(|&variable| variable != 0).collect();
        assert!(shown.iter().copied().eq(1..=shown.len()));
        assert_eq!(
            formula.projections(vec![0; formula.variables + 1], shown.len()).len(),
            case.tilings.len(),
            "{case}"
        );

        let mut sorted = formula.clauses.clone();
        sorted.iter_mut().for_each(|clause| clause.sort_unstable());
        sorted.sort();
        assert!(
            sorted.iter().all(|clause| !clause.is_empty())
                && sorted.windows(2).all(|pair| pair[0] != pair[1]),
            "{case}"
        );
        for group in
            text.lines().filter_map(|line| line.strip_prefix("c group ")?.split(':').next())
        {
            *met.entry(group.to_owned()).or_default() += 1;
        }
    }
    assert_all_met(
        &met,
        &["show", "symbol", "count", "given", "uncovered", "most", "stock", "conflict"],
    );
}

#[test]
fn the_formula_of_a_proof_has_no_model() {
    let scratch = Scratch::new();
    for case in cases(72, 120) {
        let rules = scratch.file("rules.toml", file(&case.theirs));
        gridsolve(&["prove", &rules, "--out-dir", &scratch.path("")], case.board.to_string()).ok();
        let formula = Formula::parse(&crate::support::read(scratch.path("case-1.cnf")));
        assert_eq!(formula.solve(vec![0; formula.variables + 1]), None, "{case}");
    }
}

#[test]
fn each_verdict_names_the_first_rule_that_the_grid_breaks() {
    let (mut rng, mut met) = (Rng::with_seed(73), BTreeMap::new());
    for case in cases(73, 900) {
        let bare: Rows =
            case.rows.iter().map(|row| row.replace(|symbol| symbol != '#', ".")).collect();
        let mut loose = case.theirs.clone();
        loose.cover = if loose.cover == "all" { "all" } else { "some" };
        let mut stages =
            vec![("not fullest", case.theirs.clone()), ("out of stock", loose.clone())];
        loose.stock = None;
        stages.push(("color clash", loose.clone()));
        loose.conflicts.clear();
        stages.push(("wrong piece count", loose.clone()));
        loose.pieces.iter_mut().for_each(|piece| piece.count = None);
        stages.push(("illegal tiling", loose.clone()));
        let grids = |rows: &Rows, rules| {
            pieces::tilings(rows, rules)
                .iter()
                .map(|tiling| pieces::grid(rows, tiling))
                .collect::<Vec<_>>()
        };
        let source = if rng.usize(..4) == 0 { &bare } else { &case.rows };
        let candidates = grids(source, &stages[rng.usize(..5)].1);
        let Some(mut grid) = rng.choice(candidates) else { continue };
        if rng.usize(..8) == 0 {
            grid[0] = grid[0].chars().rev().collect();
        }

        let pairs = case.rows.concat().chars().zip(grid.concat().chars()).collect::<Vec<_>>();
        let wrong_cell = pairs.into_iter().find_map(|pair| match pair {
            ('#', '#') => None,
            ('#', _) | ('.', '#') => Some("illegal tiling"),
            ('.', '.') if loose.cover == "all" => Some("illegal tiling"),
            (given, shown) => (given != '.' && given != shown).then_some("wrong given"),
        });
        let broken =
            stages.iter().rev().find(|(_, rules)| !grids(&case.rows, rules).contains(&grid));
        let broken = wrong_cell.or(broken.map(|stage| stage.0));
        let is_smallest = pieces::smallest(&case.rows, &case.tilings).as_ref() == Some(&grid);
        for (any, expected) in
            [(true, broken), (false, broken.or((!is_smallest).then_some("not smallest")))]
        {
            let (input, output) = (case.board.to_string(), grid.join("\n") + "\n\n");
            let mistakes = case
                .rules
                .check(input.as_bytes(), output.as_bytes(), &Options::default().any(any))
                .unwrap();
            assert_eq!(
                mistakes.first().map(|mistake| mistake.verdict()),
                expected,
                "{output}{case}"
            );
            *met.entry(expected.unwrap_or("ok").to_owned()).or_default() += 1;
        }
    }
    assert_all_met(
        &met,
        &[
            "ok",
            "illegal tiling",
            "wrong given",
            "wrong piece count",
            "color clash",
            "out of stock",
            "not fullest",
            "not smallest",
        ],
    );
}

/// Asserts that `demands` fail together, and do not without any one of them.
#[track_caller]
fn assert_minimal(demands: &Value, fails: impl Fn(&[&Value]) -> bool, case: &Case) {
    let all: Vec<&Value> = demands.as_array().unwrap().iter().collect();
    let is_needed = |skipped: usize| !fails(&[&all[..skipped], &all[skipped + 1..]].concat());
    assert!(fails(&all) && (0..all.len()).all(is_needed), "{demands}\n{case}");
}

/// `rows` with `symbol` at `cell`, which is counted from 1.
fn with_given(mut rows: Rows, cell: &Value, symbol: &Value) -> Rows {
    let [row, col] = [0, 1].map(|axis| cell[axis].as_u64().unwrap() as usize - 1);
    rows[row].replace_range(col..=col, symbol.as_str().unwrap());
    rows
}

#[test]
fn explanations_blame_a_minimal_set_of_counts_givens_or_earlier_cells() {
    let (mut rng, mut met) = (Rng::with_seed(74), BTreeMap::new());
    for case in cases(74, 700) {
        let at = rng
            .choice(each(pieces::open(&case.rows)).collect::<Vec<_>>())
            .map(|cell| (cell / case.board.cols(), cell % case.board.cols()));
        let explain =
            |format| case.rules.explain(&case.board, at, format, &Options::default()).unwrap();
        roxmltree::Document::parse(&explain(ExplainFormat::Svg)).unwrap();
        assert_eq!(explain(ExplainFormat::Text).contains("Impossible ("), case.tilings.is_empty());
        let found: Value = serde_json::from_str(&explain(ExplainFormat::Json)).unwrap();
        let bare: Rows =
            case.rows.iter().map(|row| row.replace(|symbol| symbol != '#', ".")).collect();
        let reason = found["reason"].as_str().unwrap_or("solved");
        *met.entry(reason.to_owned()).or_default() += 1;
        if reason == "givens" {
            let fails = |kept: &[&Value]| {
                let rows = kept.iter().fold(bare.clone(), |rows, given| {
                    with_given(rows, &given["cell"], &given["symbol"])
                });
                pieces::tilings(&rows, &case.theirs).is_empty()
            };
            assert_minimal(&found["givens"], fails, &case);
        } else if reason == "counts" {
            let fails = |kept: &[&Value]| {
                let mut rules =
                    pieces::Rules { stock: None, conflicts: Vec::new(), ..case.theirs.clone() };
                let lifted = rules
                    .pieces
                    .iter_mut()
                    .filter(|piece| kept.iter().all(|count| count["name"] != json!(piece.name)));
                lifted.for_each(|piece| piece.count = None);
                pieces::tilings(&bare, &rules).is_empty()
            };
            assert_minimal(&found["counts"], fails, &case);
        }
        let is_plain_coloring = !case.theirs.colors.is_empty()
            && case.theirs.cover == "all"
            && bare == case.rows
            && case.theirs.pieces.iter().all(|piece| piece.count.is_none());
        for ban in
            found["at"]["smaller"].as_array().into_iter().flatten().filter(|_| !is_plain_coloring)
        {
            let fails = |kept: &[&Value]| {
                let start = with_given(case.rows.clone(), &found["at"]["cell"], &ban["color"]);
                let rows = kept.iter().fold(start, |rows, choice| {
                    with_given(rows, &choice["cells"][0], &choice["color"])
                });
                let shows = |grid: Rows| {
                    rows.concat()
                        .chars()
                        .zip(grid.concat().chars())
                        .all(|(given, shown)| given == '.' || given == shown)
                };
                !case.tilings.iter().any(|tiling| shows(pieces::grid(&case.rows, tiling)))
            };
            assert_minimal(&ban["choices"], fails, &case);
            let mut loose =
                pieces::Rules { stock: None, conflicts: Vec::new(), ..case.theirs.clone() };
            if ban["cause"] == "no-place" || ban["cause"] == "dead-end" {
                // These causes blame the shapes alone.
                loose
                    .pieces
                    .iter_mut()
                    .for_each(|piece| piece.count = piece.count.filter(|count| count.1 == 0));
                let start = with_given(case.rows.clone(), &found["at"]["cell"], &ban["color"]);
                let rows = ban["choices"].as_array().unwrap().iter().fold(start, |rows, choice| {
                    with_given(rows, &choice["cells"][0], &choice["color"])
                });
                assert!(pieces::tilings(&rows, &loose).is_empty(), "{ban}\n{case}");
            }
            *met.entry(ban["cause"].as_str().unwrap().into()).or_default() += 1;
        }
    }
    assert_all_met(&met, &["no-place", "dead-end", "search"]);
    assert_all_met(&met, &["solved", "cover", "counts", "givens", "colors", "stock"]);
}

#[test]
fn planted_boards_have_a_tiling() {
    let scratch = Scratch::new();
    for case in cases(75, 40) {
        let rules = scratch.file("rules.toml", file(&case.theirs));
        let run = gridsolve(
            &["generate", &rules, "--kind", "planted", "--size", "3x4", "--cases", "5"],
            "",
        );
        let solved = gridsolve(&["solve", &rules, "--strategy", "textbook"], &run.out).ok();
        assert!(
            !solved.contains("impossible") || run.err.contains("no board of this kind"),
            "{}{case}",
            run.out
        );
    }
    // On the last three, the pieces fit only just.
    for size in ["10", "7x9", "6x10", "3x20"] {
        let flags = ["generate", "pentominoes", "--kind=planted", "--cases=4", "--size", size];
        let boards = gridsolve(&flags, "");
        let solved = gridsolve(&["solve", "pentominoes", "--any"], &boards.out).ok();
        assert!(boards.err.is_empty() && !solved.contains("impossible"), "{boards:?}");
    }
}

/// Two-cell tiles go to the matcher, on boards that are too large for brute force.
#[test]
fn matched_tiles_agree_with_textbook() {
    let (mut rng, mut solved) = (Rng::with_seed(76), 0);
    let painted = |shape: &str, paint: &str| {
        let mut piece = free_piece('?', shape);
        (piece.name, piece.tile.rotate, piece.tile.reflect) = (None, false, false);
        pieces::Piece { paint: Some(paint.split('/').map(String::from).collect()), ..piece }
    };
    for round in 0..90 {
        let theirs = match round % 3 {
            0 => plain(vec![painted("##", "<>"), painted("#/#", "^/v")]),
            1 => pieces::Rules { cover: "most", ..plain(vec![free_piece('D', "##")]) },
            _ => pieces::Rules {
                cover: "some",
                ..plain(vec![free_piece('D', "##"), painted("#./.#", "D./.D")])
            },
        };
        let mut rows = noise(&mut rng, 6, 6, ['.', '#'], [0.04, 0.3, 0.35][round % 3]);
        rows[rng.usize(1..5)]
            .replace_range(2..3, ["<", "v", "."][if round % 3 == 0 { rng.usize(..3) } else { 2 }]);
        let rules = Rules::from_toml(&file(&theirs)).unwrap();
        let [tuned, textbook] = [Strategy::Tuned, Strategy::Textbook].map(|strategy| {
            rules
                .solve(&rules.board(&rows).unwrap(), &Options::default().strategy(strategy))
                .unwrap()
        });
        assert_eq!(tuned, textbook, "{rows:?}");
        solved += usize::from(round % 3 == 0 && !tuned.is_impossible());
    }
    assert!(solved > 5, "{solved}");
}

#[test]
fn the_built_in_piece_sets_fill_their_rectangles() {
    let twelve = ".##/##./.#. ##### ####/#... ##../.### ##/##/#. ###/.#./.#. #.#/### #../#../### #../##./.## .#./###/.#. ####/.#.. ##./.#./.##";
    let twelve = plain(
        "FILNPTUVWXYZ"
            .chars()
            .zip(twelve.split(' '))
            .map(|(name, rows)| free_piece(name, rows))
            .collect(),
    );
    for (rows, cols) in [(3, 20), (20, 3)] {
        let grid =
            gridsolve(&["solve", "pentominoes", "--size", &format!("{rows}x{cols}")], "").ok();
        let grid: Rows = grid.trim_end().lines().map(String::from).collect();
        assert!(pieces::tilings(&grid, &twelve).iter().map(Vec::len).eq([12]), "{grid:?}");
        // With its first half given, the rest follows.
        let half = Rect::of(&grid)
            .draw(|cell| if cell < 30 { grid.concat().as_bytes()[cell].into() } else { '.' });
        assert_eq!(
            gridsolve(&["solve", "pentominoes"], half.join("\n")).ok(),
            grid.join("\n") + "\n\n"
        );
    }
    let seven =
        "IJLOSTZ".chars().zip("#### #../### ..#/### ##/## .##/##. ###/.#. ##./.##".split(' '));
    let seven = seven.map(|(name, rows)| {
        let (mut piece, uses) = (free_piece(name, rows), "TTLZ".matches(name).count());
        (piece.tile.reflect, piece.count) = (false, Some((uses, uses)));
        piece
    });
    let square = draw(4, 4, |_, _| '.');
    let expected =
        pieces::smallest(&square, &pieces::tilings(&square, &plain(seven.collect()))).unwrap();
    assert_eq!(
        gridsolve(&["solve", "tetrominoes", "--size", "4", "--pieces", "TTLZ"], "").ok(),
        expected.join("\n") + "\n\n"
    );
}
