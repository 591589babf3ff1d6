//! Every tiling on any grid, with optional cells, several forms and turning paint, and their classes under
//! symmetry. Boards are pictures of `.`, `#`, `?` for optional, and givens.

use std::collections::{BTreeMap, BTreeSet};

use super::space::{Key, Matrix, Solid, cells, center, motions};

#[derive(Clone, Debug)]
pub struct Piece {
    pub name: char,
    /// Pictures with `.` for a gap, and for a cell `#` or the symbol that is painted on it.
    pub forms: Vec<Vec<String>>,
    pub rotate: bool,
    pub reflect: bool,
    pub count: Option<(usize, usize)>,
}

#[derive(Clone, Debug)]
pub struct Rules {
    pub grid: &'static str,
    pub pieces: Vec<Piece>,
    /// Empty for none.
    pub colors: &'static str,
    /// `edge` or `corner`.
    pub conflicts: Option<&'static str>,
    pub cover: &'static str,
}

/// The name of a tile, and the index of each of its cells with the symbol that it shows there.
pub type Laid = (char, BTreeMap<usize, char>);
pub type Tiling = BTreeSet<Laid>;

/// Cells with `#` or their paint, around the origin.
type Form = Vec<(Solid, char)>;

fn look(form: &Form) -> BTreeSet<(Key, char)> {
    form.iter().map(|(solid, symbol)| (solid.key(), *symbol)).collect()
}

impl Piece {
    pub fn is_painted(&self) -> bool {
        self.forms[0].concat().contains(|symbol| !"#. ".contains(symbol))
    }

    /// Each of its orientations, after `then`.
    fn orientations(&self, grid: &str, then: &Matrix) -> Vec<Form> {
        let mut all = Vec::new();
        for picture in &self.forms {
            let mut own = cells(grid, picture);
            own.retain(|cell| cell.1 != '.');
            let (middle, origin) = (center(own.iter().map(|cell| &cell.2)), [0.0; 3]);
            for motion in motions(grid, self.rotate, self.reflect) {
                let moved = |solid: &Solid| {
                    solid.moved(middle, &motion, origin).moved(origin, then, origin)
                };
                all.push(own.iter().map(|(_, symbol, solid)| (moved(solid), *symbol)).collect());
            }
        }
        all
    }

    fn looks(&self, grid: &str, then: &Matrix) -> BTreeSet<BTreeSet<(Key, char)>> {
        self.orientations(grid, then).iter().map(look).collect()
    }
}

pub struct Puzzle<'a> {
    rules: &'a Rules,
    picture: &'a [String],
    /// The open ones.
    pub cells: Vec<((usize, usize), char, Solid)>,
    index: BTreeMap<Key, usize>,
    pub placements: BTreeSet<Laid>,
}

pub const MOST_TILINGS: usize = 500;

struct Search<'a> {
    laid: Vec<&'a Laid>,
    /// The tilings so far that leave the `fewest` cells uncovered.
    found: Vec<Vec<&'a Laid>>,
    fewest: usize,
}

impl<'a> Puzzle<'a> {
    pub fn new(rules: &'a Rules, picture: &'a [String]) -> Self {
        let mut cells = cells(rules.grid, picture);
        cells.retain(|cell| cell.1 != '#');
        let index = BTreeMap::from_iter(cells.iter().map(|cell| cell.2.key()).zip(0..));
        let (still, mut placements) = (&motions(rules.grid, false, false)[0], BTreeSet::new());
        for piece in &rules.pieces {
            let symbols =
                if rules.colors.is_empty() { piece.name.to_string() } else { rules.colors.into() };
            let mut seen = BTreeSet::new();
            for form in piece.orientations(rules.grid, still) {
                if !seen.insert(look(&form)) {
                    continue;
                }
                for target in cells.iter().map(|cell| cell.2.center()) {
                    let place = |(solid, symbol): &(Solid, char)| {
                        let moved = solid.moved(form[0].0.center(), still, target);
                        Some((*index.get(&moved.key())?, *symbol))
                    };
                    let Some(under): Option<Vec<_>> = form.iter().map(place).collect() else {
                        continue;
                    };
                    for plain in symbols.chars() {
                        let shown = |symbol| if symbol == '#' { plain } else { symbol };
                        let own = under.iter().map(|&(cell, symbol)| (cell, shown(symbol)));
                        placements.insert((piece.name, own.collect()));
                    }
                }
            }
        }
        Self { rules, picture, cells, index, placements }
    }

    fn may_join(&self, (name, own): &Laid, laid: &[&Laid]) -> bool {
        let clashes = |(&cell, symbol): (&usize, &char), at_corners| {
            let mut others = laid.iter().flat_map(|tile| &tile.1);
            others.any(|(&other, theirs)| {
                theirs == symbol && self.cells[cell].2.touches(&self.cells[other].2, at_corners)
            })
        };
        let piece = self.rules.pieces.iter().find(|piece| piece.name == *name).unwrap();
        own.iter().all(|(&cell, &symbol)| ['.', '?', symbol].contains(&self.cells[cell].1))
            && laid.iter().all(|tile| own.keys().all(|cell| !tile.1.contains_key(cell)))
            && piece
                .count
                .is_none_or(|(_, most)| laid.iter().filter(|tile| tile.0 == *name).count() < most)
            && self
                .rules
                .conflicts
                .is_none_or(|word| !own.iter().any(|cell| clashes(cell, word == "corner")))
    }

    /// Decides the cells from `cell` on. So many before it are `uncovered`, where that is a cost.
    fn extend<'b>(&'b self, cell: usize, uncovered: usize, search: &mut Search<'b>) {
        let Search { laid, found, fewest } = search;
        if uncovered > *fewest || uncovered == *fewest && found.len() == MOST_TILINGS {
            return;
        }
        let Some((_, symbol, _)) = self.cells.get(cell) else {
            let uses = |piece: &Piece| laid.iter().filter(|tile| tile.0 == piece.name).count();
            let is_met = |piece: &Piece| piece.count.is_none_or(|(least, _)| uses(piece) >= least);
            if self.rules.pieces.iter().all(is_met) {
                found.retain(|_| uncovered == *fewest);
                found.push(laid.clone());
                *fewest = uncovered;
            }
            return;
        };
        if laid.iter().any(|tile| tile.1.contains_key(&cell)) {
            return self.extend(cell + 1, uncovered, search);
        }
        for tile in self.placements.iter().filter(|tile| tile.1.keys().next() == Some(&cell)) {
            if self.may_join(tile, &search.laid) {
                search.laid.push(tile);
                self.extend(cell + 1, uncovered, search);
                search.laid.pop();
            }
        }
        match (symbol, self.rules.cover) {
            ('?', _) | ('.', "some") => self.extend(cell + 1, uncovered, search),
            ('.', "most") => self.extend(cell + 1, uncovered + 1, search),
            _ => {}
        }
    }

    /// All of them, up to [`MOST_TILINGS`].
    pub fn tilings(&self) -> Vec<Tiling> {
        let mut search = Search { laid: Vec::new(), found: Vec::new(), fewest: usize::MAX };
        self.extend(0, 0, &mut search);
        search.found.iter().map(|laid| laid.iter().copied().cloned().collect()).collect()
    }

    pub fn grid(&self, tiling: &Tiling) -> Vec<String> {
        let mut rows = self.picture.to_vec();
        for (&cell, symbol) in tiling.iter().flat_map(|tile| &tile.1) {
            let (row, col) = self.cells[cell].0;
            rows[row].replace_range(col..=col, &symbol.to_string());
        }
        rows
    }

    /// How many of `tilings` differ under the symmetries of the case. Gives `None` if two pieces are equal.
    pub fn classes(&self, tilings: &[Tiling], twins: bool) -> Option<usize> {
        let (grid, all) = (self.rules.grid, motions(self.rules.grid, true, true));
        let pieces =
            Vec::from_iter(self.rules.pieces.iter().filter(|piece| piece.count != Some((0, 0))));
        let looks =
            BTreeMap::from_iter(pieces.iter().map(|piece| (piece.looks(grid, &all[0]), *piece)));
        if looks.len() < pieces.len() {
            return None;
        } else if pieces.iter().any(|piece| piece.is_painted() && !piece.rotate && !piece.reflect)
            || self.cells.is_empty()
        {
            return Some(tilings.len());
        }
        let middle = center(self.cells.iter().map(|cell| &cell.2));
        let symmetry = |motion: &Matrix| {
            let name = |piece: &&Piece| {
                let image = looks.get(&piece.looks(grid, motion))?;
                (image.name == piece.name || twins && image.count == piece.count)
                    .then_some((piece.name, image.name))
            };
            // Most motions do not map the board onto itself, which is the quicker thing to see.
            let image =
                |cell: &(_, _, Solid)| self.index.get(&cell.2.moved(middle, motion, middle).key());
            let images: Vec<usize> =
                self.cells.iter().map(|cell| image(cell).copied()).collect::<Option<_>>()?;
            let names: BTreeMap<char, char> = pieces.iter().map(name).collect::<Option<_>>()?;
            let rename = move |symbol: char| names.get(&symbol).copied().unwrap_or(symbol);
            let mut pairs = self.cells.iter().zip(&images);
            pairs
                .all(|(cell, &image)| self.cells[image].1 == rename(cell.1))
                .then_some((images, rename))
        };
        let group = Vec::from_iter(all.iter().filter_map(symmetry));
        let least_image = |tiling: &Tiling| {
            let images = group.iter().map(|(cells, rename)| {
                let tile = |(name, own): &Laid| {
                    (
                        rename(*name),
                        own.iter().map(|(&cell, &symbol)| (cells[cell], rename(symbol))).collect(),
                    )
                };
                tiling.iter().map(tile).collect::<Tiling>()
            });
            images.min()
        };
        Some(BTreeSet::from_iter(tilings.iter().map(least_image)).len())
    }
}
