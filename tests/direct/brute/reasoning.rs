//! The rules of a hint, each straight from its definition, on an exact cover of its own.

use std::collections::BTreeSet;

use super::groups::Demand;
use super::pieces::{self, Laid, Rules};
use super::{Cells, Rect, each};

/// Something that between `least` and `most` more of the options in its list must be laid on.
#[derive(Clone)]
struct Item {
    options: BTreeSet<usize>,
    least: usize,
    most: usize,
}

#[derive(Clone)]
pub struct State {
    pub tiles: Vec<Laid>,
    pub live: BTreeSet<usize>,
    items: Vec<Item>,
}

impl State {
    /// There is none if a tile puts a symbol twice into one group, or if only the fullest packings count.
    pub fn new(board: &[String], rules: &Rules, demands: &[Demand]) -> Option<Self> {
        let (rect, symbols) = (Rect::of(board), Vec::from_iter(board.concat().chars()));
        let suits = |tile: &Laid| {
            each(tile.cells)
                .zip(&tile.shown)
                .all(|(cell, shown)| ['.', *shown].contains(&symbols[cell]))
        };
        let tiles = Vec::from_iter(pieces::placements(board, rules).into_iter().filter(suits));
        let showing = |tile: &Laid, symbol: char| {
            each(tile.cells)
                .zip(&tile.shown)
                .filter(|one| *one.1 == symbol)
                .fold(0, |set: Cells, (cell, _)| set | 1 << cell)
        };
        let item = |(least, most), holds: &dyn Fn(&Laid) -> bool| Item {
            options: (0..tiles.len()).filter(|&index| holds(&tiles[index])).collect(),
            least,
            most,
        };
        let mut items = Vec::new();
        for cell in each(pieces::open(board)) {
            let least = usize::from(rules.cover == "all" || symbols[cell] != '.');
            items.push(item((least, 1), &|tile| tile.cells >> cell & 1 == 1));
        }
        for piece in &rules.pieces {
            items.extend(piece.count.map(|count| item(count, &|tile| tile.name == piece.name)));
        }
        for color in rules.colors.chars() {
            items.extend(
                rules.stock.map(|stock| item((0, stock), &|tile| tile.color == Some(color))),
            );
        }
        for &(cells, symbol, count) in demands {
            if tiles.iter().any(|tile| (showing(tile, symbol) & cells).count_ones() > 1) {
                return None;
            }
            items.push(item(count, &|tile| showing(tile, symbol) & cells != 0));
        }
        // Each set of up to four cells that all conflict has room for one tile of each symbol.
        let (reach, mut cliques) = (
            rect.reach(&rules.conflicts),
            BTreeSet::from_iter(each(pieces::open(board)).map(|cell| 1 << cell)),
        );
        for _ in 0..3 {
            let larger = |&clique: &Cells| {
                let common =
                    each(clique).fold(pieces::open(board), |common, cell| common & reach[cell]);
                each(common).map(move |cell| clique | 1 << cell)
            };
            cliques.extend(Vec::from_iter(cliques.iter().flat_map(larger)));
        }
        for symbol in BTreeSet::from_iter(tiles.iter().flat_map(|tile| tile.shown.clone())) {
            for &clique in cliques.iter().filter(|clique| clique.count_ones() > 1) {
                items.push(item((0, 1), &|tile| showing(tile, symbol) & clique != 0));
                items.push(item((0, 1), &|tile| {
                    showing(tile, symbol) & clique != 0 && tile.cells & clique != clique
                }));
            }
        }
        let mut state = Self { live: (0..tiles.len()).collect(), tiles, items };
        state.drop_unfitting();
        (rules.cover != "most").then_some(state)
    }

    fn drop_unfitting(&mut self) {
        self.items
            .iter()
            .filter(|item| item.most == 0)
            .for_each(|item| self.live.retain(|option| !item.options.contains(option)));
    }

    pub fn lay(&mut self, option: usize) {
        assert!(self.live.remove(&option));
        for item in self.items.iter_mut().filter(|item| item.options.contains(&option)) {
            (item.least, item.most) = (item.least.saturating_sub(1), item.most - 1);
        }
        self.drop_unfitting();
    }

    /// Each item that must still be covered, with how often, and its live options.
    fn needs(&self) -> impl Iterator<Item = (usize, BTreeSet<usize>)> {
        self.items
            .iter()
            .filter(|item| item.least > 0)
            .map(|item| (item.least, &item.options & &self.live))
    }

    pub fn has_needs(&self) -> bool {
        self.needs().next().is_some()
    }

    pub fn singles(&self) -> BTreeSet<usize> {
        self.needs()
            .filter(|(least, options)| *least == options.len())
            .flat_map(|need| need.1)
            .collect()
    }

    /// Whether some need has too few options, or too little room in an item that they all hold.
    fn is_dead_end(&self) -> bool {
        self.needs().any(|(least, options)| {
            options.len() < least
                || least > 1
                    && self
                        .items
                        .iter()
                        .any(|item| item.most < least && options.is_subset(&item.options))
        })
    }

    fn with(&self, option: usize) -> Self {
        let mut state = self.clone();
        state.lay(option);
        state
    }

    pub fn is_blocker(&self, option: usize) -> bool {
        self.with(option).is_dead_end()
    }

    pub fn is_out_by_pair(&self, option: usize) -> bool {
        let needs = Vec::from_iter(self.needs());
        let mut pairs = needs.iter().flat_map(|one| needs.iter().map(move |other| (one, other)));
        pairs.any(|(one, other)| {
            let both = &one.1 | &other.1;
            let are_used_up = |first: &Item, second: &Item| {
                first.most + second.most <= one.0 + other.0
                    && both
                        .iter()
                        .all(|own| first.options.contains(own) || second.options.contains(own))
            };
            let mut holding = self.items.iter().filter(|item| item.options.contains(&option));
            one.1.is_disjoint(&other.1)
                && !both.contains(&option)
                && holding.any(|first| self.items.iter().any(|second| are_used_up(first, second)))
        })
    }

    pub fn fails_trial(&self, option: usize) -> bool {
        let mut state = self.with(option);
        while let Some(&single) = state.singles().first().filter(|_| !state.is_dead_end()) {
            state.lay(single);
        }
        state.is_dead_end()
    }
}
