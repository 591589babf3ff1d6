//! Rule files: what they drive, how they may be saved, and what their errors teach.

use gridsolve::Rules;

use crate::support::{Scratch, edited, gridsolve, read, sample, utf16};

#[test]
fn rules_lists_and_prints_the_built_ins() {
    let list = gridsolve(&["rules"], "").ok();
    let files = crate::support::root().join("encodings").read_dir().unwrap().count();
    assert_eq!(list.lines().count(), files);
    for (name, line) in Rules::builtin_names().zip(list.lines()) {
        assert!(line.starts_with(name));
        assert_eq!(gridsolve(&["rules", name], "").ok(), read(format!("encodings/{name}.toml")));
    }
}

#[test]
fn the_file_drives_symbols_and_output() {
    let rules = edited("abcd", "\"BCD\"", "\"zy\"")
        .replace("\"A\"", "\"#\"")
        .replace("Case {case}:\\n{grid}\\n", "{{{case}}} {grid}|")
        .replace("Case {case}: Not Possible!\\n", "{ } é");
    let scratch = Scratch::new();
    let output =
        gridsolve(&["solve", &scratch.file("rules.toml", rules)], "2 3 #.# ... #.# 1 .").ok();
    assert_eq!(output, "{1} #y#\nyyy\n#y#|{ } é");
}

#[test]
fn any_editor_may_save_a_rule_file() {
    let (scratch, text) = (Scratch::new(), read("encodings/abcd.toml"));
    let crlf = text.replace('\n', "\r\n");
    let multiline =
        edited("abcd", "\"Case {case}:\\n{grid}\\n\"", "'''\nCase {case}:\n{grid}\n'''")
            .replace('\n', "\r\n");
    let texts =
        [format!("\u{feff}{crlf}"), text.replace('\n', "\r"), multiline, text.clone() + "\x1a"];
    for bytes in texts
        .map(String::into_bytes)
        .into_iter()
        .chain([utf16(&crlf, u16::to_le_bytes), utf16(&text, u16::to_be_bytes)])
    {
        let file = scratch.file("rules.toml", bytes);
        assert_eq!(gridsolve(&["solve", &file], sample("abcd.in")).ok(), sample("abcd.out"));
    }
}

#[test]
fn errors_point_at_the_mistake_and_say_why() {
    let scratch = Scratch::new();
    // Each replaces `from` by `to`; the caret must then be at the start of `marked`.
    for (builtin, from, to, marked, cause) in [
        ("trail", "moves =", "mvoes =", "mvoes", "did you mean `moves`?"),
        ("trail", "first-wins", "first_wins", "first_wins", "did you mean `first-wins`?"),
        ("trail", "[geography]", "[geograpy]", "geograpy", "did you mean `geography`?"),
        ("trail", "schema", "```toml\nschema", "", "three backticks"),
        ("trail", "schema", "shema", "shema", "did you mean `schema`?"),
        (
            "trail",
            "\"until-zeros\"",
            "\"until-zero\"",
            "\"until-zero",
            "did you mean `until-zeros`?",
        ),
        ("trail", "blocked = \"X\"", "blocked = \".\"", "\".\"", "in both `open` and `blocked`"),
        ("trail", "\"X\"", "\"XX\"", "\"XX", "exactly one character"),
        ("trail", "\"X\"", "\" \"", "\" \"", "printable ASCII"),
        ("trail", "\"X\"", "“X”", "“X”", "straight quotes"),
        ("trail", "[1, 0]]", "[0, 0]]", "[0, 0]", "zero offset"),
        ("trail", "[1, 0]]", "[1, -9223372036854775808]]", "[1, -9", "too large"),
        ("trail", "[1, 0]]", "[1, 0, 2]]", "[1, 0, 2]", "two numbers"),
        ("trail", "{grid}", "{winner}", "\"{winner}", "no placeholder `{winner}`"),
        ("trail", "[geography]", "impossible = \"-\"\n[geography]", "\"-\"", "only for tiling"),
        ("trail", "schema = 1", "schema = 2\nnovelty = 1", "2", "newer"),
        ("trail", "max-size = 100", "max-size = 0", "0", "at least 1"),
        (
            "trail",
            "[output]",
            "[conquest]\nfirst='X'\nsecond='O'\nlinks=[]\n[output]",
            "[geography]",
            "more than one family",
        ),
        ("triviador", "{winner}", "\\r{winner}", "\"\\r", "`\\r` without `\\n`"),
        ("triviador", "{winner}", "{grid}", "\"{grid}", "no placeholder `{grid}`"),
        ("triviador", "second = \"O\"", "", "[conquest]", "missing key `second`"),
        ("abcd", "Not Possible!", "{grid}", "\"Case", "no placeholder `{grid}`"),
        ("abcd", "\"BCD\"", "\"BCB\"", "\"BCB", "twice in `colors`"),
        ("abcd", "\"BCD\"", "\"\"", "\"\"", "1 to 26"),
        ("abcd", "\"###\"", "\"##\"", "\"##\"", "ragged"),
        ("abcd", "\"###\"", "\"#x#\"", "\"#x#\"", "not 'x'"),
        ("abcd", "[\".#.\", \"###\", \".#.\"]", "[\"..\"]", "[\"..\"]", "empty"),
        ("abcd", "[\".#.\", \"###\", \".#.\"]", "[]", "[]", "empty"),
        ("dominoes", "rotate", "rotated", "rotated", "did you mean `rotate`?"),
    ] {
        let text = edited(builtin, from, to);
        let run = gridsolve(&["rules", &scratch.file("bad.toml", &text)], "")
            .ends(2, &["bad.toml:", cause]);
        let at = Rules::from_toml(&text).unwrap_err().position().unwrap();
        let rest: String =
            text.lines().nth(at.line - 1).unwrap().chars().skip(at.column - 1).collect();
        assert!(rest.starts_with(marked) && run.err.ends_with("^\n"), "{to}: {}", run.err);
    }
}

#[test]
fn a_rule_file_needs_a_family_and_has_a_size_limit() {
    let (scratch, text) = (Scratch::new(), read("encodings/trail.toml"));
    gridsolve(&["rules", &scratch.file("a.toml", text.split("[geography]").next().unwrap())], "")
        .ends(2, &["no family"]);
    gridsolve(&["rules", &scratch.file("b.toml", "")], "").ends(2, &["missing key `schema`"]);
    gridsolve(&["rules", &scratch.file("c.toml", text + &"#".repeat(270_000))], "")
        .ends(3, &["262,144 bytes"]);
    gridsolve(&["rules", &scratch.file("d.toml", format!("x = {}", "[".repeat(60_000)))], "")
        .ends(2, &["d.toml:1:"]);
    gridsolve(&["rules", &scratch.file("e.toml", b"title = '\xe9'")], "")
        .ends(2, &["e.toml:1:10", "UTF-8"]);
}

#[test]
fn a_bare_word_gets_the_advice_that_mends_it() {
    for (from, to, advice) in [
        ("rotate = true", "rotate = yes", "expected true or false"),
        ("rotate = true", "rotate = True", "in lower case"),
        ("rotate = true", "rotate = no, reflect = on", "expected true or false"),
        ("rotate = true", "rotate = \"true\"", "without quotes"),
        ("rotate = true", "count = two", "`count` is a whole number"),
        ("max-size = 8", "max-size = eight", "expected a whole number"),
        ("\"BCD\"", "BCD", "needs quotes, as in \"BCD\""),
        ("\"BCD\"", "TF", "needs quotes, as in \"TF\""),
        ("\".\"", ".", "needs quotes, as in \".\""),
        ("\"A\"", "#", "`#` begins a comment"),
        ("\"counted\"", "countd", "did you mean `counted`?"),
    ] {
        let error = Rules::from_toml(&edited("dominoes", from, to)).unwrap_err();
        assert!(error.to_string().contains(advice) && error.position().is_some(), "{error}");
    }
}
