//! The public interface, every item of it. A program like this must compile with all later releases.

use std::time::Duration;

use gridsolve::{Answer, Board, Error, ErrorKind, Options, Position, Rules, Strategy};

use crate::support::boards::mutilated;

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
