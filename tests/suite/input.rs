//! Judge input as people really have it.

use std::io::Read;

use gridsolve::Rules;

use crate::support::{Scratch, edited, gridsolve, sample, utf16};

const PUZZLES: [&str; 4] = ["trail", "abcd", "triviador", "twokings"];

fn variants(clean: &str) -> Vec<Vec<u8>> {
    let spaced: String = clean
        .chars()
        .flat_map(|c| [Some(c), (c.is_ascii_alphabetic() || c == '.').then_some(' ')])
        .flatten()
        .collect();
    let texts = [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        format!("\u{feff}{clean}"),
        clean.trim_end().to_owned(),
        format!("{}\x1a", clean.trim_end()),
        format!("{clean}\x1a\r\n"),
        format!("\n\n{}", clean.replace('\n', " \n\n\t  ")),
        clean.replace(' ', "\u{a0}").replace('\n', "\u{a0}\n\u{a0}"),
        clean.replace(' ', "\n"),
        clean.replace('\n', " "),
        spaced.replace('\n', "\t"),
        spaced,
        clean.to_lowercase(),
    ];
    let mut variants: Vec<Vec<u8>> = texts.map(String::into_bytes).into();
    variants.extend([
        utf16(&clean.replace('\n', "\r\n"), u16::to_le_bytes),
        utf16(clean, u16::to_be_bytes),
    ]);
    variants
}

#[test]
fn untidy_files_give_the_same_answer_silently() {
    for puzzle in PUZZLES {
        for variant in variants(&sample(&format!("{puzzle}.in"))) {
            let run = gridsolve(&["solve", puzzle], &variant);
            assert_eq!(
                (run.err.as_str(), &run.out),
                ("", &sample(&format!("{puzzle}.out"))),
                "{}",
                variant.escape_ascii()
            );
        }
    }
}

struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

#[test]
fn a_byte_at_a_time_reads_the_same() {
    for puzzle in PUZZLES {
        let (rules, clean) = (Rules::builtin(puzzle).unwrap(), sample(&format!("{puzzle}.in")));
        let expected: Vec<_> = rules.read(clean.as_bytes()).map(Result::unwrap).collect();
        for variant in variants(&clean) {
            assert_eq!(
                rules.read(Trickle(&variant)).map(Result::unwrap).collect::<Vec<_>>(),
                expected
            );
        }
    }
}

#[test]
fn repairs_come_with_one_note() {
    for (puzzle, input, output, note) in [
        ("trail", "1 2\n..\n", "AA\n\n", "`0 0` is missing"),
        ("trail", "12\n..\n00\n", "AA\n\n", "`12` on line 1 was read as `1 2`"),
        ("trail", "1 2\n..\n00", "AA\n\n", "`00` on line 3 was read as `0 0`"),
        ("trail", "12 .. 21 . .", "AA\n\nA\nA\n\n", "`1 2`; the closing `0 0` is missing"),
        ("trail", "111\n. . . . . . . . . . .\n0 0", "BABABABABAB\n\n", "`1 11`"),
        ("trail", "..\n.X\n\n\n.\n", "AB\nBX\n\nB\n\n", "no numbers"),
        ("trail", "..\r\n.X\r\n\r\n.\r\n", "AB\nBX\n\nB\n\n", "no numbers"),
        ("abcd", "A . A\n. . .\nA . A", "Case 1:\nABA\nBBB\nABA\n", "no numbers"),
        ("triviador", "XOXO\nOXO\n", "X\nO\n", "each line"),
        ("twokings", "1\n13\nOXO\n", "O\n", "`1 3`"),
    ] {
        let run = gridsolve(&["solve", puzzle], input).ends(0, &["note: <stdin>", note]);
        assert_eq!((run.out.as_str(), run.err.lines().count()), (output, 1), "{input:?}");
    }
}

#[test]
fn errors_name_place_and_cause_and_keep_earlier_answers() {
    for (puzzle, input, output, place, cause) in [
        ("trail", "1 1\n.\n2 3\n..\n....\n0 0", "B\n\n", ":4:3: case 2", "row 1 is too short"),
        (
            "trail",
            "1 1\r\n.\r\n2 2\r\n..\r\n...\r\n0 0",
            "B\n\n",
            ":5:3: case 2",
            "row 2 is too long",
        ),
        ("trail", "2 2\n. . .\n. .\n0 0", "", ":2:6: case 1", "row 1 is too long"),
        ("trail", "1 2\n. . .\n0 0", "", ":2:5: case 1", "row 1 is too long"),
        ("trail", "2 2\n..\n", "", ":3:1: case 1", "ends after 1 of the board's 2 rows"),
        (
            "trail",
            "2 2\n..\n0 0\n",
            "",
            ":3:1: case 1",
            "a number stands where the board should go on",
        ),
        ("trail", "1 4\n.…\n0 0", "", ":2:2: case 1", "`...` into `…`"),
        (
            "trail",
            "1 1\n.\n0 0\n1 1\n.\n",
            "B\n\n",
            ":4:1",
            "end of the input after the closing `0 0`",
        ),
        ("trail", "1 -2\n", "", ":1:3: case 1", "found `-2`"),
        ("trail", "0 3\n", "", ":1:3: case 1", "cannot be 0"),
        ("trail", "3\n...\n", "", ":2:1: case 1", "number of columns"),
        (
            "trail",
            "111 . . . . . . . . . . . 00",
            "",
            ":1:5: case 1",
            "ambiguous: it could be 1x11 or 11x1",
        ),
        ("trail", "... .X. ...\n", "", ":1:12: case 1", "ambiguous"),
        ("trail", "...\n..\n", "", ":2:3: case 1", "row 2 is too short"),
        ("trail", " \n\n", "", ":3:1", "empty"),
        ("trail", "1 1\n\x1b\n", "", ":2:1: case 1", "U+001B"),
        ("trail", "1 1\n.\n\x1a1 1\n.\n", "B\n\n", ":3:1: case 2", "expected a number"),
        ("abcd", "AAA\nAAA\n", "", ":3:1: case 1", "square"),
        ("abcd", "1\n1.0\nA\n", "", ":2:1: case 1", "found `1.0`"),
        (
            "triviador",
            "2\n1\nX\n3\nX0X\n",
            "X\n",
            ":5:2: case 2",
            "the digit `0` meant to be the letter `O`",
        ),
        ("triviador", "3\nXOX\n", "", ":2:1: case 1", "read as the number of cases"),
        ("triviador", "0XOX\n", "", ":1:1", "the letter `O`"),
        (
            "triviador",
            "3\n1\nX\n1\nO\n",
            "X\nO\n",
            ":6:1: case 3",
            "announces 3 cases but ends after 2",
        ),
        ("triviador", "1\n1\nX\n1\nO\n", "X\n", ":4:1", "after the 1 case announced"),
    ] {
        let run =
            gridsolve(&["solve", puzzle], input).ends(2, &[&format!("<stdin>{place}: "), cause]);
        assert_eq!(run.out, output, "{input:?}");
        assert!(!run.err.contains('\x1b'));
    }
}

#[test]
fn an_error_shows_its_line_with_a_caret() {
    let expected = "error: <stdin>:3:4: case 1: unknown symbol `?`, expected `X` or `O`\n  |  XO?X\n  |    ^\n";
    assert_eq!(gridsolve(&["solve", "triviador"], "1\n4\n\tXO?X\n").err, expected);
}

#[test]
fn an_error_far_into_one_line_keeps_its_column_and_all_answers() {
    let input = format!("50001 {}2 X?", "2\u{a0}XO ".repeat(50_000));
    let run = gridsolve(&["solve", "triviador", "--jobs", "3"], input)
        .ends(2, &["<stdin>:1:250010: case 50001"]);
    assert!(run.out == "X\n".repeat(50_000) && run.err.len() < 400);
}

#[test]
fn missing_files_and_unknown_puzzles_are_named() {
    gridsolve(&["solve", "trail", "no-such.in"], "").ends(2, &["no-such.in: cannot open"]);
    gridsolve(&["solve", "trail", "tests"], "").ends(2, &["tests", "cannot"]);
    gridsolve(&["solve", "trial"], "")
        .ends(2, &["did you mean `trail`", "abcd, triviador, twokings"]);
    gridsolve(&["solve", "tests/samples/abcd.in"], "")
        .ends(2, &["not a rule file", "abcd, triviador"]);
    gridsolve(&["solve", "no-such.toml"], "").ends(2, &["no-such.toml: cannot open"]);
}

#[test]
fn symbols_decide_what_is_guessed() {
    let scratch = Scratch::new();
    let digits = scratch
        .file("digits.toml", edited("trail", "\".\"\nblocked = \"X\"", "\"0\"\nblocked = \"1\""));
    assert_eq!(gridsolve(&["solve", &digits], "1 3 001 1 2\n00\n0 0\n").ok(), "AA1\n\nAA\n\n");
    gridsolve(&["solve", &digits], "001\n").ends(2, &["number of columns"]);

    let cased =
        scratch.file("cased.toml", edited("trail", "second-wins = \"B\"", "second-wins = \"x\""));
    gridsolve(&["solve", &cased], "1 2\n.x\n0 0\n").ends(2, &["unknown symbol `x`"]);
}

#[test]
fn every_framing_is_read() {
    let scratch = Scratch::new();
    for (cases, size, input) in [
        ("until-end", "rows-cols", "1 1 .\n1 1 X\n"),
        ("until-zeros", "side", "1 . 1 X 0"),
        ("until-zeros", "length", "1 . 1 X 0"),
        ("counted", "length", "2 1 . 1 X"),
    ] {
        let rules = edited("trail", "\"until-zeros\"", &format!("{cases:?}"))
            .replace("\"rows-cols\"", &format!("{size:?}"));
        let run = gridsolve(&["solve", &scratch.file("rules.toml", rules)], input);
        assert_eq!((run.out.as_str(), run.err.as_str()), ("B\n\nX\n\n", ""));
    }
}
