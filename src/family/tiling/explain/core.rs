//! Minimal sets of demands on a board that cannot all be met, for rules that are a
//! [plain coloring](Tiling::is_plain_coloring).

use crate::base::error::Result;
use crate::base::work::Meter;
use crate::family::tiling::encode::{Demand, Variables, encode};
use crate::family::tiling::instance::{Instance, check_placement_cells};
use crate::family::tiling::rules::{Placement, Tiling};
use crate::grid::{Board, Cell};
use crate::model::sat::{Cnf, Engine, Naming};

/// The claims that the first formula has. Each later one has four times as many.
const FIRST_CLAIMS: usize = 16;

/// That a cell is covered, and perhaps in which color.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Claim {
    pub cell: Cell,
    pub color: Option<u8>,
}

/// Where tiles may lie.
#[derive(Clone, Copy)]
pub(super) enum Places<'a> {
    Anywhere(&'a Board),
    /// Sorted. Claims are then on anchors only.
    Forced(&'a [Placement]),
}

impl Places<'_> {
    /// Adds the placements that cover `cell`.
    fn gather(self, rules: &Tiling, cell: Cell, found: &mut Vec<Placement>) {
        match self {
            Self::Forced(placements) => found.push(Placement::starting_at(cell, placements)),
            Self::Anywhere(board) => {
                for (shape, index) in rules.shapes.iter().zip(0..) {
                    let anchors = shape.cells.iter().map(|offset| cell.step(offset.opposite()));
                    found.extend(
                        anchors
                            .filter(|&anchor| shape.fits(board, anchor))
                            .map(|anchor| Placement { anchor, shape: index }),
                    );
                }
            }
        }
    }
}

/// A minimal subset of `claims` that cannot be met together with `given`, in row-major order, or
/// `None` if all can. Cells without a claim may be covered or not.
///
/// Claims are taken in by their distance from `center`. That keeps the formulas small on a large
/// board, and the result close together.
pub(super) fn minimal(
    rules: &Tiling,
    places: Places<'_>,
    given: Option<Claim>,
    mut claims: Vec<Claim>,
    center: Cell,
    meter: &mut Meter,
) -> Result<Option<Vec<Claim>>> {
    let mut count = FIRST_CLAIMS;
    loop {
        count = count.min(claims.len());
        let nearness = |claim: &Claim| (claim.cell.distance(center), claim.cell);
        if count < claims.len() {
            claims.select_nth_unstable_by_key(count, nearness);
        }
        claims[..count].sort_unstable_by_key(nearness);
        meter.tick(4 * claims.len())?;
        let near = &claims[..count];
        let instance = around(
            rules,
            places,
            near.iter().chain(&given).map(|claim| claim.cell).collect(),
            meter,
        )?;
        let literal = |variables: &Variables, claim: Claim| {
            let cell = claim.cell.rank(&instance.cells);
            claim.color.map_or(variables.covered[cell], |color| {
                variables.symbols.is(cell, rules.rank(color))
            })
        };
        let (cnf, variables) = Cnf::build(Naming::Anonymous, meter, |cnf| {
            let variables = encode(rules, &instance, Demand::Assumed, cnf)?;
            given.map_or(Ok(()), |claim| cnf.clause([literal(&variables, claim)]))?;
            Ok(variables)
        })?;
        let assumptions: Vec<_> = near.iter().map(|&claim| literal(&variables, claim)).collect();
        if let Some(core) = Engine::new(&cnf, meter)?.minimal_core(&assumptions, meter)? {
            let mut core: Vec<Claim> = core.into_iter().map(|index| near[index]).collect();
            core.sort_unstable_by_key(|claim| claim.cell);
            return Ok(Some(core));
        }
        if count == claims.len() {
            return Ok(None);
        }
        count *= 4;
    }
}

/// The placements on `cells`, and all cells of those.
fn around(
    rules: &Tiling,
    places: Places<'_>,
    mut cells: Vec<Cell>,
    meter: &mut Meter,
) -> Result<Instance> {
    let mut placements = Vec::new();
    for &cell in &cells {
        meter.tick(64 * rules.shapes.len())?;
        places.gather(rules, cell, &mut placements);
        check_placement_cells(placements.len())?;
    }
    placements.sort_unstable();
    placements.dedup();
    for &placement in &placements {
        cells.extend(rules.cells(placement));
        check_placement_cells(cells.len())?;
    }
    cells.sort_unstable();
    cells.dedup();
    Instance::new(rules, cells, placements, meter)
}
