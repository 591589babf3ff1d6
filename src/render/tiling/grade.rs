//! The grade of a formula, with the board that it gets wrong.

use serde::Serialize;

use super::scene::Scene;
use crate::base::limits::grouped;
use crate::family::tiling::{Example, Grade, QUOTED, Reach, ShutOut};
use crate::grid::Cell;
use crate::render::picture::Picture;

#[derive(Default, Serialize)]
pub(crate) struct GradeKeys<'a> {
    verdict: &'static str,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grid: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<&'static str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub lines: Vec<usize>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    cells: &'a [Cell],
    #[serde(skip_serializing_if = "Option::is_none")]
    minimal: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub smallest_survives: Option<bool>,
}

impl Grade {
    pub(crate) fn keys(&self) -> GradeKeys<'_> {
        let (verdict, message) = (self.verdict(), self.story().join(" "));
        let grid = self.example().map(|example| example.grid.rows().collect());
        let common = GradeKeys { verdict, message, grid, ..GradeKeys::default() };
        match self {
            Self::TooWeak(_, finding) => {
                GradeKeys { rule: Some(finding.verdict), cells: &finding.cells, ..common }
            }
            Self::TooStrong { shut_out, .. } => GradeKeys {
                lines: shut_out.clauses.iter().map(|quote| quote.line).collect(),
                cells: &shut_out.cells,
                minimal: (!shut_out.is_minimal).then_some(false),
                smallest_survives: shut_out.keeps_smallest,
                ..common
            },
            Self::Right | Self::Undecided { .. } => common,
        }
    }

    pub(crate) fn picture(&self, scene: Scene<'_>) -> Picture {
        let mut picture =
            Picture { title: self.verdict().into(), story: self.story(), ..Picture::default() };
        if let Some(Example { grid, tiles }) = self.example() {
            let cells = self.keys().cells;
            let viewport = scene.overview(cells.first().copied());
            let mut overlay = match tiles {
                Some(tiles) => scene.laid(tiles, viewport),
                None => {
                    let covered = viewport
                        .cells()
                        .filter(|&cell| scene.rules.symbols.contains(&grid.get(cell)));
                    covered.map(|cell| (cell, scene.showing(grid.get(cell)))).collect()
                }
            };
            scene.frame(cells.iter().copied(), &mut overlay);
            picture.rows.push(vec![scene.panel("", viewport, &overlay)]);
        }
        picture
    }

    fn story(&self) -> Vec<String> {
        match self {
            Self::Right => vec!["The formula's models are exactly the legal grids.".into()],
            Self::TooWeak(_, finding) => vec![
                format!("The formula allows this grid, which breaks a rule ({}).", finding.verdict),
                finding.sentence.clone(),
            ],
            Self::TooStrong { shut_out, is_sound, .. } => {
                let doubt = (!is_sound)
                    .then(|| "Whether the formula is also too weak was not decided.".into());
                shut_out.story().into_iter().chain(doubt).collect()
            }
            Self::Undecided { models, grids } => vec![
                "No fault was found within the limit.".into(),
                models.sentence(
                    "Every model is a legal grid.",
                    "models are legal grids",
                    "the rules hold in every model",
                ),
                grids.sentence(
                    "Every legal grid has a model.",
                    "legal grids have a model",
                    "the formula allow every legal grid",
                ),
            ],
        }
    }
}

impl Reach {
    fn sentence(&self, if_proved: &str, of_listed: &str, of_clauses: &str) -> String {
        let Self::Partial { listed, proved, total, open } = self else { return if_proved.into() };
        let [listed, proved, total] = [listed, proved, total].map(|&count| grouped(count));
        let open = open.as_ref().map(|words| format!(" This one is not proved: {words}."));
        format!(
            "The first {listed} {of_listed}, and {proved} of the {total} clauses of {of_clauses}.{}",
            open.unwrap_or_default()
        )
    }
}

impl ShutOut {
    fn story(&self) -> Vec<String> {
        let mut story = vec![match (self.clauses.len(), self.is_minimal) {
            (1, _) => "This grid is legal, but a clause shuts it out.".into(),
            (count, true) => format!(
                "This grid is legal, but {count} clauses together shut it out. Each is needed for that."
            ),
            (count, false) => format!(
                "This grid is legal, but {count} clauses together shut it out. Fewer may do."
            ),
        }];
        story.extend(self.clauses.iter().take(QUOTED).map(|quote| {
            let literals =
                String::from_iter(quote.literals.iter().map(|literal| format!("{literal} ")));
            format!("Line {}, `{literals}0`: {}.", quote.line, quote.words)
        }));
        let hidden = self.clauses.len().saturating_sub(QUOTED);
        story.extend((hidden > 0).then(|| format!("{hidden} more are not shown.")));
        story.push(
            match self.keeps_smallest {
                Some(true) => {
                    "The smallest grid survives, so this may be symmetry that is broken on purpose."
                }
                Some(false) => "The smallest grid does not survive.",
                None => "Whether the smallest grid survives was not decided.",
            }
            .into(),
        );
        story
    }
}
