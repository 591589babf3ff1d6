//! Explanations against brute force, and their three formats.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::direct::brute::tiling::{Rules, Wall};
use crate::direct::brute::{self, Cells, Rect, each, holding};
use crate::support::boards::{Pluses, Rows, draw, input, noise, wall};
use crate::support::puzzles::{
    self, KING, ROOK, conquest_file, geography_file, small_noise, steps, tiling_file,
};
use crate::support::{Scratch, edited, gridsolve, sample};

/// The JSON for one board, with `--at` if a cell is given. The other formats must work as well.
fn explain(rules: &str, board: &Rows, at: Option<usize>) -> Value {
    let (scratch, cols) = (Scratch::new(), board[0].len());
    let (file, input) =
        (scratch.file("rules.toml", rules), input("twokings", std::slice::from_ref(board)));
    let at = at.map(|cell| format!("--at={},{}", cell / cols + 1, cell % cols + 1));
    let run = |format| {
        gridsolve(
            &["explain", &file, "--format", format]
                .into_iter()
                .chain(at.as_deref())
                .collect::<Vec<_>>(),
            &input,
        )
        .ok()
    };
    assert!(run("text").starts_with("Case 1\n"));
    roxmltree::Document::parse(&run("svg")).unwrap();
    serde_json::from_str(&run("json")).unwrap()
}

fn items(list: &Value) -> impl Iterator<Item = &Value> + Clone {
    list.as_array().unwrap().iter()
}

fn index(cell: &Value, rect: Rect) -> usize {
    (cell[0].as_u64().unwrap() as usize - 1) * rect.cols + cell[1].as_u64().unwrap() as usize - 1
}

fn set(cells: &Value, rect: Rect) -> Cells {
    items(cells).fold(0, |set, cell| set | 1 << index(cell, rect))
}

fn letter(value: &Value) -> char {
    value.as_str().unwrap().parse().unwrap()
}

/// Whether going to the partner of each cell that the loser enters wins against every line of play.
fn always_has_a_reply(
    reach: &[Cells],
    partners: &[Option<usize>],
    (at, open): (usize, Cells),
    is_to_move: bool,
) -> bool {
    let open = open & !(1 << at);
    let goes_on = |to| always_has_a_reply(reach, partners, (to, open), !is_to_move);
    match is_to_move {
        true => partners[at].is_some_and(|to| open >> to & 1 == 1 && goes_on(to)),
        false => each(reach[at] & open).all(goes_on),
    }
}

#[test]
fn the_second_players_matching_is_the_one_drawn() {
    let text = gridsolve(&["explain", "trail", "--at", "1,1"], "3 3 ... ... ... 0 0").ok();
    let first_row = text.lines().find(|line| line.starts_with("1 ")).unwrap();
    assert!(first_row.starts_with("1  B  A") && text.contains("leaves (1,1) out"), "{text}");
}

#[test]
fn each_move_wins_and_each_game_keeps_its_winner() {
    let mut rng = Rng::with_seed(50);
    for round in 0..120 {
        let moves = [steps(&mut rng, 5), KING[..round % 5].to_vec()].concat();
        let board = small_noise(&mut rng, 16, ['.', 'X'], 0.3);
        let (rect, mut open) = (Rect::of(&board), holding(&board, '.'));
        let Some(start) = rng.choice(each(open).collect::<Vec<_>>()) else { continue };
        let found = explain(&geography_file(&moves), &board, Some(start));
        let mut game = brute::geography::Game::new(&board, &moves);

        let listed: Vec<[usize; 2]> = items(&found["moves"])
            .map(|step| ["from", "to"].map(|end| index(&step[end], rect)))
            .collect();
        let won: Vec<usize> = each(open).filter(|&cell| game.mover_wins(cell, open)).collect();
        assert_eq!(listed.iter().map(|step| step[0]).collect::<Vec<_>>(), won);
        for [from, to] in listed {
            assert!(
                (game.reach[from] & open) >> to & 1 == 1
                    && !game.mover_wins(to, open & !(1 << from)),
                "{board:?}"
            );
        }

        let line: Vec<usize> = items(&found["at"]["line"]).map(|cell| index(cell, rect)).collect();
        let mut mover_wins = won.contains(&start);
        assert_eq!(
            (line[0], letter(&found["at"]["winner"])),
            (start, if mover_wins { 'A' } else { 'B' })
        );
        let pairs =
            items(&found["at"]["matching"]).map(|pair| [0, 1].map(|end| index(&pair[end], rect)));
        let (mut partners, pairs) = (vec![None; rect.rows * rect.cols], Vec::from_iter(pairs));
        for [one, other] in pairs.iter().flat_map(|&[one, other]| [[one, other], [other, one]]) {
            assert!(
                (game.reach[one] & open) >> other & 1 == 1
                    && partners[one].replace(other).is_none()
            );
        }
        assert_eq!(partners[start].is_some(), mover_wins, "{moves:?} {board:?}");
        let first_turn = usize::from(!mover_wins);
        assert!(
            line.windows(2)
                .skip(first_turn)
                .step_by(2)
                .all(|step| partners[step[0]] == Some(step[1]))
        );
        assert!(
            always_has_a_reply(&game.reach, &partners, (start, open), mover_wins),
            "{moves:?} {board:?}"
        );
        for (turn, &at) in line.iter().enumerate() {
            assert_eq!(game.mover_wins(at, open), mover_wins, "{moves:?} {board:?} {line:?}");
            (open, mover_wins) = (open & !(1 << at), !mover_wins);
            let legal = game.reach[at] & open;
            assert!(line.get(turn + 1).map_or(legal == 0, |next| legal >> next & 1 == 1));
        }
    }
}

#[test]
fn each_conquest_is_legal_and_keeps_its_winner() {
    let mut rng = Rng::with_seed(51);
    let mut searched = 0;
    for round in 0..150 {
        let links = if round % 3 == 0 { &KING[..] } else { &ROOK };
        let (rows, cols) =
            if round % 5 == 0 { (1, 24) } else { (rng.usize(2..=4), rng.usize(2..=5)) };
        let board = noise(&mut rng, rows, cols, ['X', 'O'], 0.5);
        let (rect, at) = (Rect::of(&board), rng.usize(..rows * cols));
        let found = explain(&conquest_file(links), &board, Some(at));
        let (mut game, mine) = (brute::conquest::Game::new(&board, links), holding(&board, 'X'));
        let first_wins = game.mover_wins(mine);
        assert_eq!(letter(&found["winner"]), if first_wins { 'X' } else { 'O' });
        searched += usize::from(found["tree"] == false);

        let theirs = game.all & !mine;
        let territory = game.territory(at, if mine >> at & 1 == 1 { mine } else { theirs });
        assert_eq!(set(&found["at"]["territory"], rect), territory);
        let mut games = vec![(&found["line"], first_wins)];
        if mine != 0 && territory & theirs != 0 {
            assert_eq!(found["at"]["winner"] == "O", game.mover_wins(theirs & !territory));
            assert_eq!(index(&found["at"]["line"][0], rect), at);
            games.push((&found["at"]["line"], found["at"]["winner"] == "X"));
        }
        for (line, mut mover_wins) in games {
            let mut mine = mine;
            for cell in items(line).map(|cell| index(cell, rect)) {
                let theirs = game.all & !mine;
                assert!(mine != 0 && theirs >> cell & 1 == 1, "{board:?}");
                (mine, mover_wins) = (theirs & !game.territory(cell, theirs), !mover_wins);
                assert_eq!(game.mover_wins(mine), mover_wins, "{board:?} {found}");
            }
            assert!(mine == 0 || mine == game.all);
        }
    }
    let blunder = gridsolve(&["explain", "triviador", "--at=1,3"], "OXOXOX").ok();
    assert!(
        blunder.contains("takes it, O wins") && blunder.contains("Move 1: X takes (1,3)"),
        "{blunder}"
    );
    assert!(searched > 20, "{searched}");
}

/// Cells that must be covered, perhaps in one color.
type Claim = (Cells, Option<char>);

/// Asserts that `claims` cannot be met together with `given`, but can without any one of them.
#[track_caller]
fn assert_minimal(wall: &Wall, given: Claim, claims: &[Claim]) {
    let can_meet = |skipped: usize| {
        let kept = || {
            claims
                .iter()
                .enumerate()
                .filter(|&(index, _)| index != skipped)
                .map(|(_, claim)| claim)
                .chain([&given])
        };
        let accept = |cells: Cells, color| {
            kept().all(|claim| claim.0 & cells == 0 || claim.1.is_none_or(|wanted| wanted == color))
        };
        wall.search(kept().fold(0, |demand, claim| demand | claim.0), &accept, &mut |_| true)
    };
    assert!(
        !can_meet(usize::MAX) && (0..claims.len()).all(can_meet),
        "{:?} {:?} {claims:?}",
        wall.rules,
        wall.draw(&[])
    );
}

/// Checks the explanation of one board, and names its kind.
fn check_tiling(rules: &Rules, board: &Rows, rng: &mut Rng) -> String {
    let relaxed = |colors: usize, conflicts: usize, stock| {
        let (colors, conflicts) = (
            rules.colors.chars().take(colors).collect(),
            rules.conflicts.iter().copied().take(conflicts).collect(),
        );
        Wall::new(board, &Rules { colors, conflicts, stock, tiles: rules.tiles.clone() })
    };
    let (mut cover, mut colors, mut full) =
        (relaxed(1, 0, None), relaxed(99, 99, None), Wall::new(board, rules));
    let (rect, open) = (full.rect, full.open);
    let at = rng.choice(each(open).collect::<Vec<_>>());
    let found = explain(&tiling_file(rules), board, at);

    let mut tilings = Vec::new();
    cover.search(open, &|_, _| true, &mut |laid| {
        tilings.push(laid.to_vec());
        tilings.len() > 1
    });
    if let [only] = &tilings[..] {
        for wall in [&mut cover, &mut colors, &mut full] {
            wall.placements = only.iter().map(|tile| tile.0).collect();
        }
    }
    let claims = |groups: &Value| -> Vec<Claim> {
        items(groups)
            .map(|group| (set(&group["cells"], rect), group.get("color").map(letter)))
            .collect()
    };
    let Some(smallest) = full.all_grids().into_iter().next() else {
        let failed = [("cover", &cover), ("colors", &colors), ("stock", &full)]
            .into_iter()
            .find(|(_, wall)| !wall.can_cover(open));
        let (reason, wall) = failed.unwrap();
        assert_eq!((&found["solved"], &found["reason"]), (&json!(false), &json!(reason)));
        if reason == "stock" {
            let [needed, available] =
                ["needed", "available"].map(|key| found["stock"][key].as_u64().unwrap() as usize);
            if found["stock"]["per_color"] == true {
                let suffices =
                    [needed - 1, needed].map(|stock| relaxed(99, 99, Some(stock)).can_cover(open));
                assert_eq!((suffices, Some(available)), ([false, true], rules.stock));
            } else {
                assert!(
                    available < needed
                        && !cover.search(open, &|_, _| true, &mut |laid| laid.len() < needed)
                );
            }
        } else if tilings.len() == 1 {
            assert!(claims(&found["tiles"]).iter().all(|tile| wall.placements.contains(&tile.0)));
            assert_minimal(wall, (0, None), &claims(&found["tiles"]));
            return "forced colors".into();
        } else {
            assert_minimal(
                wall,
                (0, None),
                &each(set(&found["cells"], rect)).map(|cell| (1 << cell, None)).collect::<Vec<_>>(),
            );
        }
        return reason.into();
    };

    let mut laid = Vec::new();
    for (cells, color) in claims(&found["tiles"]) {
        assert!(full.placements.contains(&cells) && full.allows(&laid, cells, color.unwrap()));
        laid.push((cells, color.unwrap()));
    }
    assert_eq!(full.draw(&laid), smallest);
    let Some(at) = at else { return "empty".into() };
    let symbols: Vec<char> = smallest.concat().chars().collect();
    assert_eq!(found["at"]["forced"], tilings.len() == 1);
    assert_eq!(
        items(&found["at"]["smaller"]).count(),
        rules.colors.chars().filter(|&color| color < symbols[at]).count()
    );
    for ban in items(&found["at"]["smaller"]) {
        let choices = claims(&ban["choices"]);
        assert!(choices.iter().all(|&(cells, color)| each(cells).next() < Some(at)
            && each(cells).all(|cell| Some(symbols[cell]) == color)));
        let wall = if ban["stock"] == true { &full } else { &colors };
        assert_minimal(
            wall,
            (1 << at, Some(letter(&ban["color"]))),
            &[choices, claims(&ban["demands"])].concat(),
        );
    }
    if found["at"]["smaller"] == json!([]) { "solved" } else { "banned" }.into()
}

#[test]
fn each_core_is_impossible_and_minimal() {
    let mut rng = Rng::with_seed(52);
    let mut kinds = Vec::new();
    for round in 0..400 {
        let rules = if round % 8 == 0 { puzzles::abcd() } else { puzzles::tiling(&mut rng) };
        let board = if round % 8 == 0 {
            wall(&mut rng, 9, Pluses::Packed, 1.0)
        } else {
            puzzles::tiling_board(&mut rng, &rules)
        };
        kinds.push(check_tiling(&rules, &board, &mut rng));
    }
    for kind in ["solved", "banned", "cover", "colors", "forced colors", "stock"] {
        assert!(kinds.iter().filter(|met| *met == kind).count() >= 5, "too few of {kind}");
    }
}

#[test]
fn the_traps_have_cores_of_four_and_six_tiles() {
    let lines = gridsolve(&["explain", "abcd", "--format", "json"], sample("abcd.traps.in")).ok();
    let cases: Vec<Value> = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let weights = json!({"cells": [{"cell": [1, 1], "weight": -1}], "tiles": {}, "modulus": 0});
    assert_eq!(
        cases[0],
        json!({"case": 1, "solved": false, "reason": "cover", "cells": [[1, 1]], "weights": weights})
    );
    assert_eq!([3, 4].map(|case| items(&cases[case]["tiles"]).count()), [4, 6]);
}

#[test]
fn text_is_short_and_loses_nothing_without_color() {
    let mut rng = Rng::with_seed(53);
    let mut flawed = wall(&mut rng, 120, Pluses::Planted, 0.2);
    flawed[119].replace_range(119.., ".");
    for (puzzle, board, telling) in [
        ("trail", noise(&mut rng, 200, 200, ['.', 'X'], 0.2), "of 200x200"),
        ("abcd", flawed, "no tile fits over (120,120)"),
        ("twokings", noise(&mut rng, 200, 200, ['X', 'O'], 0.5), "are shown"),
        ("triviador", noise(&mut rng, 1, 20_000, ['X', 'O'], 0.5), "form a tree"),
    ] {
        let input = input(puzzle, &[board]);
        let [plain, colored] = ["never", "always"]
            .map(|when| gridsolve(&["explain", puzzle, "--color", when], &input).ok());
        assert!(
            plain.lines().count() < 100 && plain.replace('\n', " ").contains(telling),
            "{plain}"
        );
        let stripped: String = format!("m{colored}")
            .split('\x1b')
            .map(|part| part.split_once('m').unwrap().1)
            .collect();
        assert!(stripped == plain && colored != plain);
    }
}

#[test]
fn users_symbols_stay_text() {
    let scratch = Scratch::new();
    let rules = edited("abcd", "\"BCD\"", "'<&\"'")
        .replace("\"ABCD Tiles\"", "\"</text><script>\\u001b[31m\"");
    let file = scratch.file("rules.toml", rules);
    let run = |format| {
        gridsolve(
            &["explain", &file, "--case", "3", "--at", "3,2", "--format", format],
            sample("abcd.traps.in"),
        )
        .ok()
    };
    let svg = run("svg");
    let picture = roxmltree::Document::parse(&svg).unwrap();
    assert!(!picture.descendants().any(|node| node.has_tag_name("script")));
    for symbol in ["<", "&", "\""] {
        assert!(
            picture
                .descendants()
                .any(|node| node.has_tag_name("text") && node.text() == Some(symbol))
        );
    }
    assert_eq!(serde_json::from_str::<Value>(&run("json")).unwrap()["tiles"][0]["color"], "\"");
    assert!(run("text").contains("(<)") && !run("text").contains('\x1b'));
}

#[test]
fn what_cannot_be_explained_is_a_clear_error() {
    let walls = sample("abcd.in");
    for (arguments, cause) in [
        (&["--case", "3", "--at", "13,1"][..], "off the board, which is 12x12"),
        (&["--case", "3", "--at", "1,1"], "blocked"),
        (&["--at", "0,1"], "counted from 1"),
        (&["--at", "4294967298,2"], "off the board"),
        (&["--case", "9"], "no case 9"),
        (&["--format", "svg"], "--case N"),
    ] {
        assert_eq!(
            gridsolve(&[&["explain", "abcd"], arguments].concat(), &walls).ends(2, &[cause]).out,
            ""
        );
    }
    let scratch = Scratch::new();
    let rules = scratch.file("rules.toml", conquest_file(&ROOK));
    let hard =
        input("twokings", &[draw(1, 2, |_, _| 'X'), crate::support::boards::checkerboard(12)]);
    let run = gridsolve(&["explain", &rules, "--format", "json", "--time-limit", "1"], hard)
        .ends(3, &["case 2", "time limit"]);
    assert_eq!(run.out.lines().count(), 1);
}
