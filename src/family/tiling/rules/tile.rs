//! One entry of `tiles`.

use serde::Deserialize;
use toml::Spanned;

use super::count::WrittenCount;
use super::picture::{Rows, cells, painted};
use super::shape::Shape;
use crate::family::values::{Checked, Symbols, flaw};
use crate::grid::Tessellation;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a tile, such as { shape = [\"##\"] }")]
pub(super) struct TileTable {
    shape: Option<Rows>,
    #[serde(default)]
    rotate: bool,
    #[serde(default)]
    reflect: bool,
    name: Option<Spanned<String>>,
    count: Option<Spanned<WrittenCount>>,
    paint: Option<Rows>,
    shapes: Option<Spanned<Vec<Rows>>>,
    fill: Option<Spanned<String>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Tile {
    pub name: Option<u8>,
    pub is_painted: bool,
    /// Whether it has `rotate` or `reflect`.
    pub turns: bool,
    /// Its red, green and blue in pictures.
    pub fill: Option<[u8; 3]>,
    pub least: usize,
    /// [`Tile::ANY_NUMBER`] if there is no bound.
    pub most: usize,
    /// Its orientations, as indices into the rules' shapes. Unnamed tiles may share some.
    pub shapes: Vec<u32>,
    /// One of those for each shape that the rule file draws: the flattest, for legends.
    pub forms: Vec<u32>,
}

impl Tile {
    pub(crate) const ANY_NUMBER: usize = usize::MAX;

    pub(crate) fn is_counted(&self) -> bool {
        self.most != Self::ANY_NUMBER
    }

    pub(crate) fn allows(&self, uses: usize) -> bool {
        (self.least..=self.most).contains(&uses)
    }

    /// Its name in a sentence.
    pub(crate) fn label(&self) -> String {
        self.name.map_or("an unnamed tile".into(), |name| char::from(name).into())
    }

    /// Its count in a sentence, such as "exactly 2".
    pub(crate) fn count_in_words(&self) -> String {
        match (self.least, self.most) {
            (_, Self::ANY_NUMBER) => "any number".into(),
            (_, 0) => "none".into(),
            (0, most) => format!("at most {most}"),
            (least, most) if least == most => format!("exactly {most}"),
            (least, most) => format!("{least} to {most}"),
        }
    }
}

/// What the tiles of one table have in common.
pub(super) struct TileContext {
    pub grid: &'static Tessellation,
    pub has_colors: bool,
    /// The symbols of the input's cells.
    pub inputs: Symbols,
    /// Those, and the names of the tiles so far.
    pub names: Symbols,
}

impl TileTable {
    /// The tile, still without its shapes, and each of its forms as it is drawn.
    pub(super) fn validate(
        table: &Spanned<Self>,
        context: &mut TileContext,
    ) -> Checked<(Tile, Vec<Shape>)> {
        let (pictures, table) = (Self::pictures(table)?, table.get_ref());
        let forms = pictures.iter().map(|picture| cells(picture, context.grid));
        let forms: Vec<_> = forms.collect::<Checked<_>>()?;
        let name = context.names.one_if("name", &table.name)?;
        let paint = match &table.paint {
            Some(paint) if context.has_colors => {
                return flaw(paint, "`paint` cannot be used with `colors`: a tile shows its color");
            }
            Some(paint) if pictures.len() > 1 => {
                return flaw(paint, "`paint` is for a tile with one `shape`, and not for `shapes`");
            }
            Some(paint) => Some(painted(paint, &pictures[0], context.grid, &context.inputs)?),
            None if context.has_colors => Some(Vec::new()),
            None if name.is_some() => None,
            None => {
                let fault = "without `colors`, every tile needs a `name` or `paint` to show";
                return flaw(&pictures[0], fault);
            }
        };
        let shown = |cells: usize| paint.clone().unwrap_or_else(|| name.as_slice().repeat(cells));
        let [least, most] = table.bounds()?;
        let tile = Tile {
            name,
            is_painted: table.paint.is_some(),
            turns: table.rotate || table.reflect,
            fill: table.fill.as_ref().map(color).transpose()?,
            least,
            most,
            shapes: Vec::new(),
            forms: Vec::new(),
        };
        Ok((tile, forms.iter().map(|cells| Shape::new(cells, shown(cells.len()))).collect()))
    }

    /// The images of `form` that the tile may have. Some may be equal.
    pub(super) fn orientations(&self, form: &Shape, grid: &Tessellation) -> Vec<Shape> {
        let symmetries = grid.symmetries(self.rotate, self.reflect);
        symmetries.into_iter().map(|symmetry| form.turned(grid, symmetry)).collect()
    }

    /// Those of `shape` or `shapes`. There is at least one.
    fn pictures(table: &Spanned<Self>) -> Checked<&[Rows]> {
        match (&table.get_ref().shape, &table.get_ref().shapes) {
            (Some(shape), None) => Ok(std::slice::from_ref(shape)),
            (None, Some(shapes)) if !shapes.get_ref().is_empty() => Ok(shapes.get_ref()),
            (None, Some(shapes)) => flaw(shapes, "`shapes` is empty: it needs at least one shape"),
            (Some(_), Some(shapes)) => flaw(shapes, "a tile has `shape` or `shapes`, not both"),
            (None, None) => flaw(table, "missing key `shape`, or `shapes` for several forms"),
        }
    }

    fn bounds(&self) -> Checked<[usize; 2]> {
        match &self.count {
            None => Ok([0, Tile::ANY_NUMBER]),
            Some(count) if self.name.is_none() => {
                flaw(count, "a tile with a `count` needs a `name`")
            }
            Some(count) => WrittenCount::bounds(count),
        }
    }
}

fn color(fill: &Spanned<String>) -> Checked<[u8; 3]> {
    let is_color = |digits: &&str| digits.len() == 6 && !digits.starts_with('+');
    let digits = fill.get_ref().strip_prefix('#').filter(is_color);
    match digits.and_then(|digits| u32::from_str_radix(digits, 16).ok()).map(u32::to_be_bytes) {
        Some([_, red, green, blue]) => Ok([red, green, blue]),
        None => flaw(fill, "`fill` is `#` and six hexadecimal digits, such as \"#e69f00\""),
    }
}
