//! Shows a mistake: its verdict, and then the place.

use super::picture::{Mark, Medium, Paint, Panel, Picture, Square, Window, listing};
use crate::answer::Answer;
use crate::base::error::{counted, printable};
use crate::family::Family;
use crate::grid::{Cell, Size};
use crate::rules::Rules;
use crate::tools::check::{Evidence, Mistake, Solved, Verdict};

/// Characters shown on each side of the first difference in a line.
const REACH: usize = 36;
/// Two panels of this size fit side by side.
const ROOM: Size = Size { rows: 15, cols: 15 };

pub(crate) fn describe(mistake: &Mistake, rules: &Rules) -> String {
    let mut picture = Picture {
        title: format!("case {}: {}", mistake.case, mistake.verdict.name()),
        ..Picture::default()
    };
    match &mistake.evidence {
        Evidence::Answer { right, given, cells } => {
            picture.story.push(sentence(mistake.verdict, right, given, cells, rules));
            picture.rows.push(panels(right, given, cells, rules));
            super::text(&picture)
        }
        Evidence::Text { expected, given } => {
            super::text(&picture) + &compare_lines(mistake, expected, given)
        }
    }
}

fn sentence(
    verdict: Verdict,
    right: &Solved,
    given: &Answer,
    cells: &[Cell],
    rules: &Rules,
) -> String {
    let Some(&cell) = cells.first() else {
        return match right.answer.winner().zip(given.winner()) {
            Some((winner, named)) => format!("The winner is {winner}, not {named}."),
            None => "The board has a tiling.".into(),
        };
    };
    let (symbol, [blocked, open]) = (char::from(given.get(cell)), rules.family.input_symbols());
    let instead = || char::from(right.answer.get(cell));
    match (verdict, &rules.family) {
        (Verdict::WrongCell, _) => format!(
            "{cell} is {}, not {symbol}. The output has {}.",
            instead(),
            counted(cells.len(), "wrong cell")
        ),
        (Verdict::NotSmallest, _) => {
            format!("The tiling is valid, but {cell} can be {} instead of {symbol}.", instead())
        }
        (Verdict::ColorClash, _) => {
            format!(
                "However the cells of color {symbol} are divided into tiles, two of them conflict, as at {}.",
                listing(cells.iter())
            )
        }
        (Verdict::OutOfStock, Family::Tiling(tiling)) => {
            format!(
                "The cells of color {symbol} take more tiles than the stock of {}; it runs out at {cell}.",
                tiling.stock.unwrap_or(0)
            )
        }
        _ if !right.board.get(cell) => {
            format!("{cell} is blocked, and must stay {}.", char::from(blocked))
        }
        _ if [blocked, open].contains(&given.get(cell)) => {
            format!("{cell} is open, and has no tile.")
        }
        _ => format!("The cells of color {symbol} cannot be divided into tiles; see {cell}."),
    }
}

fn panels(right: &Solved, given: &Answer, cells: &[Cell], rules: &Rules) -> Vec<Panel> {
    let (board, symbols) = (&right.board, rules.family.symbols());
    let room = if board.rows() == 1 { Medium::Terminal.room(board.size(), true) } else { ROOM };
    let window = Window::centered(
        board.size(),
        cells.first().copied().or_else(|| board.set_cells().next()).unwrap_or_default(),
        room,
    );
    let panel = |caption, symbol_at: &dyn Fn(Cell) -> u8| {
        Panel::new(caption, window, |cell| {
            let symbol = symbol_at(cell);
            let paint = match symbols.iter().position(|&known| known == symbol) {
                Some(index @ 2..) => Paint::Tint(index - 2),
                Some(index) if right.answer.winner().is_some() => Paint::Tint(1 - index),
                Some(0) => Paint::Blocked,
                _ => Paint::Plain,
            };
            Square::new(symbol, paint).marked(if cells.binary_search(&cell).is_ok() {
                Mark::Pointed
            } else {
                Mark::None
            })
        })
    };
    if right.answer.winner().is_some() {
        return vec![panel("The board", &|cell| symbols[usize::from(board.get(cell))])];
    }
    let grids = [("The output", given), ("The right answer", &right.answer)]
        .into_iter()
        .filter(|(_, grid)| !grid.is_impossible());
    grids.map(|(caption, grid)| panel(caption, &|cell| grid.get(cell))).collect()
}

/// The first line in which the two texts differ, with its blank space made visible.
fn compare_lines(mistake: &Mistake, expected: &[u8], given: &[u8]) -> String {
    let (expected, given) = (String::from_utf8_lossy(expected), String::from_utf8_lossy(given));
    let same: usize = expected
        .chars()
        .zip(given.chars())
        .take_while(|(one, other)| one == other)
        .map(|(one, _)| one.len_utf8())
        .sum();
    let before = given[..same].rsplit('\n').next().unwrap_or_default();
    let shown: String = before.chars().skip(before.chars().count().saturating_sub(REACH)).collect();
    let show = |text: &str| {
        let rest = text[same..].split_inclusive('\n').next().unwrap_or_default();
        let visible =
            shown.chars().chain(rest.chars().take(REACH)).map(|character| match character {
                ' ' => '·',
                '\t' => '→',
                '\n' => '⏎',
                other => printable(other),
            });
        Some(visible.collect::<String>())
            .filter(|line| !line.is_empty())
            .unwrap_or_else(|| "(nothing)".into())
    };
    let (line, column) =
        (mistake.line + given[..same].matches('\n').count(), before.chars().count() + 1);
    format!(
        "At line {line}, column {column} of the output:\n  expected  {}\n  found     {}\n{:>width$}\n",
        show(&expected),
        show(&given),
        '^',
        width = 13 + shown.chars().count()
    )
}
