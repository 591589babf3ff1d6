//! `grade`, and `encode --without`.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use gridsolve::{Options, Rules};
use serde_json::Value;

use crate::direct::brute::{Rect, pieces};
use crate::direct::dpll::Formula;
use crate::support::boards::{Pluses, input, wall};
use crate::support::groups::Case;
use crate::support::{Run, Scratch, gridsolve, utf16};

/// The values of a formula's answer variables: for each its number, or the negative of that.
type Row = Vec<i32>;

/// Our formula for a random case, with its answer variables first, and what brute force says about those.
struct Exercise {
    clauses: Vec<Vec<i32>>,
    variables: usize,
    names: Vec<String>,
    /// Each legal row, with its grid.
    legal: BTreeSet<(Row, Vec<String>)>,
}

impl Exercise {
    /// If it is to be answered `by_tiles`, the variables of the cells lose their names.
    fn new(case: &Case, formula: &gridsolve::Formula, by_tiles: bool) -> Self {
        let mut names = Vec::from_iter(formula.names().map(String::from));
        let is_of_cell = |name: &&String| {
            ["color(", "show(", "uncovered("].iter().any(|kind| name.starts_with(kind))
        };
        let of_cells = names.iter().take_while(is_of_cell).count();
        let of_tiles = names.iter().filter(|name| name.starts_with("tile(")).count();
        let (skipped, answers) = match of_cells == 0 || by_tiles && of_tiles > 0 {
            true => (of_cells, of_tiles),
            false => (0, of_cells),
        };
        names = names[skipped..skipped + answers].to_vec();
        let (cols, tiles) = (Rect::of(&case.board).cols, Vec::from_iter(formula.tiles()));
        let legal = case.tilings().into_iter().map(|tiling| {
            let grid = pieces::grid(&case.board, &tiling);
            let holds = |(index, name): (usize, &String)| {
                let parts = Vec::from_iter(name.split_once("(r").unwrap().1.split(['c', ',', ')']));
                let shown = grid[parts[0].parse::<usize>().unwrap() - 1].as_bytes()
                    [parts[1].parse::<usize>().unwrap() - 1];
                let holds = match name.as_bytes() {
                    [b'u', ..] => shown == b'.',
                    [b't', ..] => {
                        let tile = &tiles[index].1;
                        let cells = tile
                            .cells()
                            .into_iter()
                            .fold(0, |set, (row, col)| set | 1 << (row * cols + col));
                        tiling.iter().any(|laid| (laid.cells, laid.name) == (cells, tile.name()))
                    }
                    name => shown == name[name.len() - 2],
                };
                (index as i32 + 1) * if holds { 1 } else { -1 }
            };
            (names.iter().enumerate().map(holds).collect(), grid)
        });
        let (legal, variables) = (legal.collect(), formula.names().len());
        let rotated = |literal: i32| {
            literal.signum()
                * ((literal.abs() - 1 - skipped as i32).rem_euclid(variables as i32) + 1)
        };
        let clauses =
            formula.clauses().map(|clause| clause.into_iter().map(rotated).collect()).collect();
        Self { clauses, variables, names, legal }
    }

    fn allows(&self, clauses: Vec<Vec<i32>>, row: &Row) -> bool {
        let mut values = vec![0; self.variables + 1];
        row.iter().for_each(|literal| values[literal.unsigned_abs() as usize] = literal.signum());
        Formula { variables: self.variables, clauses }.solve(values).is_some()
    }

    fn verdict(&self, clauses: &[Vec<i32>]) -> &'static str {
        let mut formula = Formula { variables: self.variables, clauses: clauses.to_vec() };
        formula.clauses.extend(
            self.legal.iter().map(|(row, _)| Vec::from_iter(row.iter().map(|literal| -literal))),
        );
        match formula.solve(vec![0; self.variables + 1]) {
            Some(_) => "too weak",
            None if self.legal.iter().all(|(row, _)| self.allows(clauses.to_vec(), row)) => "right",
            None => "too strong",
        }
    }
}

#[test]
fn with_a_clause_dropped_added_or_changed_the_verdict_is_that_of_brute_force() {
    let mut verdicts = Vec::new();
    for seed in 0..260 {
        let rng = &mut Rng::with_seed(seed);
        let (case, options) = (Case::random(rng), &Options::default());
        let rules = Rules::from_toml(&case.file()).unwrap();
        let board = &rules.board(&case.typed()).unwrap();
        let formula = rules.formula(board, options).unwrap();
        let is_plain = case.rules.colors.is_empty()
            && case.rules.pieces.iter().all(|piece| piece.paint.is_none());
        let exercise = Exercise::new(&case, &formula, is_plain && rng.bool());
        if exercise.variables > 70 || exercise.legal.len() > 40 || exercise.variables == 0 {
            continue;
        }
        for change in 0..7 {
            let (mut clauses, place) =
                (exercise.clauses.clone(), rng.usize(..exercise.clauses.len().max(1)));
            let mut literal =
                || rng.i32(1..=exercise.variables as i32) * if rng.bool() { 1 } else { -1 };
            match change % 3 {
                _ if change == 6 || clauses.is_empty() => {}
                0 => drop(clauses.remove(place)),
                1 => clauses.push(vec![literal(), literal()]),
                _ => clauses[place][0] = literal(),
            }
            let mut numbers =
                Vec::from_iter((1..=exercise.variables as i32).map(|number| 1000 * number));
            rng.shuffle(&mut numbers);
            let renumbered =
                |literal: &i32| literal.signum() * numbers[literal.unsigned_abs() as usize - 1];
            let theirs = clauses.iter().map(|clause| Vec::from_iter(clause.iter().map(renumbered)));
            let names = numbers.iter().copied().zip(exercise.names.iter().map(String::as_str));
            let context = format!("seed {seed}, change {change}\n{}", case.context());
            let grade = rules.grade_clauses(board, theirs, names, options).expect(&context);
            assert_eq!(grade.verdict(), exercise.verdict(&clauses), "{grade}\n{context}");
            assert!(change < 6 || grade.verdict() == "right", "{context}");
            assert!(!grade.to_string().contains("in time"), "{context}");
            verdicts.push(grade.verdict());
            if grade.verdict() != "too strong" {
                continue;
            }
            let (lines, rows_of) = (grade.lines(), |grid| {
                exercise.legal.iter().filter(move |legal| Some(&legal.1) == Option::as_ref(grid))
            });
            let without = |left_out| {
                Vec::from_iter(
                    lines
                        .iter()
                        .filter(|&&line| line != left_out)
                        .map(|line| clauses[line - 1].clone()),
                )
            };
            let (shown, smallest) = (grade.grid(), pieces::smallest(&case.board, &case.tilings()));
            let is_minimal_core = |(row, _): &(Row, _)| {
                !exercise.allows(without(0), row)
                    && lines.iter().all(|&line| exercise.allows(without(line), row))
            };
            assert!(rows_of(&shown).any(is_minimal_core), "{grade}\n{context}");
            let survives = rows_of(&smallest).any(|(row, _)| exercise.allows(clauses.clone(), row));
            assert_eq!(grade.smallest_survives(), Some(survives), "{context}");
        }
    }
    for verdict in ["right", "too weak", "too strong"] {
        assert!(verdicts.iter().filter(|&&one| one == verdict).count() > 40, "{verdict}");
    }
}

fn verdict_of(run: &Run) -> (i32, &str) {
    (run.code, run.out.lines().next().unwrap_or_default())
}

#[test]
fn a_wall_with_too_many_colorings_to_list_is_decided() {
    let (scratch, rows) = (Scratch::new(), wall(&mut Rng::with_seed(3), 15, Pluses::Planted, 0.6));
    let wall = scratch.file("wall.in", input("abcd", &[rows]));
    assert!(gridsolve(&["count", "abcd", &wall], "").ok().len() > 5);
    let ours = gridsolve(&["encode", "abcd", &wall], "").ok();
    let grade = |formula: &str| gridsolve(&["grade", "abcd", &wall, "-"], formula);
    assert_eq!(verdict_of(&grade(&ours)), (0, "right"));
    let exercise = gridsolve(&["encode", "abcd", &wall, "--without=conflict"], "").ok();
    let run = grade(&exercise);
    assert!(verdict_of(&run) == (1, "too weak") && run.out.contains("color clash"), "{run:?}");
    // This shuts out one coloring among them all.
    let any = gridsolve(&["solve", "abcd", &wall], "")
        .ok()
        .replace('B', "x")
        .replace('D', "B")
        .replace('x', "D");
    let colors = any.lines().skip(1).flat_map(str::bytes).filter(|&symbol| symbol != b'A');
    let clause = colors
        .zip(0..)
        .map(|(color, cell)| format!("-{} ", 3 * cell + 1 + i32::from(color - b'B')));
    let run = grade(&format!("{ours}{}0", String::from_iter(clause)));
    assert!(
        verdict_of(&run) == (1, "too strong") && run.out.contains("smallest grid survives"),
        "{run:?}"
    );
}

#[test]
fn a_group_that_is_left_out_takes_no_clause_of_another() {
    let encode =
        |words: &[&str]| gridsolve(&[&["encode", "sudoku", "--size=9"], words].concat(), "");
    let (whole, rest) = (encode(&[]).ok(), encode(&["--without=row", "--without", "column"]).ok());
    let names = |text: &str| {
        Vec::from_iter(text.lines().filter(|line| line.starts_with("c varname")).map(String::from))
    };
    assert_eq!(names(&whole), names(&rest));
    assert_eq!(Formula::parse(&rest).clauses.len(), 2 * 81 * 37);
    encode(&["--without=rows"])
        .ends(2, &["no group `rows`; it has `color`, `row`, `column` and `box`"]);
    encode(&["--without=row", "--format=icnf"]).ends(2, &["--without is for the clauses of `cnf`"]);
}

/// Two queens cannot stand on 2x2, so the rules without diagonals are graded.
fn rooks(scratch: &Scratch) -> String {
    let queens = crate::support::edited("queens", "{ cells = \"diagonals\", count = [0, 1] },", "");
    scratch.file("rooks.toml", queens)
}

#[test]
fn dimacs_is_read_as_students_write_it() {
    let scratch = Scratch::new();
    let grade = |formula: &[u8]| {
        gridsolve(&["grade", &rooks(&scratch), "--size=2", "-", "--format=json"], formula)
    };
    let clean = "p cnf 4 8\n1 2 0\n3 4 0\n1 3 0\n2 4 0\n-1 -2 0\n-3 -4 0\n-1 -3 0\n-2 -4 0\n";
    for (formula, note) in [
        (clean.into(), "as in textbooks"),
        (clean.replace('\n', "\r\n"), ""),
        (clean.replace("0\n", "0 "), ""),
        (clean.replace(" 0", "\nc between\n\t0 c after"), ""),
        (format!("c varname lines follow\n{clean}%\n0\n"), ""),
        (
            clean.replace("4 8", "3 9"),
            "the header says `p cnf 3 9`, but the file has 8 clauses, with variables up to 4",
        ),
        (clean.replace("p cnf 4 8", ""), "no line `p cnf`"),
        (clean[..clean.len() - 2].into(), "the last clause, from line 9, does not end in `0`"),
        (clean.replace("1 2 0", "1 +2 2 0 7 -7 0"), "header"),
    ] {
        assert!(grade(formula.as_bytes()).ends(0, &[note]).out.contains("\"right\""), "{formula}");
    }
    grade(&utf16(clean, u16::to_le_bytes)).ok();
    let json: Value = grade(format!("{clean}\n5\n0 -5 -2 0").as_bytes()).out.parse().unwrap();
    assert_eq!((&json["lines"], &json["grid"]), (&[11, 12].into(), &[".Q", "Q."].into()));

    let names = "c varname 1 show(r1c1,Q)\nc varname 2 show(r1c2, Q)\nc varname 3 show(r2c1,Q)\n";
    for (formula, code, said) in [
        (clean.replace("3 4", "3 x4"), 2, "<stdin>:3:3: case 1: expected a literal, found `x4`"),
        (clean.replace("3 4", "3 c4"), 2, "expected a literal, found `c4`"),
        (clean.replace("3 4", &format!("3 {:030}", 4)), 2, "expected a literal"),
        (format!("{clean}% mine\n1 0"), 2, ":10:3: case 1: a `%` ends the formula"),
        (clean.replace("3 4", "3 44444444444"), 2, "too large"),
        (clean.replace(" 0", ""), 2, "from line 2, does not end in `0`"),
        (clean.repeat(2), 2, ":10:1: case 1: a second header"),
        (
            format!("{names}{clean}"),
            2,
            ":3:1: case 1: too few answer variables: none of the names is `show(r2c2,Q)`",
        ),
        (
            format!("{names}c varname 4 show(r3c2,Q)\n{clean}"),
            2,
            ":4:1: case 1: variable 4 is `show(r3c2,Q)`, but the board, which is 2x2, has no cell (3,2)",
        ),
        (format!("{names}c varname 4 show(r2c2,K)\n{clean}"), 2, "the symbols are Q"),
        (
            format!("{names}c varname 3 show(r2c2,Q)\n{clean}"),
            2,
            ":4:1: case 1: variable 3 has two names",
        ),
        (format!("{names}c varname 4 show(r1c1,Q)\n{clean}"), 2, "so is variable 1"),
        (
            "p cnf 3 1\n1 0".into(),
            2,
            ":1:1: case 1: too few answer variables: the formula has 3, and the board takes 4",
        ),
        ("s SATISFIABLE".into(), 2, "a solver's result"),
        ("p inccnf".into(), 2, "expected a header"),
        (String::new(), 2, "no clause"),
        ("p cnf 4 5000001\n?".into(), 3, "exceeds the limit of 5,000,000 clauses"),
    ] {
        grade(formula.as_bytes()).ends(code, &[said]);
    }
}

/// For each two variables of one of the `sets`, the clause that not both are true.
fn at_most_one(sets: &[Vec<i32>]) -> Vec<Vec<i32>> {
    let pairs = |set: &Vec<i32>| {
        let later =
            |place: usize| Vec::from_iter(set[..place].iter().map(|one| vec![-one, -set[place]]));
        Vec::from_iter((0..set.len()).flat_map(later))
    };
    sets.iter().flat_map(pairs).collect()
}

/// The variables from 1 to `last`, gathered by the `key` of their number from 0. As a clause, a set says that one of them is true.
fn sets_by(last: i32, key: impl Fn(i32) -> [i32; 3]) -> Vec<Vec<i32>> {
    let mut sets = BTreeMap::<_, Vec<_>>::new();
    (0..last).for_each(|index| sets.entry(key(index)).or_default().push(index + 1));
    sets.into_values().collect()
}

#[test]
fn the_lean_sudoku_formulas_of_textbooks_are_proved_right() {
    let (rules, options) = (Rules::builtin("sudoku").unwrap(), Options::default());
    let board = rules.board(&["........."; 9]).unwrap();
    let verdict = |clauses: &[Vec<Vec<i32>>]| {
        rules.grade_clauses(&board, clauses.concat(), [], &options).unwrap().verdict()
    };
    let cells = sets_by(729, |index| [index / 9, 0, 0]);
    let rows = sets_by(729, |index| [index / 81, 0, index % 9]);
    let columns = sets_by(729, |index| [0, index / 9 % 9, index % 9]);
    let boxes = sets_by(729, |index| [index / 243, index / 27 % 3, index % 9]);
    let groups = [rows, columns, boxes].concat();
    assert_eq!(verdict(&[cells.clone(), at_most_one(&groups)]), "right");
    assert_eq!(verdict(&[at_most_one(&cells), groups.clone()]), "right");
    assert_eq!(verdict(&[cells[1..].to_vec(), at_most_one(&groups)]), "too weak");
}

#[test]
fn what_is_not_proved_is_undecided() {
    // That each column has a queen follows from these clauses, but only by the pigeonhole principle.
    let [rows, columns] = [[1, 0], [0, 1]]
        .map(|[row, col]| sets_by(256, |index| [row * index / 16, col * index % 16, 0]));
    let plain = [rows, at_most_one(&columns)].concat();
    // With a further variable in each clause, unit propagation no longer shows where that applies.
    let hidden = [257, -257]
        .map(|extra| Vec::from_iter(plain.iter().map(|clause| [&clause[..], &[extra]].concat())));
    let scratch = Scratch::new();
    let grade = |clauses: &[Vec<i32>], limit| {
        let words = clauses.iter().flat_map(|clause| clause.iter().chain(&[0]));
        let text = String::from_iter(words.map(|word| format!("{word} ")));
        gridsolve(&["grade", &rooks(&scratch), "--size=16", "-", limit], text)
    };
    assert_eq!(verdict_of(&grade(&plain, "--time-limit=600")), (0, "right"));
    let run = grade(&hidden.concat(), "--time-limit=1.5");
    assert_eq!(verdict_of(&run), (3, "undecided"));
    assert!(run.out.contains("This one is not proved"), "{run:?}");
}
