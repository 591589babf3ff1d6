//! The symmetries of a case: the turns and mirror images that map the open cells with their givens,
//! the conflicts, the groups, and the orientations of each tile that may be used onto themselves.

use rustc_hash::FxHashSet;

use super::Instance;
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::family::tiling::rules::{Grouping, InForce, Placement, TileSet, Tiling};
use crate::family::tiling::solution::Tiles;
use crate::grid::{Point, Symmetry};

/// Which tilings count as one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Sameness {
    /// Only equal ones.
    #[default]
    Equal,
    /// Those that a symmetry maps to each other.
    Symmetric,
    /// The same, where a symmetry may also exchange tiles that are each other's mirror images.
    WithTwins,
}

/// The image of each cell and of each placement of an instance, by their indices. That of a tile with
/// a count of 0 means nothing.
pub(crate) struct Permutation {
    #[cfg_attr(
        not(feature = "page"),
        expect(dead_code, reason = "only the page names symmetries")
    )]
    pub is_mirrored: bool,
    pub cells: Vec<u32>,
    pub placements: Vec<u32>,
    pub symbols: SymbolImages,
}

/// What each symbol becomes. Paint moves with its cells, and only twins show each other's names. A symbol that would
/// become two has no image.
pub(crate) struct SymbolImages([Option<u8>; 128]);

impl SymbolImages {
    /// `shapes` has the image of each shape.
    fn new(rules: &Tiling, shapes: &[u32]) -> Self {
        let (mut images, mut is_met) = (std::array::from_fn(|own| Some(own as u8)), [false; 128]);
        for (shape, index) in rules.usable_shapes() {
            let is_painted = rules.tiles[shape.tile as usize].is_painted;
            for &symbol in &shape.shown {
                let name = rules.shapes[shapes[index as usize] as usize].shown[0];
                let (image, own) =
                    (Some(if is_painted { symbol } else { name }), usize::from(symbol));
                let is_new = !std::mem::replace(&mut is_met[own], true);
                images[own] = image.filter(|_| is_new || images[own] == image);
            }
        }
        Self(images)
    }

    pub(crate) fn of(&self, symbol: u8) -> Option<u8> {
        self.0[usize::from(symbol)]
    }
}

/// What a group asks of one symbol: its cells, that symbol, and the least and the most.
type Demand = (Vec<u32>, Option<u8>, [usize; 2]);

#[cfg(feature = "page")]
impl Tiling {
    /// Those of `board` by which tilings count as one, other than the identity.
    pub(crate) fn symmetries(
        &self,
        board: &crate::grid::Board,
        sameness: Sameness,
        meter: &mut Meter,
    ) -> Result<Vec<Permutation>> {
        Instance::whole(self, board, meter)?.symmetries(self, sameness, meter)
    }
}

impl Instance {
    /// All but the identity. The instance must have all open cells of its board, and may lack only
    /// placements that were dropped for a reason that the symmetries keep.
    pub(crate) fn symmetries(
        &self,
        rules: &Tiling,
        sameness: Sameness,
        meter: &mut Meter,
    ) -> Result<Vec<Permutation>> {
        let has_fixed_paint =
            rules.tiles.iter().any(|tile| tile.is_painted && !tile.turns && tile.most > 0);
        if sameness == Sameness::Equal || has_fixed_paint || self.cells.is_empty() {
            return Ok(Vec::new());
        }
        let InForce {
            cover: _,
            optional,
            colors: _,
            conflicts,
            stock: _,
            counts: _,
            groups,
            givens,
        } = self.in_force(rules);
        let (grid, mut found) = (rules.grid, Vec::new());
        let points = Vec::from_iter(self.cells.iter().map(|&cell| self.layout.point(cell)));
        let tiles = TileSet::new(rules, sameness == Sameness::WithTwins, meter)?;
        // The placements with the anchor `cell` are those from `starts[cell]` to `starts[cell + 1]`.
        let starts = self.cells.iter().map(|&anchor| self.index_of(Placement { anchor, shape: 0 }));
        let starts = Vec::from_iter(starts.chain([self.placements.len()]));
        let demands = self.demands(rules, meter)?;
        for symmetry in grid.symmetries(true, true).into_iter().skip(1) {
            meter.tick(8 * points.len())?;
            let Some(cells) = self.cell_images(&points, symmetry) else { continue };
            let Some(shapes) = tiles.shape_images(symmetry, meter)? else { continue };
            let symbols = SymbolImages::new(rules, &shapes);
            let keeps_demand = |(own, symbol, count): &Demand| {
                let mut image = Vec::from_iter(own.iter().map(|&cell| cells[cell as usize]));
                image.sort_unstable();
                demands.contains(&(image, symbol.and_then(|symbol| symbols.of(symbol)), *count))
            };
            meter.tick(16 * demands.iter().map(|demand| demand.0.len()).sum::<usize>())?;
            let keeps_conflicts = || {
                grid.keeps(symmetry, &rules.conflicts)
                    && rules.symbols.iter().all(|&own| symbols.of(own).is_some())
            };
            if (!conflicts || keeps_conflicts())
                && (!(optional || givens) || self.keeps_marks(&cells, &symbols))
                && (!groups || demands.iter().all(keeps_demand))
            {
                let placements = self.placement_images(&cells, &shapes, &starts, meter)?;
                found.push(Permutation {
                    is_mirrored: symmetry.is_mirrored,
                    cells,
                    placements,
                    symbols,
                });
            }
        }
        Ok(found)
    }

    /// The sorted image of `tiles`.
    pub(crate) fn image(&self, tiles: &Tiles, symmetry: &Permutation) -> Tiles {
        let image = |&tile| self.placements[symmetry.placements[self.index_of(tile)] as usize];
        let placements = tiles.placements.iter().map(image).collect();
        let mut image = Tiles { placements, colors: tiles.colors.clone() };
        image.sort();
        image
    }

    /// Where each cell goes, if a translation takes the image of the `points` back onto them.
    fn cell_images(&self, points: &[Point], symmetry: Symmetry) -> Option<Vec<u32>> {
        let images = points.iter().map(|&point| self.layout.grid.image(symmetry, point));
        let shift = Some(points[0] - images.clone().min()?).filter(|shift| shift.kind == 0)?;
        images.map(|image| Some(points.binary_search(&(image + shift)).ok()? as u32)).collect()
    }

    fn demands(&self, rules: &Tiling, meter: &mut Meter) -> Result<FxHashSet<Demand>> {
        let mut demands = FxHashSet::default();
        for group in self.groups(rules, meter)? {
            let (Grouping { least, most, symbols, .. }, cells) =
                (&rules.groupings[group.grouping], Vec::from_iter(self.members_of(&group)));
            meter.tick(cells.len() * symbols.len())?;
            demands.extend(
                symbols.iter().map(|&symbol| (cells.clone(), Some(symbol), [*least, *most])),
            );
        }
        Ok(demands)
    }

    /// Whether optional cells go to optional cells, and each given to the symbol that takes its place.
    fn keeps_marks(&self, cells: &[u32], symbols: &SymbolImages) -> bool {
        cells.iter().map(|&image| image as usize).enumerate().all(|(cell, image)| {
            self.given(cell).map(|symbol| symbols.of(symbol)) == self.given(image).map(Some)
                && self.is_optional(cell) == self.is_optional(image)
        })
    }

    fn placement_images(
        &self,
        cells: &[u32],
        shapes: &[u32],
        starts: &[usize],
        meter: &mut Meter,
    ) -> Result<Vec<u32>> {
        meter.tick(4 * self.members.total())?;
        let images = self.placements.iter().zip(self.members.iter()).map(|(placement, own)| {
            let anchor = own.iter().fold(u32::MAX, |first, &cell| first.min(cells[cell as usize]));
            let [first, end] = [anchor, anchor + 1].map(|cell| starts[cell as usize]);
            let shape = shapes[placement.shape as usize];
            (first + self.placements[first..end].partition_point(|other| other.shape < shape))
                as u32
        });
        Ok(images.collect())
    }
}
