//! `hint`, and challenges of a chosen level.

use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;

use fastrand::Rng;
use gridsolve::{ChallengeOptions, Level, Options, Rules, Tile};
use serde_json::Value;

use crate::direct::brute::reasoning::State;
use crate::direct::brute::{Rect, each, groups, pieces};
use crate::grids::on_each_grid;
use crate::support::boards::{Rows, draw};
use crate::support::groups::Case;
use crate::support::piece_sets::{free_piece, plain};
use crate::support::puzzles::KING;
use crate::support::{Scratch, feed, gridsolve, sample};

/// Star Battle on 5x5 with regions at random, or a few pieces with little room, which both take more than singles.
fn harder_case(rng: &mut Rng) -> Case {
    if rng.bool() {
        let shapes = ["##/#.", "###/#..", "###/.#.", "##/##", "##./.##", "###", "##"];
        let chosen = shapes.iter().zip('A'..).filter(|_| rng.usize(..4) > 0);
        let pieces = chosen
            .map(|(shape, name)| pieces::Piece { count: Some((0, 1)), ..free_piece(name, shape) });
        let rules = plain(pieces.chain([free_piece('Z', "####")]).collect());
        return Case {
            rules,
            groupings: Vec::new(),
            board: draw(4, 4, |_, _| if rng.usize(..6) == 0 { '#' } else { '.' }),
        };
    }
    let rules = pieces::Rules {
        cover: "some",
        conflicts: KING.to_vec(),
        ..plain(vec![free_piece('Q', "#")])
    };
    let map = draw(5, 5, |row, _| {
        char::from(b'A' + ((row + rng.usize(..3) / 2 * rng.usize(..3)) % 5) as u8)
    });
    let grouping =
        |cells| groups::Grouping { cells, map: map.clone(), count: (1, 1), symbols: None };
    Case {
        rules,
        groupings: ["rows", "columns", "regions"].map(grouping).into(),
        board: draw(5, 5, |_, _| '.'),
    }
}

#[test]
fn each_step_follows_by_its_rule_and_drops_no_solution() {
    let mut rules_used = BTreeMap::<&str, usize>::new();
    for seed in 0..1200 {
        let rng = &mut Rng::with_seed(seed);
        let case = if seed % 2 == 0 { Case::random(rng) } else { harder_case(rng) };
        let (rules, all) = (Rules::from_toml(&case.file()).unwrap(), seed % 5 > 0);
        let hint =
            rules.hint(&rules.board(&case.typed()).unwrap(), all, &Options::default()).unwrap();
        let (mut tilings, context) =
            (case.tilings(), format!("seed {seed}\n{hint}\n{}", case.context()));
        assert_eq!(
            (hint.take_back().is_some(), hint.is_unique()),
            (tilings.is_empty(), tilings.len() == 1),
            "{context}"
        );
        let is_painted = case.rules.pieces.iter().any(|piece| piece.paint.is_some());
        let mut state = State::new(&case.board, &case.rules, &case.demands())
            .filter(|_| !is_painted && !tilings.is_empty());
        let (cols, symbols) =
            (Rect::of(&case.board).cols, Vec::from_iter(case.board.concat().chars()));
        let is_tile = |laid: &pieces::Laid, tile: &Tile| {
            let cells =
                tile.cells().into_iter().fold(0, |set, (row, col)| set | 1 << (row * cols + col));
            (laid.cells, laid.name, laid.color) == (cells, tile.name(), tile.color())
        };
        // A tile that the givens show is taken as laid.
        if let Some(state) = &mut state {
            let is_shown = |tile: &pieces::Laid| {
                let has_it = |tiling: &pieces::Tiling| {
                    tiling.iter().any(|other| (other.cells, other.name) == (tile.cells, tile.name))
                };
                each(tile.cells).all(|cell| symbols[cell] != '.') && tilings.iter().all(has_it)
            };
            Vec::from_iter((0..state.tiles.len()).filter(|&index| is_shown(&state.tiles[index])))
                .into_iter()
                .for_each(|index| state.lay(index));
        }
        for step in hint.steps() {
            for tile in step.out.iter().filter(|_| !is_painted) {
                assert!(!tilings.iter().flatten().any(|laid| is_tile(laid, tile)), "{context}");
            }
            if let Some(tile) = &step.tile {
                let before = tilings.len();
                tilings.retain(|tiling| tiling.iter().any(|laid| is_tile(laid, tile)));
                assert!(
                    tilings.len() == before || step.rule == "search" && !tilings.is_empty(),
                    "{context}"
                );
            }
            let Some(state) = &mut state else { continue };
            let option =
                |tile: &Tile| state.tiles.iter().position(|laid| is_tile(laid, tile)).unwrap();
            let (laid, out) =
                (step.tile.as_ref().map(option), Vec::from_iter(step.out.iter().map(option)));
            let follows = match step.rule {
                "single" => state.singles().contains(&laid.unwrap()),
                "blocker" => out.iter().all(|&option| state.is_blocker(option)),
                "pair" => out.iter().all(|&option| state.is_out_by_pair(option)),
                "trial" => out.iter().all(|&option| state.fails_trial(option)),
                _ => hint.level() == Some(Level::Search),
            };
            assert!(
                follows && (step.rule == "single" || state.singles().is_empty()),
                "{}\n{context}",
                step.text
            );
            *rules_used.entry(step.rule).or_default() += 1;
            laid.into_iter().for_each(|option| state.lay(option));
            state.live.retain(|option| !out.contains(option));
        }
        assert!(!all || state.is_none_or(|state| !state.has_needs()), "{context}");
        assert!(
            all || hint.steps().iter().filter(|step| step.tile.is_some()).count() <= 1,
            "{context}"
        );
    }
    assert!(rules_used.len() == 5 && rules_used.values().all(|&uses| uses >= 5), "{rules_used:?}");
}

#[test]
fn on_every_grid_a_lesson_lays_a_solution() {
    on_each_grid(11, [60, 20], |crate::grids::Case { rules, board, grids, .. }| {
        let hint = rules.hint(board, true, &Options::default()).unwrap();
        roxmltree::Document::parse(&rules.hint(board, false, &Options::default()).unwrap().svg())
            .unwrap();
        let tiles = Vec::from_iter(hint.steps().into_iter().filter_map(|step| step.tile));
        let is_in = |grid: &Rows, tile: &Tile| {
            let (row, col) = tile.cells()[0];
            ["bw".into(), String::from_iter(tile.color().or(tile.name()))]
                .concat()
                .contains(&grid[row][col..=col])
        };
        assert!(hint.take_back().is_some() == grids.is_empty());
        assert!(
            grids.is_empty() || grids.iter().any(|grid| tiles.iter().all(|tile| is_in(grid, tile)))
        );
        !tiles.is_empty()
    });
}

#[test]
fn what_is_taken_back_is_enough_and_no_more() {
    let mut checked = 0;
    for seed in 0..500 {
        let rng = &mut Rng::with_seed(seed);
        let mut case = Case::random(rng);
        let (own, shown) = (case.board.clone(), pieces::placements(&case.board, &case.rules));
        let mut symbol = |row: usize, col: usize| match char::from(own[row].as_bytes()[col]) {
            '.' if rng.usize(..4) == 0 => rng.choice(&shown).map_or('.', |tile| tile.shown[0]),
            symbol => symbol,
        };
        case.board = draw(own.len(), own[0].len(), &mut symbol);
        let rules = Rules::from_toml(&case.file()).unwrap();
        let hint =
            rules.hint(&rules.board(&case.typed()).unwrap(), false, &Options::default()).unwrap();
        let Some(marks) = hint.take_back() else { continue };
        let can_finish = |is_gone: &dyn Fn((usize, usize)) -> bool| {
            let Rect { rows, cols } = Rect::of(&case.board);
            let board =
                draw(rows, cols, |row, col| match char::from(case.board[row].as_bytes()[col]) {
                    symbol if symbol == '#' || !is_gone((row, col)) => symbol,
                    _ => '.',
                });
            !groups::tilings(&board, &case.rules, &case.demands()).is_empty()
        };
        let without_all_but = |kept: usize| {
            can_finish(&|cell| {
                marks
                    .iter()
                    .enumerate()
                    .any(|(index, mark)| index != kept && mark.cells().contains(&cell))
            })
        };
        assert_eq!(can_finish(&|_| true), !marks.is_empty(), "{}", case.context());
        assert!(
            marks.is_empty()
                || without_all_but(usize::MAX) && !(0..marks.len()).any(without_all_but),
            "{hint}\n{}",
            case.context()
        );
        checked += usize::from(!marks.is_empty());
    }
    assert!(checked > 20, "{checked}");
}

#[test]
fn a_wrong_digit_or_piece_is_named_and_the_solution_is_not_given_away() {
    let puzzle = sample("sudoku.in").split("\n\n").next().unwrap().to_owned();
    let solved = gridsolve(&["solve", "sudoku"], &puzzle).ok();
    let (place, _) = puzzle.match_indices('.').nth(7).unwrap();
    let mut attempt = format!("{}{}", &solved[..50], &puzzle[50..]);
    attempt.replace_range(place..=place, if &solved[place..=place] == "1" { "2" } else { "1" });
    let json: Value =
        gridsolve(&["hint", "sudoku", "--format=json"], attempt).ok().parse().unwrap();
    assert_eq!(json["take_back"][0]["cells"], Value::from([[place / 10 + 1, place % 10 + 1]]));
    assert!(
        json["take_back"].as_array().unwrap().len() == 1
            && json["steps"] == Value::Array(Vec::new())
    );
    let text = gridsolve(
        &["hint", "pentominoes"],
        "..X.................\n.XXX.....IIIII......\n..X.................",
    )
    .ok();
    assert!(text.contains("Take back the I on (2,10) (2,11) (2,12) (2,13) (2,14)."), "{text}");
}

#[test]
fn four_wrong_digits_are_all_that_is_taken_back() {
    let attempt =
        ".47.29315 19.7.32.6 .3.641.97 .71...... .2.16.9.. 8743...6. 55.9.6731 7.6.3..99 .985.76..";
    let json: Value =
        gridsolve(&["hint", "sudoku", "--format=json"], attempt).ok().parse().unwrap();
    let cells = json["take_back"].as_array().unwrap().iter().map(|mark| mark["cells"][0].clone());
    assert_eq!(Value::from_iter(cells), Value::from([[2, 2], [4, 2], [7, 1], [8, 8]]));
}

#[test]
fn a_wish_that_no_card_can_meet_names_its_cause() {
    gridsolve(&["challenge", "pentominoes", "--size=6x10", "--leave=13"], "")
        .ends(2, &["at most 12"]);
    gridsolve(&["challenge", "star-battle", "--size=4", "--level=hard"], "")
        .ends(2, &["no hard map of 4x4"]);
}

#[test]
fn a_card_has_its_level_and_no_tile_to_spare() {
    let options = &Options::default();
    for (puzzle, row, rows) in [
        ("sudoku", ".........", 9),
        ("star-battle", "AAAAAAA", 7),
        ("pentominoes", "..........", 6),
    ] {
        let rules = Rules::builtin(puzzle).unwrap();
        let (board, kind) = (
            rules.board(&vec![row; rows]).unwrap(),
            ChallengeOptions::default().new_map(puzzle == "star-battle"),
        );
        for level in [Level::Easy, Level::Medium, Level::Hard] {
            let card =
                rules.challenge_with(&board, 5, &kind.clone().level(level), options).unwrap();
            let hint = rules.hint(card.board(), true, options).unwrap();
            assert_eq!(
                (card.level(), hint.level(), hint.is_unique()),
                (Some(level), Some(level), true),
                "{puzzle}"
            );
            assert_eq!(card.shown().is_empty(), puzzle == "star-battle");
            for tile in card.shown() {
                let without = draw(rows, row.len(), |row, col| {
                    if tile.cells().contains(&(row, col)) {
                        '.'
                    } else {
                        card.board().cell(row, col).unwrap()
                    }
                });
                assert!(
                    rules.hint(&rules.board(&without).unwrap(), false, options).unwrap().level()
                        > Some(level),
                    "{puzzle}"
                );
            }
        }
        let card = rules.challenge_with(&board, 5, &kind.leave(3), options).unwrap();
        assert_eq!(card.shown().len() + 3, card.solution().tiles().unwrap().len());
    }
    let both = gridsolve(&["challenge", "sudoku", "--size=9", "--level=medium", "--leave=45"], "");
    assert_eq!(both.ends(0, &["at level medium"]).out.matches('.').count(), 45);
    gridsolve(&["challenge", "tetrominoes", "--size=2x4", "--level=hard"], "")
        .ends(2, &["no hard challenge", "the hardest was easy"]);
    gridsolve(&["challenge", "tetrominoes", "--size=4", "--leave=4"], "")
        .ends(2, &["the nearest left"]);
}

#[test]
fn a_card_that_is_cut_out_is_an_outline_for_the_other_pieces() {
    let run = gridsolve(&["challenge", "pentominoes", "--size=6x10", "--leave=5", "--cut-out"], "")
        .ends(0, &["cuts out 7 of 12"]);
    let pieces = run.err.split("--pieces ").nth(1).unwrap().trim();
    assert_eq!((run.out.matches('#').count(), pieces.len()), (35, 5));
    assert_eq!(
        gridsolve(&["count", "pentominoes", "--strategy=textbook", "--pieces", pieces], &run.out)
            .ok(),
        "1\n"
    );
    let outline = gridsolve(&["challenge", "plain-dominoes", "--size=4", "--cut-out"], "").ok();
    assert_eq!(gridsolve(&["count", "plain-dominoes"], outline).ok(), "1\n");
    gridsolve(&["challenge", "queens", "--size=8", "--cut-out"], "")
        .ends(2, &["cannot be cut out"]);
}

#[test]
fn a_painted_card_shows_the_pattern_and_only_the_tiles_that_it_needs() {
    let manual = crate::support::read("docs/puzzles.md");
    let rules = |name: &str| {
        Rules::from_toml(
            manual.split(&format!("toml {name}.toml")).nth(1).unwrap().split("```").next().unwrap(),
        )
        .unwrap()
    };
    let (dominosa, checkers, options) = (rules("dominosa"), rules("checkers"), &Options::default());
    let card = dominosa.challenge(&dominosa.board(&["...."; 3]).unwrap(), 1, options).unwrap();
    assert!(card.shown().is_empty() && !card.board().to_string().contains('.'));
    assert_eq!(dominosa.count(card.board(), options).unwrap(), "1");

    let board = checkers.board(&["xoxo", "oxox", "xoxo", "oxox"]).unwrap();
    let card = checkers.challenge(&board, 1, options).unwrap();
    let all = checkers
        .tilings(&board, &Default::default(), options)
        .unwrap()
        .map(|answer| answer.unwrap().tiles().unwrap());
    let with_shown = all.filter(|tiles| card.shown().iter().all(|shown| tiles.contains(shown)));
    assert_eq!((card.board(), card.shown().len(), with_shown.count()), (&board, 1, 1));
}

#[test]
fn a_booklet_has_numbered_cards_whose_pieces_fit_their_boards_and_then_the_solutions() {
    let scratch = Scratch::new();
    let rules = scratch.file(
        "own.toml",
        crate::support::edited("calendar", "\"Calendar\"", "\"<b>&\"").replace("Dec", "</svg>"),
    );
    let date = "......\n.....#\n.......\n.......\n.......\n...#...\n...\n";
    let html =
        gridsolve(&["challenge", &rules, "--cases=3", "--level=easy", "--format=html"], date).ok();
    let page = roxmltree::Document::parse(html.strip_prefix("<!DOCTYPE html>").unwrap()).unwrap();
    let cards = Vec::from_iter(page.descendants().filter(|node| node.has_tag_name("figure")));
    assert_eq!(cards.len(), 6);
    for (card, number) in cards.iter().zip([1, 2, 3, 1, 2, 3]) {
        let scales = BTreeSet::from_iter(
            card.descendants()
                .filter_map(|node| Some(node.attribute("transform")?.split_once("scale")?.1)),
        );
        let texts = Vec::from_iter(card.descendants().filter_map(|node| node.text()));
        assert!(
            scales.len() == 1
                && [&format!("Puzzle {number}: easy")[..], "</svg>", "25"]
                    .iter()
                    .all(|text| texts.contains(text))
        );
    }
    // A designer's own board needs no givens.
    let own = gridsolve(&["challenge", "plain-dominoes", "--format=html"], "...\n##.\n")
        .ends(0, &["shows 0 of 2"]);
    assert!(own.out.contains("2 of these"));
    // Those that it has are counted as shown.
    gridsolve(&["challenge", "queens"], ".Q..\n....\n....\n....\n").ends(0, &["shows 1 of 4"]);
}

#[test]
#[ignore = "needs qqwing"]
fn levels_agree_with_those_of_qqwing() {
    for (theirs, ours) in [("simple", "easy"), ("easy", "easy"), ("intermediate", "medium")] {
        let puzzles = feed(
            Command::new("qqwing").args(["--generate", "40", "--difficulty", theirs, "--one-line"]),
            "",
        )
        .ok();
        let lessons = gridsolve(&["hint", "sudoku", "--all", "--format=json"], &puzzles).ok();
        assert_eq!(lessons.matches(&format!("\"level\":\"{ours}\"")).count(), 40, "{puzzles}");
    }
}
