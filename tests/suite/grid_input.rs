//! Boards as people write them: pictures, ragged rows and lists, and the keys that go with them.

use gridsolve::{Options, Rules};

use crate::support::grids::picture;
use crate::support::{BINARY, Scratch, edited, gridsolve, utf16};

const DOMINOES: &str =
    "open = '.'\nblocked = '#'\ntiles = [{ name = 'D', shape = ['##'], rotate = true }]";
const GAME: &str = "[geography]\nopen = '.'\nblocked = '#'\nfirst-wins = 'A'\nsecond-wins = 'B'\nmoves = [[0, 1], [1, 0]]";

/// Rules for dominoes, with more top-level `keys` and more keys of `[tiling]`.
fn dominoes(keys: &str, tiling: &str) -> String {
    let shape = if tiling.contains("hex") { "'# #'" } else { "'##'" };
    format!("schema = 1\n{keys}\n[tiling]\n{tiling}\n{}", DOMINOES.replace("'##'", shape))
}

fn run(rules: &str, words: &[&str], input: impl AsRef<[u8]>) -> crate::support::Run {
    let scratch = Scratch::new();
    gridsolve(&[&[words[0], &scratch.file("rules.toml", rules)], &words[1..]].concat(), input)
}

#[test]
fn the_way_a_picture_is_saved_makes_no_difference() {
    for (keys, tiling, board) in [
        ("", "grid = 'hex'", " . ./. # ./ . ."),
        ("", "grid = 'triangle'", " #/.../..."),
        ("", "grid = 'cube'", ".. .#/.. .#"),
        ("input.ragged = true", "", " ../.. ./#  ."),
    ] {
        let (rules, clean) =
            (dominoes(keys, tiling), format!("{0}\n\n{0}\n", board.replace('/', "\n")));
        let expected = run(&rules, &["solve"], &clean).ok();
        assert_eq!(expected, format!("{}\n", clean.replace('.', "D")));
        assert_eq!(run(&rules, &["validate"], &clean).code, 0);
        let indented = String::from_iter(clean.lines().map(|line| format!("   {line}\n")));
        for untidy in [
            clean.replace('\n', "\r\n").into_bytes(),
            clean.replace('\n', " \t \n").into(),
            format!("\u{feff}\n \n{}", clean.trim_end()).into(),
            clean.replace(' ', "\u{a0}").into(),
            utf16(&indented, u16::to_le_bytes),
            indented.into(),
        ] {
            assert_eq!(run(&rules, &["solve"], &untidy).ok(), expected, "{untidy:?}");
            assert_eq!(run(&rules, &["validate"], &untidy).code, 1, "{untidy:?}");
        }
    }
    assert_eq!(
        run(&dominoes("", "grid = 'cube'"), &["solve"], ".   .\n. .\n").ok(),
        "D D\nD D\n\n"
    );
}

#[test]
fn a_picture_that_cannot_be_read_gets_the_place_and_the_cause() {
    for (puzzle, input, phrases) in [
        ("tetrahexes", "\n  . .\n  . .\n", [":3:3: case 1", "hexagon lies between columns"]),
        ("tetrahexes", "...\n", [":1:2:", "hexagon lies between columns"]),
        ("tetrahexes", ". .\n\t. .\n", [":2:1:", "a tab"]),
        ("tetrahexes", "2 2\n. .\n", [":1:1:", "without sizes"]),
        ("soma", "... ...\n... ..\n", [":2:5:", "layer 2 has 2 cells in this row, and not 3"]),
        ("soma", ".. ..\n..\n", [":2:3:", "this row has 1 layer, and not 2"]),
        ("soma", "..\t..\n", [":1:3:", "a tab"]),
        ("hexiamonds", "  .\n . .\n", [":2:3:", "a space is no cell"]),
        ("calendar", "..\n.*\n", [":2:2:", "unknown symbol `*`"]),
        ("pentominoes", "...\n..\n", [":2:3:", "`input.ragged = true`"]),
    ] {
        gridsolve(&["solve", puzzle], input).ends(2, &phrases);
    }
    gridsolve(&["solve", "soma", "--size=3x9"], "").ends(2, &["has 2 sides", "ROWSxCOLSxLAYERS"]);
    gridsolve(&["solve", "tetrahexes", "--size=2x2x7"], "").ends(2, &["has 3 sides", "hexagons"]);
    gridsolve(&["solve", "soma", "--size=999"], "").ends(3, &["25,000,000"]);
    let run = gridsolve(
        &["count", "tetrahexes", "--pieces=I", "--keep-going"],
        "..\n\n. ?\n . .\n\n. . . .\n",
    );
    assert_eq!(run.ends(2, &["case 1", "case 2"]).out, "1\n");
}

#[test]
fn a_size_stands_for_the_documented_picture() {
    for (grid, size, board) in [
        ("hex", "2x3", ". . ./ . . ."),
        ("triangle", "2x2", " ..../...."),
        ("cube", "1x2x3", ".. .. .."),
    ] {
        let solved =
            run(&dominoes("", &format!("grid = '{grid}'")), &["solve", "--size", size], "").ok();
        assert_eq!(Vec::from_iter(solved.trim_end().lines()), picture(&board.replace('.', "D")));
    }
    let json = gridsolve(&["solve", "soma", "--pieces=V", "--format=json"], ".. #.").ok();
    assert!(
        json.contains(
            r#""cells":[[1,1],[1,2],[1,5]],"name":"V","cubes":[[1,1,1],[1,2,1],[1,2,2]]"#
        ),
        "{json}"
    );
    let soma = Rules::builtin("soma").unwrap().with_pieces("V").unwrap();
    let answer = soma.solve(&soma.board(&[".. #."]).unwrap(), &Options::default()).unwrap();
    assert_eq!(answer.tiles().unwrap()[0].cubes().unwrap(), [(0, 0, 0), (0, 1, 0), (0, 1, 1)]);
    let flat = Rules::builtin("pentominoes").unwrap().board(&[".."]).unwrap();
    assert!(soma.solve(&flat, &Options::default()).unwrap_err().to_string().contains("for cubes"));
}

#[test]
fn keys_that_do_not_go_together_are_refused() {
    let (sized, listed) =
        ("input.size = 'rows-cols'", "input = { size = 'side', listed = 'row-col' }");
    for (rules, phrase) in [
        (
            dominoes("", "grid = 'hex'\ncolors = 'AB'\nconflicts = [[0, 2]]"),
            "offsets are for squares",
        ),
        (dominoes("", "colors = 'AB'\nconflicts = 'edges'"), "did you mean `edge`"),
        (dominoes("", "grid = 'cubes'"), "did you mean \"cube\""),
        (dominoes(sized, "grid = 'cube'"), "no `size` above it"),
        (dominoes("input.listed = 'row-col'", "grid = 'cube'"), "is for squares"),
        (dominoes("input.listed = 'row-col'", ""), "needs a `size`"),
        (dominoes(listed, "givens = true"), "with `givens`"),
        (dominoes(listed, "optional = '?'"), "with `optional`"),
        (dominoes(&format!("{sized}\ninput.ragged = true"), ""), "for bare boards"),
        (dominoes("output = { answer = '{count}', ambiguous = 'x' }", ""), "always be 0 or 1"),
        (dominoes("", "optional = '.'"), "`optional`"),
        (dominoes("", "").replace("rotate", "fill = 'red', rotate"), "six hexadecimal digits"),
        (dominoes("", "").replace("rotate", "shapes = [['#']], rotate"), "not both"),
        (dominoes("", "grid = 'hex'").replace("# #", "##"), "between columns"),
        (format!("schema = 1\noutput.ambiguous = 'x'\n{GAME}"), "only for tiling"),
        (edited("twokings", "[input]", "[input]\nragged = true"), "not for a conquest"),
        (edited("twokings", "[input]", "[input]\nlisted = 'row-col'"), "belongs to a player"),
    ] {
        run(&rules, &["rules"], "").ends(2, &["rules.toml:", phrase]);
    }
}

#[test]
fn a_list_of_blocked_cells_is_the_same_board_as_its_rows() {
    let rules = |order| {
        format!(
            "schema = 1\ninput = {{ cases = 'until-zeros', size = 'rows-cols', listed = '{order}' }}\n{GAME}"
        )
    };
    let expected = run(&format!("schema = 1\n{GAME}"), &["solve"], "..#\n...\n\n.\n").ok();
    for (order, input, is_valid) in [
        ("row-col", "2 3\n1\n1 3\n1 1\n0\n0 0\n", true),
        ("col-row", "2 3 1\n3 1\n1 1 0\n0 0\n", true),
        ("row-col", "2 3 2 1 3 1 3\r\n\r\n1 1 0 0 0 0", false),
        ("row-col", "2 3\n2\n1 3\n1 3\n1 1\n0\n0 0\n", false),
    ] {
        assert_eq!(run(&rules(order), &["solve"], input).ok(), expected);
        assert_eq!(run(&rules(order), &["validate"], input).code, i32::from(!is_valid), "{input}");
    }
    for (input, phrases) in [
        (
            "2 3\n1\n3 1\n",
            [":3:1:", "no row 3: the board has 2 rows; does `input.listed` have the right order?"],
        ),
        ("2 3\n1\n1 0\n", [":3:3:", "counted from 1"]),
        ("2 3\n2\n1 1\n", ["case 1", "announces 2 blocked cells but ends after 1"]),
        ("2 3\n...\n...\n", [":2:1:", "has no rows"]),
    ] {
        run(&rules("row-col"), &["solve"], input).ends(2, &phrases);
        assert_eq!(run(&rules("row-col"), &["validate"], input).code, 1);
    }
    run(&rules("row-col"), &["validate"], "1 1 0\n0 0 0\n")
        .ends(1, &[":2:4:", "an extra zero after the closing `0 0`"]);
    let run = run(&rules("row-col"), &["solve", "--keep-going"], "2 2 2  5 5  1 1\n1 1 0\n0 0\n");
    assert_eq!(run.ends(2, &["no row 5"]).out, "B\n\n");
}

#[test]
fn the_spaces_of_a_picture_are_no_cells_in_the_statistics() {
    for (puzzle, size, cells) in [("soma", "3x3x3", 27), ("tetrahexes", "4x7", 28)] {
        for command in ["solve", "count", "explain"] {
            gridsolve(&[command, puzzle, "--size", size, "--stats"], "")
                .ends(0, &[&format!("cells: {cells}\n")]);
        }
    }
}

#[test]
fn a_ragged_game_keeps_its_outline() {
    let rules = format!("schema = 1\ninput.ragged = true\n{GAME}");
    assert_eq!(run(&rules, &["solve"], " .\n...\n").ok(), " B\nBAB\n\n");
    let rules = format!("{rules}\nstart = 'S'");
    assert_eq!(run(&rules, &["solve"], " .\n.S.\n").ok(), "A\n");
    run(&rules, &["solve"], " S\n.S.\n").ends(2, &[":2:2:", "a second start"]);
    run(&rules, &["solve"], " .\n...\n").ends(2, &["no start"]);
}

#[test]
fn ambiguous_boards_have_their_text_their_json_and_their_verdicts() {
    let (boards, scratch) = ("..\n\n..\n..\n\n...\n", Scratch::new());
    let rules = dominoes(
        "output = { answer = \"{grid}\\n\", impossible = \"none\\n\", ambiguous = \"many {case}\\n\" }",
        "",
    );
    assert_eq!(run(&rules, &["solve"], boards).ok(), "DD\nmany 2\nnone\n");
    assert!(
        run(&rules, &["solve", "--format=json"], boards)
            .ok()
            .contains("\n{\"case\":2,\"ambiguous\":true}\n")
    );
    let verdicts = |rules: &str, output: &str| {
        let mistakes = Rules::from_toml(rules).unwrap().check(
            boards.as_bytes(),
            output.as_bytes(),
            &Options::default(),
        );
        Vec::from_iter(mistakes.unwrap().iter().map(|mistake| mistake.verdict().to_owned()))
    };
    assert_eq!(
        verdicts(&rules, "many 1\nDD\nDD\nmany 3\n"),
        ["false ambiguous", "false unique", "false ambiguous"]
    );
    let one_text = rules.replace("many {case}", "none");
    assert_eq!(verdicts(&one_text, "DD\nnone\nnone\n"), [""; 0]);
    assert_eq!(verdicts(&one_text, "none\nnone\nnone\n"), ["false ambiguous"]);

    // A pyramid has one tiling, whose dominoes are forced one after another from its slopes.
    let row = |row: usize| format!("{:#^1998}\n", ".".repeat(2 * row));
    let pyramid = String::from_iter((1..1000).map(row));
    let solve = |words: &[&str]| {
        run(&rules, &[&["solve", "--stats"], words].concat(), "").ends(0, &["matching"]).out
    };
    assert_eq!(solve(&["--size=2000"]), "many 1\n");
    assert!(solve(&[&scratch.file("pyramid.txt", &pyramid)]) == pyramid.replace('.', "D"));
}

fn every_form() -> Vec<String> {
    let colored = "colors = 'ABC'\nconflicts = 'edge'\noptional = '?'";
    let mut all = Vec::from_iter(["hex", "triangle", "cube"].map(|grid| {
        dominoes("judge = { min-size = 2, max-size = 4 }", &format!("grid = '{grid}'\n{colored}"))
    }));
    all.extend([
        dominoes(
            "input = { cases = 'counted', ragged = true }\noutput.ambiguous = \"?\\n\"",
            "cover = 'most'",
        ),
        dominoes("input = { cases = 'until-zeros', size = 'cols-rows', listed = 'col-row' }", ""),
        format!("schema = 1\ninput.ragged = true\n{GAME}\nstart = 'S'"),
    ]);
    all
}

#[test]
fn generated_suites_are_valid_and_show_what_the_rules_allow() {
    for rules in every_form() {
        let scratch = Scratch::new();
        run(&rules, &["generate", "--out-dir", &scratch.path("data")], "").ok();
        let mut inputs = String::new();
        for name in scratch.list("data").iter().filter_map(|name| name.strip_suffix(".in")) {
            let [input, output] =
                ["in", "ans"].map(|end| scratch.path(&format!("data/{name}.{end}")));
            run(&rules, &["validate", &input], "").ok();
            run(&rules, &["check", &input, &output], "").ok();
            inputs += &crate::support::read(input);
        }
        assert_eq!(inputs.contains('?'), rules.contains("optional"));
        assert!(!rules.contains("ragged") || inputs.contains("\n ."), "{rules}");
    }
}

#[test]
fn boards_with_one_tiling_are_made_at_any_size() {
    for tiling in ["", "grid = 'hex'", "grid = 'triangle'", "grid = 'cube'"] {
        let rules = dominoes("output.ambiguous = 'many'", tiling);
        let boards = run(&rules, &["generate", "--kind=unique", "--size=12", "--cases=3"], "").ok();
        assert!(boards.matches('.').count() > boards.matches('#').count() / 2, "{boards}");
        assert_eq!(
            run(&rules, &["count", "--strategy=textbook", "--at-most=2"], boards).ok(),
            "1\n1\n1\n"
        );
    }
    let rules = dominoes("output.ambiguous = 'many'", "");
    let boards = run(&rules, &["generate", "--size=30"], "").ok();
    assert!(run(&rules, &["count", "--at-most=2"], boards).ok().matches('1').count() >= 5);
}

#[test]
fn paint_need_not_have_the_spaces_of_its_shape() {
    let rules = dominoes("", "grid = 'hex'").replace("['# #']", "['  # #'], paint = ['a   b']");
    assert_eq!(run(&rules, &["solve"], ". .").ok(), "a b\n\n");
}

#[test]
fn stress_shrinks_a_failure_on_every_form_of_board() {
    for rules in every_form() {
        let scratch = Scratch::new();
        let buggy = scratch.file(
            "buggy.toml",
            rules.replace("rotate = true", "rotate = false").replace(", [1, 0]]", "]"),
        );
        let words = ["stress", "--out-dir", &scratch.path("found"), "--", BINARY, "solve", &buggy];
        assert_eq!(run(&rules, &words, "").code, 1, "{rules}");
        let input = scratch.path("found/input.txt");
        run(&rules, &["validate", &input], "").ok();
        let board = Rules::from_toml(&rules)
            .unwrap()
            .read(std::fs::File::open(input).unwrap())
            .next()
            .unwrap()
            .unwrap();
        assert!(board.to_string().matches(['.', '?', '#']).count() <= 8, "{board}");
    }
}
