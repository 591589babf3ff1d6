//! The library, beyond what its examples show.

use std::time::Duration;

use gridsolve::{
    Answer, Board, Error, ErrorKind, ExplainFormat, ModelFormat, Options, Position, Rules, Strategy,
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
