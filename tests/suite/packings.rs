//! `cover = "most"`: the optimum against brute force, its bound from the definition, and the best so far.

use fastrand::Rng;
use gridsolve::{ExplainFormat, Method, Options, Rules, Tuning};
use serde_json::Value;

use crate::direct::brute::{each, pieces};
use crate::support::boards::{Rows, draw, noise};
use crate::support::piece_sets::{file, free_piece, plain};
use crate::support::puzzles::{KING, ROOK};
use crate::support::{Scratch, gridsolve};

fn most(shapes: &[&str]) -> pieces::Rules {
    let pieces = shapes.iter().zip('A'..).map(|(shape, name)| free_piece(name, shape));
    pieces::Rules { cover: "most", ..plain(pieces.collect()) }
}

fn shapes_and_board(rng: &mut Rng) -> (pieces::Rules, Rows) {
    let shapes =
        ["###", "##/##", "###/.#.", "####", "##./.##", "###/###", ".#./###/.#.", "#.#/###"];
    let chosen = rng.choose_multiple(shapes, 2);
    let (rules, height, width) =
        (most(&chosen[..rng.usize(1..=2)]), rng.usize(3..=5), rng.usize(4..=5));
    (rules, noise(rng, height, width, ['.', '#'], 0.1))
}

/// Some have a count, and some conflicts.
fn case(rng: &mut Rng) -> (pieces::Rules, Rows) {
    let (mut rules, mut rows) = shapes_and_board(rng);
    match rng.usize(..5) {
        0 => rules.pieces[0].count = Some((rng.usize(0..=1), 2)),
        1 => (rules.colors, rules.conflicts) = ("X".into(), KING.to_vec()),
        2 => {
            let conflicts = [ROOK.to_vec(), KING.to_vec(), vec![(1, 2), (2, 1), (1, -2), (2, -1)]];
            rules = pieces::Rules {
                colors: "X".into(),
                conflicts: rng.choice(conflicts).unwrap(),
                ..most(&["#"])
            };
            rows = noise(rng, 4, 4, ['.', '#'], 0.15);
        }
        _ => {}
    }
    (rules, rows)
}

#[test]
fn the_methods_for_a_packing_find_the_optimum_and_the_smallest_grid_by_themselves() {
    const PACKING: Tuning =
        Tuning::TINY.without(Method::RisingCost).without(Method::Diagram).without(Method::Sat);
    const PLAIN: Tuning = PACKING.without(Method::Dominance).without(Method::Matching);
    const PROOF: Tuning = PLAIN.without(Method::Refilling);
    static TUNINGS: [(Tuning, Method); 6] = [
        (PACKING, Method::Dominance),
        (PACKING.without(Method::Dominance), Method::Matching),
        (PLAIN, Method::Refilling),
        (PROOF.without(Method::RoundedCores), Method::Cores),
        (PROOF, Method::RoundedCores),
        (PLAIN.without(Method::LabelWindows), Method::Relaxation),
    ];
    let options =
        TUNINGS.each_ref().map(|(tuning, _)| Options::default().threads(1).tuning(tuning));
    for seed in 0..300 {
        let (theirs, rows) = case(&mut Rng::with_seed(seed));
        let (rules, tilings) =
            (Rules::from_toml(&file(&theirs)).unwrap(), pieces::tilings(&rows, &theirs));
        let (board, grids) =
            (rules.board(&rows).unwrap(), tilings.iter().map(|tiling| pieces::grid(&rows, tiling)));
        for options in &options {
            let any = rules.solve(&board, &options.clone().any(true)).unwrap().grid();
            assert!(
                any.map_or(tilings.is_empty(), |any| grids.clone().any(|grid| grid == any)),
                "seed {seed}"
            );
            assert_eq!(
                rules.solve(&board, options).unwrap().grid(),
                pieces::smallest(&rows, &tilings),
                "seed {seed}"
            );
            assert_eq!(
                rules.count(&board, options).unwrap(),
                tilings.len().to_string(),
                "seed {seed}"
            );
        }
    }
    for ((_, method), options) in TUNINGS.iter().zip(&options) {
        assert!(options.work_of(*method).1 > 0, "{method:?} never wins");
    }
}

#[test]
fn a_count_that_must_be_met_does_not_keep_those_methods_away() {
    let (mut theirs, options) =
        (most(&["##/##"]), Options::default().threads(1).tuning(&Tuning::STANDARD).any(true));
    let rows = noise(&mut Rng::with_seed(1), 30, 30, ['.', '#'], 0.05);
    let [free, counted] = [None, Some((1, 1000))].map(|count| {
        theirs.pieces[0].count = count;
        let rules = Rules::from_toml(&file(&theirs)).unwrap();
        let options = options.clone().time_limit(std::time::Duration::from_secs(60));
        rules
            .solve(&rules.board(&rows).unwrap(), &options)
            .unwrap()
            .grid()
            .unwrap()
            .concat()
            .matches('.')
            .count()
    });
    assert!(free == counted && options.work_of(Method::Packing).1 >= 2);
}

fn explain(rules: &pieces::Rules, rows: &Rows, format: ExplainFormat) -> String {
    let rules = Rules::from_toml(&file(rules)).unwrap();
    rules.explain(&rules.board(rows).unwrap(), None, format, &Options::default()).unwrap()
}

#[test]
fn every_bound_holds_and_the_words_say_whether_it_is_met() {
    let (mut met, mut gaps) = (0, 0);
    for seed in 0..300 {
        let (rules, rows) = shapes_and_board(&mut Rng::with_seed(seed));
        let found: Value =
            serde_json::from_str(&explain(&rules, &rows, ExplainFormat::Json)).unwrap();
        let (bound, number) = (&found["bound"], |value: &Value| value.as_u64().unwrap() as usize);
        let (scale, mut weights) = (number(&bound["scale"]), vec![0; rows.concat().len()]);
        for entry in bound["cells"].as_array().unwrap() {
            weights
                [(number(&entry["cell"][0]) - 1) * rows[0].len() + number(&entry["cell"][1]) - 1] =
                number(&entry["weight"]);
        }
        let placements = pieces::placements(&rows, &rules);
        for tile in &placements {
            let weight: usize = each(tile.cells).map(|cell| weights[cell]).sum();
            assert!(scale > 0 && weight >= scale * tile.shown.len(), "seed {seed}: {found}");
        }
        let divides = |unit: &usize| placements.iter().all(|tile| tile.shown.len() % unit == 0);
        let unit = (1..=6).rfind(divides).unwrap();
        let bound = weights.iter().sum::<usize>() / scale / unit * unit;
        let covered = pieces::covered(&pieces::tilings(&rows, &rules)[0]);
        let words = explain(&rules, &rows, ExplainFormat::Text).replace('\n', " ");
        assert_eq!(words.contains("Only search shows"), bound > covered, "seed {seed}: {words}");
        let is_full = covered == each(pieces::open(&rows)).count();
        assert_eq!(
            words.contains("No packing is fuller"),
            bound == covered && !is_full,
            "seed {seed}: {words}"
        );
        (met, gaps) = (met + usize::from(bound == covered), gaps + usize::from(bound > covered));
    }
    assert!(met > 200 && gaps > 5, "{met} {gaps}");
}

#[test]
fn squares_on_an_odd_board_each_cover_a_marked_cell() {
    let words = explain(&most(&["##/##"]), &draw(7, 9, |_, _| '.'), ExplainFormat::Text);
    assert!(
        words.replace('\n', " ").contains("every tile covers one of these 12 marked cells"),
        "{words}"
    );
}

/// Its fullest packing of a large board is far out of reach.
fn hard_rules(scratch: &Scratch) -> String {
    scratch.file("rules.toml", file(&most(&["####/.#.."])))
}

fn hard_board() -> Rows {
    noise(&mut Rng::with_seed(1), 40, 40, ['.', '#'], 0.05)
}

#[test]
fn at_a_time_limit_the_best_so_far_takes_the_place_of_the_answer() {
    let (scratch, rows) = (Scratch::new(), hard_board());
    let input = format!("....\n#.##\n\n{}\n\n....\n", rows.join("\n"));
    let words =
        ["solve", &hard_rules(&scratch), "--best-so-far", "--time-limit=2", "--format=json"];
    let run = gridsolve(&words, input).ends(3, &["case 2", "the best packing so far leaves"]);
    let answers: Vec<Value> =
        run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let [exact, best] = &answers[..] else { panic!("{}", run.out) };
    assert!(exact.get("optimal").is_none() && best["optimal"] == false, "{}", run.out);

    let mut grid = Vec::from_iter(rows.iter().map(|row| row.clone().into_bytes()));
    for cell in
        best["tiles"].as_array().unwrap().iter().flat_map(|tile| tile["cells"].as_array().unwrap())
    {
        let [row, col] = [0, 1].map(|axis| cell[axis].as_u64().unwrap() as usize - 1);
        assert_eq!(std::mem::replace(&mut grid[row][col], b'A'), b'.');
    }
    let uncovered = grid.concat().iter().filter(|&&cell| cell == b'.').count() as u64;
    assert!(
        best["uncovered"] == uncovered && best["least_uncovered"].as_u64().unwrap() <= uncovered
    );
    assert!(run.err.contains(&format!("leaves {uncovered} cells uncovered")), "{}", run.err);
}

#[test]
fn each_case_that_is_passed_over_has_its_best_so_far_and_no_error_object() {
    let (scratch, board) = (Scratch::new(), hard_board().join("\n"));
    let words =
        ["solve", &hard_rules(&scratch), "--best-so-far", "--case-time-limit=1", "--format=json"];
    let run = gridsolve(&words, format!("{board}\n\n....\n")).ends(3, &["case 1", "so far leaves"]);
    let is_inexact = |line: &str| line.contains("\"optimal\":false");
    assert_eq!(Vec::from_iter(run.out.lines().map(is_inexact)), [true, false], "{}", run.out);
}

#[cfg(target_os = "linux")]
#[test]
fn on_an_interrupt_the_best_so_far_is_printed_before_the_command_dies() {
    use std::io::BufRead;
    use std::process::{Command, Stdio};

    use rustix::pty::{OpenptFlags, ioctl_tiocgptpeer, openpt, unlockpt};

    let scratch = Scratch::new();
    let board = scratch.file("board.in", hard_board().join("\n"));
    let mut command = Command::new(crate::support::BINARY);
    command.args(["solve", &hard_rules(&scratch), &board, "--best-so-far"]);
    // On a terminal, the progress line tells when there is a packing to print.
    let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
    let terminal = openpt(flags).unwrap();
    unlockpt(&terminal).unwrap();
    command.stdout(Stdio::piped()).stderr(ioctl_tiocgptpeer(&terminal, flags).unwrap());
    let mut child = command.spawn().unwrap();
    drop(command);
    let lines = std::io::BufReader::new(std::fs::File::from(terminal)).split(b'\r');
    let mut lines = lines.map_while(|line| String::from_utf8(line.ok()?).ok());
    assert!(lines.by_ref().take(1000).any(|line| line.contains("cells uncovered: ")));
    crate::support::programs::press_ctrl_c(&mut child);
    let out = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    let err = String::from_iter(lines);
    assert!(
        err.contains(&format!("leaves {} cells uncovered", out.matches('.').count())),
        "{out}{err}"
    );
}

#[test]
fn the_best_so_far_is_refused_where_it_has_no_meaning() {
    gridsolve(&["solve", "pentominoes", "--size=5", "--best-so-far"], "")
        .ends(2, &["cover = \"most\""]);
    gridsolve(&["solve", "trail", "--size=5", "--best-so-far"], "").ends(2, &["--best-so-far"]);
    let scratch = Scratch::new();
    let words =
        ["solve", &hard_rules(&scratch), "--size=5", "--best-so-far", "--strategy=textbook"];
    gridsolve(&words, "").ends(2, &["tuned"]);
}
