//! A panel as data, from which a web page draws it by itself: where its cells lie, and how each looks.
//!
//! Lengths are in units in which a square is [`CELL`] wide.

use serde::Serialize;
use serde_json::{Value, json};

use super::CELL;
use super::cells::{Ground, sides};
use super::fold::Fold;
use super::panel::{Body, layer_names};
use crate::render::picture::{Mark, Paint, Panel, Square};
use crate::render::tints;

/// The index of `item` in `distinct`, to which it is added if it is new.
fn intern<T: PartialEq>(distinct: &mut Vec<T>, item: T) -> usize {
    distinct.iter().position(|known| *known == item).unwrap_or_else(|| {
        distinct.push(item);
        distinct.len() - 1
    })
}

/// The cells of a flat `panel` in reading order, each with its center and its shape, and what labels them.
pub(crate) fn geometry(panel: &Panel) -> Value {
    let (body, mut shapes) = (Body::of(panel), Vec::new());
    let half = CELL as f64 / 2.0;
    let square = [[-half, -half], [half, -half], [half, half], [-half, half]];
    let place = |(index, (cell, _)): (usize, _)| {
        let (center, corners) = match &body {
            Body::Polygons(mosaic) => {
                let polygon = &mosaic.polygons[index];
                let [x, y] = polygon.center;
                let around = polygon.corners.iter().map(|at| [at[0] - x, at[1] - y]);
                ([x, y], around.map(|at| at.map(|to| (to * 100.0).round() / 100.0)).collect())
            }
            _ => (Fold::of(panel).center(cell).map(|at| at as f64), square.to_vec()),
        };
        json!([cell, center, intern(&mut shapes, corners)])
    };
    let cells = Vec::from_iter(panel.drawn().enumerate().map(place));
    let [rows, columns] = body.rulers();
    json!({
        "extent": body.extent(),
        "cells": cells,
        "shapes": shapes,
        "rows": rows,
        "columns": columns,
        "layers": layer_names(panel),
    })
}

#[derive(PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Look {
    text: String,
    label: Option<String>,
    is_for_writing: bool,
    #[serde(flatten)]
    ground: Option<Ground>,
    mark: Mark,
    is_blocked: bool,
    is_dark: bool,
    goes_up: bool,
}

impl Look {
    pub(crate) fn of(square: &Square) -> Self {
        let is_outlined = square.mark == Mark::Pointed && square.region.is_some();
        Self {
            text: square.text.clone(),
            label: square.label.clone(),
            is_for_writing: square.is_for_writing(),
            ground: Ground::of(square),
            mark: if is_outlined { Mark::None } else { square.mark },
            is_blocked: square.paint == Paint::Blocked,
            is_dark: tints::is_dark(square.paint),
            goes_up: square.goes_up,
        }
    }
}

/// The look of each cell of the panel's [`geometry`], and the paths of its outlines and of the seams within them.
pub(crate) fn coloring(panel: &Panel) -> Value {
    let mut looks = Vec::new();
    let cells = Vec::from_iter(panel.drawn().map(|(_, one)| intern(&mut looks, Look::of(one))));
    let [outlines, seams] = match Body::of(panel) {
        Body::Polygons(mosaic) => sides(&mosaic),
        _ => Fold::of(panel).outlines(panel),
    };
    json!({ "looks": looks, "cells": cells, "outlines": outlines, "seams": seams })
}
