//! A panel of hexagons or triangles in characters.
//!
//! ```text
//!  ╱ ╲ ╱ ╲        ·
//! │ A │ B │      ╱ ╲
//!  ╲ ╱ ╲ ╱      ╱ A ╲
//!              ·─────·
//! ```

use anstyle::Style;

use super::{Line, column_ruler, spell, style};
use crate::render::picture::{Panel, Scale};
use crate::render::polygons::{Mosaic, Place, Side};

/// Characters with their styles, line by line.
struct Raster(Vec<Vec<(char, Style)>>);

/// `unit` is the length of the grid's units in characters.
pub(super) fn draw(panel: &Panel, unit: Place) -> Vec<Line> {
    let mosaic = Mosaic::of(panel, unit);
    // Symbols must fall on whole lines, so the top corners may lie between two.
    let first = mosaic.polygons.first().map_or(0.0, |polygon| polygon.center[1]);
    let shift = (first + EPSILON).floor() - first;
    let [width, height] =
        [mosaic.extent[0], mosaic.extent[1] + shift].map(|far| (far + EPSILON) as usize + 1);
    let mut raster = Raster(vec![vec![(' ', Style::new()); width]; height]);
    for Side { ends, .. } in mosaic.sides.iter().filter(|side| !side.is_inner) {
        raster.line(ends.map(|[right, down]| [right, down + shift]));
    }
    for polygon in &mosaic.polygons {
        for (character, right) in spell(polygon.square, None).chars().zip([-1.0, 0.0, 1.0]) {
            let [x, y] = polygon.center;
            raster.set([x + right, y + shift], character, style(polygon.square));
        }
    }
    let mut lines = raster.lines();
    if panel.scale == Scale::Full {
        let [rows, cols] = mosaic.rulers();
        let margin = rows.last().map_or(0, |row| row.0.to_string().len());
        let mut numbers = vec![String::new(); lines.len()];
        for (number, [_, down]) in rows {
            numbers[(down + shift + EPSILON) as usize] = number.to_string();
        }
        for (line, number) in lines.iter_mut().zip(numbers) {
            let rest = std::mem::take(line);
            line.push(&format!("{number:>margin$} "), Style::new().dimmed());
            line.append(&rest);
        }
        let places = cols
            .into_iter()
            .map(|(number, [right, _])| (number, margin + 1 + right.round() as usize));
        lines.insert(0, column_ruler(places));
    }
    lines
}

/// Places that are closer than this are the same, but for rounding.
const EPSILON: f64 = 0.01;

impl Raster {
    fn set(&mut self, place: Place, character: char, style: Style) {
        let [right, down] = place.map(|length| length.round() as usize);
        if let Some(slot) = self.0.get_mut(down).and_then(|line| line.get_mut(right)) {
            *slot = (character, style);
        }
    }

    /// Draws a character on each line between the `ends`, or else in each column, and a dot on an end that
    /// lies on a line.
    fn line(&mut self, ends: [Place; 2]) {
        let [from, to] = ends;
        let [right, down] = [0, 1].map(|axis| to[axis] - from[axis]);
        let (character, axis) = match () {
            () if down.abs() < EPSILON => ('─', 0),
            () if right.abs() < EPSILON => ('│', 1),
            () if right * down > 0.0 => ('╲', 1),
            () => ('╱', 1),
        };
        let (low, high) = (from[axis].min(to[axis]), from[axis].max(to[axis]));
        for whole in (low + EPSILON).ceil() as i32..=(high - EPSILON).floor() as i32 {
            let share = (f64::from(whole) - from[axis]) / (to[axis] - from[axis]);
            self.set([from[0] + share * right, from[1] + share * down], character, Style::new());
        }
        for end in ends.into_iter().filter(|end| (end[1] - end[1].round()).abs() < EPSILON) {
            self.set(end, '·', Style::new());
        }
    }

    fn lines(self) -> Vec<Line> {
        let styled = |characters: Vec<(char, Style)>| {
            let mut line = Line::default();
            for run in characters.chunk_by(|one, other| one.1 == other.1) {
                line.push(&String::from_iter(run.iter().map(|slot| slot.0)), run[0].1);
            }
            line
        };
        self.0.into_iter().map(styled).collect()
    }
}
