//! Every way to lay and color tiles, on boards of `.` and `#` or `A`.

use std::collections::BTreeSet;

use super::{Cells, Rect, Step, each, holding};

#[derive(Clone, Debug)]
pub struct Tile {
    pub shape: Vec<String>,
    pub rotate: bool,
    pub reflect: bool,
}

#[derive(Clone, Debug)]
pub struct Rules {
    pub colors: String,
    pub stock: Option<usize>,
    pub conflicts: Vec<Step>,
    pub tiles: Vec<Tile>,
}

/// Tiles with their colors.
pub type Laid = [(Cells, char)];

pub struct Wall {
    pub rules: Rules,
    pub rect: Rect,
    pub open: Cells,
    pub placements: BTreeSet<Cells>,
    board: Vec<char>,
    reach: Vec<Cells>,
}

impl Tile {
    pub fn images(&self) -> Vec<Vec<Step>> {
        let cells: Vec<Step> = (self.shape.iter().zip(0..))
            .flat_map(|(row, down)| {
                row.chars().zip(0..).filter(|cell| cell.0 == '#').map(move |cell| (down, cell.1))
            })
            .collect();
        let mut images = Vec::new();
        for mirror in [1, -1].into_iter().take(if self.reflect { 2 } else { 1 }) {
            for (cos, sin) in
                [(1, 0), (0, 1), (-1, 0), (0, -1)].into_iter().take(if self.rotate { 4 } else { 1 })
            {
                let turned =
                    |&(y, x): &Step| (y * cos + mirror * x * sin, mirror * x * cos - y * sin);
                images.push(cells.iter().map(turned).collect());
            }
        }
        images
    }
}

impl Wall {
    pub fn new(board: &[String], rules: &Rules) -> Self {
        let (rect, open) = (Rect::of(board), holding(board, '.'));
        let mut placements = BTreeSet::new();
        for image in rules.tiles.iter().flat_map(Tile::images) {
            for cell in each(open) {
                let mut cells = image
                    .iter()
                    .map(|&(down, right)| rect.step(cell, (down - image[0].0, right - image[0].1)));
                placements.extend(
                    cells
                        .try_fold(0, |set: Cells, cell| Some(set | 1 << cell?))
                        .filter(|set| set & !open == 0),
                );
            }
        }
        let (board, reach) = (board.concat().chars().collect(), rect.reach(&rules.conflicts));
        Self { rules: rules.clone(), rect, open, placements, board, reach }
    }

    /// Whether a tile on `cells` can have `color` beside those `laid`.
    pub fn allows(&self, laid: &Laid, cells: Cells, color: char) -> bool {
        let halo = each(cells).fold(0, |set, cell| set | self.reach[cell]);
        let alike = || laid.iter().filter(|tile| tile.1 == color);
        laid.iter().all(|tile| tile.0 & cells == 0)
            && alike().all(|tile| tile.0 & halo == 0)
            && self.rules.stock.is_none_or(|stock| alike().count() < stock)
    }

    /// Shows `visit` each legal way to cover `demand`, with only tiles that `accept` takes, until
    /// it returns true. Returns whether it did.
    pub fn search(
        &self,
        demand: Cells,
        accept: &dyn Fn(Cells, char) -> bool,
        visit: &mut dyn FnMut(&Laid) -> bool,
    ) -> bool {
        self.extend(&mut Vec::new(), demand, accept, visit)
    }

    fn extend(
        &self,
        laid: &mut Vec<(Cells, char)>,
        demand: Cells,
        accept: &dyn Fn(Cells, char) -> bool,
        visit: &mut dyn FnMut(&Laid) -> bool,
    ) -> bool {
        let Some(cell) = each(demand).next() else { return visit(laid) };
        for &cells in self.placements.iter().filter(|&&cells| cells >> cell & 1 == 1) {
            for color in self.rules.colors.chars() {
                if accept(cells, color) && self.allows(laid, cells, color) {
                    laid.push((cells, color));
                    if self.extend(laid, demand & !cells, accept, visit) {
                        return true;
                    }
                    laid.pop();
                }
            }
        }
        false
    }

    pub fn can_cover(&self, demand: Cells) -> bool {
        self.search(demand, &|_, _| true, &mut |_| true)
    }

    pub fn draw(&self, laid: &Laid) -> Vec<String> {
        self.rect.draw(|cell| {
            laid.iter().find(|tile| tile.0 >> cell & 1 == 1).map_or(self.board[cell], |tile| tile.1)
        })
    }

    /// The grid of each finished wall, once for each way to divide it into tiles.
    pub fn all_grids(&self) -> Vec<Vec<String>> {
        let mut grids = Vec::new();
        self.search(self.open, &|_, _| true, &mut |laid| {
            grids.push(self.draw(laid));
            false
        });
        grids.sort();
        grids
    }
}

pub fn solve(board: &[String], rules: &Rules) -> Option<Vec<String>> {
    Wall::new(board, rules).all_grids().into_iter().next()
}
