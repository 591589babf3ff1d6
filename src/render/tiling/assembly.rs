//! A tiling of cubes as one would build it: a view in space after each piece.

use super::scene::Scene;
use crate::family::tiling::Tiles;
use crate::grid::Point;
use crate::render::picture::{Medium, Paint, Panel, Scale, Square};

/// A tiling with more tiles or cubes than this is built up layer by layer.
const MOST_TILES: usize = 30;
const MOST_CUBES: usize = 1000;

impl Scene<'_> {
    /// The steps, and then the whole. There are none on a flat grid, or where they cannot be drawn.
    pub(super) fn assembly(self, tiles: &Tiles) -> Vec<Panel> {
        let (viewport, layout) = (self.overview(None), self.board.layout());
        let is_svg = matches!(self.medium, Medium::Slide | Medium::Page);
        if !layout.grid.has_layers || !is_svg || !viewport.is_whole() {
            return Vec::new();
        }
        let laid = self.laid(tiles, viewport);
        // `age` says for a cube and its tile how many steps ago it was added, if it has been.
        let view = |caption: String, age: &dyn Fn(Point, usize) -> Option<usize>| {
            let panel = Panel::new(caption, self.board, viewport, |cell| {
                let cube = laid
                    .get(&cell)
                    .and_then(|cube| Some((cube, age(layout.point(cell), cube.region?)?)));
                match cube {
                    Some((cube, 0)) => cube.clone(),
                    Some((cube, _)) => {
                        Square { region: cube.region, ..Square::new(b' ', Paint::Blocked) }
                    }
                    None if self.board.get(cell) || layout.point(cell).layer == 0 => self.open(),
                    None => Square::gap(),
                }
            });
            Panel { scale: Scale::Solid, ..panel }
        };
        let mut panels = Vec::new();
        if tiles.placements.len() <= MOST_TILES && laid.len() <= MOST_CUBES {
            let order = self.building_order(tiles);
            for (step, &tile) in order.iter().enumerate() {
                let name = self.rules.tile_of(tiles.placements[tile]).name.map(char::from);
                let caption = format!(
                    "Step {}{}",
                    step + 1,
                    name.map(|name| format!(": {name}")).unwrap_or_default()
                );
                panels.push(view(caption, &|_, tile| {
                    order[..=step].iter().rev().position(|&own| own == tile)
                }));
            }
        } else {
            for layer in 0..self.board.dimensions().layers as i32 {
                let age = |cube: Point, _| (layer - cube.layer).try_into().ok();
                panels.push(view(format!("Up to layer {}", layer + 1), &age));
            }
        }
        panels.push(view("Finished".into(), &|_, _| Some(0)));
        panels
    }

    /// The indices of the tiles, so that each hides or lies on as little of the later ones as it can.
    fn building_order(self, tiles: &Tiles) -> Vec<usize> {
        let layout = self.board.layout();
        let cubes =
            |&tile| Vec::from_iter(self.rules.cells(tile, layout).map(|cell| layout.point(cell)));
        let cubes = Vec::from_iter(tiles.placements.iter().map(cubes));
        let hiding = |front: &Vec<Point>| {
            let hidden = |back: &Vec<Point>| {
                let steps =
                    front.iter().flat_map(|&one| back.iter().map(move |&other| one - other));
                steps.map(overlap).sum::<usize>()
            };
            Vec::from_iter(cubes.iter().map(hidden))
        };
        let hides = Vec::from_iter(cubes.iter().map(hiding));
        let (mut left, mut order) = (Vec::from_iter(0..cubes.len()), Vec::new());
        while let Some(next) = left.iter().copied().min_by_key(|&tile| {
            left.iter()
                .filter(|&&other| other != tile)
                .map(|&other| hides[tile][other])
                .sum::<usize>()
        }) {
            left.retain(|&tile| tile != next);
            order.push(next);
        }
        order
    }
}

/// How much a cube is in the way of one from which it is `step` away. The view is along the diagonal, so it
/// hides all of one on that diagonal, and a third of one beside it. Lying on top counts most.
fn overlap(step: Point) -> usize {
    let lengths = [step.row, step.col, step.layer];
    let (least, most) =
        (lengths.into_iter().fold(i32::MAX, i32::min), lengths.into_iter().fold(0, i32::max));
    match most - least {
        _ if lengths == [0, 0, 1] => 6,
        0 if least > 0 => 3,
        1 if least >= 0 => 1,
        _ => 0,
    }
}
