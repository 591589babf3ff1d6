//! Real SAT solvers, a proof checker and Graphviz on what gridsolve writes.

use std::process::Command;

use fastrand::Rng;

use crate::support::boards::{Pluses, Rows, draw, input, mutilated, wall};
use crate::support::{
    STRATEGIES, Scratch, edited, feed, gridsolve, piece_sets, read, replay, sample,
};

/// Puzzles and inputs: the samples, the smallest walls, planted walls, dominoes, and a stock.
fn workloads(scratch: &Scratch) -> Vec<(String, String)> {
    let mut rng = Rng::with_seed(40);
    let planted: Vec<Rows> =
        (5..=15).map(|side| wall(&mut rng, side, Pluses::Planted, 1.0)).collect();
    let dominoes = input(
        "dominoes",
        &[draw(2, 3, |_, _| '.'), draw(6, 6, |_, _| '.'), draw(3, 3, |_, _| '.'), mutilated(6)],
    );
    let scarce =
        scratch.file("scarce.toml", edited("dominoes", "tiles =", "stock-per-color = 3\ntiles ="));
    let walls = [
        sample("abcd.in"),
        sample("abcd.traps.in"),
        sample("abcd.hard.in"),
        "2 1 . 1 A".into(),
        input("abcd", &planted),
    ];
    let mut workloads: Vec<_> = walls.map(|walls| ("abcd".to_owned(), walls)).into();
    workloads.extend([
        ("dominoes".into(), dominoes),
        (scarce, input("dominoes", &[draw(4, 4, |_, _| '.'), draw(4, 5, |_, _| '.')])),
    ]);
    workloads
}

#[test]
#[ignore = "needs cadical, minisat, picosat and z3"]
fn real_solvers_give_the_smallest_answer() {
    let scratch = Scratch::new();
    for (puzzle, input) in workloads(&scratch) {
        let expected = gridsolve(&["solve", &puzzle], &input).ok();
        for (solver, strategy) in [
            "cadical -q",
            "picosat",
            "minisat {cnf} {result}",
            "cadical",
            "z3",
            "minisat {cnf} /dev/stdout",
        ]
        .into_iter()
        .zip(STRATEGIES.into_iter().cycle())
        {
            assert_eq!(
                gridsolve(
                    &["solve", &puzzle, "--sat-solver", solver, "--strategy", strategy],
                    &input
                )
                .ok(),
                expected,
                "{solver}"
            );
        }
    }
}

#[test]
#[ignore = "needs cadical, minisat and picosat"]
fn real_solvers_read_the_files_and_decode_reads_theirs() {
    let scratch = Scratch::new();
    for (puzzle, input) in workloads(&scratch) {
        let (file, result) = (scratch.file("input.txt", &input), scratch.path("result.txt"));
        for (smallest, case) in
            gridsolve(&["solve", &puzzle], &input).ok().split("Case").skip(1).zip(1..)
        {
            let case = format!("--case={case}");
            let plain =
                scratch.file("plain.cnf", gridsolve(&["encode", &puzzle, &file, &case], "").ok());
            let annotated = scratch.file(
                "words.cnf",
                gridsolve(&["encode", &puzzle, &file, &case, "--annotate"], "").ok(),
            );
            for cnf in [plain, annotated] {
                feed(Command::new("minisat").args([&cnf, &result]), "");
                let printed = ["cadical", "picosat"]
                    .map(|solver| feed(Command::new(solver).arg(&cnf), "").out);
                for reply in printed.into_iter().chain([read(&result)]) {
                    let run = gridsolve(&["decode", &puzzle, &file, "-", &case], reply);
                    let note =
                        match run.out.strip_prefix("Case").unwrap_or_else(|| panic!("{run:?}")) {
                            answer if answer != smallest => "not the smallest",
                            answer if answer.contains("Not Possible!") => "`gridsolve prove`",
                            _ => "it is the smallest",
                        };
                    run.ends(0, &[note]);
                }
            }
        }
    }
}

#[test]
#[ignore = "needs cryptominisat5, cadical, minisat and picosat"]
fn real_solvers_read_a_long_list_of_shown_variables_and_a_folded_title() {
    let scratch = Scratch::new();
    let title = format!("\"{} red 1 0 {0} ind x\"", "x".repeat(97));
    let rules = scratch.file("rules.toml", edited("plain-dominoes", "\"Plain Dominoes\"", &title));
    let cnf = gridsolve(&["encode", &rules, "--size=2x5000"], "").ok();
    assert!(cnf.lines().any(|line| line.len() > 1 << 16));
    let path = scratch.file("long.cnf", cnf);
    for solver in ["cryptominisat5", "cadical", "minisat", "picosat"] {
        assert_eq!(feed(Command::new(solver).arg(&path), "").code, 10, "{solver}");
    }
}

#[test]
#[ignore = "needs the DRAT checker rate"]
fn an_independent_checker_verifies_every_proof() {
    let scratch = Scratch::new();
    let is_verified = |cnf: &str, drat: &str| {
        feed(Command::new("rate").args([cnf, drat]), "").out.contains("s VERIFIED")
    };
    for (puzzle, input) in workloads(&scratch) {
        let folder = Scratch::new();
        let cases = gridsolve(&["prove", &puzzle, "--out-dir", &folder.path("")], &input)
            .ok()
            .lines()
            .count();
        let path = |case: usize, extension: &str| folder.path(&format!("case-{case}.{extension}"));
        assert_eq!(
            (1..=cases).map(|case| read(path(case, "out"))).collect::<String>(),
            gridsolve(&["solve", &puzzle], &input).ok()
        );
        for case in 1..=cases {
            assert!(
                is_verified(&path(case, "cnf"), &path(case, "drat")),
                "{puzzle}, case {case} of\n{input}"
            );
            // Without "and smaller", a solved wall's formula is satisfiable, and the proof must fail.
            let encoding = scratch.file(
                "encoding.cnf",
                gridsolve(&["encode", &puzzle, &format!("--case={case}")], &input).ok(),
            );
            assert_eq!(
                is_verified(&encoding, &path(case, "drat")),
                read(path(case, "out")).contains("Not Possible!")
            );
        }
    }
}

#[test]
#[ignore = "needs the DRAT checker rate"]
fn an_independent_checker_verifies_hundreds_of_generated_proofs() {
    let (mut rng, scratch) = (Rng::with_seed(41), Scratch::new());
    let generated = |puzzle: &str, cases| {
        (puzzle.to_owned(), gridsolve(&["generate", puzzle, "--cases", cases], "").ok())
    };
    let mut inputs = vec![generated("abcd", "300"), generated("dominoes", "40")];
    for round in 0..100 {
        let rules = piece_sets::rules(&mut rng);
        inputs.push((
            scratch.file(&format!("{round}.toml"), piece_sets::file(&rules)),
            piece_sets::board(&mut rng, &rules).join("\n"),
        ));
    }
    for (puzzle, input) in inputs {
        let folder = Scratch::new();
        let cases = gridsolve(&["prove", &puzzle, "--out-dir", &folder.path("")], &input)
            .ok()
            .lines()
            .count();
        for case in 1..=cases {
            let files =
                ["cnf", "drat"].map(|extension| folder.path(&format!("case-{case}.{extension}")));
            let run = feed(Command::new("rate").args(files), "");
            assert!(
                run.code == 0 && run.out.contains("s VERIFIED"),
                "{puzzle}, case {case}: {run:?}"
            );
        }
    }
}

#[test]
#[ignore = "needs cadical"]
fn a_real_solver_gives_the_verdicts_of_the_incremental_file() {
    let mut refusals = 0;
    for (puzzle, input, case) in [
        ("abcd", sample("abcd.in"), "2"),
        ("abcd", sample("abcd.in"), "3"),
        ("tetrominoes", "...S\n....\n....".into(), "1"),
    ] {
        let file = gridsolve(&["encode", puzzle, "--case", case, "--format", "icnf"], input).ok();
        let queries = replay(&file, |cnf| {
            feed(Command::new("cadical").arg("-q"), cnf).out.contains("s SATISFIABLE")
        });
        refusals += queries.iter().filter(|query| query.ends_with("no")).count();
    }
    assert!(refusals > 20, "{refusals}");
}

#[test]
#[ignore = "needs Graphviz"]
fn graphviz_renders_every_graph_and_keeps_text_as_text() {
    let scratch = Scratch::new();
    let odd = edited("triviador", "first = \"X\"\nsecond = \"O\"", "first = '\"'\nsecond = '\\'")
        .replace("\"Triviador\"", "'<b>&lt;\\N\"'");
    let odd = scratch.file("odd.toml", odd);
    for (puzzle, input, case, text) in [
        ("trail", sample("trail.in"), "5", "r5c8"),
        ("trail", "1 1 X".into(), "1", "Racing Car Trail, case 1"),
        ("abcd", sample("abcd.in"), "3", "tile(r1c2,shape1)"),
        ("dominoes", "1 2 3 ... ...".into(), "1", "tile(r1c3,shape2)"),
        ("twokings", sample("twokings.in"), "3", "r4c1"),
        (&odd, "1 2 \"\\".into(), "1", "<b>&lt;\\N\", case 1"),
    ] {
        let dot = gridsolve(&["encode", puzzle, "--format", "dot", "--case", case], input).ok();
        let run = feed(Command::new("dot").arg("-Tsvg"), dot);
        assert_eq!((run.code, run.err.as_str()), (0, ""));
        let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
        let picture = roxmltree::Document::parse_with_options(&run.out, options).unwrap();
        assert!(
            picture
                .descendants()
                .any(|node| node.text().is_some_and(|shown| shown.ends_with(text))),
            "{}",
            run.out
        );
    }
}
