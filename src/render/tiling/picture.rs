//! The sentences and panels of a tiling.

use rustc_hash::FxHashMap;

use super::View;
use crate::base::error::counted;
use crate::family::tiling::{Ban, Claim, Explanation, Placement, Rule, Shortage, Tiles, Why};
use crate::grid::Cell;
use crate::render::picture::{Mark, Medium, Paint, Panel, Picture, Square, Window, listing};

/// Smaller colors beyond these get a sentence, but no panel.
const BANS_DRAWN: usize = 4;
const CULPRIT: Paint = Paint::Tint(4);

/// Squares that differ from those of the bare board.
type Overlay = FxHashMap<Cell, Square>;

fn undecided() -> Square {
    Square { text: "??".into(), paint: CULPRIT, ..Square::default() }
}

impl View<'_> {
    pub(super) fn paint(&self, medium: Medium, picture: &mut Picture) {
        match &self.explanation {
            Explanation::Solved(tiles) => self.solved(tiles, medium, picture),
            Explanation::Cells(rule, cells) => self.uncoverable(*rule, cells, medium, picture),
            Explanation::Tiles { all, core } => self.uncolorable(all, core, medium, picture),
            Explanation::Stock(shortage) => self.short(shortage, medium, picture),
        }
        if let (Some(cell), None) = (self.at, &self.why) {
            picture.story.push(format!("With no tiling, {cell} has no color to explain."));
        }
        if self.board.count() < self.board.size().area() {
            picture.key(Square::new(self.rules.blocked, Paint::Blocked), "blocked");
        }
    }

    fn open(&self) -> Square {
        Square::new(self.rules.open, Paint::Plain)
    }

    fn colored(&self, symbol: u8) -> Square {
        Square::new(symbol, Paint::Tint(self.rules.color_of(symbol)))
    }

    fn panel(&self, caption: impl Into<String>, window: Window, overlay: &Overlay) -> Panel {
        Panel::new(caption, window, |cell| match overlay.get(&cell) {
            Some(square) => square.clone(),
            None if self.board.get(cell) => self.open(),
            None => Square::new(self.rules.blocked, Paint::Blocked),
        })
    }

    /// Outlines the tiles that show in `window`, with the square that `square` gives their index.
    fn outlines(
        &self,
        placements: &[Placement],
        window: Window,
        square: impl Fn(usize) -> Square,
    ) -> Overlay {
        let cells = placements
            .iter()
            .enumerate()
            .flat_map(|(index, &tile)| self.rules.cells(tile).map(move |cell| (cell, index)));
        cells
            .filter(|&(cell, _)| window.contains(cell))
            .map(|(cell, index)| (cell, square(index).within(index)))
            .collect()
    }

    fn window(&self, focus: impl Iterator<Item = Cell> + Clone, medium: Medium) -> Window {
        Window::around(self.board.size(), focus, medium.room(self.board.size(), true))
    }

    /// As much as fits around the cell asked about, or else the first open cell.
    fn overview(&self, medium: Medium) -> Window {
        let center = self.at.or_else(|| self.board.set_cells().next()).unwrap_or_default();
        Window::centered(self.board.size(), center, medium.room(self.board.size(), true))
    }

    fn solved(&self, tiles: &Tiles, medium: Medium, picture: &mut Picture) {
        let mut uses = Vec::new();
        for (&symbol, color) in self.rules.colors.iter().zip(0..) {
            let count = tiles.colors.iter().filter(|&&used| used == color).count();
            if count > 0 {
                uses.push(format!("{count} {}", char::from(symbol)));
                picture.key(self.colored(symbol), counted(count, "tile"));
            }
        }
        picture.story.push(match tiles.colors.len() {
            0 => "Solved: no cell is open, so no tile is needed.".into(),
            count => format!(
                "Solved with {}: {}. No other finished grid comes first in reading order.",
                counted(count, "tile"),
                listing(uses.iter())
            ),
        });
        let window = self.overview(medium);
        let mut overlay = self.outlines(&tiles.placements, window, |index| {
            self.colored(self.rules.colors[usize::from(tiles.colors[index])])
        });
        if let Some(square) = self.at.and_then(|cell| overlay.get_mut(&cell)) {
            square.mark = Mark::Asked;
        }
        let mut panels = vec![self.panel("The smallest tiling", window, &overlay)];
        if let (Some(cell), Some(why)) = (self.at, &self.why) {
            let color = char::from(why.color);
            picture.story.push(match why.bans.len() {
                0 => format!("{cell} is {color}, the smallest color there is."),
                _ => {
                    format!("{cell} is {color}. These minimal reasons rule out each smaller color.")
                }
            });
            picture.story.extend(why.bans.iter().map(|ban| self.ban_sentence(why, ban)));
            panels.extend(
                why.bans
                    .iter()
                    .take(BANS_DRAWN)
                    .map(|ban| self.ban_panel(tiles, cell, why, ban, medium)),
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

    fn ban_sentence(&self, why: &Why, ban: &Ban) -> String {
        let (color, stock) = (char::from(ban.color), self.rules.stock.unwrap_or(0));
        let (choices, demands): (Vec<Claim>, Vec<Claim>) =
            ban.claims.iter().partition(|claim| claim.color.is_some());
        let lead = if why.forced { "the tile at " } else { "" };
        let chosen = choices.iter().map(|claim| {
            format!("{lead}{} is {}", claim.cell, char::from(claim.color.unwrap_or(ban.color)))
        });
        let (chosen, later) = (listing(chosen), listing(demands.iter().map(|claim| claim.cell)));
        let unmet = match (why.forced, demands.len()) {
            (true, 1) => format!("the tile at {later} could not be colored"),
            (true, _) => format!("the tiles at {later} could not all be colored"),
            (false, 1) => format!("{later} could not be covered"),
            (false, _) => format!("{later} could not all be covered"),
        };
        let because = match (choices.len(), demands.len()) {
            (count, 0) if ban.by_stock && why.forced => {
                format!("earlier tiles have used up its stock of {count}")
            }
            (0, 0) => "no tile fits there in that color".into(),
            (1, 0) if why.forced => format!("{chosen}, and the two conflict"),
            (_, 0) => format!("{chosen}, which leaves no tile of that color for it"),
            (0, _) => format!("then {unmet}"),
            _ => format!("{chosen}, and then {unmet}"),
        };
        let limit = if ban.by_stock && !(why.forced && demands.is_empty()) {
            format!(", with a stock of {stock} of each color")
        } else {
            String::new()
        };
        format!("Not {color}: {because}{limit}.")
    }

    fn ban_panel(&self, tiles: &Tiles, cell: Cell, why: &Why, ban: &Ban, medium: Medium) -> Panel {
        let claimed: Vec<(Cell, Option<u8>)> = ban
            .claims
            .iter()
            .flat_map(|claim| self.cells_of(claim).into_iter().map(|cell| (cell, claim.color)))
            .collect();
        let window =
            self.window([cell].into_iter().chain(claimed.iter().map(|&(cell, _)| cell)), medium);
        let mut overlay =
            self.outlines(if why.forced { &tiles.placements } else { &[] }, window, |_| {
                self.open()
            });
        let own = self
            .rules
            .cells(why.tile)
            .filter(|&own| why.forced || own == cell)
            .map(|own| (own, Some(ban.color)));
        for (place, color) in
            claimed.into_iter().chain(own).filter(|&(place, _)| window.contains(place))
        {
            let square = color.map_or_else(undecided, |color| self.colored(color));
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
        self.panel(format!("If {cell} were {}", char::from(ban.color)), window, &overlay)
    }

    fn uncoverable(&self, rule: Rule, cells: &[Cell], medium: Medium, picture: &mut Picture) {
        let colors = counted(self.rules.colors.len(), "color");
        let these = format!("these {} cells: {}", cells.len(), listing(cells.iter()));
        picture.story.push(match (rule, cells) {
            (Rule::Cover, [cell]) => format!("Impossible (cover): no tile fits over {cell}."),
            (Rule::Cover, _) => format!("Impossible (cover): tiles cannot, without overlap, cover all of {these}."),
            _ => format!("Impossible (colors): tiles can cover the board, but with {colors} they cannot cover even {these}."),
        });
        if cells.len() > 1 {
            picture.story.push("That holds even if the other open cells may stay bare. Without any one of the marked cells, the rest can be covered.".into());
        }
        let culprit = Square::new(self.rules.open, CULPRIT).marked(Mark::Pointed);
        let overlay = cells.iter().map(|&cell| (cell, culprit.clone())).collect();
        picture.rows.push(vec![self.panel(
            "",
            self.window(cells.iter().copied(), medium),
            &overlay,
        )]);
        picture.key(culprit, "must be covered");
        picture.key(self.open(), "open");
    }

    fn uncolorable(
        &self,
        all: &[Placement],
        core: &[Placement],
        medium: Medium,
        picture: &mut Picture,
    ) {
        picture.story.push(format!(
            "Impossible (colors): the tiles can lie in one way only, and with {} the {} that start at {} cannot all be colored. Without any one of them, the rest can.",
            counted(self.rules.colors.len(), "color"),
            core.len(),
            listing(core.iter().map(|tile| tile.anchor)),
        ));
        let window = self.window(core.iter().flat_map(|&tile| self.rules.cells(tile)), medium);
        let culprit = |number: usize| Square {
            text: if number < 100 { format!("#{number}") } else { "##".into() },
            paint: CULPRIT,
            ..Square::default()
        };
        let overlay = self.outlines(all, window, |index| {
            core.binary_search(&all[index]).map_or(self.open(), |found| culprit(found + 1))
        });
        picture.rows.push(vec![self.panel("", window, &overlay)]);
        picture.key(culprit(1), "a tile of the set, by number");
        if core.len() < all.len() {
            picture.key(self.open(), "any other tile");
        }
    }

    fn short(&self, shortage: &Shortage, medium: Medium, picture: &mut Picture) {
        let Shortage { needed, available, per_color } = *shortage;
        let (needed, each) = (counted(needed, "tile"), self.rules.stock.unwrap_or(0));
        let count = match per_color {
            true => format!(
                "every way needs at least {needed} of one color, and the stock has {available} of each"
            ),
            false => format!(
                "that needs at least {needed}, and the stock has {available} ({each} of each color)"
            ),
        };
        picture.story.push(format!(
            "Impossible (stock): the board can be covered and colored, but {count}."
        ));
        picture.rows.push(vec![self.panel("", self.overview(medium), &Overlay::default())]);
        picture.key(self.open(), "open");
    }
}
