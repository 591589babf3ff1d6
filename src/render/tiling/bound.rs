//! Why no packing is fuller, in words and on the board.

use super::scene::{CULPRIT, Scene, can_draw};
use crate::base::error::counted;
use crate::family::tiling::{Bound, Tiles};
use crate::render::picture::{Panel, Picture, Square, Viewport};

impl Scene<'_> {
    /// Adds the argument for `tiles` to the story and the legend, and returns its panel if it has one.
    pub(super) fn bound(
        self,
        bound: &Bound,
        tiles: &Tiles,
        viewport: Viewport,
        picture: &mut Picture,
    ) -> Option<Panel> {
        let (uncovered, area) = (tiles.uncovered(self.rules, self.board), self.rules.common_area());
        // Optional cells do not count, so tiles of one area are then worth different amounts.
        let has_optional = !self.board.optional().is_empty();
        let area = area.filter(|_| !has_optional);
        if uncovered == 0 {
            return None;
        }
        let Bound { ref cells, scale, unit, most_covered, is_area } = *bound;
        let are_marks = !is_area && area.is_some() && cells.iter().all(|cell| cell.1 == scale);
        let (total, count) =
            (cells.iter().map(|cell| cell.1).sum::<i64>(), counted(cells.len(), "cell"));
        let premise = match area {
            _ if cells.is_empty() => "no tile fits anywhere".into(),
            Some(area) if is_area => format!("tiles can reach {count}, and each takes {area}"),
            None if is_area && unit == 1 => format!("tiles can reach only {count}"),
            None if is_area => {
                format!("tiles can reach {count}, and each that fits takes a multiple of {unit}")
            }
            Some(_) if are_marks && cells.len() == 1 => "every tile covers the marked cell".into(),
            Some(_) if are_marks => {
                format!("every tile covers one of these {} marked cells", cells.len())
            }
            Some(_) => format!(
                "with these weights every tile weighs at least {scale}, and the board weighs {total}"
            ),
            None => {
                let each = if unit == 1 { "each".into() } else { format!("every {unit}") };
                format!(
                    "with these weights every tile weighs at least {scale} for {each} of its cells, and the board weighs {total}"
                )
            }
        };
        let premise =
            if has_optional { format!("optional cells aside, {premise}") } else { premise };
        let amount = |cells: usize| {
            area.map_or(counted(cells, "covered cell"), |area| counted(cells / area, "tile"))
        };
        let (covered, most) = (self.board.required() - uncovered, amount(most_covered));
        picture.story.push(match covered == most_covered {
            true => format!("No packing is fuller: {premise}, so none has more than {most}."),
            false => format!("No packing has more than {most}: {premise}. Only search shows that none has more than {}.", amount(covered)),
        });
        if !can_draw(cells, picture) || is_area {
            return None;
        }
        let square = |weight: i64| match are_marks {
            true => Square::new(b'*', CULPRIT),
            false => Square { text: weight.to_string(), paint: CULPRIT, ..Square::default() },
        };
        let mut overlay = self.outlines(&tiles.placements, viewport, |_, _| self.open());
        for &(cell, weight) in cells.iter().filter(|cell| viewport.contains(cell.0)) {
            let region = overlay.get(&cell).and_then(|square| square.region);
            overlay.insert(cell, Square { region, ..square(weight) });
        }
        picture.key(
            square(1),
            if are_marks { "marked" } else { "a cell's weight; the others weigh 0" },
        );
        Some(self.panel(
            if are_marks { "The marked cells" } else { "The weights" },
            viewport,
            &overlay,
        ))
    }
}
