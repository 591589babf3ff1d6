//! The forms of input and output that rule files can ask for, and the options that stand in for them.

use fastrand::Rng;

use crate::direct::brute;
use crate::support::puzzles::{KING, small_noise};
use crate::support::{Run, STRATEGIES, Scratch, edited, gridsolve};

const DOMINOES: &str = "[tiling]\nopen = '.'\nblocked = '#'\ntiles = [{ name = 'D', shape = ['##'], rotate = true }]\n";
const KINGS: &str = "[geography]\nopen = '.'\nblocked = '#'\nstart = 'K'\nfirst-wins = 'A'\nsecond-wins = 'B'\n\
                     moves = [[0, 1], [1, 0], [1, 1], [1, -1]]\n";

/// Runs a command on the rule file that has `tables`.
fn run(command: &str, tables: &str, arguments: &[&str], input: &str) -> Run {
    let scratch = Scratch::new();
    gridsolve(
        &[&[command, &scratch.file("rules.toml", format!("schema = 1\n{tables}"))], arguments]
            .concat(),
        input,
    )
}

#[test]
fn each_form_of_input_is_read_without_a_note_and_written_back() {
    for (keys, input, output) in [
        ("", "..\n\n\n.#\n", "DD\n\nimpossible\n\n"),
        ("cases = 'counted'", "2\n..\n\n.\n.\n", "DD\n\nD\nD\n\n"),
        ("cases = 'single'", ".\n.\n", "D\nD\n\n"),
        ("cases = 'single'\nsize = 'cols-rows'", "3 1\n..#\n", "DD#\n\n"),
        (
            "cases = 'until-zeros'\nsize = 'cols-rows'\ncells = false",
            "1 2\n2 1\n0 0\n",
            "D\nD\n\nDD\n\n",
        ),
        ("size = 'side'\ncells = false", "1 2", "impossible\n\nDD\nDD\n\n"),
    ] {
        let tables = format!("{DOMINOES}[input]\n{keys}\n");
        let solved = run("solve", &tables, &[], input);
        assert_eq!((solved.out.as_str(), solved.err.as_str()), (output, ""), "{keys}");
        let rules = gridsolve::Rules::from_toml(&format!("schema = 1\n{tables}")).unwrap();
        let read = |text: &[u8]| rules.read(text).map(Result::unwrap).collect::<Vec<_>>();
        let mut written = Vec::new();
        rules.write_input(&read(input.as_bytes()), &mut written).unwrap();
        assert_eq!(read(&written), read(input.as_bytes()));
    }
    let single = format!("{DOMINOES}[input]\ncases = 'single'\n");
    assert_eq!(
        run("solve", &single, &[], "..\n\n..\n").ends(2, &[":3:1", "after its single case"]).out,
        "DD\n\n"
    );
}

#[test]
fn numbers_and_words_stand_in_for_the_grid_and_are_checked() {
    let scratch = Scratch::new();
    let input = scratch.file("input.txt", "...\n...\n...\n\n....\n....\n");
    for (cover, keys, right, wrong, verdict) in [
        (
            "most",
            r#"answer = "{tiles} {uncovered}\n""#,
            "4 1\n4 0\n",
            "4 1\n3 2\n",
            "case 2: wrong number",
        ),
        (
            "most",
            r#"answer = "{tiles} {count}\n""#,
            "4 18\n4 5\n",
            "4 17\n4 5\n",
            "case 1: wrong count",
        ),
        ("all", "answer = \"{count}\\n\"\nmodulo = 3", "0\n2\n", "0\n5\n", "case 2: wrong count"),
        (
            "all",
            "answer = \"{count}\\n\"\nimpossible = \"none\\n\"",
            "none\n5\n",
            "0\n5\n",
            "case 1: false possible",
        ),
        (
            "all",
            "answer = \"YES\\n\"\nimpossible = \"NO\\n\"",
            "NO\nYES\n",
            "NO\nNO\n",
            "case 2: false impossible",
        ),
    ] {
        let tables = format!("{DOMINOES}cover = '{cover}'\n[output]\n{keys}\n");
        for strategy in STRATEGIES {
            assert_eq!(run("solve", &tables, &[&input, "--strategy", strategy], "").ok(), right);
        }
        assert_eq!(run("check", &tables, &[&input, "-"], right).ok(), "ok: 2 cases\n");
        assert!(
            run("check", &tables, &[&input, "-"], wrong).ends(1, &[]).out.starts_with(verdict),
            "{keys}"
        );
    }
}

#[test]
fn a_yes_or_no_text_takes_one_query() {
    let scratch = Scratch::new();
    let rules = scratch.file("rules.toml", edited("dominoes", "\\n{grid}", " YES"));
    let solved =
        gridsolve(&["solve", &rules, "--size", "6", "--strategy", "textbook", "--stats"], "");
    assert_eq!((solved.stat("SAT queries"), solved.out.as_str()), (1, "Case 1: YES\n"));
}

#[test]
fn the_winner_from_the_start_matches_brute_force() {
    let mut rng = Rng::with_seed(90);
    let (mut input, mut expected) = (String::new(), String::new());
    for _ in 0..200 {
        let mut rows = small_noise(&mut rng, 14, ['.', 'X'], 0.4);
        let (row, col) = (rng.usize(..rows.len()), rng.usize(..rows[0].len()));
        rows[row].replace_range(col..=col, ".");
        expected += if brute::geography::solve(&rows, &KING)[row][col..].starts_with('A') {
            "Alice wins\n"
        } else {
            "Bob wins\n"
        };
        rows[row].replace_range(col..=col, "K");
        input += &(rows.join("\n").replace('X', "#") + "\n\n");
    }
    let tables = format!(
        "{KINGS}[output]\nanswer = \"{{winner}} wins\\n\"\nfirst = 'Alice'\nsecond = 'Bob'\n"
    );
    for strategy in STRATEGIES {
        assert_eq!(run("solve", &tables, &["--strategy", strategy], &input).ok(), expected);
    }
    let scratch = Scratch::new();
    let checked = run("check", &tables, &[&scratch.file("input.txt", "K.\n"), "-"], "Bob wins\n")
        .ends(1, &[]);
    assert!(checked.out.starts_with("case 1: wrong winner\nThe winner is Alice, not Bob."));
    assert_eq!(run("solve", KINGS, &[], &run("generate", KINGS, &[], "").ok()).ok().len(), 40);
    assert!(run("explain", KINGS, &[], ".K\n").ok().contains("From (1,2) the first player wins"));
}

#[test]
fn a_board_needs_exactly_one_start() {
    assert_eq!(
        run("solve", KINGS, &[], "K.\n\n..\n..").ends(2, &[":4:3: case 2", "no start `K`"]).out,
        "A\n"
    );
    run("solve", KINGS, &[], "K.\n.K\n")
        .ends(2, &[":2:2: case 1", "a second start `K`: the first is at (1,1)"]);
    run("solve", KINGS, &["--size", "3"], "").ends(2, &["--size", "its start"]);
}

#[test]
fn size_pieces_and_any_have_clear_errors() {
    for (arguments, cause) in [
        (&["tetrominoes", "--size", "4", "--pieces", "TTQZ"][..], "piece 3 of `TTQZ` is `Q`"),
        (&["dominoes", "--size", "4", "--pieces", "D"], "no tile of these rules has a `name`"),
        (&["trail", "--size", "4", "--pieces", "T"], "for tiling puzzles"),
        (&["abcd", "--size", "3x4"], "square"),
        (&["pentominoes", "3x20"], "did you mean `--size 3x20`?"),
        (&["twokings", "--size", "3"], "belongs to a player"),
        (&["trail", "fields.in", "--size", "3"], "cannot be used with"),
    ] {
        gridsolve(&[&["solve"], arguments].concat(), "").ends(2, &[cause]);
    }
    gridsolve(&["solve", "pentominoes"], "..Q\n").ends(2, &[":1:3", "one of `FILNPTUVWXYZ`"]);
    gridsolve(&["solve", "pentominoes"], "1 2\n..\n").ends(2, &["boards without sizes"]);
    assert!(gridsolve(&["explain", "tetrominoes"], "T....\n").ok().contains("1 {T} . "));
    gridsolve(&["solve", "abcd"], "1 1 B").ends(2, &["unknown symbol `B`"]);
}

#[test]
fn json_has_the_tiles_the_winners_or_the_verdict() {
    let json = |puzzle, input| {
        gridsolve(&["solve", puzzle, "--format", "json"], input).ok().replace('"', "'")
    };
    assert_eq!(
        json("tetrominoes", "....\n\n.\n"),
        "{'case':1,'tiles':[{'cells':[[1,1],[1,2],[1,3],[1,4]],'name':'I'}]}\n{'case':2,'solved':false}\n"
    );
    assert_eq!(
        json("dominoes", "1 1 2 .."),
        "{'case':1,'tiles':[{'cells':[[1,1],[1,2]],'color':'B'}]}\n"
    );
    assert_eq!(json("trail", "1 3 ... 0 0"), "{'case':1,'grid':['BAB']}\n");
    assert_eq!(json("triviador", "1 1 O"), "{'case':1,'winner':'O'}\n");

    let check = |flags: &[&str], output| {
        gridsolve(
            &[&["check", "tetrominoes", "--size", "2x4", "-", "--format", "json"], flags].concat(),
            output,
        )
    };
    assert_eq!(check(&["--any"], "OOOO\nOOOO\n\n").ok(), "{\"case\":1,\"verdict\":\"ok\"}\n");
    let wrong: serde_json::Value =
        serde_json::from_str(&check(&[], "OOOO\nOOOO\n\n").ends(1, &[]).out).unwrap();
    assert_eq!(
        (&wrong["verdict"], &wrong["line"], &wrong["cells"]),
        (
            &"not smallest".into(),
            &1.into(),
            &serde_json::json!([[1, 1], [1, 2], [1, 3], [1, 4], [2, 1], [2, 2], [2, 3], [2, 4]])
        )
    );
    assert!(check(&["--any"], "OOOO \nOOOO\n\n").ends(1, &[]).out.contains("whitespace"));
}

#[test]
fn keys_that_do_not_go_together_are_pointed_out() {
    let tile = |keys: &str| {
        format!("[tiling]\nopen = '.'\nblocked = '#'\ntiles = [{{ shape = ['##'], {keys} }}]\n")
    };
    let two = "[tiling]\nopen = '.'\nblocked = '#'\ntiles = [{ name = 'A', shape = ['#'] }, { shape = ['##'], name = 'B' }]\n";
    // The caret must be at the start of `marked`.
    for (tables, marked, cause) in [
        (tile("rotate = true"), "['##']", "needs a `name` or `paint`"),
        (tile("paint = ['<>'], count = 1"), "1", "needs a `name`"),
        (tile("paint = ['<>']") + "colors = 'B'", "['<>']", "cannot be used with `colors`"),
        (tile("paint = ['<']"), "'<'", "as long as its row"),
        (tile("paint = ['<#']"), "'<#'", "in both `blocked` and `paint`"),
        (tile("name = 'D', count = [2, 1]"), "[2, 1]", "smaller comes first"),
        (tile("name = 'D', count = 'one'"), "'one'", "[least, most]"),
        (tile("name = 'D'") + "colors = ['A']", "['A']", "such as \"BCD\""),
        (tile("name = 'DD'"), "'DD'", "exactly one character"),
        (two.replace("'B'", "\"A\""), "\"A\"", "twice in `name`"),
        (format!("{DOMINOES}stock-per-color = 1"), "1", "`count = 1`"),
        (format!("{DOMINOES}cover = 'mots'"), "'mots'", "did you mean `most`?"),
        (
            format!("{two}[output]\nanswer = '{{tiles}}'"),
            "'{tiles}",
            "unless all tiles have one area",
        ),
        (
            format!("{DOMINOES}[output]\nanswer = '{{grid}}{{count}}'"),
            "'{grid}",
            "cannot be used with `{grid}`",
        ),
        (format!("{DOMINOES}[output]\nmodulo = 7"), "7", "needs `{count}`"),
        (format!("{DOMINOES}[output]\nfirst = 'Al'"), "'Al'", "a word for `{winner}`"),
        (format!("{KINGS}[output]\nfirst = 'Al'\nsecond = \"Al\""), "\"Al", "must differ"),
        (format!("{DOMINOES}[input]\ncells = false"), "false", "needs a `size`"),
        (format!("{DOMINOES}[input]\ncases = 'until-zeros'"), "'until", "needs a `size`"),
        (format!("{KINGS}[input]\nsize = 'side'\ncells = false"), "false", "its start"),
        (format!("{DOMINOES}[judge]\nmin-size = 5\nmax-rows = 4"), "4", "at least 5"),
    ] {
        run("rules", &tables, &[], "").ends(2, &[cause]);
        let at = gridsolve::Rules::from_toml(&format!("schema = 1\n{tables}"))
            .unwrap_err()
            .position()
            .unwrap();
        assert!(
            tables.lines().nth(at.line - 2).unwrap()[at.column - 1..].starts_with(marked),
            "{tables}: {at:?}"
        );
    }
}
