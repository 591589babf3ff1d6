//! The library, beyond what its examples show.

use std::ops::ControlFlow;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::time::Duration;

use gridsolve::{
    Answer, Board, CountOptions, Decoded, Error, ErrorKind, ExplainFormat, ModelFormat, Options,
    Position, Rules, Strategy,
};

use crate::support::boards::mutilated;
use crate::support::gridsolve;

#[test]
fn answers_can_be_inspected_and_written() -> Result<(), Error> {
    let options = Options::default().strategy(Strategy::Textbook).time_limit(Duration::MAX);
    let trail = Rules::builtin("trail")?;
    assert_eq!(trail.title(), Some("Racing Car Trail"));
    let board: Board = trail.board(&["...", "xX."])?;
    assert_eq!((board.rows(), board.cols()), (2, 3));
    let answer: Answer = trail.solve(&board, &options)?;
    assert_eq!(
        (answer.grid().unwrap(), answer.winner(), answer.is_impossible()),
        (vec!["AAA".into(), "XXA".into()], None, false)
    );

    let kings = Rules::builtin("triviador")?;
    let answer = kings.solve(&kings.board(&[String::from("OXO")])?, &options)?;
    assert_eq!((answer.grid(), answer.winner()), (None, Some('O')));

    let abcd = Rules::builtin("abcd")?;
    let answer = abcd.solve(&abcd.board(&["."])?, &options)?;
    let mut text = Vec::new();
    abcd.write(7, &answer, &mut text)?;
    assert_eq!((answer.is_impossible(), &text[..]), (true, &b"Case 7: Not Possible!\n"[..]));
    assert_eq!(abcd.write(7, &answer, &mut [0; 4][..]).unwrap_err().kind(), ErrorKind::Write);
    assert_eq!(trail.write(7, &answer, &mut text).unwrap_err().kind(), ErrorKind::Rules);
    Ok(())
}

#[test]
fn errors_have_a_kind_a_case_and_a_position() {
    fn shareable<T: Send + Sync + 'static>(value: T) -> T {
        value
    }
    let rules = shareable(Rules::builtin("abcd").unwrap());
    let mut boards = rules.read("3 1 A\n2 AA A".as_bytes());
    assert!(boards.next().unwrap().is_ok());
    let error = shareable(boards.next().unwrap().unwrap_err());
    let Position { line, column, .. } = error.position().unwrap();
    assert_eq!((error.kind(), error.case(), line, column), (ErrorKind::Input, Some(2), 2, 7));
    assert!(boards.next().is_none());

    for rows in [&[][..], &[""], &["A", "A"], &["AA", "A"], &["é"]] {
        assert_eq!(rules.board(rows).unwrap_err().kind(), ErrorKind::Input, "{rows:?}");
    }
    assert_eq!(Rules::builtin("chess").unwrap_err().kind(), ErrorKind::Rules);
    assert_eq!(
        rules.read("1 9999".as_bytes()).next().unwrap().unwrap_err().kind(),
        ErrorKind::SizeLimit
    );
}

#[test]
fn a_time_limit_stops_varisat() {
    let rules = Rules::builtin("dominoes").unwrap();
    let mutilated = rules.board(&mutilated(20)).unwrap();
    let options =
        Options::default().strategy(Strategy::Textbook).time_limit(Duration::from_millis(200));
    assert_eq!(rules.solve(&mutilated, &options).unwrap_err().kind(), ErrorKind::TimeLimit);
}

#[test]
fn answers_and_boards_of_other_rules_are_errors() -> Result<(), Error> {
    let options = Options::default();
    let puzzles = [("trail", ".."), ("dominoes", ".."), ("triviador", "XO")]
        .map(|(name, row)| (Rules::builtin(name).unwrap(), row));
    for (index, (rules, row)) in puzzles.iter().enumerate() {
        let answer = rules.solve(&rules.board(&[row])?, &options)?;
        for (other, (writer, _)) in puzzles.iter().enumerate() {
            let outcome = writer.write(1, &answer, Vec::new()).map_err(|error| error.kind());
            assert_eq!(outcome, if other == index { Ok(()) } else { Err(ErrorKind::Rules) });
        }
        let with_given = Rules::builtin("tetrominoes")?.board(&["T."])?;
        assert_eq!(rules.solve(&with_given, &options).unwrap_err().kind(), ErrorKind::Input);
    }
    Ok(())
}

#[test]
fn answers_with_one_grid_are_equal_whatever_their_tiles() -> Result<(), Error> {
    let answer = |shape: &str| {
        let rules = Rules::from_toml(&format!(
            "schema = 1\n[tiling]\nopen = '.'\nblocked = '#'\ntiles = [{{ name = 'D', shape = {shape} }}]"
        ))?;
        rules.solve(&rules.board(&["..", ".."])?, &Options::default())
    };
    let (flat, upright) = (answer("['##']")?, answer("['#', '#']")?);
    assert!(flat == upright && flat.tiles() != upright.tiles());
    Ok(())
}

#[test]
fn the_library_gives_what_the_commands_print() -> Result<(), Error> {
    let (rules, options) = (Rules::builtin("dominoes")?, Options::default());
    let boards: Vec<Board> = rules.generate(5, &options).take(20).collect::<Result<_, _>>()?;
    let mut input = Vec::new();
    rules.write_input(&boards, &mut input)?;
    assert_eq!(input, gridsolve(&["generate", "dominoes", "--seed", "5"], "").ok().into_bytes());
    let command = |words: &str| {
        gridsolve(&words.split(' ').chain(["dominoes", "--case=1"]).collect::<Vec<_>>(), &input)
            .ok()
    };
    for (format, flag) in
        [(ExplainFormat::Text, "text"), (ExplainFormat::Svg, "svg"), (ExplainFormat::Json, "json")]
    {
        assert_eq!(
            rules.explain(&boards[0], None, format, &options)?,
            command(&format!("explain --format={flag}"))
        );
    }
    use ModelFormat::{AnnotatedCnf, Cnf, Dlx, Dot, Edge, Icnf};
    for (format, flag) in [
        (Cnf, "format=cnf"),
        (AnnotatedCnf, "annotate"),
        (Icnf, "format=icnf"),
        (Dlx, "format=dlx"),
        (Edge, "format=edge"),
        (Dot, "format=dot"),
    ] {
        let mut file = Vec::new();
        rules.encode(&boards[0], format, &options, &mut file)?;
        assert_eq!(file, command(&format!("encode --{flag}")).into_bytes());
    }
    Ok(())
}

/// Rules for plain dominoes, whose output is `answer`.
fn dominoes(answer: &str) -> Rules {
    let tiling =
        "open = '.'\nblocked = '#'\ntiles = [{ name = 'D', shape = ['##'], rotate = true }]";
    let output = format!("answer = '{answer}'\nimpossible = 'no'");
    Rules::from_toml(&format!("schema = 1\n[output]\n{output}\n[tiling]\n{tiling}")).unwrap()
}

#[test]
fn an_answer_has_its_count_where_that_is_known() -> Result<(), Error> {
    let count = |rules: Rules, row| {
        Ok::<_, Error>(rules.solve(&rules.board(&[row; 3])?, &Options::default())?.count())
    };
    assert_eq!(count(dominoes("{count}"), "....")?.as_deref(), Some("11"));
    assert_eq!(count(dominoes("{grid}"), "....")?, None);
    assert_eq!(count(dominoes("{grid}"), "...")?.as_deref(), Some("0"));
    Ok(())
}

#[test]
fn a_proof_is_that_of_the_command() -> Result<(), Error> {
    let (rules, folder) = (Rules::builtin("dominoes")?, tempfile::tempdir().unwrap());
    let path = folder.path().to_str().unwrap();
    gridsolve(&["prove", "dominoes", "--size=4", "--out-dir", path], "").ok();
    let board = rules.board(&["...."; 4])?;
    let (proof, mut files) =
        (rules.prove(&board, &Options::default())?, [(); 3].map(|()| Vec::new()));
    proof.write_cnf(&mut files[0])?;
    proof.write_drat(&mut files[1])?;
    rules.write(1, proof.answer(), &mut files[2])?;
    let written = |end| std::fs::read(folder.path().join(format!("case-1.{end}"))).unwrap();
    assert_eq!(files, ["cnf", "drat", "out"].map(written));
    assert_eq!(proof.write_drat(&mut [][..]).unwrap_err().kind(), ErrorKind::Write);
    Ok(())
}

#[test]
fn of_all_assignments_only_the_tilings_are_decoded() -> Result<(), Error> {
    let (rules, options, mut cnf) = (dominoes("{grid}"), Options::default(), Vec::new());
    let board = rules.board(&[".."; 2])?;
    rules.encode(&board, ModelFormat::Cnf, &options, &mut cnf)?;
    let cnf = String::from_utf8(cnf).unwrap();
    let header = cnf.lines().find_map(|line| line.strip_prefix("p cnf ")).unwrap();
    let (variables, mut tilings) =
        (header.split(' ').next().unwrap().parse::<i32>().unwrap(), Vec::new());
    for bits in 0..1 << variables {
        let literal = |at: i32| format!("{} ", if bits >> (at - 1) & 1 == 1 { at } else { -at });
        let result = format!("SAT\n{}0\n", String::from_iter((1..=variables).map(literal)));
        match rules.decode(&board, result.as_bytes(), &options)? {
            Decoded::Accepted { answer, .. } => tilings.push(answer.tiles().unwrap()),
            other => assert!(matches!(other, Decoded::Rejected { clause: Some(_), .. })),
        }
    }
    assert!(tilings.len() == 2 && tilings[0] != tilings[1]);
    let kind = |result: &str| rules.decode(&board, result.as_bytes(), &options).unwrap_err().kind();
    assert_eq!((kind("s UNKNOWN"), kind("")), (ErrorKind::Solver, ErrorKind::Input));
    Ok(())
}

#[test]
fn calls_on_tilings_refuse_a_game() -> Result<(), Error> {
    let (rules, options, all) =
        (Rules::builtin("trail")?, &Options::default(), &CountOptions::default());
    let board = &rules.board(&[".."])?;
    let errors = [
        rules.count_with(board, all, options).err(),
        rules.tilings(board, all, options).err(),
        rules.prove(board, options).err(),
        rules.decode(board, "UNSAT".as_bytes(), options).err(),
    ];
    assert_eq!(errors.map(|error| error.map(|error| error.kind())), [Some(ErrorKind::Input); 4]);
    Ok(())
}

#[test]
fn checking_can_ignore_whitespace() -> Result<(), Error> {
    let rules = Rules::builtin("triviador")?;
    for (ignore, mistakes) in [(false, 1), (true, 0)] {
        let options = Options::default().ignore_whitespace(ignore);
        assert_eq!(rules.check("1 1 X".as_bytes(), " X".as_bytes(), &options)?.len(), mistakes);
    }
    Ok(())
}

#[test]
fn an_owned_solver_and_its_options_can_be_kept_anywhere() -> Result<(), Error> {
    fn shareable<T: Send + Sync + 'static>(value: T) -> T {
        value
    }
    fn unwind_safe<T: UnwindSafe + RefUnwindSafe>(value: T) -> T {
        value
    }
    let options =
        unwind_safe(shareable(Options::default().on_progress(|_| ControlFlow::Continue(()))));
    let rules = Rules::builtin("dominoes")?;
    let mut solver = shareable(rules.clone().into_solver(&options));
    for rows in [&["...."; 4][..], &["..."; 3], &[".."; 2]] {
        let board = solver.rules().board(rows)?;
        let answer = solver.solve(&board)?;
        assert_eq!(answer, rules.solve(&board, &options)?);
        let mut tilings = shareable(rules.tilings(&board, &CountOptions::default(), &options)?);
        assert_eq!(tilings.next().is_none(), answer.is_impossible());
    }
    Ok(())
}

#[test]
fn a_sat_solver_that_cannot_run_is_an_error() -> Result<(), Error> {
    assert_eq!(Options::default().sat_solver("'open").unwrap_err().kind(), ErrorKind::Input);
    let (rules, options) =
        (Rules::builtin("dominoes")?, Options::default().sat_solver("./absent")?);
    assert_eq!(
        rules.solve(&rules.board(&[".."])?, &options).unwrap_err().kind(),
        ErrorKind::Solver
    );
    Ok(())
}
