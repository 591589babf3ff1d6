//! Small boards that a plain SAT encoding finds very hard.

use crate::support::boards::{draw, input};
use crate::support::piece_sets::{file, free_piece, plain};
use crate::support::{Run, Scratch, gridsolve, read};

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
