//! Which rules ask something of one board.

use super::{Coverage, Tiling};
use crate::grid::Board;

/// Every method, and every argument about the rules, begins by taking this apart and naming *all* its fields,
/// never with `..`. A field that it binds decides whether or how it applies, and `_` says that it is right
/// either way. So a new rule does not compile until each of those places has been considered.
#[derive(Clone, Copy)]
pub(crate) struct InForce {
    pub cover: Coverage,
    /// Some cell of the board may be covered or not.
    pub optional: bool,
    /// Tiles are given colors, and do not show symbols of their own.
    pub colors: bool,
    /// They hold between equal symbols, with or without `colors`.
    pub conflicts: bool,
    pub stock: bool,
    /// Some tile has a least or a most number of uses.
    pub counts: bool,
    pub groups: bool,
    /// Some cell of the board must show a certain symbol.
    pub givens: bool,
}

impl Tiling {
    #[inline]
    pub(crate) fn in_force(&self, board: &Board) -> InForce {
        self.in_force_with(!board.optional().is_empty(), !board.givens().is_empty())
    }

    /// On a board that has `optional` cells or not, and `givens` or not.
    #[inline]
    pub(crate) fn in_force_with(&self, optional: bool, givens: bool) -> InForce {
        // A new key of the rule file stops here, so that it gets a field above unless it is no rule.
        let Self {
            grid: _,
            open: _,
            blocked: _,
            has_blocked: _,
            optional: _,
            colors,
            symbols: _,
            stock,
            conflicts,
            groupings,
            tiles: _,
            shapes: _,
            cover,
            givens: _,
            labels: _,
        } = self;
        InForce {
            cover: *cover,
            optional,
            colors: !colors.is_empty(),
            conflicts: !conflicts.is_empty(),
            stock: stock.is_some(),
            counts: self.has_counts(),
            groups: !groupings.is_empty(),
            givens,
        }
    }
}

impl InForce {
    /// Whether exchanging two colors everywhere turns each tiling into a tiling.
    #[inline]
    pub(crate) fn are_colors_interchangeable(self) -> bool {
        let Self {
            cover: _,
            optional: _,
            colors,
            conflicts: _,
            stock: _,
            counts: _,
            groups,
            givens,
        } = self;
        colors && !groups && !givens
    }

    /// Whether the color of one tile limits those of others.
    pub(crate) fn ties_colors(self) -> bool {
        let Self {
            cover: _,
            optional: _,
            colors: _,
            conflicts,
            stock,
            counts: _,
            groups,
            givens: _,
        } = self;
        conflicts || stock || groups
    }

    /// Whether some cells must be covered, groups aside.
    pub(crate) fn needs_covering(self, rules: &Tiling) -> bool {
        let Self {
            cover,
            optional: _,
            colors: _,
            conflicts: _,
            stock: _,
            counts,
            groups: _,
            givens,
        } = self;
        cover == Coverage::All || counts && rules.least_covered() > 0 || givens
    }

    /// Whether the parts of a board that no tile and no conflict joins can be tiled one by one, but for the stock.
    pub(crate) fn are_local(self) -> bool {
        let Self {
            cover: _,
            optional: _,
            colors: _,
            conflicts: _,
            stock: _,
            counts,
            groups,
            givens: _,
        } = self;
        !counts && !groups
    }
}
