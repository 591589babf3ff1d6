//! Verdicts and tilings as the commands print them.

use std::io::{Read, Write};

use crate::api::{CountOptions, Options};
use crate::base::error::{Error, Result};
use crate::family::Solution;
use crate::render::picture::Medium;
use crate::render::sheet::Sheet;
use crate::render::tiling::Scene;
use crate::render::{self, json, mistake};
use crate::rules::Rules;
use crate::tools::cases::{Case, Cases};

/// How [`Rules::each_tiling`] shows a tiling.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TilingFormat {
    Grid,
    /// A drawing with color codes.
    Outlined,
    Json,
}

impl Rules {
    /// Judges `output`, which has a name for errors, and returns the number of cases. `report` is told
    /// whether each case is wrong, with its line of JSON, or else with any mistake in color.
    pub(crate) fn check_all(
        &self,
        cases: &mut Cases<impl Read>,
        output: (impl Read, &str),
        as_json: bool,
        options: &Options,
        mut report: impl FnMut(bool, &str) -> Result<()>,
    ) -> Result<usize> {
        options.checker(self).check(cases, output, &mut options.meter()?, |case, found| {
            if !as_json {
                return found
                    .map_or(Ok(()), |found| report(true, &mistake::describe(&found, self)));
            }
            let mut line = Vec::new();
            json::write_line(case, mistake::json(found.as_ref()), &mut line)?;
            report(found.is_some(), &String::from_utf8_lossy(&line))
        })
    }

    /// Appends each tiling of `case` to `text`. After each, `flush` gets its number and that text.
    pub(crate) fn each_tiling(
        &self,
        case: &Case,
        (which, format): (&CountOptions, TilingFormat),
        options: &Options,
        text: &mut Vec<u8>,
        mut flush: impl FnMut(u64, &mut Vec<u8>) -> Result<()>,
    ) -> Result<()> {
        let (tiling, board, mut number) = (self.family.tiling_for("`enumerate`")?, &case.board, 0);
        self.list_tiles(board, which, options, |tiles| {
            number += 1;
            if format == TilingFormat::Grid {
                tiles.write_grid(tiling, board, text);
            } else {
                let solution = &Solution::Tiled { tiles: Some(tiles), count: None };
                if format == TilingFormat::Json {
                    json::write_solution(case.number, self.answered(board, solution), &mut *text)?;
                } else {
                    let title = format!("{}, tiling {number}", self.heading(case.number));
                    let scene = Scene { rules: tiling, board, medium: Medium::Listing };
                    text.extend(render::text(&scene.outlined(title, solution)).bytes());
                }
            }
            text.extend((format != TilingFormat::Json).then_some(b'\n'));
            flush(number, text).map(|()| true)
        })
    }

    /// Writes one SVG with the first tilings of `case`, also if a limit ends the search.
    pub(crate) fn write_sheet(
        &self,
        case: &Case,
        which: &CountOptions,
        options: &Options,
        mut output: impl Write,
    ) -> Result<()> {
        let most = which.at_most.map(|most| most as usize);
        let mut sheet = Sheet::new(self.family.tiling_for("`enumerate`")?, &case.board, most);
        let outcome = self.list_tiles(&case.board, which, options, |tiles| sheet.add(&tiles));
        if outcome.is_ok() || !sheet.is_empty() {
            let picture = sheet.picture(self.heading(case.number), which.distinct, outcome.is_ok());
            output.write_all(render::svg(&picture).as_bytes()).map_err(Error::writing)?;
        }
        outcome
    }
}
