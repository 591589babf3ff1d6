//! `Game` against the whole game tree.

use fastrand::Rng;
use gridsolve::{ErrorKind, ExplainFormat, Game, Method, Options, Player, Rules, Tuning};
use serde_json::{Value, json};

use crate::direct::brute::{Cells, Rect, conquest, each, geography, holding};
use crate::support::boards::{Rows, noise};
use crate::support::puzzles::{
    KING, KNIGHT, ROOK, conquest_file, geography_file, small_noise, steps,
};

/// Both games in the brute force's terms. A position is a cell and a set: the piece and the unvisited cells, or
/// nothing and the mover's cells.
enum Tree {
    Geography(geography::Game),
    Conquest(conquest::Game),
}

type Position = (usize, Cells);

impl Tree {
    /// Each move with the position after it, in reading order.
    fn moves(&self, (at, set): Position) -> Vec<(usize, Position)> {
        match self {
            Self::Geography(game) => {
                each(game.reach[at] & set).map(|to| (to, (to, set & !(1 << to)))).collect()
            }
            Self::Conquest(game) => {
                let theirs = if set == 0 { 0 } else { game.all & !set };
                let territories = each(theirs).map(|cell| (cell, game.territory(cell, theirs)));
                let named = territories.filter(|&(cell, taken)| each(taken).next() == Some(cell));
                named.map(|(cell, taken)| (cell, (0, theirs & !taken))).collect()
            }
        }
    }

    fn mover_wins(&mut self, (at, set): Position) -> bool {
        match self {
            Self::Geography(game) => game.mover_wins(at, set),
            Self::Conquest(game) => game.mover_wins(set),
        }
    }

    fn winning(&mut self, position: Position) -> Vec<usize> {
        self.moves(position)
            .into_iter()
            .filter(|next| !self.mover_wins(next.1))
            .map(|next| next.0)
            .collect()
    }
}

struct Case {
    game: Game,
    tree: Tree,
    opening: Position,
    rows: Rows,
}

impl Case {
    fn cell(&self, index: usize) -> (usize, usize) {
        (index / self.rows[0].len(), index % self.rows[0].len())
    }
}

fn cases(seed: u64, most_cells: usize) -> impl Iterator<Item = Case> {
    let mut rng = Rng::with_seed(seed);
    let case = move |round: usize| {
        let steps = [ROOK.to_vec(), KING.to_vec(), KNIGHT.to_vec(), steps(&mut rng, 4)]
            [rng.usize(..4)]
        .clone();
        let (file, rows, tree, opening);
        if round.is_multiple_of(2) {
            (file, rows) =
                (geography_file(&steps), small_noise(&mut rng, most_cells, ['.', 'X'], 0.3));
            let (open, game) = (holding(&rows, '.'), geography::Game::new(&rows, &steps));
            let start = rng.choice(Vec::from_iter(each(open)))?;
            (tree, opening) = (Tree::Geography(game), (start, open & !(1 << start)));
        } else {
            let height = rng.usize(1..=3);
            (file, rows) = (
                conquest_file(&steps),
                noise(&mut rng, height, most_cells.min(12) / height, ['X', 'O'], 0.5),
            );
            conquest::solve(&rows, &steps)?;
            (tree, opening) =
                (Tree::Conquest(conquest::Game::new(&rows, &steps)), (0, holding(&rows, 'X')));
        }
        let (rules, cols) = (Rules::from_toml(&file).unwrap(), Rect::of(&rows).cols);
        let start = round.is_multiple_of(2).then_some((opening.0 / cols, opening.0 % cols));
        let game = rules.game(&rules.board(&rows).unwrap(), start, &Options::default()).unwrap();
        Some(Case { game, tree, opening, rows })
    };
    (0..).filter_map(case)
}

/// Compares `position` and all that follow it. Returns their number.
fn visit_all(case: &mut Case, position: Position) -> usize {
    let (moves, winning) = (case.tree.moves(position), case.tree.winning(position));
    let context = format!("{:?} {:?}", case.rows, case.game);
    assert_eq!(
        case.game.winner() == case.game.to_move(),
        case.tree.mover_wins(position),
        "{context}"
    );
    assert_eq!(
        case.game.moves(),
        Vec::from_iter(moves.iter().map(|next| case.cell(next.0))),
        "{context}"
    );
    assert_eq!(
        case.game.winning_moves().unwrap(),
        Vec::from_iter(winning.iter().map(|&cell| case.cell(cell))),
        "{context}"
    );
    let visit = |(cell, next)| {
        let (is_blunder, index) =
            (!winning.is_empty() && !winning.contains(&cell), case.game.history().len());
        case.game.play(case.cell(cell)).unwrap();
        assert_eq!(case.game.blunders().contains(&index), is_blunder, "{context}");
        let seen = visit_all(case, next);
        assert_eq!(case.game.undo(), Some(case.cell(cell)));
        seen
    };
    1 + moves.into_iter().map(visit).sum::<usize>()
}

#[test]
fn every_position_has_the_winner_and_the_winning_moves_of_the_game_tree() {
    let seen = cases(1, 10).take(400).map(|mut case| {
        let opening = case.opening;
        visit_all(&mut case, opening)
    });
    assert!(seen.sum::<usize>() > 20_000);
}

#[test]
fn moves_and_undos_at_random_keep_a_larger_matching_right() {
    let rng = &mut Rng::with_seed(2);
    for mut case in cases(2, 22).take(300) {
        let mut line = vec![case.opening];
        for _ in 0..40 {
            let position = line[line.len() - 1];
            let winning =
                Vec::from_iter(case.tree.winning(position).into_iter().map(|cell| case.cell(cell)));
            assert_eq!(case.game.winner() == case.game.to_move(), case.tree.mover_wins(position));
            assert!(rng.bool() || case.game.winning_moves().unwrap() == winning, "{:?}", case.rows);
            match rng.choice(case.tree.moves(position)).filter(|_| rng.usize(..3) > 0) {
                Some((cell, next)) => {
                    case.game.play(case.cell(cell)).map(|()| line.push(next)).unwrap()
                }
                None => line.truncate(line.len() - usize::from(case.game.undo().is_some())),
            }
        }
    }
}

/// Lets the engine answer every line of play as `engine`. Returns the number of games.
fn defend(case: &mut Case, position: Position, engine: Player) -> usize {
    let mut moves = case.tree.moves(position);
    if moves.is_empty() {
        assert_eq!(
            case.tree.mover_wins(position),
            case.game.to_move() == engine,
            "{:?} {:?}",
            case.rows,
            case.game
        );
        return 1;
    } else if case.game.to_move() == engine {
        let best = case.game.best_move().unwrap();
        moves.retain(|next| Some(case.cell(next.0)) == best);
        assert_eq!(moves.len(), 1);
    }
    let answer = |(cell, next)| {
        case.game.play(case.cell(cell)).unwrap();
        let games = defend(case, next, engine);
        case.game.undo();
        games
    };
    moves.into_iter().map(answer).sum()
}

#[test]
fn the_engine_wins_every_won_game_against_all_lines() {
    let games = cases(3, 16).take(400).map(|mut case| {
        let (opening, engine) = (case.opening, case.game.winner());
        defend(&mut case, opening, engine)
    });
    assert!(games.sum::<usize>() > 2000);
}

#[test]
fn in_a_lost_game_the_engine_leaves_the_fewest_right_replies_that_set_a_trap() {
    let mut choices = 0;
    for mut case in cases(4, 20).take(1500).filter(|case| case.game.winner() == Player::Second) {
        let moves = case.tree.moves(case.opening);
        let replies =
            |(cell, next)| (cell, case.tree.winning(next).len(), case.tree.moves(next).len());
        let traps =
            Vec::from_iter(moves.into_iter().map(replies).filter(|&(_, right, all)| right < all));
        let best = case.game.best_move().unwrap();
        let chosen = traps.iter().find(|trap| Some(case.cell(trap.0)) == best);
        assert_eq!(
            chosen.map(|trap| trap.1),
            traps.iter().map(|trap| trap.1).min(),
            "{:?}",
            case.rows
        );
        choices += usize::from(traps.iter().any(|trap| trap.1 != traps[0].1));
    }
    assert!(choices >= 5, "{choices}");
}

#[test]
fn an_explanation_has_the_position_and_a_move_that_would_have_won() {
    let (rng, mut blunders) = (&mut Rng::with_seed(5), 0);
    for mut case in cases(5, 16).take(300) {
        let (mut position, mut better) = (case.opening, Vec::new());
        while let Some((cell, next)) =
            rng.choice(case.tree.moves(position)).filter(|_| rng.usize(..6) > 0)
        {
            let winning = case.tree.winning(position);
            better = if winning.is_empty() || winning.contains(&cell) { better } else { winning };
            case.game.play(case.cell(cell)).unwrap();
            position = next;
        }
        let from_one = |cells: Vec<(usize, usize)>| {
            Vec::from_iter(cells.into_iter().map(|(row, col)| [row + 1, col + 1]))
        };
        let name = |player| format!("{player:?}").to_lowercase();
        let found: Value =
            serde_json::from_str(&case.game.explain(ExplainFormat::Json).unwrap()).unwrap();
        let expected = json!({
            "to_move": name(case.game.to_move()),
            "winner": name(case.game.winner()),
            "moves": from_one(case.game.moves()),
            "winning_moves": from_one(case.game.winning_moves().unwrap()),
            "blunders": Vec::from_iter(case.game.blunders().iter().map(|index| index + 1)),
        });
        assert_eq!(found["position"], expected);
        let svg = case.game.explain(ExplainFormat::Svg).unwrap();
        roxmltree::Document::parse(&svg).unwrap();
        let is_named = |&cell: &usize| {
            svg.contains(&format!(
                "({},{}) would have won",
                case.cell(cell).0 + 1,
                case.cell(cell).1 + 1
            ))
        };
        assert_eq!(better.iter().any(is_named), !better.is_empty());
        blunders += usize::from(!better.is_empty());
    }
    assert!(blunders > 20, "{blunders}");
}

#[test]
fn moves_on_a_large_field_cost_less_than_its_matching() {
    let (rules, options) =
        (Rules::builtin("trail").unwrap(), Options::default().tuning(&Tuning::STANDARD));
    let mut rows = noise(&mut Rng::with_seed(6), 300, 300, ['.', 'X'], 0.1);
    rows[150].replace_range(150..151, ".");
    let mut game = rules.game(&rules.board(&rows).unwrap(), Some((150, 150)), &options).unwrap();
    let steps = || options.work_of(Method::Matching).0;
    let opening = steps();
    for _ in 0..10 {
        let next = game.moves()[0];
        game.play(next).unwrap();
    }
    assert!(opening < steps() && steps() < 2 * opening, "{opening} {}", steps());
}

#[test]
fn an_illegal_move_says_why_and_changes_nothing() {
    let begin = |puzzle, rows: &[&str], start| {
        let rules = Rules::builtin(puzzle).unwrap();
        rules.game(&rules.board(rows).unwrap(), start, &Options::default())
    };
    let mut trail = begin("trail", &["...", "X.."], Some((0, 0))).unwrap();
    trail.play((0, 1)).unwrap();
    for (cell, phrase) in [
        ((0, 0), "been visited"),
        ((1, 0), "blocked"),
        ((1, 2), "not one move"),
        ((usize::MAX, 0), "off the board"),
    ] {
        let error = trail.play(cell).unwrap_err();
        assert!(error.kind() == ErrorKind::Input && error.to_string().contains(phrase), "{error}");
    }
    assert_eq!((trail.board().to_string().as_str(), trail.piece()), ("X..\nX..", Some((0, 1))));
    let mut row = begin("triviador", &["XOO"], None).unwrap();
    assert!(row.play((0, 0)).unwrap_err().to_string().contains("belongs to X"));
    row.play((0, 2)).unwrap();
    assert_eq!((row.history(), row.board().to_string()), (vec![(0, 1)], "XXX".into()));
    assert!(row.play((0, 0)).unwrap_err().to_string().contains("the game is over"));
    assert!(
        begin("trail", &["."], None).is_err() && begin("triviador", &["X"], Some((0, 0))).is_err()
    );
    assert!(begin("pentominoes", &["."], None).unwrap_err().to_string().contains("for games"));
}
