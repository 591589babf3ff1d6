//! `gridsolve hint`

use clap::Args;

use super::args::{FORMATS, JudgeInput, Puzzle, TimeLimit, one_of};
use super::{Console, Context, Ending};
use crate::base::error::Result;
use crate::render::picture::Medium;
use crate::render::{ExplainFormat, json, svg, text};
use crate::tools::cases::Case;

#[derive(Args)]
#[command(after_help = "\
Examples:
  gridsolve hint sudoku today.in
  gridsolve challenge star-battle --size 8 --level medium | gridsolve hint star-battle --all
  gridsolve hint pentominoes card.in --format svg > hint.svg")]
pub(super) struct GiveHint {
    #[command(flatten)]
    puzzle: Puzzle,
    #[command(flatten)]
    input: JudgeInput,
    /// Go on to the end, and say the board's level
    #[arg(long)]
    all: bool,
    /// How to show it
    #[arg(long, value_parser = one_of(FORMATS), default_value = "text")]
    format: ExplainFormat,
    #[command(flatten)]
    limit: TimeLimit,
}

impl GiveHint {
    pub(super) fn run(self, console: &Console) -> Result<Ending> {
        let context = Context::new(&self.puzzle, self.limit.options(console, "cases"), console)?;
        let Context { rules, options, .. } = &context;
        context.tiling_for("`hint`")?;
        context.show_cases(&self.input, self.format, |Case { number, board }, gap| {
            let (hint, title) = (rules.hint(board, self.all, options)?, rules.heading(*number));
            match self.format {
                ExplainFormat::Text => console.print_styled(
                    &(gap.to_owned() + &text(&hint.picture(title, Medium::Terminal))),
                ),
                ExplainFormat::Svg => console.print(svg(&hint.picture(title, Medium::Slide))),
                ExplainFormat::Json => {
                    let keys = hint.hint.keys(hint.scene(Medium::Slide));
                    options
                        .budget()
                        .write(console.output(), |output| json::write_line(*number, keys, output))
                }
            }
        })
    }
}
