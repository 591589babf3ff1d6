//! The tilings that meet groups, picked from all tilings.

use super::pieces::{self, Rules, Tiling};
use super::{Cells, Rect, each};

#[derive(Clone, Debug)]
pub struct Grouping {
    /// `rows`, `columns`, `diagonals`, `regions` or `picture`.
    pub cells: &'static str,
    /// The picture, or the case's map.
    pub map: Vec<String>,
    pub count: (usize, usize),
    /// Left out, all that tiles can show.
    pub symbols: Option<String>,
}

/// Open cells, and the least and the most of them that show a symbol.
pub type Demand = (Cells, char, (usize, usize));

pub fn demands(board: &[String], rules: &Rules, groupings: &[Grouping]) -> Vec<Demand> {
    let (cols, open, mut found) = (Rect::of(board).cols, pieces::open(board), Vec::new());
    let usable = rules.pieces.iter().filter(|piece| piece.count != Some((0, 0)));
    let own = usable.map(|piece| {
        piece.paint.as_ref().map_or(String::from_iter(piece.name), |paint| paint.concat())
    });
    let all = if rules.colors.is_empty() {
        own.collect::<String>().replace('.', "")
    } else {
        rules.colors.clone()
    };
    for Grouping { cells, map, count, symbols } in groupings {
        let map = map.concat().into_bytes();
        let relations: Vec<Box<dyn Fn(usize, usize) -> bool>> = match *cells {
            "rows" => vec![Box::new(|one, other| one / cols == other / cols)],
            "columns" => vec![Box::new(|one, other| one % cols == other % cols)],
            "diagonals" => vec![
                Box::new(|one, other| one / cols + one % cols == other / cols + other % cols),
                Box::new(|one, other| one / cols + other % cols == other / cols + one % cols),
            ],
            _ => vec![Box::new(|one, other| map[one] == map[other] && map[one] != b'.')],
        };
        for (are_together, cell) in
            relations.iter().flat_map(|one| each(open).map(move |cell| (one, cell)))
        {
            let group = each(open)
                .filter(|&other| are_together(cell, other))
                .fold(0, |set, cell| set | 1 << cell);
            let counted = symbols.as_ref().unwrap_or(&all).chars().filter(|_| group != 0);
            found.extend(counted.map(|symbol| (group, symbol, *count)));
        }
    }
    found.sort();
    found.dedup();
    found
}

pub fn is_met(grid: &[String], &(cells, symbol, (least, most)): &Demand) -> bool {
    (least..=most).contains(&((super::holding(grid, symbol) & cells).count_ones() as usize))
}

pub fn tilings(board: &[String], rules: &Rules, demands: &[Demand]) -> Vec<Tiling> {
    let cover = if rules.cover == "all" { "all" } else { "some" };
    let mut found = pieces::tilings(board, &Rules { cover, ..rules.clone() });
    found.retain(|tiling| {
        let grid = pieces::grid(board, tiling);
        demands.iter().all(|demand| is_met(&grid, demand))
    });
    let most = found.iter().map(pieces::covered).max();
    found.retain(|tiling| rules.cover != "most" || Some(pieces::covered(tiling)) == most);
    found
}
