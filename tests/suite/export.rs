//! `encode` and `decode`, without any outside program.

use fastrand::Rng;
use gridsolve::{ModelFormat, Options, Rules};

use crate::direct::brute::tiling::Wall;
use crate::direct::dpll::{Formula, Values};
use crate::support::boards::{draw, input, mutilated};
use crate::support::puzzles::{self, tiling_file};
use crate::support::{Run, Scratch, edited, gridsolve, sample, utf16};

const PLUS: &str = "1\n3\nA.A\n...\nA.A\n";

fn names(cnf: &str) -> Vec<&str> {
    let named = cnf.lines().filter_map(|line| line.strip_prefix("c varname ")?.split_once(' '));
    named
        .zip(1..)
        .map(|((number, name), expected)| (number.parse() == Ok(expected)).then_some(name).unwrap())
        .collect()
}

/// The grid of a model, going by the names of the variables alone.
fn grid(board: &[String], names: &[&str], model: &Values) -> Vec<String> {
    draw(board.len(), board[0].len(), |row, col| {
        let prefix = format!("color(r{}c{},", row + 1, col + 1);
        let mut held = names.iter().zip(&model[1..]).filter(|&(_, &value)| value > 0);
        held.find_map(|(name, _)| name.strip_prefix(&prefix)?.chars().next()).unwrap_or('A')
    })
}

#[test]
fn the_encoding_has_exactly_the_tilings_of_brute_force() {
    let (mut rng, scratch) = (Rng::with_seed(30), Scratch::new());
    let (mut models, mut with_stock) = (0, 0);
    for _ in 0..250 {
        let rules = puzzles::tiling(&mut rng);
        let board = puzzles::tiling_board(&mut rng, &rules);
        let expected = Wall::new(&board, &rules).all_grids();
        if expected.len() > 400 {
            continue;
        }
        let file = scratch.file("rules.toml", tiling_file(&rules));
        let cnf =
            gridsolve(&["encode", &file], input("dominoes", std::slice::from_ref(&board))).ok();
        let (formula, names) = (Formula::parse(&cnf), names(&cnf));
        assert_eq!(names.len(), formula.variables);
        let shown = names
            .iter()
            .take_while(|name| name.starts_with("color(") || name.starts_with("tile("))
            .count();
        let found = formula.projections(vec![0; names.len() + 1], shown);
        let mut grids: Vec<_> = found.iter().map(|model| grid(&board, &names, model)).collect();
        grids.sort();
        assert_eq!(grids, expected, "{rules:?} {board:?}");
        models += grids.len();
        with_stock += usize::from(cnf.contains("c group stock") && !grids.is_empty());
    }
    assert!(models > 3000 && with_stock > 5, "{models} {with_stock}");
}

#[test]
fn the_file_is_the_formula_that_textbook_solves_and_explains_itself() {
    let wall = input("abcd", &[sample("abcd.in").lines().skip(15).map(String::from).collect()]);
    let cnf = gridsolve(&["encode", "abcd"], &wall).ok();
    assert_eq!(
        cnf,
        gridsolve(&["encode", "abcd", "--case", "3"], sample("abcd.in"))
            .ok()
            .replacen("case 3", "case 1", 1)
    );
    let formula = Formula::parse(&cnf);
    let run = gridsolve(&["solve", "abcd", "--strategy", "textbook", "--stats"], &wall);
    assert_eq!(
        (run.stat("variables"), run.stat("clauses")),
        (formula.variables, formula.clauses.len())
    );
    assert!(cnf.contains("c | ...A...AA...\n") && cnf.contains("c order r1c2 r1c6 r1c11 r2c1"));

    let ranges = cnf.lines().filter_map(|line| {
        line.strip_prefix("c group ")?.split(": ").nth(1)?.strip_prefix("clauses ")?.split_once('-')
    });
    let covered = ranges.fold(0, |end, (first, last)| {
        (first.parse() == Ok(end + 1)).then(|| last.parse().unwrap()).unwrap()
    });
    assert_eq!(covered, formula.clauses.len());

    let annotated = gridsolve(&["encode", "abcd", "--annotate"], &wall).ok();
    assert_eq!(Formula::parse(&annotated).clauses, formula.clauses);
    let body: Vec<&str> = annotated.lines().skip_while(|line| !line.starts_with("p ")).collect();
    assert!(body.windows(2).all(|pair| pair[1].starts_with('c') || pair[0].starts_with("c ")));
    assert!(
        annotated
            .contains("c uniform: if shape 1 starts at (1,2) and (1,2) is B, then (2,1) is B\n")
    );
}

#[test]
fn graphs_have_the_cells_territories_or_placements() {
    let body = |puzzle: &str, input: &str| {
        let text = gridsolve(&["encode", puzzle, "--format", "edge"], input).ok();
        text.lines().skip(2).collect::<Vec<_>>().join(";")
    };
    assert_eq!(
        body("trail", "2 2 .. X. 0 0"),
        "c node 1 r1c1;c node 2 r1c2;c node 3 r2c2;p edge 3 2;e 1 2;e 2 3"
    );
    assert_eq!(
        body("triviador", "1 4 XOOX"),
        "c node 1 r1c1 X;c node 2 r1c2 O;c node 3 r1c4 X;p edge 3 2;e 1 2;e 2 3"
    );
    assert!(
        body("dominoes", "1 1 4 ....").ends_with("c node 3 tile(r1c3,shape1);p edge 3 1;e 1 3")
    );
    let dot = gridsolve(&["encode", "trail", "--format", "dot"], "1 4 .... 0 0").ok();
    assert!(
        dot.contains("n1 -- n2 [color=black")
            && dot.contains("n2 -- n3;")
            && dot.contains("n3 -- n4 [color=black")
    );
}

#[test]
fn a_file_holds_one_model() {
    let (scratch, walls) = (Scratch::new(), sample("abcd.in"));
    assert_eq!(gridsolve(&["encode", "abcd"], &walls).ends(2, &["--case", "--out-dir"]).out, "");
    gridsolve(&["encode", "abcd", "--case", "4"], &walls).ends(2, &["no case 4", "3 cases"]);
    gridsolve(&["encode", "abcd", "--case", "0"], &walls).ends(2, &["from 1"]);
    gridsolve(&["encode", "trail", "--format", "cnf"], "").ends(2, &["`edge` and `dot`"]);
    gridsolve(&["encode", "trail", "--annotate"], "").ends(2, &["--annotate"]);
    gridsolve(&["prove", "trail", "--out-dir", &scratch.path("no")], "").ends(2, &["tiling"]);

    gridsolve(&["encode", "abcd", "--out-dir", &scratch.path("a/b")], walls.replacen('3', "4", 1))
        .ends(2, &["case 4"]);
    assert_eq!(scratch.list("a/b"), ["case-1.cnf", "case-2.cnf", "case-3.cnf"]);
    assert_eq!(
        crate::support::read(scratch.path("a/b/case-2.cnf")),
        gridsolve(&["encode", "abcd", "--case", "2"], &walls).ok()
    );
}

#[test]
fn users_text_stays_in_comments_and_labels() {
    let scratch = Scratch::new();
    let title = format!("\"a\\np cnf 1 1\\r0 {0} --plain {0}\"", "x".repeat(90));
    let rules = edited("abcd", "\"ABCD Tiles\"", &title)
        .replace("\"A\"", "\"-\"")
        .replace("\"BCD\"", "'\"\\&'");
    let cnf =
        gridsolve(&["encode", &scratch.file("rules.toml", rules), "--annotate"], "1 3 -.- ... -.-")
            .ok();
    assert_eq!(Formula::parse(&cnf).variables, 16);
    assert_eq!(cnf.matches("cnf 1").count(), 1, "only the header may look like one");
    assert!(cnf.lines().all(|line| line.len() < 120 && !line.contains('\r')));
    for directive in ["--plain", "p show 1 0", "t wmc", "ind 1 0", "red 1 0", "MUST", "varname 1 x"]
    {
        // With one of these lengths, the title is folded just before the directive.
        for length in 85..100 {
            let title = format!("\"{} {directive}\"", "x".repeat(length));
            let rules = Rules::from_toml(&edited("dominoes", "\"Dominoes\"", &title)).unwrap();
            let (board, mut cnf) = (rules.board(&["..."]).unwrap(), Vec::new());
            rules.encode(&board, ModelFormat::Cnf, &Options::default(), &mut cnf).unwrap();
            let cnf = String::from_utf8(cnf).unwrap();
            assert!(
                !cnf.lines().any(|line| line[1..].trim_start().starts_with(directive)),
                "{cnf}"
            );
        }
    }

    let rules = edited("triviador", "first = \"X\"\nsecond = \"O\"", "first = '\"'\nsecond = '\\'");
    let dot =
        gridsolve(&["encode", &scratch.file("rules.toml", rules), "--format", "dot"], "1 2 \"\\")
            .ok();
    assert!(dot.contains(r#"label="r1c1\n\"""#) && dot.contains(r#"label="r1c2\n\\""#), "{dot}");
}

fn decode(result: impl AsRef<[u8]>) -> Run {
    let scratch = Scratch::new();
    gridsolve(&["decode", "abcd", &scratch.file("wall.in", PLUS), "-"], result)
}

/// The true variables of the one plus in `color`.
fn model(color: char) -> String {
    let cnf = gridsolve(&["encode", "abcd"], PLUS).ok();
    let held = names(&cnf)
        .into_iter()
        .zip(1..)
        .filter(|(name, _)| name.starts_with("tile") || name.contains(color));
    held.map(|(_, variable)| format!("{variable} ")).collect()
}

#[test]
fn decode_reads_every_dialect_and_says_whether_it_is_smallest() {
    let smallest = model('B');
    for result in [
        format!("c hello\ns SATISFIABLE\nv {smallest}-2\nv 0\n").into_bytes(),
        format!("v {smallest}0\r\ns SATISFIABLE").into_bytes(),
        utf16(&format!("SAT\r\n{smallest}0\r\n"), u16::to_le_bytes),
    ] {
        assert_eq!(decode(result).ends(0, &["it is the smallest"]).out, "Case 1:\nABA\nBBB\nABA\n");
    }
    assert_eq!(
        decode(format!("SAT\n{}0\n", model('D')))
            .ends(0, &["not the smallest", "(1,2) can be B"])
            .out,
        "Case 1:\nADA\nDDD\nADA\n"
    );
    let scratch = Scratch::new();
    for result in ["s UNSATISFIABLE\n", "UNSAT\n"] {
        assert_eq!(decode(result).ends(1, &["says UNSAT, but", "finds a tiling"]).out, "");
        let run = gridsolve(&["decode", "abcd", &scratch.file("hole.in", "1 1 ."), "-"], result);
        assert_eq!(run.ends(0, &["solver's word"]).out, "Case 1: Not Possible!\n");
    }
}

#[test]
fn decode_prints_no_answer_from_a_false_unknown_or_broken_result() {
    for (result, code, cause) in [
        ("s SATISFIABLE\nv 0\n".into(), 1, "rule `cover`"),
        (format!("SAT\n2 {}0\n", model('B')), 1, "not both (1,2) is B and (1,2) is C"),
        ("s UNKNOWN\n".into(), 3, "unknown"),
        ("INDET\n".into(), 3, "unknown"),
        ("c UNKNOWN\n".into(), 3, "unknown"),
        (String::new(), 2, "empty"),
        ("c working\n".into(), 2, "cut off"),
        ("s UNSAT".into(), 2, "<stdin>:1:3"),
        ("UNS".into(), 2, "cut off"),
        ("p cnf 1 1\n1 0\n".into(), 2, "this is a formula"),
        ("UNSAT core follows\n".into(), 2, "end of the line"),
        ("s SATISFIABLE\n".into(), 2, "no model"),
        (format!("s SATISFIABLE\nv {}", model('B')), 2, "cut off"),
        (
            "SAT\n17 0\n".into(),
            1,
            "17 variables and the formula 16, so is it that of a larger board?",
        ),
        (
            "SAT\n1 -2 -3 0\n".into(),
            1,
            "3 variables and the formula 16, so is it that of a smaller board?",
        ),
        ("sat\n1 -2 -3\n".into(), 2, "that of a smaller board"),
        ("SAT\n1 -1 0\n".into(), 2, "both true and false"),
        ("SAT\n-9223372036854775808 0\n".into(), 1, "larger board"),
        ("s UNSATISFIABLE\ns SATISFIABLE\n".into(), 2, "second result"),
        ("s UNSATISFIABLE\nv 1 0\n".into(), 2, "has a model"),
    ] {
        assert_eq!(decode(&result).ends(code, &[cause]).out, "", "{result:?}");
    }
    gridsolve(&["decode", "abcd", "-", "-"], "").ends(2, &["only one"]);
}

#[test]
fn prove_writes_an_unsatisfiable_formula_a_proof_and_the_answer() {
    let scratch = Scratch::new();
    gridsolve(&["prove", "abcd", "--out-dir", &scratch.path("")], sample("abcd.traps.in")).ok();
    assert_eq!(scratch.list("").len(), 15);
    let file =
        |case, extension| crate::support::read(scratch.path(&format!("case-{case}.{extension}")));
    assert_eq!((1..=5).map(|case| file(case, "out")).collect::<String>(), sample("abcd.traps.out"));
    for case in 1..=5 {
        let formula = Formula::parse(&file(case, "cnf"));
        assert_eq!(formula.solve(vec![0; formula.variables + 1]), None);
        assert!(formula.is_refuted_by(&file(case, "drat")), "case {case}");
    }
    let satisfiable = Formula::parse(
        &gridsolve(&["encode", "abcd", "--case", "3"], sample("abcd.traps.in")).ok(),
    );
    assert!(!satisfiable.is_refuted_by(&file(3, "drat")));
    let encoded = gridsolve(&["encode", "abcd", "--case", "4"], sample("abcd.traps.in")).ok();
    let is_for_counters = |line: &&str| line.starts_with("c t ") || line.starts_with("c p show ");
    assert!(file(4, "cnf").lines().eq(encoded.lines().filter(|line| !is_for_counters(line))));
}

#[test]
fn an_unfinished_proof_leaves_no_file() {
    let scratch = Scratch::new();
    let boards = input("dominoes", &[vec!["..".into()], mutilated(20)]);
    gridsolve(&["prove", "dominoes", "--out-dir", &scratch.path(""), "--time-limit", "1"], boards)
        .ends(3, &["case 2", "time limit"]);
    assert_eq!(scratch.list(""), ["case-1.cnf", "case-1.drat", "case-1.out"]);
}

#[test]
fn a_cell_that_no_tile_fits_is_named_and_makes_no_empty_clause() {
    let cnf = gridsolve(&["encode", "abcd"], "1 4 AA.A A... .A.A AAAA").ok();
    assert!(cnf.contains("c Unsatisfiable: there is no way to cover (3,1)"), "{cnf}");
    assert!(Formula::parse(&cnf).clauses.iter().all(|clause| !clause.is_empty()));
    let annotated = gridsolve(&["encode", "abcd", "--annotate"], "1 1 .").ok();
    let words = "c cover: there is no way to cover (1,1)\n4 0\n\
                 c cover: there is no way to cover (1,1), but the rules demand one, so no model exists\n-4 0\n";
    assert!(annotated.contains(words), "{annotated}");
}

#[test]
fn pieces_that_are_left_out_have_no_placements() {
    let cnf = gridsolve(&["encode", "pentominoes", "--size=3x5", "--pieces=LTY"], "").ok();
    assert_eq!(names(&cnf).iter().filter(|name| name.starts_with("tile(")).count(), 44);
    assert_eq!((cnf.matches("c group count").count(), cnf.matches("c Shape").count()), (3, 20));
}

#[test]
fn the_incremental_file_replays_to_its_verdicts_and_the_answer() {
    let file =
        gridsolve(&["encode", "abcd", "--case", "3", "--format", "icnf"], sample("abcd.traps.in"))
            .ok();
    let queries = crate::support::replay(&file, |cnf| {
        let formula = Formula::parse(cnf);
        formula.solve(vec![0; formula.variables + 1]).is_some()
    });
    let colors: String = queries
        .iter()
        .filter_map(|query| query.strip_suffix("? yes")?.split(" be ").nth(1))
        .collect();
    let answer = sample("abcd.traps.out")
        .split("Case ")
        .nth(3)
        .unwrap()
        .replace(|symbol| !"BCD".contains(symbol), "");
    assert!(colors == answer && queries.contains(&"can (3,2) be B? no"), "{queries:?}");
}

#[test]
fn a_proof_has_no_line_for_model_counters() {
    let scratch = Scratch::new();
    for size in ["2x3", "3"] {
        gridsolve(&["prove", "dominoes", "--size", size, "--out-dir", &scratch.path("")], "").ok();
        let cnf = crate::support::read(scratch.path("case-1.cnf"));
        assert!(cnf.contains("\np cnf ") && !cnf.contains("c p show") && !cnf.contains("c t "));
    }
}

#[test]
fn tiles_of_one_symbol_need_no_variables_for_it() {
    let cnf = gridsolve(&["encode", "plain-dominoes", "--size=2x3"], "").ok();
    assert!(cnf.contains("\np cnf 7 16\n") && !cnf.contains("show("), "{cnf}");

    let scratch = Scratch::new();
    let rules =
        scratch.file("rules.toml", edited("plain-dominoes", "tiles =", "cover = 'some'\ntiles ="));
    let file = gridsolve(&["encode", &rules, "--size=1x3", "--format=icnf"], "").ok();
    assert!(!file.contains("show("), "{file}");
    let queries = crate::support::replay(&file, |cnf| {
        let formula = Formula::parse(cnf);
        formula.solve(vec![0; formula.variables + 1]).is_some()
    });
    let last =
        ["can (1,2) be covered? yes", "can (1,3) be covered? no", "can (1,3) be uncovered? yes"];
    assert_eq!(queries[2..], last);
}

#[test]
fn batsat_reads_the_incremental_file_as_it_is() {
    struct Verdicts(Vec<bool>);
    impl batsat::Callbacks for Verdicts {
        fn on_result(&mut self, verdict: batsat::lbool) {
            self.0.push(verdict == batsat::lbool::TRUE);
        }
    }
    let file = gridsolve(&["encode", "abcd", "--case=3", "--format=icnf"], sample("abcd.in")).ok();
    let mut solver = batsat::Solver::new(Default::default(), Verdicts(Vec::new()));
    batsat::dimacs::parse(&mut file.as_bytes(), &mut solver, false, true).unwrap();
    let ours = file.lines().filter_map(|line| Some(line.rsplit_once("? ")?.1 == "yes"));
    assert!(solver.cb().0.contains(&false));
    assert_eq!(solver.cb().0, Vec::from_iter(ours));
}
