//! A leaner formula for colored tiles that hang together by conflicts, as polyominoes do.
//!
//! A *joint* is a variable for two conflicting cells: they lie under one tile. A tile sets the joints
//! inside it and clears those on its border, which says that tiles do not overlap. Two such cells have
//! one color exactly if they are joined. That takes a third of the clauses, and unit propagation sees
//! at once when a patch of one color is part of no tile.

use super::Tiling;
use super::encode::Encoder;
use super::instance::Instance;
use super::shape::Shape;
use super::variables::{Demand, Variables};
use crate::base::error::Result;
use crate::grid::Offset;
use crate::model::sat::Builder;

/// With more conflicts than a king has moves, the borders of tiles take more room than they save.
const MOST_CONFLICTS: usize = 4;

impl Tiling {
    /// Whether joints can tell every tile from every other one that overlaps it.
    pub(super) fn suits_joints(&self) -> bool {
        let is_connected = |shape: &Shape| {
            let (mut reached, mut next) = (vec![shape.cells[0]], 0);
            while let Some(&cell) = reached.get(next) {
                next += 1;
                for other in Offset::both_ways(&self.conflicts).map(|offset| cell.plus(offset)) {
                    if shape.cells.binary_search(&other).is_ok() && !reached.contains(&other) {
                        reached.push(other);
                    }
                }
            }
            reached.len() == shape.cells.len()
        };
        let is_new = |(shape, index): (&Shape, u32)| {
            self.shapes[..index as usize].iter().all(|other| other.cells != shape.cells)
        };
        (1..=MOST_CONFLICTS).contains(&self.conflicts.len())
            && self.shapes.iter().all(is_connected)
            && self.shapes.iter().zip(0..).all(is_new)
    }
}

/// The rules must [suit joints](Tiling::suits_joints).
pub(super) fn encode(
    rules: &Tiling,
    instance: &Instance,
    cnf: &mut Builder<'_>,
) -> Result<Variables> {
    let variables = Variables::new(rules, instance, Demand::Rules, cnf)?;
    let mut encoder = Encoder { rules, instance, variables, cnf };
    encoder.cover()?;
    encoder.one_symbol()?;
    encoder
        .cnf
        .group("joint", "conflicting cells have one color exactly if they lie under one tile");
    for cell in 0..instance.cells.len() {
        instance.conflicts_of(rules, cell).try_for_each(|other| encoder.joint([cell, other]))?;
    }
    encoder.further_rules()
}

impl Encoder<'_, '_> {
    fn joint(&mut self, ends: [usize; 2]) -> Result<()> {
        let [one, other] = ends.map(|cell| self.instance.cells[cell]);
        let joined = self.cnf.variable(
            format_args!("joint({},{})", one.name(), other.name()),
            format_args!("{one} and {other} lie under one tile"),
        )?;
        let ([mine, theirs], mut on_both) =
            (ends.map(|cell| &self.instance.covering[cell]), Vec::new());
        let only_theirs = theirs
            .iter()
            .filter(|tile| mine.binary_search(tile).is_err())
            .map(|tile| (tile, false));
        for (&tile, is_inside) in
            mine.iter().map(|tile| (tile, theirs.binary_search(tile).is_ok())).chain(only_theirs)
        {
            let tile = self.variables.tiles[tile as usize];
            self.cnf.clause([!tile, joined ^ !is_inside])?;
            on_both.extend(is_inside.then_some(tile));
        }
        self.cnf.clause([!joined].into_iter().chain(on_both))?;
        let [mine, theirs] = ends.map(|cell| self.variables.symbols.values(cell));
        for (mine, theirs) in mine.zip(theirs).take(self.rules.colors.len()) {
            self.cnf.clause([!joined, !mine, theirs])?;
            self.cnf.clause([!joined, mine, !theirs])?;
            self.cnf.clause([joined, !mine, !theirs])?;
        }
        Ok(())
    }
}
