//! Sudokus and maps as people have them, and the keys of a rule file that go with groups.

use gridsolve::Rules;

use crate::support::{Scratch, edited, gridsolve, sample};

const MAP: &str = "AABB\nACCB\nACCD\nCCDD\n";

fn rows() -> Vec<String> {
    sample("sudoku.in").lines().take(9).map(String::from).collect()
}

#[test]
fn a_sudoku_is_read_in_all_its_usual_forms() {
    let rows = rows();
    let answer = gridsolve(&["solve", "sudoku"], rows.join("\n")).ok();
    let in_threes = |items: &[String], joint: &str, apart: &str| {
        Vec::from_iter(items.chunks(3).map(|three| three.join(joint))).join(apart)
    };
    let boxed = |bar| {
        Vec::from_iter(
            rows.iter()
                .map(|row| in_threes(&Vec::from_iter(row.chars().map(String::from)), " ", bar)),
        )
    };
    let border = "+-------+-------+-------+\n";
    for form in [
        rows.concat() + "\n",
        rows.concat().replace('.', "0") + "\r\n",
        rows.join(" ") + " ",
        rows.join("\n") + "\n",
        rows.join("\n\n") + "\n\n",
        in_threes(&boxed("  "), "\n", "\n\n") + "\n\n",
        in_threes(&boxed(" | "), "\n", "\n------+-------+------\n") + "\n",
        format!(
            "{border}| {} |\n{border}",
            in_threes(&boxed(" | "), " |\n| ", &format!(" |\n{border}| "))
        ),
        in_threes(&boxed(" │ "), "\n", "\n──────┼───────┼──────\n") + "\n",
    ] {
        assert_eq!(
            gridsolve(&["solve", "sudoku"], form.repeat(2)).ok(),
            answer.repeat(2),
            "{form}"
        );
        let rules = Rules::builtin("sudoku").unwrap();
        assert_eq!(rules.parse_board(&form).unwrap().to_string(), rows.join("\n"));
    }
}

#[test]
fn bad_cases_get_the_place_and_the_cause() {
    let (rows, scratch) = (rows(), Scratch::new());
    let pictured = scratch.file("pictured.toml", edited("sudoku", "size = [9, 9]", ""));
    for (puzzle, input, said) in [
        (
            "sudoku",
            rows.concat()[1..].into(),
            ":1:81: case 1: this line has 80 cells, but a board has 81 on one line",
        ),
        ("sudoku", rows.concat() + "1", ":1:83: case 1: this line has 82 cells"),
        ("sudoku", rows.join("\n")[1..].into(), ":1:9: case 1: row 1 is too short"),
        ("sudoku", rows[1..].join("\n"), "the board ends after 8 of its 9 rows"),
        (
            "sudoku",
            [rows[..3].join("\n"), rows.join("\n")].join("\n\n"),
            "case 1: the board ends after 3 of its 9 rows",
        ),
        ("sudoku", format!("é{}", &rows.concat()[1..]), ":1:1: case 1: unknown symbol `é`"),
        (
            &pictured,
            "12\n..\n".into(),
            ":3:1: case 1: the board that ends above is 2x2, but the picture in `groups` is 9x9",
        ),
        (
            "star-battle",
            "AABB\nACC\n".into(),
            ":2:4: case 1: row 2 is too short: found 3, expected 4 cells, as in row 1; a map is a rectangle",
        ),
        (
            "star-battle",
            "AB | ...\nAB | ...".into(),
            ":1:9: case 1: this row of the board has 3 cells, and that of its map 2",
        ),
        ("star-battle", "AB | ..\nAB".into(), ":2:3: case 1: this row of the map has no `|`"),
        ("star-battle", "..\n..".into(), ":1:1: case 1: `.` is no region"),
        ("star-battle", MAP.replace('\n', " "), "this line is ambiguous"),
        ("jigsaw-sudoku", MAP.into(), "row 1 is too short: found 4, expected 9 cells"),
    ] {
        gridsolve(&["solve", puzzle], &input).ends(2, &[said]);
        gridsolve(&["validate", puzzle], input + "\n").ends(1, &["invalid"]);
    }
    gridsolve(&["solve", "star-battle", "--size=4"], "").ends(2, &["map of its regions"]);
    gridsolve(&["solve", "sudoku", "--size=4"], "").ends(2, &["the boards of this puzzle are 9x9"]);
}

#[test]
fn a_board_of_a_fixed_size_has_one_start() {
    let scratch = Scratch::new();
    let rules = "schema = 1\n[input]\nsize = [1, 3]\n[geography]\nopen = '.'\nstart = 'S'\n\
                 first-wins = 'A'\nsecond-wins = 'B'\nmoves = [[0, 1]]";
    let rules = scratch.file("start.toml", rules);
    let run = gridsolve(&["solve", &rules, "--keep-going"], "...\nS.S\n.S.\n");
    assert_eq!(run.ends(2, &["no start `S`", "a second start `S` at (1,3)"]).out, "A\n");
}

#[test]
fn a_bad_line_costs_only_its_own_answer() {
    let line = rows().concat();
    let input = [&line[1..], &line, &line.replacen('.', "x", 1), &line].join("\n");
    let run = gridsolve(&["count", "sudoku", "--keep-going"], input).ends(2, &["case 1", "case 3"]);
    assert_eq!(run.out, "1\n1\n");
    let run = gridsolve(&["count", "star-battle", "--keep-going"], format!("AB\nA\nAB\n\n{MAP}"))
        .ends(2, &["case 1"]);
    assert_eq!(run.out, "1\n");
}

#[test]
fn a_map_keeps_its_letter_case_and_its_board() {
    let rules = Rules::builtin("star-battle").unwrap();
    let board = |text: &str| rules.parse_board(text).unwrap();
    assert_eq!(board("A A\nB B").to_string(), "AA\nBB");
    assert_eq!(board("AA|..\nBB|..").to_string(), "AA\nBB");
    assert_eq!(board("AA|* .\nBB|. .").to_string(), "AA | *.\nBB | ..");
    assert_eq!(gridsolve(&["count", "star-battle"], MAP.replace('B', "a")).ok(), "1\n");
    assert_ne!(board("AA\nBB"), board("AB\nAB"));
    let other = Rules::builtin("queens").unwrap().board(&[".."]).unwrap();
    assert!(rules.solve(&other, &Default::default()).unwrap_err().to_string().contains("no map"));
}

#[test]
fn bad_keys_get_the_line_and_the_cause() {
    for (builtin, from, to, said) in [
        ("queens", "[tiling]", "[tiling]\ngrid = 'hex'", "groups are for squares"),
        ("queens", "\"rows\"", "\"row\"", "did you mean `rows`"),
        ("queens", "\"rows\"", "3", "or a picture"),
        ("queens", "\"rows\"", "['ab', 'a']", "no rectangle"),
        ("queens", "\"rows\"", "['..']", "no group"),
        ("queens", "\"rows\"", "['a b']", "cannot be in a picture"),
        ("queens", "count = 1", "count = 1, symbols = 'K'", "no tile shows `K`"),
        ("queens", "count = 1", "count = [2, 1]", "the smaller comes first"),
        ("queens", ", count = 1", "", "missing key `count`"),
        ("sudoku", "\"rows\"", "['a']", "an earlier one 1x1"),
        ("sudoku", "[9, 9]", "[9, 8]", "the picture in `groups` is 9x9"),
        ("sudoku", "[9, 9]", "[9, 0]", "[rows, columns]"),
        ("sudoku", "also-open = \"0\"", "also-open = '1'", "`1` cannot be in `also-open`"),
        ("sudoku", "\"|+-\"", "'0'", "in both `also-open` and `ignore`"),
        ("jigsaw-sudoku", "also-open", "ignore = '|'\nalso-open", "`|` cannot be in `ignore`"),
        (
            "star-battle",
            "[judge]",
            "[input]\nragged = true\n[judge]",
            "cannot be used with regions",
        ),
    ] {
        let error = Rules::from_toml(&edited(builtin, from, to)).unwrap_err();
        assert!(error.to_string().contains(said) && error.position().is_some(), "{to}: {error}");
    }
}
