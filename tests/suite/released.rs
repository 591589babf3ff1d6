//! What each release promised: its rule files, and a use of each of its public items.
//!
//! A release adds to this file and to `tests/released/`. No change edits what is there.

use std::collections::HashSet;
use std::time::Duration;

use gridsolve::{Answer, Board, Error, ErrorKind, Options, Position, Rules, Strategy};

use crate::support::{STRATEGIES, gridsolve, read, root};

#[test]
fn the_rule_files_of_0_1_give_the_answers_of_0_1() {
    let folder = root().join("tests/released/0.1");
    for name in ["trail", "abcd", "triviador", "twokings", "knight-trail", "king-trail", "dominoes"]
    {
        let [rules, input, output] =
            ["toml", "in", "out"].map(|extension| folder.join(name).with_extension(extension));
        for strategy in STRATEGIES {
            let solved = gridsolve(
                &["solve", rules.to_str().unwrap(), "--strategy", strategy],
                read(&input),
            );
            assert!(solved.ok() == read(&output), "{name}, {strategy}");
        }
    }
}

#[test]
fn the_library_of_0_1_is_all_there() -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    use std::panic::{RefUnwindSafe, UnwindSafe};
    fn is_plain_data<
        T: Clone + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + std::fmt::Debug,
    >(
        _: &T,
    ) {
    }

    assert!(Rules::builtin_names().any(|name| name == "king-trail"));
    let rules: Rules = Rules::from_toml(&read("tests/released/0.1/dominoes.toml"))?;
    assert_eq!(rules.title(), Some("Dominoes"));
    let board: Board = rules.board(&["..A", "..A"])?;
    assert_eq!((board.rows(), board.cols()), (2, 3));
    assert!(
        HashSet::from([board.clone()]).contains(&Rules::builtin("trail")?.board(&["..X", "..X"])?)
    );

    assert_eq!(Strategy::default(), Strategy::Tuned);
    let options = Options::default().strategy(Strategy::Textbook).time_limit(Duration::MAX);
    let answer: Answer = rules.solve(&board, &options)?;
    assert_eq!(answer, rules.solve(&board, &Options::default())?);
    assert_eq!(
        (answer.grid(), answer.winner(), answer.is_impossible()),
        (Some(vec!["BBA".into(), "CCA".into()]), None, false)
    );
    let mut output = Vec::new();
    rules.write(4, &answer, &mut output)?;
    assert_eq!(output, b"Case 4:\nBBA\nCCA\n");
    is_plain_data(&(rules.clone(), board.clone(), answer.clone(), options));

    let error: Error = rules.read("1\n1 2\n.?\n".as_bytes()).next().unwrap().unwrap_err();
    let Position { line, column, .. } = error.position().unwrap();
    assert_eq!((error.case(), line, column), (Some(1), 3, 2));
    let failures = [
        (Err(error), ErrorKind::Input),
        (Rules::from_toml("schema = 1").map(drop), ErrorKind::Rules),
        (rules.read("1 9999 9999".as_bytes()).next().unwrap().map(drop), ErrorKind::SizeLimit),
        (
            rules.solve(&board, &Options::default().time_limit(Duration::ZERO)).map(drop),
            ErrorKind::TimeLimit,
        ),
        (rules.write(1, &answer, &mut [0; 2][..]), ErrorKind::Write),
    ];
    for (outcome, kind) in failures {
        assert!(kind != ErrorKind::Solver && outcome.unwrap_err().kind() == kind);
    }
    Ok(())
}

/// Its other rule files are those of 0.1, byte for byte.
#[test]
fn the_rule_files_of_47eca0f_give_its_answers() {
    let folder = root().join("tests/released/47eca0f");
    for name in ["pentominoes", "tetrominoes", "calendar", "plain-dominoes"] {
        let [rules, input, output] =
            ["toml", "in", "out"].map(|extension| folder.join(name).with_extension(extension));
        let solved = gridsolve(&["solve", rules.to_str().unwrap()], read(input));
        assert_eq!(solved.ok(), read(output), "{name}");
    }
}

#[test]
fn the_rule_files_of_87f55c0_give_its_answers() {
    let folder = root().join("tests/released/87f55c0").read_dir().unwrap();
    let mut files = Vec::from_iter(folder.map(|entry| entry.unwrap().path()));
    files.retain(|path| path.extension().is_some_and(|end| end == "toml"));
    assert_eq!(files.len(), 19);
    for rules in files {
        let solved =
            gridsolve(&["solve", rules.to_str().unwrap()], read(rules.with_extension("in")));
        assert_eq!(solved.ok(), read(rules.with_extension("out")), "{rules:?}");
    }
}
