//! The verdicts of `check`.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use fastrand::Rng;

use crate::direct::brute::each;
use crate::direct::brute::tiling::{Rules, Wall};
use crate::support::boards::input;
use crate::support::puzzles::{self, tiling_file};
use crate::support::{BINARY, Run, Scratch, edited, gridsolve, sample, utf16};

fn check(puzzle: &str, input: &str, output: impl AsRef<[u8]>, flags: &[&str]) -> Run {
    let scratch = Scratch::new();
    gridsolve(&[&["check", puzzle, &scratch.file("input.txt", input), "-"], flags].concat(), output)
}

/// The lines `case N: VERDICT`, without `case`, joined by commas.
fn verdicts(run: &Run) -> String {
    let verdicts: Vec<&str> =
        run.out.lines().filter_map(|line| line.strip_prefix("case ")).collect();
    assert_eq!(run.code, i32::from(!verdicts.is_empty()), "{run:?}");
    verdicts.join(", ")
}

#[test]
fn line_ends_and_encodings_are_no_mistake() {
    for puzzle in ["trail", "abcd", "triviador", "twokings"] {
        let right = sample(&format!("{puzzle}.out"));
        let crlf = right.replace('\n', "\r\n");
        for output in [
            utf16(&crlf, u16::to_le_bytes),
            format!("\u{feff}{right}").into(),
            format!("{crlf}\x1a").into(),
            right.into(),
        ] {
            assert!(
                check(puzzle, &sample(&format!("{puzzle}.in")), output, &[])
                    .ok()
                    .starts_with("ok: ")
            );
        }
    }
}

#[test]
fn rules_that_ask_for_crlf_accept_either_line_end() {
    let scratch = Scratch::new();
    let rules = scratch.file("crlf.toml", edited("triviador", "{winner}\\n", "{winner}\\r\\n"));
    assert_eq!(gridsolve(&["solve", &rules], "2 1 X 1 O").ok(), "X\r\nO\r\n");
    for (output, expected) in
        [("X\r\nO\r\n", ""), ("X\nO\n", ""), ("X\r\nX\r\n", "2: wrong winner")]
    {
        assert_eq!(verdicts(&check(&rules, "2 1 X 1 O", output, &[])), expected);
    }
}

#[test]
fn one_fault_is_one_verdict() {
    for (puzzle, from, to, expected) in [
        ("trail", "AXA", "AXB", "2: wrong cell"),
        ("trail", "AXA", "AX.", "2: wrong cell"),
        ("trail", "AXA", "AX?", "2: malformed"),
        ("trail", "AXA\n", "", "2: malformed"),
        ("trail", "AXA\n", "AXA\nAAA\n", "2: malformed"),
        ("trail", "AAAA\n", "AAAAA\n", "3: malformed"),
        ("trail", "AXA", "AXA ", "2: whitespace"),
        ("trail", "AAAA\n\n", "AAAA\n", "3: whitespace"),
        ("trail", "AAAA\n\n", " AAAA\n\n", "3: whitespace"),
        ("trail", "XB\nBABABABA\n\n", "XB\nBABABABA\n", "5: whitespace"),
        ("trail", "B\n", "", "1: missing"),
        ("trail", "AAAA\n", "debug\nAAAA\n", "3: malformed"),
        ("triviador", "X\n", "n = 8\nready\nX\n", "1: malformed"),
        ("abcd", "Case 1", "debug\nCase 1", "1: malformed"),
        ("abcd", "Case 2", "debug\n\n3\nCase 2", "2: malformed"),
        ("triviador", "O", "X", "2: wrong winner"),
        ("triviador", "O", "o", "2: malformed"),
        ("triviador", "O", "O wins", "2: malformed"),
        ("triviador", "O\nX\n", "", "2: missing, 3: missing"),
        ("triviador", "O\nX\n", "O\nX\nX\n", "3: extra output"),
        ("triviador", "O\nX\n", "O\nX", "3: whitespace"),
        ("triviador", "X\nO\n", "XO ", "1: whitespace, 2: whitespace"),
        ("abcd", "Case 2: Not Possible!\n", "", "2: missing"),
        ("abcd", "Possible!", "possible!", "2: malformed"),
        ("abcd", "Case 1:", "Case 0:", "1: malformed"),
        ("abcd", "Case 1:", "Case #1:", "1: malformed"),
        ("abcd", "Case 1:", "Case 1: ", "1: whitespace"),
        ("abcd", "Case 1:\nAAA\nAAA\nAAA", "Case 1: Not Possible!", "1: false impossible"),
        ("abcd", "AAA\nAAA\nAAA", "ABA\nBBB\nABA", "1: illegal tiling"),
        ("abcd", " Not Possible!", "\nBBBAA\nBBBAA\nBBBAA\nAAAAA\nAAAAA", "2: illegal tiling"),
        ("abcd", "AAAAAAAAAAAA\n", "AAAA", "3: malformed"),
    ] {
        let (input, right) = (sample(&format!("{puzzle}.in")), sample(&format!("{puzzle}.out")));
        assert!(right.contains(from));
        let output = right.replacen(from, to, 1);
        assert_eq!(verdicts(&check(puzzle, &input, &output, &[])), expected, "{output}");
        let lenient = if expected.contains("whitespace") { "" } else { expected };
        assert_eq!(
            verdicts(&check(puzzle, &input, &output, &["--ignore-whitespace"])),
            lenient,
            "{output}"
        );
    }
}

#[test]
fn the_place_is_shown() {
    let run = check("trail", "1 3 ... 1 1 . 0 0", "BBB\n\nB \t\n\n", &[]);
    assert!(
        run.out.contains("(1,2) is A, not B")
            && run.out.contains("B [B] B")
            && run.out.contains("B [A] B"),
        "{}",
        run.out
    );
    assert!(run.out.contains("line 3, column 2") && run.out.contains("B·→⏎"), "{}", run.out);
    let run = check("triviador", "2 1 X 1 ?", "O\nO\n", &[]).ends(2, &["case 2"]);
    assert!(run.out.starts_with("case 1: wrong winner\nThe winner is X, not O."), "{}", run.out);
}

#[test]
fn tiling_verdicts_match_brute_force() {
    let (mut rng, scratch) = (Rng::with_seed(61), Scratch::new());
    let mut met = Vec::new();
    for _ in 0..500 {
        let rules = puzzles::tiling(&mut rng);
        let board = puzzles::tiling_board(&mut rng, &rules);
        let stages = [
            ("illegal tiling", Rules { conflicts: Vec::new(), stock: None, ..rules.clone() }),
            ("color clash", Rules { stock: None, ..rules.clone() }),
            ("out of stock", rules.clone()),
        ];
        let walls = stages.map(|(verdict, rules)| (verdict, Wall::new(&board, &rules)));
        let colors: Vec<char> = rules.colors.chars().collect();
        let noise = walls[0].1.draw(
            &each(walls[0].1.open)
                .map(|cell| (1 << cell, colors[rng.usize(..colors.len())]))
                .collect::<Vec<_>>(),
        );
        let grid = walls
            .get(rng.usize(..4))
            .and_then(|(_, wall)| rng.choice(wall.all_grids()))
            .unwrap_or(noise);

        let symbols: Vec<char> = grid.concat().chars().collect();
        let matches_grid = |cells, color| each(cells).all(|cell| symbols[cell] == color);
        let expected = match walls
            .iter()
            .find(|(_, wall)| !wall.search(wall.open, &matches_grid, &mut |_| true))
        {
            Some((verdict, _)) => format!("1: {verdict}"),
            None if walls[2].1.all_grids()[0] == grid => String::new(),
            None => "1: not smallest".into(),
        };
        let (file, output) = (
            scratch.file("rules.toml", tiling_file(&rules)),
            format!("Case 1:\n{}\n", grid.join("\n")),
        );
        assert_eq!(
            verdicts(&check(&file, &input("dominoes", &[board]), output, &[])),
            expected,
            "{rules:?} {grid:?}"
        );
        met.push(expected);
    }
    for verdict in ["", "1: illegal tiling", "1: color clash", "1: out of stock", "1: not smallest"]
    {
        assert!(met.iter().filter(|met| *met == verdict).count() >= 10, "too few of {verdict:?}");
    }
}

#[test]
fn a_legal_tiling_is_accepted_without_solving_its_board() {
    let rules = gridsolve::Rules::builtin("pentominoes").unwrap();
    let input = "....................\n".repeat(3) + "\n";
    let output = gridsolve(&["solve", "pentominoes", "--any"], &input).ok();
    // The limits are checked once in a fixed number of steps, so the checks measure the work.
    let work = |output: &str| {
        let checks = Arc::new(AtomicUsize::new(0));
        let counter = Arc::clone(&checks);
        let options = gridsolve::Options::default().any(true).on_progress(move |_| {
            counter.fetch_add(1, Ordering::Relaxed);
            ControlFlow::Continue(())
        });
        let mistakes =
            rules.check(input.repeat(2).as_bytes(), output.repeat(2).as_bytes(), &options);
        (mistakes.unwrap().len(), checks.load(Ordering::Relaxed))
    };
    let (legal, denied) = (work(&output), work("impossible\n\n"));
    assert!((legal.0, denied.0) == (0, 2) && 10 * legal.1 < denied.1, "{legal:?} {denied:?}");
}

#[test]
fn with_any_one_fault_is_still_one_verdict() {
    let input = "3  1 2 ..  1 1 .  2 2 .. ..";
    let [one, two, three] = ["Case 1:\nDD\n", "Case 2: Not Possible!\n", "Case 3:\nCD\nCD\n"];
    for (output, expected) in [
        ([one, two, three], ""),
        ([one, "", three], "2: missing"),
        (["", two, three], "1: missing"),
        (["Case 1:\nD\n", two, three], "1: malformed"),
        (["Case 1:\nD D\n", two, three], "1: whitespace"),
        (["Case 1: Not Possible!\n", two, three], "1: false impossible"),
        ([one, "Case 2:\nB\n", three], "2: illegal tiling"),
        ([one, two, "Case 3:\nCC\nCC\n"], "3: color clash"),
    ] {
        assert_eq!(verdicts(&check("dominoes", input, output.concat(), &["--any"])), expected);
    }
    let unlabeled =
        check("tetrominoes", "....\n\n..\n\n....\n....\n", "IIII\n\nOOOO\nOOOO\n\n", &["--any"]);
    assert_eq!(verdicts(&unlabeled), "2: missing");
}

#[test]
fn the_other_letter_case_is_accepted_unless_it_means_something_else() {
    let scratch = Scratch::new();
    let rules = |name, puzzle, from, to| scratch.file(name, edited(puzzle, from, to));
    let both = rules("both.toml", "dominoes", "\"BCD\"", "'Bbe'");
    let players = rules("players.toml", "triviador", "second = \"O\"", "second = 'x'");
    let yes_no = |name, no| {
        let output = format!("[output]\nanswer = \"YES\\n\"\nimpossible = \"{no}\\n\"\n[tiling]");
        scratch.file(name, edited("plain-dominoes", "[tiling]", &output))
    };
    let (words, alike) = (yes_no("words.toml", "NO"), yes_no("alike.toml", "yes"));
    for (puzzle, input, output, expected) in [
        (&*words, "..\n\n.\n", "Yes\nno\n", ""),
        (&words, "..\n\n.\n", "Yes\nyes\n", "2: false possible"),
        (&words, "..\n\n.\n", "Yes \nno\n", "1: whitespace"),
        (&alike, "..\n\n.\n", "yes\nyes\n", "1: false impossible"),
        ("dominoes", "2  1 3 ..A  1 1 .", "CASE 1:\nbBa\ncase 2: not possible!\n", ""),
        (
            "dominoes",
            "2  1 3 ..A  1 1 .",
            "CASE 1:\nb\nb\nb\nCASE 2: not possible!\n",
            "1: malformed",
        ),
        ("trail", "1 3 ... 0 0", "bab\n\n", ""),
        ("trail", "1 3 ... 0 0", "bbb\n\n", "1: wrong cell"),
        ("trail", "1 3 ... 1 2 .. 1 1 . 0 0", "bab\n\nb\n\n", "2: missing"),
        ("triviador", "1 3 XOX", "x\n", ""),
        (&both, "1  1 2 ..", "CASE 1:\nBB\n", ""),
        (&both, "1  1 2 ..", "Case 1:\nbb\n", "1: not smallest"),
        (&players, "1 3 XxX", "x\n", "1: wrong winner"),
    ] {
        assert_eq!(
            verdicts(&check(puzzle, input, output, &["--ignore-case"])),
            expected,
            "{output}"
        );
    }
    assert_eq!(verdicts(&check(&words, "..", "Yes\n", &[])), "1: malformed");
    let lenient = ["--ignore-case", "--ignore-whitespace"];
    for (output, expected) in [("x  o x", ""), ("o o x", "1: wrong winner")] {
        let checked = check("triviador", "3  3 XOX  3 OXO  1 X", output, &lenient);
        assert_eq!(verdicts(&checked), expected, "{output}");
    }
}

#[test]
fn stress_takes_the_other_letter_case_too() {
    let scratch = Scratch::new();
    let lower =
        scratch.file("lower.toml", edited("dominoes", "Case {case}:\\n", "case {case}:\\n"));
    let stress = |flag| {
        let flags = [
            "stress",
            "dominoes",
            "--rounds=4",
            "--size=3",
            flag,
            "--out-dir",
            &scratch.path("out"),
        ];
        gridsolve(&[&flags[..], &["--", BINARY, "solve", &lower]].concat(), "").code
    };
    assert_eq!([stress("--ignore-case"), stress("--ignore-whitespace")], [0, 1]);
}

/// The one mistake in `output`, as JSON.
fn mistake(puzzle: &str, input: &str, output: &str, flags: &[&str]) -> serde_json::Value {
    let run = check(puzzle, input, output, &[flags, &["--format=json"]].concat());
    serde_json::from_str(run.out.lines().find(|line| !line.contains("\"ok\"")).unwrap()).unwrap()
}

#[test]
fn a_recolored_cell_is_the_one_that_is_named() {
    let (input, right, mut changes) = (sample("abcd.in"), sample("abcd.out"), 0);
    let start = right.find("Case 3:\n").unwrap() + 8;
    for (at, old) in right[start..].char_indices().filter(|(_, old)| "BCD".contains(*old)) {
        for new in "BCD".chars().filter(|&new| new != old) {
            let output = format!("{}{new}{}", &right[..start + at], &right[start + at + 1..]);
            let (row, col) = (at / 13 + 1, at % 13 + 1);
            let found = mistake("abcd", &input, &output, &[]);
            let message = found["message"].as_str().unwrap();
            assert_eq!(found["cells"], serde_json::json!([[row, col]]));
            assert!(
                message.contains(&format!("({row},{col})")) && message.matches('(').count() == 1
            );
            // With any tiling allowed, it is the five cells of the spoiled tile.
            let cells =
                mistake("abcd", &input, &output, &["--any"])["cells"].as_array().unwrap().clone();
            assert!(
                cells.len() == 5 && cells.contains(&serde_json::json!([row, col])),
                "{cells:?}"
            );
            changes += 1;
        }
    }
    assert_eq!(changes, 90);
    let picture = check("abcd", &input, right.replace("AACDDDAAACCC", "AACDDDAAACBC"), &[]).out;
    assert_eq!(
        (picture.matches('[').count(), picture.matches("C [B] C").count()),
        (2, 1),
        "{picture}"
    );
}

#[test]
fn with_any_each_region_that_cannot_be_divided_is_named() {
    let found =
        mistake("dominoes", "1 2 7 ....... .......", "Case 1:\nBBBCCDD\nDDCBBBB\n", &["--any"]);
    assert_eq!(found["cells"], serde_json::json!([[1, 1], [1, 2], [1, 3], [2, 3]]));
}

#[test]
fn the_column_counts_from_the_start_of_the_line() {
    let out = check("triviador", "3 1 X 1 O 1 X", "X O X X", &[]).out;
    for column in [2, 4, 6] {
        assert!(out.contains(&format!("At line 1, column {column} ")), "{out}");
    }
}

#[test]
fn an_output_on_one_line_has_only_its_wrong_case_blamed() {
    let flat = sample("abcd.out").replace('\n', " ").replace("AACDDDAAACCC", "AACDDDAAACBC");
    let run = check("abcd", &sample("abcd.in"), flat, &["--ignore-whitespace"]);
    assert!(verdicts(&run) == "3: illegal tiling" && run.out.contains("at (5,11)."), "{run:?}");
    let run = check("triviador", "3 1 X 1 O 1 X", "X Q X\n", &["--ignore-whitespace"]);
    assert_eq!(verdicts(&run), "2: malformed");
}

#[test]
fn the_words_of_a_last_line_that_is_cut_off_are_not_taken_for_cases() {
    let walls = "3 1 . 1 . 1 .";
    for (output, malformed) in
        [("Case 1: Not Poss", 1), ("Case 1: Not Possible!\nCase 2: Not Poss", 2)]
    {
        let found = verdicts(&check("abcd", walls, output, &[]));
        assert!(found.starts_with(&format!("{malformed}: malformed")), "{found}");
        assert!(
            found.matches("malformed").count() == 1 && found.ends_with("3: missing"),
            "{found}"
        );
    }
}
