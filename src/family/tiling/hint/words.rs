//! The steps of a deduction in the words of the puzzle.

use super::{Choice, Step};
use crate::base::error::{Result, capitalized, counted, joined, listing};
use crate::base::work::Meter;
use crate::family::tiling::encode::{Item, Matrix};
use crate::family::tiling::rules::{Shape, symbol_name, with_article};
use crate::grid::Cell;
use crate::model::cover::deduce::{self, Rule};

/// Up to so many tiles are spelled out, and more are counted.
const TILES_SPELLED: usize = 3;

#[derive(Clone, Copy)]
pub(super) struct Words<'a>(pub &'a Matrix<'a>);

/// What the options of a need are to it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Noun {
    /// For a cell to write in.
    Symbol,
    /// For a cell to cover.
    Way,
    /// For a piece, or for a symbol in a group.
    Place,
    /// For cells that must stay without something.
    Cell,
}

impl Noun {
    fn word(self) -> &'static str {
        ["symbol", "way", "place", "cell"][self as usize]
    }
}

/// An item as the subject of a sentence such as "row 4 has one place left for a 7".
struct Need {
    subject: String,
    noun: Noun,
    /// What its options are for, with a space before it.
    purpose: String,
    /// The item by itself, such as "the 7 of row 4".
    name: String,
    /// Where to look. A piece has no cells of its own.
    cells: Vec<Cell>,
}

impl Words<'_> {
    pub(super) fn step(self, step: &deduce::Step, meter: &mut Meter) -> Result<Step> {
        meter.tick(256 + 16 * (step.options.len() + step.left.len()))?;
        let needs = Vec::from_iter(step.needs.iter().map(|&need| self.need(need, &step.left)));
        let (options, wanted) = (self.options(&step.options), step.wanted as usize);
        let text = match (step.rule, &needs[..]) {
            (Rule::Single, [need]) => self.single(need, step.options[0], wanted),
            (Rule::Trial, [need]) => {
                let forced = step.chain.iter().map(|&(need, option)| {
                    let Need { subject, noun, .. } = self.need(need, &[]);
                    let reason = if noun == Noun::Symbol {
                        String::new()
                    } else {
                        format!(" for {subject}")
                    };
                    self.options(&[option]) + &reason
                });
                let forced = Vec::from_iter(forced).join(", then ");
                let forced =
                    if forced.is_empty() { forced } else { format!("forces {forced}, and ") };
                format!(
                    "Try {options}. That {forced}leaves {} {}. So it is ruled out.",
                    need.subject,
                    need.too_few(wanted)
                )
            }
            (Rule::Blocker, [need]) if step.within.is_empty() => {
                let (choice, left_with) = (
                    self.choice_of(need, &step.left),
                    format!("{} {}", need.subject, need.too_few(wanted)),
                );
                match self.are_spelled(&step.options) {
                    true => format!("{choice}{} would leave {left_with}.", capitalized(&options)),
                    false => format!(
                        "{choice}There are {options} that would leave {left_with}, such as {}. So they are ruled out.",
                        self.options(&step.options[..1])
                    ),
                }
            }
            (Rule::Blocker | Rule::Pair, _) => {
                let within =
                    joined(step.within.iter().map(|&item| self.need(item, &step.left).name), "and");
                let verb = if needs.len() > 1 { "between them use" } else { "uses" };
                format!(
                    "{} {verb} up {within}. That rules out {options}.",
                    joined(needs.iter().map(|need| &need.name), "and")
                )
            }
            _ => format!("No rule applies, so only search goes on. One solution has {options}."),
        };
        let mut cells = Vec::from_iter(needs.iter().flat_map(|need| need.cells.iter().copied()));
        cells.sort_unstable();
        cells.dedup();
        let choices = step.options.iter().map(|&option| self.choice(option)).collect();
        let subject = joined(needs.iter().map(|need| &need.subject), "and");
        Ok(Step { rule: step.rule, choices, cells, subject, text: capitalized(&text) })
    }

    fn single(self, need: &Need, option: u32, wanted: usize) -> String {
        let (Need { subject, noun, purpose, .. }, choice, thing) =
            (need, self.choice(option), self.thing(option));
        let (cells, option) = (listing(self.cells(option).into_iter()), self.options(&[option]));
        match (*noun, wanted) {
            _ if let (Choice::Without(cell, symbol), true) = (choice, *noun != Noun::Cell) => {
                match symbol {
                    Some(symbol) => format!("No tile can put {} on {cell}.", with_article(symbol)),
                    None => format!("No tile can cover {cell}."),
                }
            }
            (Noun::Symbol, _) => format!("{subject} has one symbol left: {thing}."),
            (Noun::Place, 1) if need.cells.is_empty() => {
                format!("{subject} fits only here: {cells}.")
            }
            (Noun::Place, 1) if self.0.rules.is_pencil_puzzle() => {
                format!("{subject} has one place left{purpose}: {cells}.")
            }
            (_, 1) => format!("{subject} has one {} left{purpose}: {option}.", noun.word()),
            _ => format!(
                "{subject} has {} left{purpose}, and needs them all. So there is {option}.",
                counted(wanted, noun.word())
            ),
        }
    }

    /// Sentences that say which options a need has `left`, and a space. There are none if only their number could be said.
    fn choice_of(self, need: &Need, left: &[u32]) -> String {
        let Need { subject, noun, purpose, .. } = need;
        let which = match *noun {
            Noun::Place if self.0.rules.is_pencil_puzzle() => {
                format!(": {}", listing(left.iter().map(|&option| self.cells(option)[0])))
            }
            _ if self.are_spelled(left) => format!(": {}", self.options(left)),
            _ => String::new(),
        };
        // What all the options have in common is most often the reason.
        let mut common = self.cells(left[0]);
        common.retain(|cell| {
            !need.cells.contains(cell)
                && left.iter().all(|&option| self.cells(option).contains(cell))
        });
        let common = if common.is_empty() {
            String::new()
        } else {
            format!(" Each takes {}.", listing(common.iter()))
        };
        match which.is_empty() && common.is_empty() {
            true => String::new(),
            false => format!(
                "{subject} has {} left{purpose}{which}.{common} ",
                counted(left.len(), noun.word())
            ),
        }
    }

    fn are_spelled(self, options: &[u32]) -> bool {
        options.len() <= TILES_SPELLED
            || options.iter().all(|&option| self.cells(option).len() == 1)
    }

    /// `item` in words. A clique of conflicting cells is named by those of the options `around` it.
    fn need(self, item: u32, around: &[u32]) -> Need {
        let Matrix { rules, instance, cover, tallies, items, .. } = self.0;
        let plain = |subject: String, noun, purpose: &str, cells| Need {
            name: subject.clone(),
            subject,
            noun,
            purpose: purpose.into(),
            cells,
        };
        if let Some(&cell) = instance.cells.get(item as usize) {
            return match rules.is_pencil_puzzle() {
                true => plain(cell.to_string(), Noun::Symbol, "", vec![cell]),
                false => plain(cell.to_string(), Noun::Way, " to be covered", vec![cell]),
            };
        } else if let Some(&(cell, symbol)) =
            tallies.slots.get(item as usize - instance.cells.len())
        {
            let (cell, symbol) = (instance.cells[cell as usize], with_article(symbol));
            let groups = tallies.groups.iter().filter(|group| group.cells.contains(&cell));
            let purpose = match around
                .iter()
                .all(|&option| matches!(self.choice(option), Choice::Tile(..)))
            {
                true => format!(
                    " to get {symbol}, as it must for {}",
                    joined(groups.map(|group| group.name(rules)), "or")
                ),
                false => format!(" to have {symbol} or none"),
            };
            return plain(cell.to_string(), Noun::Way, &purpose, vec![cell]);
        }
        match items.get(item as usize - cover.primaries) {
            Some(&Item::Count(tile)) => {
                let tile = &rules.tiles[tile];
                let painted = tile.is_painted.then(|| paint(&rules.shapes[tile.forms[0] as usize]));
                plain(
                    format!("the {}", painted.unwrap_or(tile.label())),
                    Noun::Place,
                    "",
                    Vec::new(),
                )
            }
            Some(&Item::Stock(color)) => plain(
                format!("the stock of {}", char::from(rules.colors[usize::from(color)])),
                Noun::Place,
                "",
                Vec::new(),
            ),
            Some(Item::Conflict) => {
                let holders =
                    around.iter().filter(|&&option| cover.options[option as usize].contains(&item));
                let cells = Vec::from_iter(holders.map(|&option| self.cells(option)[0]));
                plain(format!("the room around {}", listing(cells.iter())), Noun::Place, "", cells)
            }
            Some(&Item::Group(tally)) => {
                let (group, symbol) = (&tallies.groups[tally.group], symbol_name(tally.symbol));
                let subject = group.name(rules);
                let (noun, purpose, name) = match tally.counts_absences {
                    true => (
                        Noun::Cell,
                        format!(" to stay without {symbol}"),
                        format!("the cells without {symbol} in {subject}"),
                    ),
                    false if rules.symbols.len() == 1 => (
                        Noun::Place,
                        format!(" for {}", with_article(tally.symbol)),
                        subject.clone(),
                    ),
                    false => (
                        Noun::Place,
                        format!(" for {}", with_article(tally.symbol)),
                        format!("the {symbol} of {subject}"),
                    ),
                };
                Need { subject, noun, purpose, name, cells: group.cells.clone() }
            }
            // The item of a packing, which has as many uncovered cells as a fullest one.
            None => plain("a fullest packing".into(), Noun::Cell, " to stay uncovered", Vec::new()),
        }
    }

    fn choice(self, option: u32) -> Choice {
        let Matrix { instance, cover, tallies, tiles, .. } = self.0;
        if let Some(&(placement, color)) = tiles.get(option as usize) {
            return Choice::Tile(instance.placements[placement as usize], color);
        }
        let item = cover.options[option as usize][0] as usize;
        match item.checked_sub(instance.cells.len()).map(|slot| tallies.slots[slot]) {
            Some((cell, symbol)) => Choice::Without(instance.cells[cell as usize], Some(symbol)),
            None => Choice::Without(instance.cells[item], None),
        }
    }

    fn cells(self, option: u32) -> Vec<Cell> {
        self.choice(option).cells(self.0.rules, self.0.instance.layout)
    }

    /// What `option` puts on its cells, such as "a 7" or "the U".
    fn thing(self, option: u32) -> String {
        let rules = self.0.rules;
        let (tile, color) = match self.choice(option) {
            Choice::Tile(tile, color) => (tile, color),
            Choice::Without(_, Some(symbol)) => return format!("no {}", symbol_name(symbol)),
            Choice::Without(_, None) => return "a gap".into(),
        };
        let (shown, own) = (rules.shows(rules.shape(tile), 0, color), rules.tile_of(tile));
        let name = own.name.map(|name| {
            if own.most == 1 { format!("the {}", char::from(name)) } else { with_article(name) }
        });
        match name {
            _ if rules.is_pencil_puzzle() => with_article(shown),
            _ if own.is_painted => format!("the {}", paint(rules.shape(tile))),
            Some(name) if rules.colors.is_empty() && own.most == 1 => name,
            Some(name) if rules.colors.is_empty() => format!("{name} tile"),
            _ => format!("{} in {}", name.unwrap_or("a tile".into()), char::from(shown)),
        }
    }

    /// Any one of `options`, such as "a 7 at (1,2) or (1,3)".
    fn options(self, options: &[u32]) -> String {
        let mut all =
            Vec::from_iter(options.iter().map(|&option| (self.thing(option), self.cells(option))));
        all.sort();
        let runs = all.chunk_by(|one, other| one.0 == other.0);
        if all.iter().all(|(_, cells)| cells.len() == 1) {
            return match &all[..] {
                [(_, first), _, ..] if all.iter().all(|(_, cells)| cells == first) => {
                    format!("{} at {}", joined(all.iter().map(|one| &one.0), "or"), first[0])
                }
                _ => joined(
                    runs.map(|run| {
                        format!("{} at {}", run[0].0, joined(run.iter().map(|one| one.1[0]), "or"))
                    }),
                    "or",
                ),
            };
        } else if !self.are_spelled(options) {
            let things = joined(runs.map(|run| &run[0].0), "or");
            return format!("{} ways to lay {things}", all.len());
        }
        let spelled = |(thing, cells): &(String, Vec<Cell>)| {
            format!("{thing} on {}", Vec::from_iter(cells.iter().map(Cell::to_string)).join(" "))
        };
        joined(all.iter().map(spelled), "or")
    }
}

/// What a painted piece is called, such as "5-3". A board does not show its name.
fn paint(shape: &Shape) -> String {
    Vec::from_iter(shape.shown.iter().map(|&symbol| char::from(symbol).to_string())).join("-")
}

impl Need {
    /// What it is left with, if that is fewer than the `wanted` options.
    fn too_few(&self, wanted: usize) -> String {
        match wanted {
            1 => format!("no {}{}", self.noun.word(), self.purpose),
            _ => format!("too few {}s{}", self.noun.word(), self.purpose),
        }
    }
}
