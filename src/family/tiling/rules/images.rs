//! What a turn or a mirror image does to the tiles of the rules.

use rustc_hash::FxHashMap;

use super::{Shape, Tile, Tiling};
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::grid::{Point, Symmetry};

/// What a shape looks like, names aside: the kind of its anchor, its cells, and its paint.
type Look<'a> = (i32, &'a [Point], &'a [u8]);

fn look<'a>(rules: &Tiling, shape: &'a Shape) -> Look<'a> {
    let is_painted = rules.tiles[shape.tile as usize].is_painted;
    (shape.kind, &shape.cells, if is_painted { &shape.shown } else { &[] })
}

/// The tiles that may be used, sorted into classes of those that differ at most in their names.
pub(crate) struct TileSet<'a> {
    rules: &'a Tiling,
    /// A number for each look that a shape has.
    looks: FxHashMap<Look<'a>, u32>,
    /// The tiles of each class, in order.
    classes: FxHashMap<Class, Vec<&'a Tile>>,
    /// The classes that have a mirror image, if twins may be exchanged.
    twins: Vec<Class>,
    has_twins: bool,
}

/// Whether a tile is named, its count, and the sorted numbers of its shapes' looks.
type Class = (bool, [usize; 2], Vec<u32>);

impl<'a> TileSet<'a> {
    pub(crate) fn new(rules: &'a Tiling, with_twins: bool, meter: &mut Meter) -> Result<Self> {
        let mut set = Self {
            rules,
            looks: <_>::default(),
            classes: <_>::default(),
            twins: Vec::new(),
            has_twins: false,
        };
        for (shape, _) in rules.usable_shapes() {
            meter.tick(shape.cells.len())?;
            let next = set.looks.len() as u32;
            set.looks.entry(look(rules, shape)).or_insert(next);
        }
        for tile in rules.tiles.iter().filter(|tile| tile.most > 0) {
            let looks = set.looks_of(tile, Symmetry::default(), meter)?.unwrap_or_default();
            set.classes.entry(class(tile, looks)).or_default().push(tile);
        }
        let mut mirrors = rules.grid.symmetries(true, true);
        mirrors.retain(|symmetry| with_twins && symmetry.is_mirrored);
        for (own, tiles) in &set.classes {
            for &mirror in &mirrors {
                let image =
                    set.looks_of(tiles[0], mirror, meter)?.map(|looks| class(tiles[0], looks));
                if let Some(image) = image.filter(|image| set.classes.contains_key(image)) {
                    set.twins.extend((set.twins.last() != Some(own)).then(|| own.clone()));
                    set.has_twins |= image != *own;
                }
            }
        }
        Ok(set)
    }

    /// Whether twins may be exchanged, and some tile has one other than itself.
    pub(crate) fn has_twins(&self) -> bool {
        self.has_twins
    }

    /// The look of the image of each shape of `tile`, if the rules have all of those.
    fn looks_of(
        &self,
        tile: &Tile,
        symmetry: Symmetry,
        meter: &mut Meter,
    ) -> Result<Option<Vec<u32>>> {
        let shapes = tile.shapes.iter().map(|&shape| &self.rules.shapes[shape as usize]);
        meter.tick(shapes.clone().map(|shape| 16 * shape.cells.len()).sum())?;
        let images = shapes.map(|shape| shape.turned(self.rules.grid, symmetry));
        Ok(images.map(|image| self.looks.get(&look(self.rules, &image)).copied()).collect())
    }

    /// The image of each shape, if each tile has one. The nth tile of a class goes to the nth of its image,
    /// so that the symmetries form a group.
    pub(crate) fn shape_images(
        &self,
        symmetry: Symmetry,
        meter: &mut Meter,
    ) -> Result<Option<Vec<u32>>> {
        let mut images = vec![0; self.rules.shapes.len()];
        let number = |shape: u32| self.looks[&look(self.rules, &self.rules.shapes[shape as usize])];
        for (own, tiles) in &self.classes {
            for (place, tile) in tiles.iter().enumerate() {
                let Some(looks) = self.looks_of(tile, symmetry, meter)? else { return Ok(None) };
                let image = class(tile, looks.clone());
                let is_allowed = |others: &&Vec<_>| {
                    others.len() == tiles.len() && (image == *own || self.twins.contains(own))
                };
                let Some(others) = self.classes.get(&image).filter(is_allowed) else {
                    return Ok(None);
                };
                let by_look = FxHashMap::from_iter(
                    others[place].shapes.iter().map(|&shape| (number(shape), shape)),
                );
                for (&shape, look) in tile.shapes.iter().zip(&looks) {
                    images[shape as usize] = by_look[look];
                }
            }
        }
        Ok(Some(images))
    }
}

fn class(tile: &Tile, mut looks: Vec<u32>) -> Class {
    looks.sort_unstable();
    (tile.name.is_some(), [tile.least, tile.most], looks)
}
