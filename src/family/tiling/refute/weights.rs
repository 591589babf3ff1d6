//! Weights on cells and tiles that show that a board has no tiling: area and coloring arguments.
//!
//! A placement weighs its cells plus its tile, and a cell that may stay uncovered is a placement by
//! itself. The board weighs its cells plus each tile times its count. In a tiling the two sums are
//! equal, so there is none if every placement weighs a multiple of some modulus and the board does
//! not, or if every placement weighs at least 0 and the board less.
//!
//! Periodic weights come from folding a region onto a small torus, which makes each placement a
//! short vector of cell counts. Regions are folded apart, since two impossible ones can cancel.

use crate::base::error::Result;
use crate::base::work::Meter;
use crate::family::tiling::instance::{Instance, Period};
use crate::family::tiling::rules::{InForce, Tiling};
use crate::grid::Cell;
use crate::model::integer_span::Membership;

/// How weights are laid out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pattern {
    Periodic(Period),
    /// -1 on cells that have fewer partners than they are, and 1 on those partners.
    Hall,
    /// Any, as the linear relaxation gives them.
    Free,
}

pub(crate) struct Weights {
    /// In row-major order. Cells that are not listed weigh 0, and take no part in the argument.
    pub cells: Vec<(Cell, i64)>,
    /// For each of the rules' tiles.
    pub tiles: Vec<i64>,
    pub modulus: u64,
    pub pattern: Pattern,
}

impl Weights {
    /// The weights of smallest period that refute `instance`, if any are found. If `simplest`, they are
    /// also made as simple as can be, for a person to read.
    pub(crate) async fn find(
        rules: &Tiling,
        instance: &Instance,
        simplest: bool,
        meter: &mut Meter,
    ) -> Result<Option<Self>> {
        let InForce {
            cover: _,
            optional: _,
            colors: _,
            conflicts: _,
            stock: _,
            counts,
            groups: _,
            givens: _,
        } = instance.in_force(rules);
        let regions = instance.regions(meter)?;
        let fold = |(cells, placements), with_counts| Fold {
            rules,
            instance,
            cells,
            placements,
            with_counts,
        };
        let open = regions.iter().filter(|(cells, _)| !instance.is_forced(cells));
        let mut folds: Vec<Fold<'_>> = open.map(|region| fold(region, false)).collect();
        folds.sort_by_key(|fold| fold.cells.len());
        // Counts tie the regions together.
        let every = |count: usize| Vec::from_iter(0..if counts { count as u32 } else { 0 });
        let (cells, placements) = (every(instance.cells.len()), every(instance.placements.len()));
        folds.extend(counts.then(|| fold((&cells, &placements), true)));

        for period in Period::all(rules) {
            for fold in &folds {
                meter.pause().await;
                let by_bounds =
                    (fold.with_counts && period == Period::ONE).then(|| by_bounds(rules, instance));
                for weights in
                    by_bounds.into_iter().flatten().chain(fold.weights(period, simplest, meter)?)
                {
                    if weights.refute(rules, instance, meter)? {
                        return Ok(Some(weights));
                    }
                }
            }
        }
        Ok(None)
    }

    /// The weights of `cells`, which are sorted and each weigh 1 or -1, that form a Hall set.
    pub(crate) fn of_hall_set(rules: &Tiling, cells: Vec<(Cell, i64)>) -> Self {
        Self { cells, tiles: vec![0; rules.tiles.len()], modulus: 0, pattern: Pattern::Hall }
    }

    pub(crate) fn of_cell(&self, cell: Cell) -> Option<i64> {
        Some(self.cells[self.cells.binary_search_by_key(&cell, |&(own, _)| own).ok()?].1)
    }

    /// What the cells weigh together, and the most that the tiles' own weights can add.
    pub(crate) fn totals(&self, rules: &Tiling) -> [i128; 2] {
        let tiles = rules.tiles.iter().zip(&self.tiles).map(|(tile, &weight)| {
            i128::from(weight) * if weight > 0 { tile.most } else { tile.least } as i128
        });
        [self.cells.iter().map(|&(_, weight)| i128::from(weight)).sum(), tiles.sum()]
    }

    /// Checks the argument against every placement.
    pub(crate) fn refute(
        &self,
        rules: &Tiling,
        instance: &Instance,
        meter: &mut Meter,
    ) -> Result<bool> {
        let is_regular = |weight: i128| {
            weight.checked_rem(self.modulus.into()).map_or(weight >= 0, |rest| rest == 0)
        };
        let mut weighted = rules.tiles.iter().zip(&self.tiles).filter(|&(_, &weight)| weight != 0);
        if is_regular(self.totals(rules).iter().sum())
            || !weighted.all(|(tile, _)| {
                tile.is_counted() && (self.modulus == 0 || tile.least == tile.most)
            })
        {
            return Ok(false);
        }
        let mut cells = Vec::with_capacity(instance.cells.len());
        for &cell in &instance.cells {
            meter.tick(16)?;
            cells.push(self.of_cell(cell).unwrap_or(0));
        }
        for (&placement, own) in instance.placements.iter().zip(instance.members.iter()) {
            meter.tick(own.len())?;
            let tile = self.tiles[rules.shape(placement).tile as usize];
            if !is_regular(
                own.iter().map(|&cell| cells[cell as usize]).chain([tile]).map(i128::from).sum(),
            ) {
                return Ok(false);
            }
        }
        let mut uncovered = (0..cells.len()).filter(|&cell| instance.may_stay_uncovered(cell));
        Ok(uncovered.all(|cell| is_regular(cells[cell].into())))
    }
}

/// Candidates for: a tile that is needed fits nowhere; the tiles that are needed have more cells than
/// the board; and those that are allowed have fewer.
fn by_bounds(rules: &Tiling, instance: &Instance) -> [Weights; 3] {
    let places = rules.uses(&instance.placements);
    let weights = |cell: &dyn Fn(usize) -> Option<i64>, tile: &dyn Fn(usize, [i64; 2]) -> i64| {
        let cells =
            instance.cells.iter().enumerate().filter_map(|(index, &own)| Some((own, cell(index)?)));
        let areas = rules.tiles.iter().map(|tile| rules.areas_of(tile).map(|area| area as i64));
        let tiles = areas.enumerate().map(|(index, areas)| tile(index, areas)).collect();
        Weights {
            cells: cells.collect(),
            tiles,
            modulus: 0,
            pattern: Pattern::Periodic(Period::ONE),
        }
    };
    let is_needed = |tile: usize| rules.tiles[tile].least > 0;
    [
        weights(&|_| None, &|tile, _| -i64::from(is_needed(tile) && places[tile] == 0)),
        weights(&|_| Some(1), &|tile, [area, _]| -area * i64::from(is_needed(tile))),
        weights(&|cell| (!instance.may_stay_uncovered(cell)).then_some(-1), &|tile, [_, area]| {
            area * i64::from(places[tile] > 0)
        }),
    ]
}

/// Cells and all their placements, by index, to be folded onto a torus.
struct Fold<'a> {
    rules: &'a Tiling,
    instance: &'a Instance,
    cells: &'a [u32],
    placements: &'a [u32],
    /// Whether tiles with an exact count get a weight.
    with_counts: bool,
}

impl Fold<'_> {
    /// A tile with an exact count gets the weight that makes its first placement weigh 0. So that
    /// placement is taken from its other ones, and as often as its count says from the board.
    fn weights(
        &self,
        period: Period,
        simplest: bool,
        meter: &mut Meter,
    ) -> Result<Option<Weights>> {
        let Self { rules, instance, .. } = *self;
        meter.tick(
            8 * (self.cells.len() + self.placements.len()) + period.cells() * rules.shapes.len(),
        )?;
        let class = |cell: u32| instance.class(cell, period);
        let fold = |cells: &[u32]| {
            let mut counts = vec![0_i64; period.cells()];
            cells.iter().for_each(|&cell| counts[class(cell)] += 1);
            counts
        };
        let mut problem = Membership { vectors: Vec::new(), target: fold(self.cells) };
        let mut firsts: Vec<Option<Vec<i64>>> = vec![None; rules.tiles.len()];
        let mut is_new = vec![true; (rules.shapes.len() + 1) * period.cells()];
        for index in self.placements.iter().map(|&index| index as usize) {
            let placement = instance.placements[index];
            if !std::mem::take(
                &mut is_new[(placement.shape as usize + 1) * period.cells()
                    + class(instance.members[index][0])],
            ) {
                continue;
            }
            let (mut vector, tile) = (fold(&instance.members[index]), rules.tile_of(placement));
            if self.with_counts && tile.least == tile.most {
                let first = firsts[rules.shape(placement).tile as usize].get_or_insert_with(|| {
                    problem
                        .target
                        .iter_mut()
                        .zip(&vector)
                        .for_each(|(all, own)| *all -= own * tile.least as i64);
                    vector.clone()
                });
                vector.iter_mut().zip(first).for_each(|(own, first)| *own -= *first);
            }
            problem.vectors.push(vector);
        }
        for &cell in self.cells.iter().filter(|&&cell| instance.may_stay_uncovered(cell as usize)) {
            if std::mem::take(&mut is_new[class(cell)]) {
                problem.vectors.push(fold(&[cell]));
            }
        }
        problem.vectors.sort_unstable();
        problem.vectors.dedup();

        let Some(mut found) = problem.separate(meter)? else { return Ok(None) };
        if simplest {
            found = problem.simplify(found, meter)?;
        }
        let tile_weight = |first: &Option<Vec<i64>>| {
            let weight: i64 = first
                .iter()
                .flatten()
                .zip(&found.weights)
                .map(|(cells, weight)| cells * weight)
                .sum();
            -weight.checked_rem_euclid(found.modulus as i64).unwrap_or(weight)
        };
        let weighted = |&cell: &u32| (instance.cells[cell as usize], found.weights[class(cell)]);
        Ok(Some(Weights {
            cells: self.cells.iter().map(weighted).collect(),
            tiles: firsts.iter().map(tile_weight).collect(),
            modulus: found.modulus,
            pattern: Pattern::Periodic(period),
        }))
    }
}
