//! The sentences and panels of a board that has a tiling.

use super::outlined::no_tiling;
use super::scene::{CULPRIT, Scene};
use crate::base::error::{counted, joined, listing};
use crate::family::tiling::{Ban, Cause, Claim, Coverage, Explanation, Tiles, Uniqueness, Why};
use crate::family::{Pick, Solution};
use crate::grid::Cell;
use crate::render::picture::{Mark, Paint, Panel, Picture, Square};

/// Smaller symbols beyond these get a sentence, but no panel.
const BANS_DRAWN: usize = 4;

fn undecided() -> Square {
    Square { text: "??".into(), paint: CULPRIT, ..Square::default() }
}

impl Explanation<'_> {
    pub(super) fn solved(&self, scene: Scene<'_>, tiles: &Tiles, picture: &mut Picture) {
        let summary = self.summary(scene, tiles, picture);
        picture.story.push(summary);
        let viewport = scene.overview(self.at);
        let mut overlay = scene.laid(tiles, viewport);
        if let Some(cell) = self.at {
            overlay.entry(cell).or_insert(scene.bare(cell)).mark = Mark::Asked;
        }
        let noun = self.rules.noun();
        let caption = match (self.pick, &self.uniqueness) {
            (_, Some(Uniqueness::Unique)) if self.rules.is_pencil_puzzle() => format!("The {noun}"),
            (Pick::Any, _) => format!("A {noun}"),
            (Pick::Smallest, _) => format!("The smallest {noun}"),
        };
        let mut panels = vec![scene.panel(caption, viewport, &overlay)];
        picture.solids = scene.assembly(tiles);
        match &self.uniqueness {
            Some(Uniqueness::Unique) => {
                picture.story.push(format!("It is unique: the only {noun} of the board."))
            }
            Some(Uniqueness::UpToSymmetry) => picture
                .story
                .push("It is unique, apart from its own turns and mirror images.".into()),
            Some(Uniqueness::Several) => {
                picture.story.push(format!("It is not unique: the board has other {noun}s."))
            }
            Some(Uniqueness::Ambiguous(other)) => {
                picture.story.insert(0, no_tiling(self.rules, &Solution::Ambiguous));
                let other = other.iter().map(|other| scene.laid(other, viewport));
                panels.extend(
                    other.map(|overlay| scene.panel(format!("Another {noun}"), viewport, &overlay)),
                );
            }
            None => {}
        }
        panels.extend(
            self.bound.as_ref().and_then(|bound| scene.bound(bound, tiles, viewport, picture)),
        );
        if let (Some(cell), Some(why)) = (self.at, &self.why) {
            let kind = if self.rules.colors.is_empty() || self.rules.is_pencil_puzzle() {
                "symbol"
            } else {
                "color"
            };
            let shown = if self.rules.is_bare(why.color) {
                if self.rules.is_pencil_puzzle() { "empty" } else { "uncovered" }.into()
            } else {
                char::from(why.color).to_string()
            };
            let minimal = if self.minimal { "minimal " } else { "" };
            picture.story.push(match why.bans.len() {
                0 if self.board.given(cell).is_some() => format!("{cell} is given as {shown}."),
                0 => format!("{cell} is {shown}, the smallest {kind} there is."),
                _ if !self.rules.is_plain_coloring(self.board) => {
                    format!("{cell} is {shown}, and can show no smaller {kind}.")
                }
                _ => format!(
                    "{cell} is {shown}. These {minimal}reasons rule out each smaller {kind}."
                ),
            });
            picture.story.extend(self.ban_sentences(why));
            let drawn = why.bans.iter().filter(|ban| ban.cause.is_none() || !ban.claims.is_empty());
            panels.extend(
                drawn.take(BANS_DRAWN).map(|ban| self.ban_panel(scene, tiles, cell, why, ban)),
            );
            picture.key(
                Square::new(why.color, Paint::Plain).marked(Mark::Asked),
                "the cell asked about",
            );
            if why.bans.iter().flat_map(|ban| &ban.claims).any(|claim| claim.color.is_none()) {
                picture.key(undecided(), "comes later, and needs some color");
            }
        }
        picture.rows.push(panels);
    }

    /// Says what lies on the board, and adds the same to the legend.
    fn summary(&self, scene: Scene<'_>, tiles: &Tiles, picture: &mut Picture) -> String {
        let (rules, colors) = (self.rules, scene.key_the_tiles(tiles, picture));
        if self.board.count() == 0 {
            return "Solved: no cell is open, so no tile is needed.".into();
        }
        let mut summary = format!("Solved with {}", scene.amount(tiles));
        if !colors.is_empty() {
            summary += &format!(
                ": {}",
                listing(colors.iter().map(|(color, uses)| format!("{uses} {color}")))
            );
        }
        if let uncovered @ 1.. = tiles.uncovered(rules, self.board)
            && (!rules.is_pencil_puzzle() || rules.cover == Coverage::Most)
        {
            let fewest =
                if rules.cover == Coverage::Most { ", and no tiling leaves fewer" } else { "" };
            summary += &format!(". That leaves {} uncovered{fewest}", counted(uncovered, "cell"));
            picture.key(scene.open(), "uncovered");
        }
        let is_only =
            rules.is_pencil_puzzle() && matches!(self.uniqueness, Some(Uniqueness::Unique));
        let first = (self.pick == Pick::Smallest && !is_only)
            .then(|| "No other finished grid comes first in reading order.".into());
        let apart = rules.conflicts_in_words().filter(|_| rules.is_pencil_puzzle());
        let said = [summary + "."].into_iter().chain(rules.groups_in_words()).chain(apart);
        Vec::from_iter(said.chain(first)).join(" ")
    }

    /// A sentence for each ban of a plain coloring. Under other rules, bans that are alike share one.
    fn ban_sentences(&self, why: &Why) -> Vec<String> {
        let sentences = why.bans.iter().enumerate().filter_map(|(index, ban)| {
            let Some(cause) = ban.cause else { return Some(self.coloring_sentence(why, ban)) };
            let is_alike = |other: &&Ban| {
                (other.cause, &other.group, &other.claims) == (ban.cause, &ban.group, &ban.claims)
            };
            let symbols = why.bans.iter().filter(is_alike).map(|ban| char::from(ban.color));
            let is_first = !why.bans[..index].iter().any(|other| is_alike(&other));
            is_first.then(|| self.cause_sentence(cause, ban, &Vec::from_iter(symbols)))
        });
        let searched = why.bans.iter().filter(|ban| ban.cause == Some(Cause::Search));
        let searched = joined(searched.map(|ban| char::from(ban.color)), "and");
        let search =
            (!searched.is_empty()).then(|| format!("For {searched}, only search shows this."));
        sentences.chain(search).collect()
    }

    fn cause_sentence(&self, cause: Cause, ban: &Ban, symbols: &[char]) -> String {
        let names = joined(symbols.iter(), "or");
        let it = if symbols.len() == 1 { &names } else { "any of these" };
        let fullest = if self.rules.cover == Coverage::Most { "fullest " } else { "" };
        let because = match cause {
            Cause::NoPlace => format!("no tile that would show {it} there fits"),
            Cause::GroupFull => {
                format!("{} has no room for another", ban.group.as_deref().unwrap_or_default())
            }
            Cause::UsedUp => format!("the one {names} piece cannot reach this cell too"),
            Cause::DeadEnd => {
                format!("each tile that would show {it} there leaves cells that no tiles can cover")
            }
            Cause::Search => format!("no {fullest}{} has {it} there", self.rules.noun()),
        };
        let chosen =
            ban.claims.iter().filter_map(|claim| Some((claim.cell, char::from(claim.color?))));
        let chosen = Vec::from_iter(chosen.map(|(cell, symbol)| format!("{cell} is {symbol}")));
        match chosen.is_empty() {
            true => format!("Not {names}: {because}."),
            false => format!("Not {names}: where {}, {because}.", listing(chosen.iter())),
        }
    }

    fn coloring_sentence(&self, why: &Why, ban: &Ban) -> String {
        let (color, stock) = (char::from(ban.color), self.rules.stock.unwrap_or(0));
        let (choices, demands): (Vec<Claim>, Vec<Claim>) =
            ban.claims.iter().partition(|claim| claim.color.is_some());
        let forced = why.forced.is_some();
        let lead = if forced { "the tile at " } else { "" };
        let chosen = choices.iter().map(|claim| {
            format!("{lead}{} is {}", claim.cell, char::from(claim.color.unwrap_or(ban.color)))
        });
        let (chosen, later) = (listing(chosen), listing(demands.iter().map(|claim| claim.cell)));
        let unmet = match (forced, demands.len()) {
            (true, 1) => format!("the tile at {later} could not be colored"),
            (true, _) => format!("the tiles at {later} could not all be colored"),
            (false, 1) => format!("{later} could not be covered"),
            (false, _) => format!("{later} could not all be covered"),
        };
        let because = match (choices.len(), demands.len()) {
            (count, 0) if ban.by_stock && forced => {
                format!("earlier tiles have used up its stock of {count}")
            }
            (0, 0) => "no tile fits there in that color".into(),
            (1, 0) if forced => format!("{chosen}, and the two conflict"),
            (_, 0) => format!("{chosen}, which leaves no tile of that color for it"),
            (0, _) => format!("then {unmet}"),
            _ => format!("{chosen}, and then {unmet}"),
        };
        let limit = if ban.by_stock && !(forced && demands.is_empty()) {
            format!(", with a stock of {stock} of each color")
        } else {
            String::new()
        };
        format!("Not {color}: {because}{limit}.")
    }

    fn ban_panel(
        &self,
        scene: Scene<'_>,
        tiles: &Tiles,
        cell: Cell,
        why: &Why,
        ban: &Ban,
    ) -> Panel {
        let claimed: Vec<(Cell, Option<u8>)> = ban
            .claims
            .iter()
            .flat_map(|claim| self.cells_of(claim).into_iter().map(|cell| (cell, claim.color)))
            .collect();
        let viewport =
            scene.viewport([cell].into_iter().chain(claimed.iter().map(|&(cell, _)| cell)));
        let outlined = if why.forced.is_some() { &tiles.placements[..] } else { &[] };
        let mut overlay = scene.outlines(outlined, viewport, |_, _| scene.open());
        let own = why
            .forced
            .iter()
            .flat_map(|&tile| self.rules.cells(tile, self.board.layout()))
            .chain([cell]);
        let own = own.map(|own| (own, Some(ban.color)));
        for (place, color) in
            claimed.into_iter().chain(own).filter(|&(place, _)| viewport.contains(place))
        {
            let square = color.map_or_else(undecided, |color| scene.showing(color));
            let region = overlay.get(&place).and_then(|square| square.region);
            overlay.insert(
                place,
                Square {
                    region,
                    mark: if place == cell { Mark::Asked } else { square.mark },
                    ..square
                },
            );
        }
        scene.panel(format!("If {cell} were {}", char::from(ban.color)), viewport, &overlay)
    }
}
