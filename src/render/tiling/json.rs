//! The JSON keys of a tiling.

use serde::Serialize;

use super::View;
use crate::family::tiling::{Ban, Explanation, Placement, Rule, Shortage};
use crate::grid::Cell;

#[derive(Default, Serialize)]
pub(super) struct Json<'a> {
    solved: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<Rule>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tiles: Option<Vec<Group>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cells: Option<&'a [Cell]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stock: Option<&'a Shortage>,
    #[serde(skip_serializing_if = "Option::is_none")]
    at: Option<At>,
}

#[derive(Serialize)]
struct Group {
    cells: Vec<Cell>,
    #[serde(skip_serializing_if = "Option::is_none")]
    color: Option<char>,
}

#[derive(Serialize)]
struct At {
    cell: Cell,
    #[serde(flatten)]
    why: Option<Why>,
}

#[derive(Serialize)]
struct Why {
    color: char,
    forced: bool,
    smaller: Vec<Smaller>,
}

#[derive(Serialize)]
struct Smaller {
    color: char,
    choices: Vec<Group>,
    demands: Vec<Group>,
    stock: bool,
}

impl<'a> Json<'a> {
    pub(super) fn of(view: &'a View<'_>) -> Self {
        let rules = view.rules;
        let tile =
            |placement: Placement, color| Group { cells: rules.cells(placement).collect(), color };
        let smaller = |ban: &Ban| {
            let groups = ban.claims.iter().map(|claim| Group {
                cells: view.cells_of(claim),
                color: claim.color.map(char::from),
            });
            let (choices, demands) = groups.partition(|group| group.color.is_some());
            Smaller { color: ban.color.into(), choices, demands, stock: ban.by_stock }
        };
        let why = view.why.as_ref().map(|why| Why {
            color: why.color.into(),
            forced: why.forced,
            smaller: why.bans.iter().map(smaller).collect(),
        });
        let mut json = Self { at: view.at.map(|cell| At { cell, why }), ..Self::default() };
        match &view.explanation {
            Explanation::Solved(tiles) => {
                let colored = tiles.iter().map(|(placement, color)| {
                    tile(placement, Some(rules.colors[usize::from(color)].into()))
                });
                (json.solved, json.tiles) = (true, Some(colored.collect()));
            }
            Explanation::Cells(rule, cells) => {
                (json.reason, json.cells) = (Some(*rule), Some(&cells[..]))
            }
            Explanation::Tiles { core, .. } => {
                (json.reason, json.tiles) = (
                    Some(Rule::Colors),
                    Some(core.iter().map(|&placement| tile(placement, None)).collect()),
                );
            }
            Explanation::Stock(shortage) => {
                (json.reason, json.stock) = (Some(Rule::Stock), Some(shortage))
            }
        }
        json
    }
}
