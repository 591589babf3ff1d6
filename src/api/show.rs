//! A board's model as a file, and the reason for its answer.

use std::io::Write;

use super::{Answer, Options, cell_at, written};
use crate::base::error::{Error, Result};
use crate::family::ModelFormat;
use crate::grid::Board;
use crate::render::picture::Medium;
use crate::render::tiling::Scene;
use crate::render::{ExplainFormat, ExplainRequest, svg, without_color};
use crate::rules::Rules;

impl Rules {
    /// Writes the model of `board`, as `gridsolve encode` does. `output` needs no buffering.
    ///
    /// ```
    /// use gridsolve::{ModelFormat, Options, Rules};
    ///
    /// let rules = Rules::builtin("trail")?;
    /// let mut file = Vec::new();
    /// rules.encode(&rules.board(&["..."])?, ModelFormat::Edge, &Options::default(), &mut file)?;
    /// assert!(file.ends_with(b"p edge 3 2\ne 1 2\ne 2 3\n"));
    /// # Ok::<(), gridsolve::Error>(())
    /// ```
    pub fn encode(
        &self,
        board: &Board,
        format: ModelFormat,
        options: &Options,
        output: impl Write,
    ) -> Result<(), Error> {
        self.encode_case(1, board, format, &[], options, output)
    }

    /// As [`Rules::encode`], for a board with the number of its case. A CNF is `without` those groups of clauses.
    pub(crate) fn encode_case(
        &self,
        case: usize,
        board: &Board,
        format: ModelFormat,
        without: &[String],
        options: &Options,
        output: impl Write,
    ) -> Result<()> {
        self.call(board, options, |meter| {
            meter.budget.clone().write(output, |output| {
                self.family.encode(board, format, without, &self.heading(case), output, meter)
            })
        })
    }

    /// Shows why `board` has its answer, as `gridsolve explain` does. `at` is a row and a column,
    /// counted from 0, that are to be explained in particular. Without it, [`Options::any`] applies.
    ///
    /// ```
    /// use gridsolve::{ExplainFormat, Options, Rules};
    ///
    /// let rules = Rules::builtin("dominoes")?;
    /// let text = rules.explain(&rules.board(&["..."; 3])?, None, ExplainFormat::Text, &Options::default())?;
    /// assert!(text.contains("9 cells, and every tile has 2"));
    /// # Ok::<(), gridsolve::Error>(())
    /// ```
    pub fn explain(
        &self,
        board: &Board,
        at: Option<(usize, usize)>,
        format: ExplainFormat,
        options: &Options,
    ) -> Result<String, Error> {
        let request = ExplainRequest {
            rules: self,
            case: 1,
            at: at.map(cell_at),
            pick: options.pick(),
            format,
        };
        let text = self.call(board, options, |meter| {
            written(|text| {
                meter.budget.clone().write(text, |text| request.write(board, None, text, meter))
            })
        });
        Ok(without_color(&text?))
    }

    /// An SVG picture of an `answer` of these rules. A tiling is drawn as `gridsolve solve --format svg` draws it,
    /// and a game as its explanation.
    pub fn draw(&self, answer: &Answer, options: &Options) -> Result<String, Error> {
        let answer = answer.answered();
        let Some(rules) = answer.family.tiling() else {
            return self.explain(answer.board, None, ExplainFormat::Svg, options);
        };
        let scene = Scene { rules, board: answer.board, medium: Medium::Slide };
        Ok(svg(&scene.outlined(self.title().unwrap_or_default().into(), answer.solution)))
    }
}
