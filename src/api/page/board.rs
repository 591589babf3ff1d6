//! A board's answer, and the reason for that.

use serde_json::{Value, json};

use super::Page;
use crate::api::written;
use crate::base::error::{Result, counted};
use crate::family::Answered;
use crate::grid::Cell;
use crate::render::canvas::coloring;
use crate::render::picture::{Mark, Medium, Panel, Picture, Viewport};
use crate::render::symbols::square_of;
use crate::render::tiling::{Scene, no_tiling};
use crate::render::{ExplainFormat, ExplainRequest};

impl Page {
    /// The board with its answer if that shows in its cells, that answer in a sentence, and the judge's output.
    pub(super) fn solve(&self) -> Result<Value> {
        let (rules, board) = (&self.rules, &self.board()?);
        let answer = rules.solve(board, &self.options)?;
        let answered = answer.answered();
        let panel = match answered.tiles() {
            Some((rules, tiles)) => {
                Some(Scene { rules, board, medium: Medium::Slide }.to_draw_on(tiles))
            }
            None => answered.grid().map(|grid| {
                Panel::new("", board, Viewport::whole(board.size()), |cell| {
                    let mark = board.given(cell).map_or(Mark::None, |_| Mark::Given);
                    square_of(grid.get(cell), &rules.family).marked(mark)
                })
            }),
        };
        Ok(json!({
            "coloring": panel.as_ref().map(coloring),
            "summary": summary(answered),
            "isTiled": answered.tiles().is_some(),
            "output": written(|text| rules.write(1, &answer, text))?,
        }))
    }

    /// The explanation of the board, or of the cell `at`.
    pub(super) fn explain(&self, at: Option<Cell>, medium: Medium) -> Result<Picture> {
        let (rules, board, pick) = (&self.rules, &self.board()?, self.options.pick());
        let request = ExplainRequest { rules, case: 1, at, pick, format: ExplainFormat::Svg };
        let picture = rules
            .call(board, &self.options, |meter| request.picture(board, None, medium, meter))?;
        Ok(Picture { title: rules.title().unwrap_or_default().into(), ..picture })
    }
}

fn summary(answer: Answered<'_>) -> String {
    match (answer.tiles(), answer.winner(), answer.family.winner_symbols()) {
        (Some((rules, tiles)), ..) => {
            let all = Scene { rules, board: answer.board, medium: Medium::Page }.amount(tiles);
            match tiles.uncovered(rules, answer.board) {
                bare if bare == 0 || rules.is_pencil_puzzle() => {
                    format!("A {} with {all}.", rules.noun())
                }
                bare => format!("A tiling with {all}, and {} uncovered.", counted(bare, "cell")),
            }
        }
        (_, Some(winner), Some(symbols)) => {
            let symbol = char::from(symbols[winner as usize]);
            match answer.family.has_piece() {
                true => format!("The {} player wins: {symbol}.", winner.ordinal()),
                false => format!("{symbol} wins."),
            }
        }
        (_, None, Some([first, second])) => format!(
            "Who wins from each cell: {} for the first player, and {} for the second.",
            char::from(first),
            char::from(second)
        ),
        _ => {
            answer.family.tiling().map_or(String::new(), |rules| no_tiling(rules, answer.solution))
        }
    }
}
