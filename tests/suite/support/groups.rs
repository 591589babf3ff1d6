//! Seeded cases whose rules have groups, beside every other key.

use fastrand::Rng;

use super::boards::{Rows, draw};
use super::piece_sets::{self, free_piece, plain};
use super::puzzles::{KING, ROOK};
use crate::direct::brute::groups::{self, Demand, Grouping};
use crate::direct::brute::pieces::{self, Rules, Tiling};
use crate::direct::brute::{Rect, holding};

pub struct Case {
    pub rules: Rules,
    pub groupings: Vec<Grouping>,
    /// Without its map.
    pub board: Rows,
}

impl Case {
    /// Most of them have a tiling, since their counts are taken from one.
    pub fn random(rng: &mut Rng) -> Self {
        let (mut rules, board) = match rng.usize(..4) {
            0 => single_cells(rng),
            1 => pairs(rng),
            _ => {
                let rules = piece_sets::rules(rng);
                let board = piece_sets::board(rng, &rules);
                (rules, board)
            }
        };
        if rules.colors.is_empty() && rng.bool() {
            rules.conflicts = if rng.bool() { ROOK.to_vec() } else { KING.to_vec() };
        }
        let mut case = Self { rules, groupings: Vec::new(), board };
        let model = rng.choice(case.tilings()).map(|tiling| pieces::grid(&case.board, &tiling));
        let Rect { rows, cols } = Rect::of(&case.board);
        let regions = draw(rows, cols, |_, _| rng.choice(['A', 'a', '7']).unwrap());
        for _ in 0..[0, 1, 1, 2, 2, 3][rng.usize(..6)] {
            let cells = rng.choice(["rows", "columns", "diagonals", "regions", "picture"]).unwrap();
            let map = match (cells, rng.bool()) {
                ("regions", _) => regions.clone(),
                (_, true) => draw(rows, cols, |row, _| if 2 * row < rows { 'x' } else { 'y' }),
                _ => draw(rows, cols, |row, col| {
                    if row + col == 0 { 'x' } else { rng.choice(['x', 'y', '.']).unwrap() }
                }),
            };
            let mut grouping = Grouping { cells, map, count: (1, 1), symbols: None };
            let demands = |grouping: &Grouping| {
                groups::demands(&case.board, &case.rules, std::slice::from_ref(grouping))
            };
            grouping.symbols =
                rng.choice(demands(&grouping)).filter(|_| rng.bool()).map(|demand| demand.1.into());
            if let Some(grid) = model.as_ref().filter(|_| rng.usize(..6) > 0) {
                let counts = demands(&grouping).into_iter().map(|(cells, symbol, _)| {
                    (holding(grid, symbol) & cells).count_ones() as usize
                });
                grouping.count = (counts.clone().min().unwrap_or(0), counts.max().unwrap_or(1));
            }
            case.groupings.push(grouping);
        }
        case
    }

    pub fn file(&self) -> String {
        let entry = |Grouping { cells, map, count, symbols }: &Grouping| {
            let cells = if *cells == "picture" { format!("{map:?}") } else { format!("'{cells}'") };
            let symbols = symbols.as_ref().map(|symbols| format!(", symbols = '{symbols}'"));
            format!(
                "  {{ cells = {cells}, count = [{}, {}]{} }},\n",
                count.0,
                count.1,
                symbols.unwrap_or_default()
            )
        };
        format!(
            "{}groups = [\n{}]\n",
            piece_sets::file(&self.rules),
            String::from_iter(self.groupings.iter().map(entry))
        )
    }

    /// The rows of the case, with its map if it has one.
    pub fn typed(&self) -> Rows {
        let Some(regions) = self.groupings.iter().find(|grouping| grouping.cells == "regions")
        else {
            return self.board.clone();
        };
        regions.map.iter().zip(&self.board).map(|(map, row)| format!("{map} | {row}")).collect()
    }

    pub fn demands(&self) -> Vec<Demand> {
        groups::demands(&self.board, &self.rules, &self.groupings)
    }

    pub fn tilings(&self) -> Vec<Tiling> {
        groups::tilings(&self.board, &self.rules, &self.demands())
    }

    /// For the message of a failure.
    pub fn context(&self) -> String {
        format!("{}{}", self.file(), self.typed().join("\n"))
    }
}

/// Rules such as those of queens and of Sudoku, on a board that is mostly open.
fn single_cells(rng: &mut Rng) -> (Rules, Rows) {
    let mut rules = plain(vec![free_piece('Q', "#")]);
    let (rows, cols) = match rng.usize(..4) {
        0 => {
            rules.colors = "123".into();
            (2, 3)
        }
        1 => {
            rules.pieces.push(free_piece('R', "#"));
            (2, 2)
        }
        _ => (3, 3),
    };
    rules.cover = if rules.colors.is_empty() {
        rng.choice(["some", "some", "most", "all"]).unwrap()
    } else {
        "all"
    };
    let (given, share) = (rules.colors.chars().next().unwrap_or('Q'), [0.0, 0.2][rng.usize(..2)]);
    (
        rules,
        draw(
            rows,
            cols,
            |_, _| if rng.f64() < share { rng.choice(['#', given]).unwrap() } else { '.' },
        ),
    )
}

/// Dominoes, which put two cells into one group.
fn pairs(rng: &mut Rng) -> (Rules, Rows) {
    let mut rules = plain(vec![free_piece('D', "##")]);
    rules.cover = rng.choice(["some", "most", "all"]).unwrap();
    if rules.cover == "all" {
        rules.colors = "12".into();
    }
    (rules, draw(rng.usize(2..=3), rng.usize(3..=4), |_, _| '.'))
}
