//! A hint: its steps in words, each with its cells marked on the board.

use serde::Serialize;

use super::scene::{CULPRIT, Scene};
use crate::base::error::{counted, joined};
use crate::family::tiling::{
    Choice, Hint, HintStep, LaidTile, Lesson, Level, Placement, TakeBack, Tiles, symbol_name,
};
use crate::grid::{Cell, Given};
use crate::model::coloring::Color;
use crate::render::picture::{Mark, Paint, Panel, Picture, Sign, Square};

/// Of a hint with more steps, only the last so many are drawn.
const STEPS_DRAWN: usize = 6;

#[derive(Default, Serialize)]
pub(crate) struct HintKeys<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<Level>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unique: Option<bool>,
    pub steps: Vec<StepKeys<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub take_back: Option<Vec<LaidTile>>,
}

#[derive(Serialize)]
pub(crate) struct StepKeys<'a> {
    pub rule: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tile: Option<LaidTile>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub out: Vec<LaidTile>,
    /// Cells that it finds to be without a symbol, or uncovered. If it rules that out, they are in `out_without`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    without: Vec<LaidTile>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    out_without: Vec<LaidTile>,
    pub cells: &'a [Cell],
    #[serde(skip_serializing_if = "str::is_empty")]
    subject: &'a str,
    pub text: &'a str,
}

impl Hint {
    pub(crate) fn keys(&self, scene: Scene<'_>) -> HintKeys<'_> {
        let (rules, layout) = (scene.rules, scene.board.layout());
        let showing = |cells, symbol: Option<u8>| LaidTile {
            color: symbol.map(char::from),
            ..LaidTile::new(cells, layout)
        };
        match self {
            Self::Stuck(TakeBack { marks, .. }) => {
                let mark = |mark: &Vec<Given>| {
                    showing(mark.iter().map(|given| given.cell).collect(), Some(mark[0].symbol))
                };
                HintKeys {
                    take_back: Some(marks.iter().map(mark).collect()),
                    ..HintKeys::default()
                }
            }
            Self::Lesson(Lesson { level, only_solution, steps, .. }) => {
                let steps = steps.iter().map(|HintStep { rule, choices, cells, subject, text }| {
                    let (mut tiles, mut absences) = (Vec::new(), Vec::new());
                    for &choice in choices {
                        match choice {
                            Choice::Tile(tile, color) => {
                                tiles.push(LaidTile::colored(rules, tile, color, layout))
                            }
                            Choice::Without(cell, symbol) => {
                                absences.push(showing(vec![cell], symbol))
                            }
                        }
                    }
                    let (tile, out, without, out_without) = match rule.lays() {
                        true => (tiles.pop(), tiles, absences, Vec::new()),
                        false => (None, tiles, Vec::new(), absences),
                    };
                    StepKeys {
                        rule: rule.name(),
                        tile,
                        out,
                        without,
                        out_without,
                        cells,
                        subject,
                        text,
                    }
                });
                HintKeys {
                    level: *level,
                    unique: Some(only_solution.is_some()),
                    steps: steps.collect(),
                    take_back: None,
                }
            }
        }
    }

    /// If it has `all` steps, only the finished board is drawn.
    pub(crate) fn picture(&self, scene: Scene<'_>, title: String, all: bool) -> Picture {
        let mut picture = Picture { title, story: self.story(scene, all), ..Picture::default() };
        let panels = match self {
            Self::Stuck(TakeBack { marks, .. }) => {
                let culprit =
                    |given: &Given| Square::new(given.symbol, CULPRIT).marked(Mark::Pointed);
                let overlay =
                    marks.iter().flatten().map(|given| (given.cell, culprit(given))).collect();
                picture.legend.extend(
                    marks.first().map(|mark| (Sign::Square(culprit(&mark[0])), "take back".into())),
                );
                vec![scene.panel(
                    "",
                    scene.overview(marks.first().map(|mark| mark[0].cell)),
                    &overlay,
                )]
            }
            Self::Lesson(Lesson { seen, steps, .. }) if all || steps.is_empty() => {
                let laid = steps.iter().filter(|step| step.rule.lays()).flat_map(HintStep::tiles);
                vec![scene.tiling("", &seen.iter().chain(laid).collect())]
            }
            Self::Lesson(Lesson { seen, steps, .. }) => {
                picture.key(Square::new(b' ', Paint::Plain).marked(Mark::Pointed), "where to look");
                if steps.iter().any(|step| !step.rule.lays()) {
                    picture.key(ruled_out(), "a cell of what is ruled out");
                }
                picture.key(Square::new(b' ', Paint::Plain).marked(Mark::Asked), "the next move");
                if steps.len() > STEPS_DRAWN {
                    picture.story.push(format!(
                        "Of these {} steps, the last {STEPS_DRAWN} are drawn.",
                        steps.len()
                    ));
                }
                let caption =
                    |number| if steps.len() > 1 { format!("Step {number}") } else { String::new() };
                let drawn = steps.iter().zip(1..).skip(steps.len().saturating_sub(STEPS_DRAWN));
                drawn
                    .map(|(step, number): (_, usize)| scene.step(caption(number), seen, step))
                    .collect()
            }
        };
        picture.rows.push(panels.into_iter().map(|panel| scene.naming_regions(panel)).collect());
        scene.key_the_board(&mut picture);
        picture
    }

    pub(crate) fn story(&self, scene: Scene<'_>, all: bool) -> Vec<String> {
        let Lesson { level, only_solution, steps, .. } = match self {
            Self::Lesson(lesson) => lesson,
            Self::Stuck(take_back) => return take_back.story(scene),
        };
        let numbered = |(step, number): (&HintStep, usize)| match steps.len() {
            1 => step.text.clone(),
            _ => format!("{number}. {}", step.text),
        };
        let mut story = Vec::from_iter(steps.iter().zip(1..).map(numbered));
        story.extend(steps.is_empty().then(|| "The board is finished.".into()));
        story.extend(only_solution.is_none().then(|| "The board has several solutions.".into()));
        story.extend(
            level.filter(|_| all).map(|level| {
                format!("Level: {}, in {}.", level.name(), counted(steps.len(), "step"))
            }),
        );
        story
    }
}

impl TakeBack {
    fn story(&self, scene: Scene<'_>) -> Vec<String> {
        if self.marks.is_empty() {
            let without =
                if scene.board.givens().is_empty() { "" } else { ", even without its givens" };
            return vec![format!("The board has no solution{without}.")];
        }
        let in_words = |mark: &Vec<Given>| {
            let cells = Vec::from_iter(mark.iter().map(|given| given.cell.to_string())).join(" ");
            match &mark[..] {
                [one] => format!("the {} at {cells}", symbol_name(one.symbol)),
                [one, rest @ ..] if rest.iter().all(|given| given.symbol == one.symbol) => {
                    format!("the {} on {cells}", char::from(one.symbol))
                }
                _ => format!("the tile on {cells}"),
            }
        };
        let [marks, rival] =
            [&self.marks, &self.rival].map(|marks| joined(marks.iter().map(in_words), "and"));
        let mut story = vec![format!("The board can no longer be finished. Take back {marks}.")];
        story
            .extend((!rival.is_empty()).then(|| format!("Taking back {rival} would mend it too.")));
        story.extend(
            (!self.is_fewest)
                .then(|| "Fewer others may do: the search for those was too long.".into()),
        );
        story
    }
}

fn ruled_out() -> Square {
    Square::new(b'x', Paint::Plain)
}

impl HintStep {
    pub(crate) fn tiles(&self) -> impl Iterator<Item = (Placement, Color)> {
        self.choices.iter().filter_map(|&choice| {
            if let Choice::Tile(tile, color) = choice { Some((tile, color)) } else { None }
        })
    }

    /// The cells of its choices.
    pub(crate) fn touched(&self, scene: Scene<'_>) -> Vec<Cell> {
        self.choices
            .iter()
            .flat_map(|choice| choice.cells(scene.rules, scene.board.layout()))
            .collect()
    }
}

impl Scene<'_> {
    /// `panel` with the name of its region in each empty cell, since the words use those.
    fn naming_regions(self, mut panel: Panel) -> Panel {
        for (cell, square) in panel.viewport.cells().zip(&mut panel.squares) {
            if square.text == " " || square.text.as_bytes() == [self.rules.open] {
                let region = self.board.map().and_then(|map| map.get(cell));
                square.label =
                    region.map(|region| char::from(region).into()).or(square.label.take());
            }
        }
        panel
    }

    /// The tiles that are `seen`, and what `step` is about.
    fn step(self, caption: String, seen: &Tiles, step: &HintStep) -> Panel {
        let touched = step.touched(self);
        let viewport = self.overview(touched.first().copied());
        let laid = seen.iter().chain(step.tiles().filter(|_| step.rule.lays()));
        let mut overlay = self.laid(&laid.collect(), viewport);
        for &cell in &touched {
            match step.rule.lays() {
                true => overlay.entry(cell).or_insert(self.bare(cell)).mark = Mark::Asked,
                false => _ = overlay.entry(cell).or_insert(ruled_out()),
            }
        }
        for &cell in step.cells.iter().filter(|&&cell| self.board.given(cell).is_none()) {
            let square = overlay.entry(cell).or_insert(self.bare(cell));
            if square.mark == Mark::None && square.region.is_none() {
                square.mark = Mark::Pointed;
            }
        }
        self.panel(caption, viewport, &overlay)
    }
}
