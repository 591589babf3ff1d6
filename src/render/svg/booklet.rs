//! Cards as an HTML document to print. The browser breaks it into pages, and never within a card.

use super::cards::lay_out;
use super::{Document, escape, height, length, sign};
use crate::render::picture::{Card, Picture};

/// The page prints with it too.
const STYLE: &str = include_str!("booklet.css");

/// A card that is at most so wide shares its line with another.
const NARROW: usize = 350;

/// The cards of `puzzles`, and from a new page on those of `solutions`.
pub(crate) fn booklet(puzzles: &Picture, solutions: &Picture) -> String {
    let section = |class: &str, picture: &Picture| {
        let story = picture.story.iter().map(|sentence| escape(sentence));
        let legend = picture
            .legend
            .iter()
            .map(|(one, meaning)| format!("{} {}", sign(one), escape(meaning)));
        let (title, words) =
            (escape(&picture.title), Vec::from_iter(story.chain(legend)).join(" "));
        let cards = String::from_iter(picture.cards.iter().map(figure));
        format!(
            "<section class=\"{class}\">\n<h1>{title}</h1>\n<p>{words}</p>\n{cards}\n</section>\n"
        )
    };
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\"/>\n<title>{}</title>\n<style>{STYLE}</style>\n</head>\n<body>\n{}{}</body>\n</html>\n",
        escape(&puzzles.title),
        section("puzzles", puzzles),
        section("solutions", solutions)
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
