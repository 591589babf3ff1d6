//! The JSON keys of a tiling.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::family::tiling::{
    Ban, Bound, Cause, Explanation, Grouping, GroupsAtFault, LaidTile, Reason, Rule, Shortage,
    Tile, Uniqueness, Weights,
};
use crate::grid::{Cell, Given};
use crate::render::json::Each;

#[derive(Default, Serialize)]
pub(super) struct Json<'a> {
    solved: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    unique: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<Rule>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tiles: Option<Each<'a, LaidTile>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cells: Option<&'a [Cell]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stock: Option<&'a Shortage>,
    #[serde(skip_serializing_if = "Option::is_none")]
    counts: Option<Vec<CountKeys>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    groups: Option<Vec<GroupKeys<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    givens: Option<Vec<GivenKeys>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    weights: Option<Certificate<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bound: Option<BoundKeys>,
    #[serde(skip_serializing_if = "Option::is_none")]
    minimal: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    at: Option<AtKeys>,
}

#[derive(Serialize)]
struct CountKeys {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<char>,
    least: usize,
    most: usize,
}

#[derive(Serialize)]
struct GroupKeys<'a> {
    name: String,
    cells: &'a [Cell],
    symbols: String,
    least: usize,
    most: usize,
}

#[derive(Serialize)]
struct GivenKeys {
    cell: Cell,
    symbol: char,
}

impl GivenKeys {
    fn all(givens: &[Given]) -> Vec<Self> {
        givens.iter().map(|given| Self { cell: given.cell, symbol: given.symbol.into() }).collect()
    }
}

#[derive(Serialize)]
struct Certificate<'a> {
    cells: Each<'a, Weighed>,
    tiles: BTreeMap<char, i64>,
    modulus: u64,
}

#[derive(Serialize)]
struct BoundKeys {
    scale: i64,
    cells: Vec<Weighed>,
}

#[derive(Serialize)]
struct Weighed {
    cell: Cell,
    weight: i64,
}

#[derive(Serialize)]
struct AtKeys {
    cell: Cell,
    #[serde(flatten)]
    why: Option<WhyKeys>,
}

#[derive(Serialize)]
struct WhyKeys {
    color: char,
    forced: bool,
    smaller: Vec<Smaller>,
}

#[derive(Serialize)]
struct Smaller {
    color: char,
    choices: Vec<LaidTile>,
    demands: Vec<LaidTile>,
    stock: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<Cause>,
    #[serde(skip_serializing_if = "Option::is_none")]
    group: Option<String>,
}

impl<'a> Certificate<'a> {
    fn of(weights: &'a Weights, tiles: &[Tile]) -> Self {
        let cells = weights.cells.iter().filter(|cell| cell.1 != 0);
        let cells = Each::of(move || cells.clone().map(|&(cell, weight)| Weighed { cell, weight }));
        let tiles = tiles.iter().zip(&weights.tiles).filter(|&(_, &weight)| weight != 0);
        let tiles = tiles.filter_map(|(tile, &weight)| Some((tile.name?.into(), weight)));
        Self { cells, tiles: tiles.collect(), modulus: weights.modulus }
    }
}

impl BoundKeys {
    /// Here the scale is for each cell of a placement, and not for each unit of them.
    fn of(bound: &Bound) -> Self {
        let common = num_integer::gcd(bound.scale, bound.unit);
        let weighed = |&(cell, weight)| Weighed { cell, weight: weight * (bound.unit / common) };
        Self { scale: bound.scale / common, cells: bound.cells.iter().map(weighed).collect() }
    }
}

impl<'a> Json<'a> {
    pub(super) fn of(explanation: &'a Explanation<'_>) -> Self {
        let (rules, layout) = (explanation.rules, explanation.board.layout());
        let smaller = |ban: &Ban| {
            let groups = ban.claims.iter().map(|claim| LaidTile {
                color: claim.color.map(char::from),
                ..LaidTile::new(explanation.cells_of(claim), layout)
            });
            let (choices, demands) = groups.partition(|group| group.color.is_some());
            Smaller {
                color: ban.color.into(),
                choices,
                demands,
                stock: ban.by_stock,
                cause: ban.cause,
                group: ban.group.clone(),
            }
        };
        let why = explanation.why.as_ref().map(|why| WhyKeys {
            color: why.color.into(),
            forced: why.forced.is_some(),
            smaller: why.bans.iter().map(smaller).collect(),
        });
        let common = Self {
            weights: explanation
                .weights
                .as_ref()
                .map(|weights| Certificate::of(weights, &rules.tiles)),
            unique: explanation
                .uniqueness
                .as_ref()
                .map(|found| matches!(found, Uniqueness::Unique)),
            bound: explanation.bound.as_ref().map(BoundKeys::of),
            minimal: (!explanation.minimal).then_some(false),
            at: explanation.at.map(|cell| AtKeys { cell, why }),
            ..Self::default()
        };
        match &explanation.reason {
            Reason::Solved(tiles) => Self {
                solved: true,
                tiles: Some(Each::of(move || tiles.laid(rules, layout))),
                ..common
            },
            Reason::Cells(rule, cells) => {
                Self { reason: Some(*rule), cells: Some(cells), ..common }
            }
            Reason::Tiles { core, .. } => {
                let tiles = Each::of(move || {
                    core.iter().map(move |&tile| LaidTile::of(rules, tile, layout))
                });
                Self { reason: Some(Rule::Colors), tiles: Some(tiles), ..common }
            }
            Reason::Counts(tiles) => {
                let counts = tiles.iter().map(|&tile| &rules.tiles[tile]);
                let counts = counts.map(|&Tile { name, least, most, .. }| CountKeys {
                    name: name.map(char::from),
                    least,
                    most,
                });
                Self { reason: Some(Rule::Counts), counts: Some(counts.collect()), ..common }
            }
            Reason::Stock(shortage) => {
                Self { reason: Some(Rule::Stock), stock: Some(shortage), ..common }
            }
            Reason::Givens(givens) => {
                Self { reason: Some(Rule::Givens), givens: Some(GivenKeys::all(givens)), ..common }
            }
            Reason::Groups(GroupsAtFault { groups, givens, .. }) => {
                let groups = groups.iter().map(|group| {
                    let Grouping { least, most, ref symbols, .. } = rules.groupings[group.grouping];
                    let symbols = String::from_utf8_lossy(symbols).into();
                    GroupKeys { name: group.name(rules), cells: &group.cells, symbols, least, most }
                });
                let givens = (!givens.is_empty()).then(|| GivenKeys::all(givens));
                let reason = if givens.is_some() { Rule::Givens } else { Rule::Groups };
                Self { reason: Some(reason), groups: Some(groups.collect()), givens, ..common }
            }
        }
    }
}
