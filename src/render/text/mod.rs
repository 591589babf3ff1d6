//! A picture for the terminal. Color only repeats what the characters say.

mod polygons;
mod squares;

use anstyle::{Ansi256Color, Style};

use super::picture::{LinkKind, Mark, Paint, Panel, Picture, Scale, Sign, Square, wrap};
use super::tints;
use crate::base::error::counted;
use crate::grid::Offset;

const WIDTH: usize = 96;
/// A one-row board that is longer than this gets one character for each cell.
const LONGEST_BOXED_ROW: usize = 22;
const ARROWS: [[char; 3]; 3] = [['↖', '↑', '↗'], ['←', ' ', '→'], ['↙', '↓', '↘']];
/// Marks for moves that have no arrow.
const JUMP_MARKS: &str = "123456789abcdefghijklmnopqrstuvwxyz";

/// Text with color codes, and its width without them.
#[derive(Clone, Default)]
struct Line {
    text: String,
    width: usize,
}

impl Line {
    fn plain(text: &str) -> Self {
        Self { text: text.to_owned(), width: text.chars().count() }
    }

    fn push(&mut self, text: &str, style: Style) {
        self.text += &format!("{style}{text}{style:#}");
        self.width += text.chars().count();
    }

    fn pad(&mut self, width: usize) {
        self.push(&" ".repeat(width.saturating_sub(self.width)), Style::new());
    }

    fn append(&mut self, other: &Self) {
        self.text += &other.text;
        self.width += other.width;
    }
}

pub(crate) fn text(picture: &Picture) -> String {
    let mut title = Line::default();
    title.push(&crate::base::error::one_line(&picture.title), Style::new().bold());
    let mut lines = Vec::from_iter((!picture.title.is_empty()).then_some(title));
    lines.extend(
        picture
            .story
            .iter()
            .flat_map(|sentence| wrap(sentence, WIDTH))
            .map(|line| Line::plain(&line)),
    );
    let jumps = jumps(picture);
    for row in &picture.rows {
        if row.iter().all(|panel| panel.scale == Scale::Thumbnail && panel.viewport.board.rows == 1)
        {
            lines.push(Line::default());
            lines.extend(captioned_strips(row));
        } else {
            flow(row.iter().map(|panel| block(panel, &jumps)), &mut lines);
        }
    }
    flow(picture.pieces.iter().map(|piece| block(piece, &jumps)), &mut lines);
    lines.extend((!picture.legend.is_empty()).then(Line::default));
    lines.extend(picture.legend.iter().flat_map(|(sign, meaning)| key(sign, meaning, &jumps)));
    lines.iter().map(|line| format!("{}\n", line.text.trim_end())).collect()
}

/// `text` without its color codes.
pub(crate) fn without_color(text: &str) -> String {
    let mut parts = text.split('\x1b');
    let first = parts.next();
    first.into_iter().chain(parts.filter_map(|part| Some(part.split_once('m')?.1))).collect()
}

/// Sets blocks side by side, as many as fit.
fn flow(blocks: impl Iterator<Item = Vec<Line>>, lines: &mut Vec<Line>) {
    let (mut top, mut left) = (0, WIDTH);
    for block in blocks {
        let width = block.iter().map(|line| line.width).max().unwrap_or(0);
        if left + width > WIDTH {
            lines.push(Line::default());
            (top, left) = (lines.len(), 0);
        }
        lines.resize(lines.len().max(top + block.len()), Line::default());
        for (line, part) in lines[top..].iter_mut().zip(&block) {
            line.pad(left);
            line.append(part);
        }
        left += width + 3;
    }
}

fn style(square: &Square) -> Style {
    let ink = Ansi256Color(if tints::is_dark(square.paint) { 231 } else { 16 });
    let style = match tints::terminal(square.paint) {
        Some(color) => ink.on(Ansi256Color(color)),
        None if square.paint == Paint::Blocked => Style::new().dimmed(),
        None => Style::new(),
    };
    if square.mark == Mark::None { style } else { style.bold().underline() }
}

fn brackets(mark: Mark) -> [char; 2] {
    match mark {
        Mark::None => [' ', ' '],
        Mark::Pointed | Mark::Framed => ['[', ']'],
        Mark::Asked => ['(', ')'],
        Mark::Given => ['{', '}'],
    }
}

/// A square in three characters, the last of them `arrow` if there is one.
fn spell(square: &Square, arrow: Option<char>) -> String {
    let ([open, close], arrow) = (brackets(square.mark), arrow.or(square.goes_up.then_some('↑')));
    match square.mark {
        _ if let Some(label) = &square.label => match label.chars().count() {
            1 => format!("{open}{label}{close}"),
            _ if square.mark == Mark::None => format!("{label:>3.3}"),
            _ => format!("{open}{}{close}", square.text),
        },
        Mark::None if square.text.len() > 1 => format!("{:>3}", square.text),
        _ => format!("{open}{}{}", &square.text[..1], arrow.unwrap_or(close)),
    }
}

/// The moves of the matching that no arrow stands for.
fn jumps(picture: &Picture) -> Vec<Offset> {
    let links = picture.rows.iter().flatten().flat_map(|panel| &panel.links);
    let far = links.filter(|link| link.kind == LinkKind::Pair && link.from.distance(link.to) > 1);
    let mut jumps: Vec<Offset> = far.map(|link| link.from.offset_to(link.to)).collect();
    jumps.sort_unstable();
    jumps.dedup();
    jumps
}

fn arrow(offset: Offset, jumps: &[Offset]) -> char {
    match jumps.binary_search(&offset) {
        // Past the digits and letters come Latin letters with accents.
        Ok(index) => JUMP_MARKS.chars().chain('\u{100}'..).nth(index).unwrap_or('?'),
        Err(_) => ARROWS[(offset.down + 1) as usize][(offset.right + 1) as usize],
    }
}

fn block(panel: &Panel, jumps: &[Offset]) -> Vec<Line> {
    let size = panel.viewport.size;
    let outlines = panel.outlines();
    let body = if let Some(polygons) = panel.layout.grid.polygons {
        polygons::draw(panel, polygons.in_characters)
    } else if panel.scale == Scale::Piece && panel.layers().len() > 1 {
        layered_piece(panel)
    } else if panel.scale != Scale::Full {
        panel.squares.chunks(size.cols).map(spaced_strip).collect()
    } else if panel.layout.grid.has_layers {
        let named = |layer: Panel| {
            [vec![Line::plain(&layer.caption)], squares::grid(&layer, outlines, jumps)].concat()
        };
        let mut lines = Vec::new();
        flow(panel.layers().into_iter().map(named), &mut lines);
        lines.into_iter().skip(1).collect()
    } else if size.rows == 1 && size.cols > LONGEST_BOXED_ROW && panel.links.is_empty() {
        numbered_strip(panel)
    } else {
        squares::grid(panel, outlines, jumps)
    };
    let least_width = match panel.scale {
        Scale::Full | Scale::Card => 40,
        Scale::Thumbnail | Scale::Solid => 26,
        Scale::Piece => 16,
    };
    let width = body.iter().map(|line| line.width).fold(least_width, usize::max);
    let captions = panel.captions().into_iter().flat_map(|caption| wrap(&caption, width + 1));
    captions.map(|line| Line::plain(&line)).chain(body).collect()
}

/// The numbers of columns, each with the place of its symbols.
fn column_ruler(columns: impl Iterator<Item = (usize, usize)>) -> Line {
    let mut ruler = Line::default();
    for (number, place) in columns {
        // A number ends above its symbol. Where it would touch the one before, it moves right, or
        // is left out.
        let number = number.to_string();
        let start = (place + 1).saturating_sub(number.len());
        if start >= ruler.width {
            ruler.pad(start.max(ruler.width + usize::from(ruler.width > 0)));
            ruler.push(&number, Style::new().dimmed());
        }
    }
    ruler
}

/// A long row, under the number of each column that begins a run, as far as they fit.
fn numbered_strip(panel: &Panel) -> Vec<Line> {
    let (line, runs) = strip(&panel.squares, true);
    let mut free = 0;
    let numbers =
        runs.into_iter().map(|(col, place)| (panel.viewport.corner.col() + col + 1, place));
    let apart = numbers.filter(|&(number, place)| {
        let fits = place >= free + number.ilog10() as usize;
        free = if fits { place + 2 } else { free };
        fits
    });
    vec![column_ruler(apart), line]
}

/// One character for each square, with brackets around marked runs, and bars between regions. Also gives
/// the index of each run's first square, and its place in the line.
fn strip(squares: &[Square], barred: bool) -> (Line, Vec<(usize, usize)>) {
    let (mut line, mut runs, mut first) = (Line::default(), Vec::new(), 0);
    let mut region = squares[0].region;
    for run in squares.chunk_by(|one, other| {
        one.mark == other.mark && one.region == other.region && one.paint == other.paint
    }) {
        if barred && std::mem::replace(&mut region, run[0].region) != region {
            line.push("│", Style::new());
        }
        let [open, close] = brackets(run[0].mark).map(String::from);
        let symbols: String = run.iter().map(|square| &square.text[..1]).collect();
        runs.push((first, line.width + open.trim().len()));
        first += run.len();
        line.push(&format!("{}{symbols}{}", open.trim(), close.trim()), style(&run[0]));
    }
    (line, runs)
}

/// Two characters for each square, with brackets in the gaps around marked runs.
fn spaced_strip(squares: &[Square]) -> Line {
    let (mut line, mut before) = (Line::default(), Mark::None);
    for square in squares {
        let gap = match square.mark {
            mark if mark == before => ' ',
            Mark::None => brackets(before)[1],
            mark => brackets(mark)[0],
        };
        line.push(&format!("{gap}{}", &square.text[..1]), style(square));
        before = square.mark;
    }
    line.push(&brackets(before)[1].to_string(), Style::new());
    line
}

/// A piece of cubes, with a dot for each gap and a bar between its layers.
fn layered_piece(panel: &Panel) -> Vec<Line> {
    let mut lines = vec![Line::default(); panel.viewport.size.rows];
    for (mut layer, index) in panel.layers().into_iter().zip(0..) {
        layer
            .squares
            .iter_mut()
            .filter(|square| square.paint == Paint::Gap)
            .for_each(|gap| gap.text = ".".into());
        for (line, row) in lines.iter_mut().zip(layer.squares.chunks(layer.viewport.size.cols)) {
            line.push(if index > 0 { "│" } else { "" }, Style::new());
            line.append(&spaced_strip(row));
        }
    }
    lines
}

/// A series of one-row boards, each on one line after its caption.
fn captioned_strips(panels: &[Panel]) -> Vec<Line> {
    let mut lines: Vec<Line> =
        panels.iter().map(|panel| Line::plain(&panel.captions().join(", "))).collect();
    let width = lines.iter().map(|line| line.width).max().unwrap_or(0) + 2;
    for (line, panel) in lines.iter_mut().zip(panels) {
        line.pad(width);
        line.append(&strip(&panel.squares, false).0);
    }
    lines
}

fn key(sign: &Sign, meaning: &str, jumps: &[Offset]) -> Vec<Line> {
    let mut line = Line::default();
    let mut meaning = meaning.to_owned();
    match sign {
        Sign::Square(square) => line.push(&spell(square, None), style(square)),
        Sign::Link(LinkKind::Pair) if jumps.is_empty() => line = Line::plain(" → "),
        Sign::Link(LinkKind::Pair) => {
            let way = |steps: i32, unit, back, forth| {
                format!(
                    "{} {}",
                    counted(steps.unsigned_abs() as usize, unit),
                    if steps < 0 { back } else { forth }
                )
            };
            let ways = jumps.iter().map(|&jump| {
                format!(
                    "{} is {} and {}",
                    arrow(jump, jumps),
                    way(jump.down, "row", "up", "down"),
                    way(jump.right, "column", "left", "right")
                )
            });
            meaning = format!(
                "{meaning}, by the arrow or mark after its symbol: {}",
                ways.collect::<Vec<_>>().join("; ")
            );
            line = Line::plain(" 1 ");
        }
        // Numbers show the order of moves.
        Sign::Link(LinkKind::WinnerMoves | LinkKind::LoserMoves) => return Vec::new(),
    }
    let mut lines = Vec::new();
    for part in wrap(&meaning, WIDTH - 4) {
        line.pad(4);
        line.append(&Line::plain(&part));
        lines.push(std::mem::take(&mut line));
    }
    lines
}
