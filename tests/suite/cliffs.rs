//! Easy boards that a plain SAT encoding, or a plain search, finds very hard.

use fastrand::Rng;
use gridsolve::{Method, Options, Rules, Tuning};

use crate::direct::brute::pieces;
use crate::support::boards::{Rows, draw, input, noise};
use crate::support::piece_sets::{file, free_piece, plain};
use crate::support::puzzles::{KING, ROOK};
use crate::support::{Run, Scratch, gridsolve, read, side_by_side};

fn run(command: &str, name: &str, flags: &[&str]) -> Run {
    let rules = format!("{}/tests/samples/cliffs/{name}.toml", env!("CARGO_MANIFEST_DIR"));
    gridsolve(
        &[&[command, &rules], flags].concat(),
        read(format!("tests/samples/cliffs/{name}.in")),
    )
}

#[test]
fn counting_refutes_them_without_a_sat_query() {
    for (name, words) in [
        ("area", "100 cells, and every tile has 3"),
        ("bars", "a multiple of 3"),
        ("squares", "a multiple of 3"),
        ("l-tetrominoes", "a multiple of 8"),
        ("rooms", "light ones are within their reach"),
        ("clique", "with 15 colors the 16"),
    ] {
        let solved = run("solve", name, &["--stats", "--format", "json"]);
        assert_eq!(
            (solved.stat("SAT queries"), solved.out.as_str()),
            (0, "{\"case\":1,\"solved\":false}\n"),
            "{name}"
        );
        assert!(run("explain", name, &[]).ok().replace('\n', " ").contains(words), "{name}");
    }
}

#[test]
fn inference_solves_them_without_a_sat_query() {
    for (name, cells) in
        [("stock", "A".repeat(72) + &"B".repeat(72)), ("pentominoes", "B".repeat(400))]
    {
        let solved = run("solve", name, &["--stats"]);
        assert!(
            solved.stat("SAT queries") == 0 && solved.out.replace('\n', "").contains(&cells),
            "{name}"
        );
    }
    let open = input("dominoes", &[draw(40, 40, |_, _| '.')]);
    let solved = gridsolve(&["solve", "dominoes", "--stats"], &open);
    assert_eq!(solved.stat("SAT queries"), 0);
    assert_eq!(solved.ok(), gridsolve(&["solve", "dominoes", "--strategy", "textbook"], open).ok());
}

#[test]
fn overlap_takes_linear_room_where_a_cell_has_many_placements() {
    let cnf = run("encode", "pentominoes", &[]).ok();
    let header = cnf.lines().find_map(|line| line.strip_prefix("p cnf ")).unwrap();
    let [variables, clauses] =
        [0, 1].map(|at| header.split(' ').nth(at).unwrap().parse::<usize>().unwrap());
    assert!(clauses < 6 * variables, "{header}");
}

#[test]
fn a_long_proof_points_to_explain() {
    let scratch = Scratch::new();
    let rules = scratch.file("rules.toml", file(&plain(vec![free_piece('D', "##")])));
    let mut command = std::process::Command::new(crate::support::BINARY);
    command.args(["prove", &rules, "--size", "21", "--out-dir", &scratch.path("proofs")]);
    let mut child = command.stderr(std::process::Stdio::piped()).spawn().unwrap();
    let mut note = String::new();
    std::io::BufRead::read_line(
        &mut std::io::BufReader::new(child.stderr.take().unwrap()),
        &mut note,
    )
    .unwrap();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(note.contains("case 1") && note.contains("`gridsolve explain`"), "{note}");
}

#[test]
fn a_clique_is_found_among_givens_and_among_tiles_that_can_move() {
    let (scratch, clique) = (Scratch::new(), read("tests/samples/cliffs/clique.toml"));
    let with_givens = clique.replace("[tiling]", "[tiling]\ngivens = true");
    let dominoes = clique.replace("ABCDEFGHIJKLMNO", "ABCDEFG").replace("[\"#\"]", "[\"##\"]");
    for (rules, board) in
        [(with_givens, "4 4 .... .C.. .... ...."), (dominoes, "4 4 .... .... .... ....")]
    {
        let solved =
            gridsolve(&["solve", &scratch.file("rules.toml", rules), "--format", "json"], board);
        assert_eq!(solved.ok(), "{\"case\":1,\"solved\":false}\n");
    }
}

fn counting_work() -> Options {
    Options::default().threads(1).tuning(&Tuning::STANDARD)
}

fn steps(options: &Options) -> u64 {
    Method::ALL.iter().map(|&method| options.work_of(method).0).sum()
}

/// The steps that a run with `--stats` reports.
fn steps_of(run: &Run) -> u64 {
    let steps = |line: &str| line.split_once(" steps")?.0.rsplit(' ').next()?.parse::<u64>().ok();
    let steps = run.err.lines().filter_map(steps).sum();
    assert!(run.code == 0 && steps > 0, "{run:?}");
    steps
}

fn cells(colors: &str, conflicts: &[(i32, i32)], cover: &'static str) -> Rules {
    let (colors, conflicts) = (colors.into(), conflicts.to_vec());
    Rules::from_toml(&file(&pieces::Rules {
        colors,
        conflicts,
        cover,
        ..plain(vec![free_piece('A', "#")])
    }))
    .unwrap()
}

#[test]
fn a_thin_board_and_its_transpose_cost_about_the_same() {
    // Each further column of two cells has 3 colorings.
    let colorings = (6 * 3_u64.pow(25)).to_string();
    for (rules, sides, expected) in [
        (cells("ABC", &ROOK, "all"), [2, 26], &*colorings),
        (cells("K", &KING, "most"), [4, 40], "830619734681"),
    ] {
        let [wide, tall] = [sides, [sides[1], sides[0]]].map(|[rows, cols]| {
            let (board, options) =
                (rules.board(&draw(rows, cols, |_, _| '.')).unwrap(), counting_work());
            assert_eq!(rules.count(&board, &options).unwrap(), expected);
            steps(&options)
        });
        assert!(wide.max(tall) < 2 * wide.min(tall), "{wide} {tall}");
    }
}

#[test]
fn one_given_color_needs_no_formula() {
    let (rules, options) = (cells("ABCDE", &ROOK, "all"), counting_work());
    let board = rules
        .board(&draw(200, 200, |row, col| if (row, col) == (100, 100) { 'C' } else { '.' }))
        .unwrap();
    let expected =
        draw(
            200,
            200,
            |row, col| if (row, col) == (100, 100) { 'C' } else { ['A', 'B'][(row + col) % 2] },
        );
    let found = rules.solve(&board, &options).unwrap().grid().unwrap();
    assert_eq!((&found[..100], options.work_of(Method::Sat)), (&expected[..100], (0, 0)));
    assert_eq!(found[100][..101], expected[100][..101]);
}

#[test]
fn painted_dominoes_that_may_leave_cells_uncovered_go_to_the_matcher() {
    let painted = |shape: &str, paint: &str| {
        let mut piece = free_piece('A', shape);
        (piece.tile.rotate, piece.tile.reflect, piece.name) = (false, false, None);
        pieces::Piece { paint: Some(paint.split('/').map(String::from).collect()), ..piece }
    };
    let (options, rng) = (counting_work(), &mut Rng::with_seed(21));
    for round in 0..600 {
        let [across, down] = [["><", "v/^"], ["ab", "b/a"], ["ba", "c/b"]][round % 3];
        let cover = ["most", "some"][round % 2];
        let theirs =
            pieces::Rules { cover, ..plain(vec![painted("##", across), painted("#/#", down)]) };
        let mut rows: Rows = noise(rng, 4, if cover == "most" { 5 } else { 4 }, ['.', '#'], 0.2);
        if round % 5 < 2 {
            let at = rng.usize(..2);
            rows[rng.usize(..4)].replace_range(1..2, &across[at..=at]);
        }
        let rules = Rules::from_toml(&file(&theirs)).unwrap();
        let found = rules.solve(&rules.board(&rows).unwrap(), &options).unwrap().grid();
        assert_eq!(
            found,
            pieces::smallest(&rows, &pieces::tilings(&rows, &theirs)),
            "{theirs:?} {rows:?}"
        );
    }
    assert!(options.work_of(Method::Relabeling).1 > 500);
}

#[test]
fn no_method_that_applies_is_left_out_of_a_hard_query() {
    for name in ["gapped-dominoes", "few-cells"] {
        let tuned = run("solve", name, &["--stats"]);
        assert!(steps_of(&tuned) < 1 << 25, "{}", tuned.err);
        assert_eq!(tuned.out, run("solve", name, &["--strategy=textbook"]).ok(), "{name}");
    }
}

#[test]
fn a_hard_room_does_not_hide_a_larger_one_that_weights_refute() {
    let rules = Rules::from_toml(&file(&plain(vec![free_piece('T', "###/.#.")]))).unwrap();
    // Only a long search shows that 20x22 has no tiling. A checkerboard shows it for 22x22.
    let board = draw(22, 45, |row, col| if col == 22 || col < 22 && row >= 20 { '#' } else { '.' });
    let options = counting_work();
    assert!(rules.solve(&rules.board(&board).unwrap(), &options).unwrap().is_impossible());
    assert_eq!(options.work_of(Method::Weights).1, 1);
}

/// Runs the `words` in the folder of the samples, with statistics and on one thread.
fn on_sample(words: &str) -> Run {
    let path = |word: &str| match word.contains('.') {
        true => format!("tests/samples/cliffs/{word}"),
        false => word.to_owned(),
    };
    let words = Vec::from_iter(words.split(' ').chain(["--stats", "--jobs=1"]).map(path));
    gridsolve(&Vec::from_iter(words.iter().map(String::as_str)), "")
}

/// Each once took hundreds of millions of steps, or did not end. CP-SAT agrees with the optima.
#[test]
fn a_question_is_quick_however_it_is_put() {
    let cases = [
        ("solve too-many-squares.toml --size=21 --any", "impossible"),
        ("solve too-many-squares.toml --size=21x22", "58 uncovered"),
        ("solve stars.toml stars.in --any", "104 uncovered"),
        ("solve pentominoes-apart.toml --size=7 --any", "24 uncovered"),
        ("solve bricks.toml --size=5 --any", "13 uncovered"),
        ("solve small-stock.toml --size=3x3x2 --any", "2 uncovered"),
        ("count hexominoes --size=14x15", "0"),
        ("count queens.toml --size=10", "724"),
        ("count three-colors.toml three-colors.in", "26544"),
        ("count three-colors.toml three-colors.in --distinct", "3318"),
    ];
    side_by_side(cases, |(words, expected)| {
        let run = on_sample(words);
        assert!(steps_of(&run) < 1 << 27, "{words}: {}", run.err);
        let found = match run.out.matches('.').count() {
            0 => run.out.trim().to_owned(),
            cells => format!("{cells} uncovered"),
        };
        assert_eq!(found, expected, "{words}");
    });
}

#[test]
fn keeping_the_best_so_far_costs_an_easy_board_little() {
    for words in [
        "solve best-so-far-slow.toml best-so-far-slow.in --any",
        "solve bricks.toml --size=5 --any",
        "solve stars.toml stars.in",
    ] {
        let [plain, keeping] =
            ["", " --best-so-far"].map(|flag| steps_of(&on_sample(&format!("{words}{flag}"))));
        assert!(2 * keeping <= 3 * plain, "{words}: {plain} {keeping}");
    }
}

#[test]
fn as_many_pieces_fit_as_the_fullest_packing_has_and_no_more() {
    let squares = |cover, count| {
        let piece = pieces::Piece { count, ..free_piece('O', "##/##") };
        Rules::from_toml(&file(&pieces::Rules { cover, ..plain(vec![piece]) })).unwrap()
    };
    let (rows, options) =
        (noise(&mut Rng::with_seed(1), 40, 40, ['.', '#'], 0.1), counting_work().any(true));
    let laid = |rules: Rules| {
        let answer = rules.solve(&rules.board(&rows).unwrap(), &options).unwrap();
        answer.tiles().map(|tiles| tiles.len())
    };
    let most = laid(squares("most", None)).unwrap();
    let fitting = [most, most + 1].map(|count| laid(squares("some", Some((count, count)))));
    assert_eq!(fitting, [Some(most), None]);
    assert!(steps(&options) < 1 << 27);
}

#[test]
fn the_local_search_moves_a_piece_whose_count_is_used_up() {
    let run = on_sample("solve stars.toml stars.in --any");
    assert!(run.err.lines().any(|line| line.starts_with("refilling") && line.ends_with("1 win")));
}

#[test]
fn a_board_that_solving_refutes_has_a_count_though_its_matrix_is_too_large() {
    let piece = free_piece('A', "##");
    let (colors, conflicts) = (String::from_iter('A'..='Z'), KING.to_vec());
    let rules = pieces::Rules { colors, conflicts, stock: Some(2), ..plain(vec![piece]) };
    let rules = Rules::from_toml(&file(&rules)).unwrap();
    let board = rules.board(&draw(300, 300, |_, _| '.')).unwrap();
    assert_eq!(rules.count(&board, &Options::default()).unwrap(), "0");
}
