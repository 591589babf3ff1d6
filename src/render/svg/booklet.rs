//! Cards as an HTML document to print. The browser breaks it into pages, and never within a card.

use super::cards::lay_out;
use super::{Document, escape, height, length, sign};
use crate::render::picture::{Card, Picture};

/// Within these margins, A4 and Letter both have room for 185 by 255 mm. A card that is larger shrinks as a whole.
const STYLE: &str = "
@page { margin: 12mm }
body { font: 11pt Helvetica, Arial, 'Liberation Sans', sans-serif; color: #1c2128; max-width: 185mm; margin: auto;
  orphans: 1; widows: 1 }
h1 { font-size: 16pt; margin: 0 0 2mm; break-after: avoid }
p { margin: 1mm 0 }
p svg { vertical-align: middle }
figure { display: inline-block; vertical-align: top; box-sizing: border-box; min-width: 49%; max-width: 100%;
  margin: 2mm 0.5% 0; padding: 0 2mm 2mm; border: 1px dashed #59626d; border-radius: 3mm; text-align: center; break-inside: avoid }
figure svg { max-width: 100%; max-height: 245mm; height: auto }
figure.narrow { width: 49% }
section + section { break-before: page; margin-top: 10mm }
section + section figure { min-width: 0; border: 0 }
section + section figure.narrow { width: 32% }
";

/// A card that is at most so wide shares its line with another.
const NARROW: usize = 350;

/// The cards of `puzzles`, and from a new page on those of `solutions`.
pub(crate) fn booklet(puzzles: &Picture, solutions: &Picture) -> String {
    let section = |picture: &Picture| {
        let story = picture.story.iter().map(|sentence| escape(sentence));
        let legend = picture
            .legend
            .iter()
            .map(|(one, meaning)| format!("{} {}", sign(one), escape(meaning)));
        let (title, words) =
            (escape(&picture.title), Vec::from_iter(story.chain(legend)).join(" "));
        let cards = String::from_iter(picture.cards.iter().map(figure));
        format!("<section>\n<h1>{title}</h1>\n<p>{words}</p>\n{cards}\n</section>\n")
    };
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\"/>\n<title>{}</title>\n<style>{STYLE}</style>\n</head>\n<body>\n{}{}</body>\n</html>\n",
        escape(&puzzles.title),
        section(puzzles),
        section(solutions)
    )
}

fn figure(card: &Card) -> String {
    let (shelves, mut document) = (lay_out(card), Document::blank());
    shelves.iter().for_each(|shelf| document.shelf(shelf, 0));
    let size = [shelves.iter().map(length).max().unwrap_or(0), shelves.iter().map(height).sum()];
    let svg = document
        .inline(size, &format!(r#"role="img" aria-label="{}""#, escape(&card.board.caption)));
    format!(
        r#"<figure class="{}">{svg}</figure>"#,
        if size[0] <= NARROW { "narrow" } else { "wide" }
    )
}
