//! Rules with groups, through every command. `methods.rs` holds each method against brute force on such rules too.

use std::collections::BTreeSet;

use fastrand::Rng;
use gridsolve::{CountOptions, ExplainFormat, ModelFormat, Options, Rules, Strategy};
use serde_json::Value;

use crate::count::{class, plain_tiling};
use crate::direct::brute::groups::{self, Demand};
use crate::direct::brute::{Rect, pieces};
use crate::direct::sudoku;
use crate::support::boards::draw;
use crate::support::groups::Case;
use crate::support::programs::direct_solver;
use crate::support::{STRATEGIES, Scratch, edited, gridsolve, sample};

/// Random cases with few tilings, each with its rules, its board and those tilings.
fn cases(
    seeds: std::ops::Range<u64>,
) -> impl Iterator<Item = (Case, Rules, gridsolve::Board, Vec<pieces::Tiling>)> {
    seeds.filter_map(|seed| {
        let case = Case::random(&mut Rng::with_seed(seed));
        let rules = Rules::from_toml(&case.file()).unwrap();
        let (board, tilings) = (rules.board(&case.typed()).unwrap(), case.tilings());
        (tilings.len() < 200).then_some((case, rules, board, tilings))
    })
}

#[test]
fn known_counts_are_reproduced() {
    let scratch = Scratch::new();
    let latin = |colors: &str, boxes: &str| {
        let groups =
            format!("{{ cells = 'rows', count = 1 }}, {{ cells = 'columns', count = 1 }}, {boxes}");
        let rules = format!(
            "schema = 1\n[tiling]\nopen = '.'\ncolors = '{colors}'\ntiles = [{{ shape = ['#'] }}]\ngroups = [{groups}]"
        );
        scratch.file(&format!("{colors}-{}.toml", boxes.len()), rules)
    };
    let small_sudoku = latin("1234", "{ cells = ['aabb', 'aabb', 'ccdd', 'ccdd'], count = 1 }");
    for (puzzle, words, count, strategies) in [
        ("queens", &["--size=8"][..], "92", &STRATEGIES[..]),
        ("queens", &["--size=8", "--distinct"], "12", &STRATEGIES),
        ("queens", &["--size=10"], "724", &["tuned"]),
        ("queens", &["--size=13"], "73712", &["tuned"]),
        ("queens", &["--size=20x21"], "0", &["tuned"]),
        (&latin("1234", ""), &["--size=4"], "576", &STRATEGIES),
        (&latin("12345", ""), &["--size=5"], "161280", &["tuned"]),
        (&small_sudoku, &["--size=4"], "288", &STRATEGIES),
    ] {
        for strategy in strategies {
            let run = gridsolve(&[&["count", puzzle, "--strategy", strategy], words].concat(), "");
            assert_eq!(run.ok().trim(), count, "{puzzle} {words:?} {strategy}");
        }
    }
}

#[test]
fn both_strategies_and_the_dlx_file_match_brute_force() {
    let mut symmetric = 0;
    for (case, rules, board, tilings) in cases(0..250) {
        let classes = tilings.iter().map(|one| {
            class(&case.board, &case.rules, &case.demands(), &plain_tiling(&case.board, one))
        });
        let is_painted = case
            .rules
            .pieces
            .iter()
            .any(|piece| piece.paint.is_some() && piece.count != Some((0, 0)));
        let classes = if is_painted { tilings.len() } else { BTreeSet::from_iter(classes).len() };
        symmetric += usize::from(classes < tilings.len() && !case.groupings.is_empty());
        for strategy in [Strategy::Tuned, Strategy::Textbook] {
            let (options, context) = (&Options::default().strategy(strategy), case.context());
            let count = |distinct| {
                rules
                    .count_with(&board, &CountOptions::default().distinct(distinct), options)
                    .unwrap()
            };
            assert_eq!(
                [count(false), count(true)],
                [tilings.len(), classes].map(|count| count.to_string()),
                "{strategy:?} {context}"
            );
            assert_eq!(
                rules.solve(&board, options).unwrap().grid(),
                pieces::smallest(&case.board, &tilings),
                "{strategy:?} {context}"
            );
        }
        let mut dlx = Vec::new();
        rules.encode(&board, ModelFormat::Dlx, &Options::default(), &mut dlx).unwrap();
        assert_eq!(
            crate::dlx::solutions_of(str::from_utf8(&dlx).unwrap()),
            tilings.len(),
            "{}",
            case.context()
        );
    }
    assert!(symmetric > 20, "{symmetric}");
}

/// Brute force has no paint that turns. Here the classes are counted from the list of all tilings.
#[test]
fn paint_that_turns_is_counted_up_to_the_symmetries_of_its_groups() {
    for (groups, has_turns) in [("", false), (", { cells = 'columns', count = [1, 3] }", true)] {
        let rules = format!(
            "schema = 1\n[tiling]\nopen = '.'\ngroups = [{{ cells = 'rows', count = [1, 3] }}{groups}]\n\
             tiles = [{{ shape = ['##', '##'], paint = ['xx', 'oo'], rotate = true }}]"
        );
        let (rules, options) = (Rules::from_toml(&rules).unwrap(), &Options::default());
        let board = rules.board(&["...."; 4]).unwrap();
        let smallest_image = |answer: gridsolve::Answer| {
            let grid = Vec::from_iter(answer.grid().unwrap().concat().chars());
            let image = |number: usize| {
                draw(4, 4, |row, col| {
                    let (row, col) = if number & 4 == 0 { (row, col) } else { (col, row) };
                    grid[4 * (row ^ (3 * (number & 1))) + (col ^ (3 * (number >> 1 & 1)))]
                })
            };
            (0..if has_turns { 8 } else { 4 }).map(image).min()
        };
        let all = rules.tilings(&board, &CountOptions::default(), options).unwrap();
        let classes = BTreeSet::from_iter(all.map(|answer| smallest_image(answer.unwrap())));
        let distinct = rules.count_with(&board, &CountOptions::default().distinct(true), options);
        assert_eq!(distinct.unwrap(), classes.len().to_string());
    }
}

#[test]
fn groups_of_two_pictures_have_different_names() {
    let pictures = "{ cells = ['x.', '.x'], count = 1 }, { cells = ['.x', 'x.'], count = 1 },";
    let rules = Rules::from_toml(&edited("queens", "groups = [", &format!("groups = [{pictures}")));
    let found = rules.unwrap().check(&b"..\n..\n"[..], &b"QQ\nQ.\n\n"[..], &Options::default());
    assert!(found.unwrap()[0].to_string().contains("in group x of entry 2"));
}

#[test]
fn check_accepts_just_the_grids_that_meet_the_groups() {
    let mut refused = 0;
    for (case, rules, _, tilings) in cases(300..450).filter(|one| one.0.rules.cover != "most") {
        let legal = Vec::from_iter(tilings.iter().map(|tiling| pieces::grid(&case.board, tiling)));
        for tiling in pieces::tilings(&case.board, &case.rules).iter().step_by(3).take(5) {
            let (grid, input) = (pieces::grid(&case.board, tiling), case.typed().join("\n"));
            let mistakes = rules.check(
                input.as_bytes(),
                (grid.join("\n") + "\n\n").as_bytes(),
                &Options::default().any(true),
            );
            let verdict = mistakes.unwrap().first().map(|mistake| mistake.verdict().to_owned());
            assert_eq!(
                verdict.as_deref(),
                (!legal.contains(&grid)).then_some("wrong group count"),
                "{grid:?} {}",
                case.context()
            );
            refused += usize::from(verdict.is_some());
        }
    }
    assert!(refused > 50, "{refused}");
}

#[test]
fn check_names_the_broken_group_and_stars_that_touch() {
    let scratch = Scratch::new();
    let map = scratch.file("map.in", "AABB\nACCB\nACCD\nCCDD\n");
    for (output, said) in [
        (
            ".*..\n...*\n*...\n..*.",
            "exactly one star in region A, and it has 2, at (1,2) and (3,1)",
        ),
        ("..*.\n*...\n...*\n....", "exactly one star in row 4, and it has none"),
        ("..*.\n*...\n.*..\n...*", "The two * at (2,1) and (3,2) conflict"),
    ] {
        let run = gridsolve(
            &["check", "star-battle", &map, "-", "--format=json"],
            format!("{output}\n\n"),
        )
        .ends(1, &[]);
        assert!(run.out.contains(said), "{}", run.out);
    }
}

#[test]
fn check_blames_only_the_wrong_one_of_answers_that_each_fill_a_line() {
    let scratch = Scratch::new();
    let maps = scratch.file("maps.in", "AABB\nACCB\nACCD\nCCDD\n\n".repeat(3));
    let (right, wrong) = ("..*.*......*.*..", "..*.*......*....");
    let words = ["check", "star-battle", &maps, "-", "--format=json", "--ignore-whitespace"];
    let run = gridsolve(&words, format!("{right}\n{wrong}\n{right}\n")).ends(1, &[]);
    let verdicts = run.out.lines().map(|line| line.parse::<Value>().unwrap()["verdict"].clone());
    assert_eq!(Vec::from_iter(verdicts), ["ok", "wrong group count", "ok"]);
}

#[test]
fn the_groups_and_givens_at_fault_are_a_minimal_set() {
    let mut checked = 0;
    for (case, rules, board, _) in cases(500..1100).filter(|one| one.3.is_empty()) {
        let explain = |format| rules.explain(&board, None, format, &Options::default()).unwrap();
        let json: Value = explain(ExplainFormat::Json).parse().unwrap();
        let Some(named) = json["groups"].as_array() else { continue };
        let rect = Rect::of(&case.board);
        let number = |value: &Value| value.as_u64().unwrap() as usize;
        let index = |cell: &Value| (number(&cell[0]) - 1) * rect.cols + number(&cell[1]) - 1;
        let demands = |group: &Value| -> Vec<Demand> {
            let cells = group["cells"]
                .as_array()
                .unwrap()
                .iter()
                .fold(0, |set, cell| set | 1 << index(cell));
            let count = (number(&group["least"]), number(&group["most"]));
            group["symbols"]
                .as_str()
                .unwrap()
                .chars()
                .map(|symbol| (cells, symbol, count))
                .collect()
        };
        let givens = Vec::from_iter(
            json["givens"].as_array().into_iter().flatten().map(|given| index(&given["cell"])),
        );
        // Whether there is a tiling once the group or given with that number is left out.
        let can_do_without = |left_out: usize| {
            let kept = named
                .iter()
                .enumerate()
                .filter(|one| one.0 != left_out)
                .flat_map(|one| demands(one.1));
            let symbols = Vec::from_iter(case.board.concat().chars());
            let is_kept = |cell| {
                givens
                    .iter()
                    .position(|&given| given == cell)
                    .is_some_and(|place| named.len() + place != left_out)
            };
            let board =
                rect.draw(
                    |cell| if symbols[cell] == '#' || is_kept(cell) { symbols[cell] } else { '.' },
                );
            !groups::tilings(&board, &case.rules, &Vec::from_iter(kept)).is_empty()
        };
        assert!(
            named.iter().flat_map(demands).all(|demand| case.demands().contains(&demand)),
            "{json} {}",
            case.context()
        );
        assert!(
            !can_do_without(usize::MAX) && (0..named.len() + givens.len()).all(can_do_without),
            "{json} {}",
            case.context()
        );
        let text = explain(ExplainFormat::Text).replace('\n', " ");
        assert!(text.contains(named[0]["name"].as_str().unwrap()), "{text}");
        roxmltree::Document::parse(&explain(ExplainFormat::Svg)).unwrap();
        checked += 1;
    }
    assert!(checked > 40, "{checked}");
}

#[test]
fn explain_counts_where_a_map_has_a_typo() {
    let said = |puzzle, map: Vec<String>| {
        gridsolve(&["explain", puzzle], map.join("\n")).ok().replace('\n', " ")
    };
    let letter = |number: usize| char::from(b'A' + number as u8);
    let lopsided =
        said("jigsaw-sudoku", draw(9, 9, |row, col| letter(row.max(usize::from(col == 0)))));
    assert!(lopsided.contains("cells, and its symbols"), "{lopsided}");
    let one_short = said("star-battle", draw(20, 20, |row, _| letter(row.max(1))));
    assert!(
        one_short.contains("must show 20 times in 20 columns, whose cells lie in 19 regions"),
        "{one_short}"
    );
}

#[test]
fn sudoku_is_encoded_as_in_a_textbook() {
    let cnf = gridsolve(&["encode", "sudoku", "--size=9", "--annotate"], "").ok();
    assert!(cnf.contains("\np cnf 729 ") && !cnf.contains("tile") && cnf.contains("row 3 has a 5"));
    let (rules, options) = (Rules::builtin("queens").unwrap(), Options::default());
    let formula = rules.formula(&rules.board(&["...."; 4]).unwrap(), &options).unwrap();
    assert_eq!((formula.names().len(), formula.tiles().count()), (16, 16));
    assert_eq!(formula.decode(&[2, 8, 9, 15]).unwrap().to_string(), ".Q..\n...Q\nQ...\n..Q.");
    assert!(formula.decode(&[]).unwrap_err().to_string().contains("row 1 has a Q"));
}

#[test]
fn planted_boards_have_a_solution_and_challenges_just_one() {
    let scratch = Scratch::new();
    let two_stars = scratch.file(
        "two.toml",
        edited("star-battle", "min-size = 4", "min-size = 9").replace("count = 1", "count = 2"),
    );
    for (puzzle, size) in [
        ("sudoku", "9"),
        ("jigsaw-sudoku", "9"),
        ("queens", "8"),
        ("star-battle", "8"),
        (&two_stars, "10"),
    ] {
        let run =
            gridsolve(&["generate", puzzle, "--kind=planted", "--cases=3", "--size", size], "");
        assert_eq!(run.err, "", "{puzzle}");
        assert_eq!(gridsolve(&["validate", puzzle], &run.out).ok(), "ok: 3 cases\n");
        assert_eq!(
            gridsolve(&["count", puzzle, "--at-most=1"], &run.out).ok(),
            "1\n1\n1\n",
            "{puzzle}"
        );
        let card = gridsolve(&["challenge", puzzle, "--case=1"], &run.out).ok();
        assert_eq!(
            gridsolve(&["count", puzzle, "--strategy=textbook"], card).ok(),
            "1\n",
            "{puzzle}"
        );
    }
}

#[test]
fn sudokus_get_the_direct_solvers_answers_and_stress_finds_a_forgotten_box() {
    let input = sample("sudoku.in");
    for strategy in STRATEGIES {
        assert_eq!(
            gridsolve(&["solve", "sudoku", "--strategy", strategy], &input).ok().as_bytes(),
            sudoku::solve(&input)
        );
    }
    let scratch = Scratch::new();
    let stress = |edits| {
        let (program, folder) = (direct_solver("sudoku", edits), scratch.path("found"));
        gridsolve(
            &["stress", "sudoku", "--any", "--rounds=8", "--out-dir", &folder, "--", &program],
            "",
        )
    };
    stress(&[]).ok();
    let found = stress(&[(" | used[2][square]", "")]).ends(1, &[]);
    assert!(
        found.out.contains("wrong group count") && found.out.contains(" in box "),
        "{}",
        found.out
    );
}

#[test]
fn pictures_and_cards_speak_of_no_tiles_and_outline_only_the_groups() {
    let input = sample("sudoku.in");
    let text = gridsolve(&["explain", "sudoku", "--case=1"], &input).ok();
    assert_eq!(text.matches('┼').count(), 4, "{text}");
    let card =
        gridsolve(&["challenge", "star-battle", "--format=svg"], "AABB\nAABB\nCCDD\nCCDD").ok();
    assert!(card.contains("No two stars may touch") && card.contains('★'), "{card}");
    for shown in [text, card] {
        assert!(!["tile", "tiling", "piece"].iter().any(|word| shown.contains(word)), "{shown}");
    }
}
