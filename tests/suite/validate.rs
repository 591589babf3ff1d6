//! `validate` accepts exactly the strict form, and test suites have it.

use fastrand::Rng;

use crate::support::{Scratch, edited, gridsolve, read};

/// Rule files that use every key of `[input]` and `[judge]`, each with a text that some of its
/// inputs have.
pub fn formats() -> Vec<(String, &'static str)> {
    let geography = "[geography]\nopen = '.'\nblocked = '#'\nfirst-wins = 'A'\nsecond-wins = 'B'\n\
                     moves = [[0, 1], [1, 0]]\nstart = 'K'";
    let conquest = "[conquest]\nfirst = 'X'\nsecond = 'O'\nlinks = [[0, 1], [1, 0]]";
    let tiling = |more: &str, count: &str| {
        format!(
            "[tiling]\nopen = '.'\nblocked = '#'\n{more}\ntiles = [\
             {{ name = 'D', shape = ['##'], rotate = true }}, \
             {{ name = 'L', shape = ['#.', '##'], rotate = true{count} }}]"
        )
    };
    let counting = format!("[output]\nanswer = \"{{count}}\\n\"\n{}", tiling("", ""));
    [
        (
            "cases = 'single'\nsize = 'cols-rows'",
            "min-size = 2\nmax-rows = 3\nmax-cols = 5",
            geography,
            ".K",
        ),
        (
            "",
            "min-size = 3\nmax-size = 5\nmax-cases = 4",
            &tiling("givens = true", ", count = 1"),
            "L",
        ),
        ("cases = 'counted'", "max-size = 4", &tiling("cover = 'most'\ngivens = true", ""), "D."),
        (
            "cases = 'until-zeros'\nsize = 'rows-cols'\ncells = false",
            "max-rows = 3\nmax-cols = 9",
            &counting,
            "3",
        ),
        (
            "cases = 'until-zeros'\nsize = 'side'\nblank-line-before-case = true",
            "max-size = 3\nmax-cases = 3",
            conquest,
            "XO",
        ),
    ]
    .map(|(input, judge, family, text)| {
        (format!("schema = 1\n[input]\n{input}\n[judge]\n{judge}\n{family}\n"), text)
    })
    .into()
}

#[test]
fn each_flaw_is_named_with_its_line() {
    let scratch = Scratch::new();
    let files = Vec::from_iter(
        formats()
            .into_iter()
            .enumerate()
            .map(|(index, rules)| scratch.file(&format!("{index}.toml"), rules.0)),
    );
    let [single, bare, _, sizes, blank] = [0, 1, 2, 3, 4].map(|index| files[index].as_str());
    let rows = scratch.file("rows.toml", edited("twokings", ", [1, 0], [1, 1], [1, -1]", ""));
    for (puzzle, input, place, cause) in [
        ("trail", "", "1:1", "empty"),
        ("trail", "1 2\r\n..\r\n0 0\r\n", "1:4", "CRLF"),
        ("trail", "1 2\n..\r0 0\n", "2:3", "carriage return"),
        ("trail", "\u{feff}1 2\n..\n0 0\n", "1:1", "byte-order mark"),
        ("trail", " 1 2\n..\n0 0\n", "1:1", "extra space"),
        ("trail", "1  2\n..\n0 0\n", "1:3", "extra space"),
        ("trail", "1 2 \n..\n0 0\n", "1:4", "extra space"),
        ("trail", "1 2\n. .\n0 0\n", "2:2", "extra space"),
        ("trail", "1 2\n..\n0 0 \n", "3:4", "extra space"),
        ("trail", "1\t2\n..\n0 0\n", "1:2", "tab"),
        ("trail", "12\n..\n0 0\n", "1:3", "a space and the number of columns are missing"),
        ("trail", "1 2 ..\n0 0\n", "1:4", "should end"),
        ("trail", "1 2\n\n..\n0 0\n", "2:1", "extra empty line"),
        ("trail", "1 2\n..\n\n0 0\n", "3:1", "extra empty line"),
        ("trail", "1 2\n..\n0 0\n\n", "4:1", "extra empty line"),
        ("trail", "1 02\n..\n0 0\n", "1:3", "leading zero"),
        ("trail", "+1 2\n..\n0 0\n", "1:1", "expected the number of rows"),
        ("trail", "1 2\n.x\n0 0\n", "2:2", "other letter case"),
        ("trail", "1 2\n.é\n0 0\n", "2:2", "unknown symbol `é`"),
        ("trail", "1 2\n...\n0 0\n", "2:3", "3 cells, not 2"),
        ("trail", "2 2\n..\n", "3:1", "ends after 1 row"),
        ("trail", "1 2\n..\n", "3:1", "closing `0 0` is missing"),
        ("trail", "1 2\n..\n0 0", "3:4", "newline at the end"),
        ("trail", "0 0\n", "1:1", "no case"),
        ("trail", "0 2\n", "1:1", "at least 1"),
        ("trail", "101 1\n", "1:1", "rows is 101, but [judge] allows at most 100"),
        ("trail", "1 99999999999999999999999\n", "1:3", "too large"),
        ("abcd", "1\n1\nA\n", "2:1", "empty line before the case is missing"),
        ("abcd", "1\n\n\n1\nA\n", "3:1", "extra empty line"),
        ("abcd", "1\n\n1\nA", "4:2", "newline at the end"),
        ("abcd", "2\n\n1\nA\n", "5:1", "announces 2 cases but ends after 1"),
        ("abcd", "1\n\n1\nA\n1\n", "5:1", "should end here"),
        ("abcd", "1001\n", "1:1", "at most 1000"),
        ("abcd", "0\n", "1:1", "at least 1"),
        ("abcd", "1\n\n16\n", "3:1", "at most 15"),
        (&rows, "1\n2 1\nX\nO\n", "2:1", "do not connect"),
        (single, "2 4\n", "1:1", "rows is 4"),
        (single, "1 2\n", "1:1", "asks for at least 2"),
        (single, "2 2\n..\n..\n", "2:1", "no start `K`"),
        (single, "2 2\nK.\n.K\n", "3:2", "second start"),
        (bare, "...\n...\n...\n\n", "4:1", "extra empty line"),
        (bare, "...\n...\n...\n\n\n...\n", "5:1", "extra empty line"),
        (bare, "...\n...\n", "1:1", "rows is 2"),
        (bare, &["...\n...\n...\n"; 5].join("\n"), "17:1", "at most 4 cases"),
        (sizes, "1 10\n0 0\n", "1:1", "columns is 10"),
        (blank, "\n1\nX\n\n0\n", "4:1", "extra empty line"),
    ] {
        let run = gridsolve(&["validate", puzzle], input);
        let is_named =
            run.err.starts_with(&format!("invalid: <stdin>:{place}: ")) && run.err.contains(cause);
        assert!(run.code == 1 && is_named && run.out.is_empty(), "{input:?}: {run:?}");
    }
    gridsolve(&["validate", "trail", "no-such-file"], "").ends(2, &["cannot open"]);
    // No `max-cases` is stated, so any number is legal.
    assert_eq!(
        gridsolve(&["validate", "trail"], "1 1\n.\n".repeat(50) + "0 0\n").ok(),
        "ok: 50 cases\n"
    );
}

/// The lenient reader and the writer are the judges: an input is strict if it comes back unchanged.
#[test]
fn a_changed_input_is_valid_exactly_if_it_is_written_that_way() {
    let (mut rng, scratch, mut valid) = (Rng::with_seed(14), Scratch::new(), 0);
    for (text, _) in formats() {
        let text = text.replace("min-size", "# ").replace("max-", "# ");
        let (file, rules) =
            (scratch.file("rules.toml", &text), gridsolve::Rules::from_toml(&text).unwrap());
        let cases = if text.contains("single") { "--cases=1" } else { "--cases=2" };
        let original = gridsolve(&["generate", &file, "--size=2", cases], "").ok().into_bytes();
        for _ in 0..60 {
            let (mut input, at) = (original.clone(), rng.usize(..original.len()));
            let new = rng.choice(*b" \n\n012.#KXOxL").filter(|_| rng.u8(..4) > 0);
            input.splice(at..at + rng.usize(..2), new);
            let boards: Result<Vec<_>, _> = rules.read(&input[..]).collect();
            let is_strict = boards.is_ok_and(|boards| {
                let mut written = Vec::new();
                !boards.is_empty()
                    && rules.write_input(&boards, &mut written).is_ok()
                    && written == input
            });
            valid += usize::from(is_strict);
            let run = gridsolve(&["validate", &file], &input);
            assert_eq!(
                run.code,
                i32::from(!is_strict),
                "{text}\n{}\n{run:?}",
                input.escape_ascii()
            );
        }
    }
    assert!((10..200).contains(&valid), "{valid}");
}

#[test]
fn a_suite_is_numbered_valid_and_rightly_answered() {
    let scratch = Scratch::new();
    let files = formats()
        .into_iter()
        .enumerate()
        .map(|(index, rules)| scratch.file(&format!("{index}.toml"), rules.0));
    for puzzle in files.chain(["abcd".into(), "twokings".into()]) {
        let folder = Scratch::new();
        let listed = gridsolve(&["generate", &puzzle, "--out-dir", &folder.path("")], "").ok();
        let names = Vec::from_iter(listed.lines().map(|line| line.split_once(':').unwrap().0));
        let pairs = names.iter().flat_map(|name| [format!("{name}.ans"), format!("{name}.in")]);
        assert!(names.len() > 4 && pairs.eq(folder.list("")), "{listed}");
        for (name, number) in names.iter().zip(1..) {
            let [input, answer] = ["in", "ans"].map(|end| folder.path(&format!("{name}.{end}")));
            assert!(name.starts_with(&format!("{number:02}-")));
            gridsolve(&["validate", &puzzle, &input], "").ok();
            assert_eq!(gridsolve(&["solve", &puzzle, &input], "").ok(), read(answer));
        }
        if puzzle == "abcd" {
            for name in
                ["01-tiny", "first-fit-trap", "uncolorable", "most-tiles:", "most-cases: 1000"]
            {
                assert!(listed.contains(name), "{listed}");
            }
        }
    }
    gridsolve(&["generate", "abcd", "--out-dir", &scratch.path("x"), "--size=16"], "")
        .ends(2, &["--size"]);
}
