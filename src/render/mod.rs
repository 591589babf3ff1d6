//! Solutions, explanations and mistakes as pictures, in text and SVG, and as JSON.

pub(crate) mod cards;
mod conquest;
mod font;
mod game;
mod geography;
pub(crate) mod json;
pub(crate) mod mistake;
pub(crate) mod picture;
mod polygons;
pub(crate) mod sheet;
mod svg;
pub(crate) mod symbols;
mod text;
pub(crate) mod tiling;
mod tints;

use std::io::Write;

use serde::Serialize;
pub(crate) use svg::booklet::booklet;
pub(crate) use svg::svg;
#[cfg(feature = "page")]
pub(crate) use svg::{canvas, graph, parts, sign};
pub(crate) use text::{text, without_color};

use crate::base::error::{Error, Result};
use crate::base::work::Meter;
use crate::family::{AnyGame, Explanation, Goal, Pick};
use crate::grid::{Board, Cell};
use crate::rules::Rules;
use picture::{Medium, Picture};

/// How [`Rules::explain`] shows its explanation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExplainFormat {
    /// A drawing for a terminal.
    Text,
    /// One self-contained picture.
    Svg,
    /// One object, on one line.
    Json,
}

/// The explanation of one family, as it is shown.
trait View {
    fn draw(&self, medium: Medium, picture: &mut Picture, meter: &mut Meter) -> Result<()>;

    /// A struct with the family's keys.
    fn json(&self) -> impl Serialize;
}

/// A request to explain one case.
pub(crate) struct ExplainRequest<'a> {
    pub rules: &'a Rules,
    pub case: usize,
    pub at: Option<Cell>,
    pub pick: Pick,
    pub format: ExplainFormat,
}

#[derive(Serialize)]
struct Keys<T> {
    #[serde(flatten)]
    board: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<game::PositionKeys>,
}

impl ExplainRequest<'_> {
    /// With a `game` on `board`, pictures are of its position, and JSON has that too. Text comes with color codes.
    pub(crate) fn write(
        &self,
        board: &Board,
        game: Option<&mut AnyGame>,
        output: &mut dyn Write,
        meter: &mut Meter,
    ) -> Result<()> {
        let (medium, render): (_, fn(&Picture) -> String) = match self.format {
            ExplainFormat::Text => (Medium::Terminal, text),
            ExplainFormat::Svg => (Medium::Slide, svg),
            ExplainFormat::Json => {
                let position = game.map(|game| game.keys(meter)).transpose()?;
                return match self.explanation(board, meter)? {
                    Explanation::Geography(view) => self.write_json(&*view, position, output),
                    Explanation::Tiling(view) => self.write_json(&*view, position, output),
                    Explanation::Conquest(view) => self.write_json(&*view, position, output),
                };
            }
        };
        let picture = self.picture(board, game, medium, meter)?;
        output.write_all(render(&picture).as_bytes()).map_err(Error::writing)
    }

    /// Of the position of `game` if there is one, and else of `board`.
    pub(crate) fn picture(
        &self,
        board: &Board,
        game: Option<&mut AnyGame>,
        medium: Medium,
        meter: &mut Meter,
    ) -> Result<Picture> {
        let mut picture = Picture { title: self.rules.heading(self.case), ..Picture::default() };
        match game {
            Some(game) => game.explain(None, medium, &mut picture, meter),
            None => match self.explanation(board, meter)? {
                Explanation::Geography(view) => view.draw(medium, &mut picture, meter),
                Explanation::Tiling(view) => view.draw(medium, &mut picture, meter),
                Explanation::Conquest(view) => view.draw(medium, &mut picture, meter),
            },
        }?;
        Ok(picture)
    }

    fn explanation<'a>(&'a self, board: &'a Board, meter: &mut Meter) -> Result<Explanation<'a>> {
        let goal = Goal { tiling: Some(self.pick), ..self.rules.goal(self.pick) };
        let thorough = self.format == ExplainFormat::Json;
        let explanation = self.rules.family.explain(board, self.at, goal, thorough, meter)?;
        meter.check().map(|()| explanation)
    }

    fn write_json(
        &self,
        view: &impl View,
        position: Option<game::PositionKeys>,
        output: &mut dyn Write,
    ) -> Result<()> {
        json::write_line(self.case, Keys { board: view.json(), position }, output)
    }
}
