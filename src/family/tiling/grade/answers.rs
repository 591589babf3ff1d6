//! Which variables of someone's formula state the answer, and which of ours each of them equals.

use std::collections::BTreeMap;

use crate::base::error::{Error, Result};
use crate::base::work::Meter;
use crate::family::tiling::encode::are_tiles_implied;
use crate::family::tiling::export::Formula;
use crate::family::tiling::instance::Instance;
use crate::family::tiling::rules::Placement;
use crate::grid::Cell;
use crate::model::sat::{Lit, Name, Written};

/// What an answer variable says.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fact {
    /// A cell shows the symbol of this rank. The last rank is for a cell that is uncovered.
    Shows(Cell, usize),
    Lies(Placement),
}

/// The truth of a fact in a tiling.
pub(super) enum Value {
    Of(Lit),
    Always(bool),
}

/// Each answer variable, by what it says. All are about cells, or all about tiles.
pub(super) type Answers = BTreeMap<Fact, Lit>;

impl Formula<'_> {
    /// The answer variables of `theirs`: by their names, or if it has no names, by the numbering of the textbooks.
    pub(super) fn answers(&self, theirs: &mut Written, meter: &mut Meter) -> Result<Answers> {
        let numbers = match theirs.names.is_empty() {
            true => self.numbered(theirs)?,
            false => self.named(theirs, meter)?.into_iter().collect(),
        };
        let mut answers = Answers::new();
        for (fact, number) in numbers {
            meter.tick(32)?;
            answers.insert(fact, theirs.literal(number as i32)?);
        }
        Ok(answers)
    }

    fn numbered(&self, theirs: &mut Written) -> Result<Vec<(Fact, u32)>> {
        let symbols = self.rules.symbols.len();
        let open = self.board.cells().enumerate().filter(|&(_, cell)| self.board.get(cell));
        let numbers = Vec::from_iter(open.flat_map(|(index, cell)| {
            (0..symbols)
                .map(move |rank| (Fact::Shows(cell, rank), (symbols * index + rank + 1) as u32))
        }));
        let order = String::from_utf8_lossy(&self.rules.symbols);
        let numbering = format!(
            "no variable has a name, so they are taken as in textbooks: {symbols} * cell + symbol + 1, \
             where cells count from 0 in reading order, and symbols from 0 in the order {order}"
        );
        let has = theirs.highest().max(theirs.header.map_or(0, |header| header.variables));
        if let Some((_, needed)) = numbers.last().filter(|last| has < last.1 as usize) {
            let place = theirs.header.map(|header| header.place);
            let fault = format!(
                "too few answer variables: the formula has {has}, and the board takes {needed}; {numbering}"
            );
            return Err(Error::input(fault).at_if_known(place));
        }
        theirs.notes.push(numbering);
        Ok(numbers)
    }

    fn named(&self, theirs: &Written, meter: &mut Meter) -> Result<BTreeMap<Fact, u32>> {
        let mut numbers = self.with_names(theirs, &["color", "show", "uncovered"], meter)?;
        let by_tiles =
            numbers.is_empty() && self.rules.colors.len() < 2 && !are_tiles_implied(self.rules);
        let missing = if by_tiles {
            numbers = self.with_names(theirs, &["tile"], meter)?;
            let mut tiles = self.instance.placements.iter();
            tiles
                .find(|&&tile| !numbers.contains_key(&Fact::Lies(tile)))
                .map(|tile| tile.name().to_string())
        } else {
            let (rules, shown) = (self.rules, self.rules.usable_symbols());
            let has = |cell, rank| numbers.contains_key(&Fact::Shows(cell, rank));
            let (is_single, uncovered) = (rules.symbols.len() == 1, rules.symbols.len());
            // With one symbol, `uncovered` says all that there is to say about a cell.
            let is_missing = |&(cell, symbol): &(Cell, u8)| {
                !(has(cell, rules.rank(symbol)) || is_single && has(cell, uncovered))
            };
            let mut all = self
                .board
                .set_cells()
                .flat_map(|cell| shown.iter().map(move |&symbol| (cell, symbol)));
            let kind = if rules.colors.is_empty() { "show" } else { "color" };
            all.find(is_missing)
                .map(|(cell, symbol)| format!("{kind}({},{})", cell.name(), char::from(symbol)))
        };
        let Some(missing) = missing else { return Ok(numbers) };
        let place =
            theirs.names.values().filter_map(|name| name.place).max_by_key(|place| place.line);
        let advice = if numbers.is_empty() {
            "; a formula without any names is numbered as in textbooks"
        } else {
            ""
        };
        let fault = format!("too few answer variables: none of the names is `{missing}`{advice}");
        Err(Error::input(fault).at_if_known(place))
    }

    /// The variables whose names are of these `kinds`, such as `color` for `color(r2c3,B)`.
    fn with_names(
        &self,
        theirs: &Written,
        kinds: &[&str],
        meter: &mut Meter,
    ) -> Result<BTreeMap<Fact, u32>> {
        let mut numbers = BTreeMap::new();
        for (&number, Name { text, place }) in &theirs.names {
            meter.tick(32)?;
            let Some((kind, cell, rest)) = parse(text).filter(|name| kinds.contains(&name.0))
            else {
                continue;
            };
            let fault = |cause: String| {
                Error::input(format!("variable {number} is `{text}`, but {cause}"))
                    .at_if_known(*place)
            };
            let fact = self.fact(kind, cell, rest).map_err(fault)?;
            if let Some(other) = fact.and_then(|fact| numbers.insert(fact, number)) {
                return Err(fault(format!("so is variable {other}")));
            }
        }
        Ok(numbers)
    }

    /// What a variable says whose name has these parts. One about a blocked cell is no part of the answer.
    fn fact(&self, kind: &str, [row, col]: [usize; 2], rest: &str) -> Result<Option<Fact>, String> {
        let Self { rules, board, .. } = *self;
        let is_within = (1..=board.rows()).contains(&row) && (1..=board.cols()).contains(&col);
        let Some(cell) =
            is_within.then(|| Cell::new(row - 1, col - 1)).filter(|&cell| board.has(cell))
        else {
            return Err(format!(
                "the board, which is {}, has no cell ({row},{col})",
                board.dimensions()
            ));
        };
        let rank = match (kind, rest.as_bytes()) {
            ("tile", _) => {
                let shape = rest
                    .strip_prefix("shape")
                    .and_then(|number| number.parse::<u32>().ok()?.checked_sub(1));
                let known = shape.filter(|&shape| (shape as usize) < rules.shapes.len());
                let tile = known.map(|shape| Some(Fact::Lies(Placement { anchor: cell, shape })));
                return tile
                    .ok_or(format!("the shapes are `shape1` to `shape{}`", rules.shapes.len()));
            }
            ("uncovered", []) => rules.symbols.len(),
            ("color" | "show", [symbol]) if rules.symbols.contains(symbol) => rules.rank(*symbol),
            ("uncovered", _) => return Err("such a name has only a cell".into()),
            _ => {
                return Err(format!("the symbols are {}", String::from_utf8_lossy(&rules.symbols)));
            }
        };
        Ok(board.get(cell).then_some(Fact::Shows(cell, rank)))
    }

    /// What `fact` is in our formula.
    pub(super) fn literal_for(&self, fact: Fact) -> Value {
        let (Instance { cells, placements, .. }, symbols) =
            (&self.instance, self.variables.symbols);
        match fact {
            Fact::Lies(tile) => match placements.binary_search(&tile) {
                Ok(index) => Value::Of(self.variables.tiles[index]),
                Err(_) => Value::Always(false),
            },
            Fact::Shows(cell, rank) if rank == self.rules.symbols.len() => {
                self.variables.uncovered(cell.rank(cells)).map_or(Value::Always(false), Value::Of)
            }
            Fact::Shows(..) if symbols.len == 0 => Value::Always(true),
            Fact::Shows(cell, rank) => Value::Of(symbols.is(cell.rank(cells), rank)),
        }
    }

    /// `fact` in words.
    pub(super) fn meaning(&self, fact: Fact) -> String {
        match fact {
            Fact::Lies(tile) => format!("shape {} starts at {}", tile.shape + 1, tile.anchor),
            Fact::Shows(cell, rank) => match self.rules.symbols.get(rank) {
                Some(&symbol) => format!("{cell} is {}", char::from(symbol)),
                None => format!("{cell} is uncovered"),
            },
        }
    }
}

/// The kind, the row and column, and the rest of a name such as `color(r2c3,B)`.
fn parse(name: &str) -> Option<(&str, [usize; 2], &str)> {
    let (kind, arguments) = name.strip_suffix(')')?.split_once("(r")?;
    let (cell, rest) = arguments.split_once(',').unwrap_or((arguments, ""));
    let (row, col) = cell.split_once('c')?;
    Some((kind, [row.parse().ok()?, col.parse().ok()?], rest.trim_start()))
}
