//! Groups in pictures: their borders and tints, and those that cannot be met.

use super::scene::{CULPRIT, Scene};
use crate::base::error::listing;
use crate::family::tiling::{Explanation, Group, GroupsAtFault, Split};
use crate::grid::{Cell, Map};
use crate::render::picture::{Mark, Medium, Paint, Panel, Picture, Square};

pub(crate) fn tint_of_region(name: u8) -> usize {
    name.wrapping_sub(b'A').into()
}

impl Scene<'_> {
    /// `square` with what the groups add at `cell`. The first map or picture that has all cells gets borders, and the others
    /// tints. Where symbols are written in, they are not outlined, and regions have tints too.
    pub(super) fn in_groups(self, cell: Cell, mut square: Square) -> Square {
        let (rules, own) = (self.rules, self.board.map().map(AsRef::as_ref));
        let is_pencil_puzzle = rules.is_pencil_puzzle();
        if is_pencil_puzzle {
            (square.region, square.group) = (None, Some(Map::NONE));
            if square.text.as_bytes() == [rules.open]
                && matches!(self.medium, Medium::Slide | Medium::Page)
            {
                square.text = " ".into();
            }
        }
        let (mut has_borders, mut tinted) = (false, 0);
        for split in rules.groupings.iter().map(|grouping| &grouping.split) {
            let Some(map) = split.map(own) else { continue };
            let (symbol, is_region) = (map.get(cell), matches!(split, Split::Regions));
            let tint = if !has_borders && map.is_full() {
                (has_borders, square.group) = (true, symbol);
                symbol.filter(|_| is_region && is_pencil_puzzle).map(tint_of_region)
            } else {
                let own = map.labels().position(|label| Some(label) == symbol);
                let tint = own.map(|own| tinted + own);
                tinted += map.labels().count();
                tint
            };
            if let (Some(tint), Paint::Plain) = (tint, square.paint) {
                square.paint = Paint::Tint(tint);
            }
        }
        square
    }
}

impl Explanation<'_> {
    /// Each kind of group gets a panel, on which only those at fault are drawn.
    pub(super) fn unmet_groups(
        &self,
        scene: Scene<'_>,
        fault: &GroupsAtFault,
        picture: &mut Picture,
    ) {
        let (rules, GroupsAtFault { groups, givens, imbalance }) = (self.rules, fault);
        let runs = || groups.chunk_by(|one, other| one.grouping == other.grouping);
        let demand = |group: &Group| rules.groupings[group.grouping].demand();
        let alike = groups.chunk_by(|one, other| demand(one) == demand(other)).map(|run| {
            let each = if run.len() > 1 { "each of " } else { "" };
            format!(
                "{} in {each}{}",
                demand(&run[0]),
                listing(run.iter().map(|group| group.name(rules)))
            )
        });
        let demands = Vec::from_iter(alike).join(", and ");
        let shown = listing(
            givens.iter().map(|given| format!("{} at {}", char::from(given.symbol), given.cell)),
        );
        picture.story.push(match givens.is_empty() {
            true => format!("Impossible (groups): no {} has {demands}.", rules.noun()),
            false => {
                format!("Impossible (givens): with {shown}, no {} has {demands}.", rules.noun())
            }
        });
        picture
            .story
            .extend(imbalance.iter().map(|reason| format!("Counting shows it: {reason}.")));
        if self.minimal && groups.len() + givens.len() > 1 {
            let these = if givens.is_empty() { "groups" } else { "groups and givens" };
            picture.story.push(format!("Without any one of these {these}, the others can be met."));
        }

        let cells =
            givens.iter().map(|given| given.cell).chain(groups.iter().map(|group| group.cells[0]));
        let viewport = scene.viewport(cells);
        let culprit = |symbol: u8| Square::new(symbol, Paint::Plain).marked(Mark::Pointed);
        let panel = |run: &[Group]| {
            let split = &rules.groupings[run[0].grouping].split;
            let regions = self.board.map().filter(|_| matches!(split, Split::Regions));
            Panel::new(format!("By {}", split.noun()), self.board, viewport, |cell| {
                let own = run.iter().position(|group| group.cells.binary_search(&cell).is_ok());
                let square = match givens.iter().find(|given| given.cell == cell) {
                    Some(given) => culprit(given.symbol),
                    None if !self.board.get(cell) => Square::new(rules.blocked, Paint::Blocked),
                    None if own.is_none() => Square::new(b' ', Paint::Plain),
                    None => Square::new(
                        regions.and_then(|map| map.get(cell)).unwrap_or(rules.open),
                        Paint::Plain,
                    ),
                };
                // Only groups that touch need different numbers.
                let group = Some(own.map_or(0, |index| (index % 255) as u8 + 1));
                Square {
                    group,
                    paint: if own.is_some() { CULPRIT } else { square.paint },
                    ..square
                }
            })
        };
        picture.rows.push(runs().map(panel).collect());
        picture.key(Square::new(rules.open, CULPRIT), "in a group at fault");
        if let Some(given) = givens.first() {
            picture.key(culprit(given.symbol), "a given at fault");
        }
    }
}
