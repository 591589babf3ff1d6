//! Seeded rules and boards on every grid. The pictures are written with `/` between their rows.

use fastrand::Rng;

use super::boards::Rows;
use crate::direct::brute::grids::{Piece, Puzzle, Rules};

pub const GRIDS: [&str; 4] = ["square", "hex", "triangle", "cube"];

pub fn picture(rows: &str) -> Rows {
    rows.split('/').map(String::from).collect()
}

/// Shapes with two cells, other shapes, a pair of mirror images, and small boards of which most are symmetric.
fn stock(grid: &str) -> [&'static [&'static str]; 4] {
    match grid {
        "square" => [
            &["##", "#/#", "#./.#"],
            &["#", "###", "##/#.", "#.#", "###/.#."],
            &["##./.##", ".##/##."],
            &[
                ".../.../...",
                " ../..../ ..",
                "..../....",
                "  ./ .../.....",
                "../.../ ..",
                ".../. ./...",
                " .../...././..",
                " ../..../..../ ..",
            ],
        ],
        "hex" => [
            &["# #", "#/ #", " #/#", "#/ ./#"],
            &["#", "# # #", "# #/ #", "# #/   #", "# . #"],
            &["# # #/ #", "# # #/   #"],
            &[
                " . ./. . ./ . .",
                ". . ./ . . ./  . . .",
                "   ./  . ./ . . ./. . . .",
                ". . . ./ . . . .",
                ". . ./ . ./. . .",
            ],
        ],
        "triangle" => [
            &["##", ".##", "#/#", "#.#"],
            &["#", ".#", "###", ".###", " #/###"],
            &["####", ".####"],
            &[
                ".../...",
                "  ./ .../.....",
                " ..../....",
                "#.../#...",
                "...../.....",
                "   ./#...../#...../   .",
                "........",
            ],
        ],
        _ => [
            &["##", "#/#", "# #", "#. .#"],
            &["#", "###", "##/#.", "## #.", "# . #", "## #./#. .."],
            &["## ../#. #.", "## .#/#. .."],
            &[
                ".. ../.. ..",
                "... .../... ...",
                ".. .. ../.. .. ..",
                ". . ./. . ./. . .",
                ".../...",
                ".... ....",
            ],
        ],
    }
}

pub fn rules(rng: &mut Rng, grid: &'static str) -> Rules {
    let [pairs, others, mirrored, _] = stock(grid);
    let (colors, kind) = (["", "", "", "X", "YX", "XZY"][rng.usize(..6)], rng.usize(..5));
    let shapes = if kind == 0 { pairs.to_vec() } else { [pairs, others].concat() };
    let mut pieces = Vec::new();
    for name in "TLA".chars().take(rng.usize(1..=3 - usize::from(kind < 2))) {
        let is_painted = colors.is_empty() && rng.usize(..4) == 0;
        let forms = if !is_painted && rng.usize(..4) == 0 { 2 } else { 1 };
        let mut form = |_| {
            let shape = shapes[rng.usize(..shapes.len())].chars();
            let mut paint = |symbol| {
                if symbol == '#' && is_painted { rng.choice(['b', 'w']).unwrap() } else { symbol }
            };
            picture(&String::from_iter(shape.map(&mut paint)))
        };
        let forms = (0..forms).map(&mut form).collect();
        let count = (kind > 0 && rng.usize(..3) == 0)
            .then(|| [(1, 1), (1, 1), (2, 2), (0, 1), (1, 3), (0, 0)][rng.usize(..6)]);
        pieces.push(Piece { name, forms, rotate: rng.usize(..5) > 0, reflect: rng.bool(), count });
    }
    if kind == 1 {
        let count = [None, Some((0, 1)), Some((1, 1))][rng.usize(..3)];
        let twin = |(shape, name)| Piece {
            name,
            forms: vec![picture(shape)],
            rotate: true,
            reflect: false,
            count,
        };
        pieces.extend(mirrored.iter().copied().zip(['S', 'M']).map(twin));
    }
    let conflicts =
        rng.choice([None, Some("edge"), Some("corner")]).unwrap().filter(|_| !colors.is_empty());
    Rules {
        grid,
        pieces,
        colors,
        conflicts,
        cover: ["all", "all", "most", "most", "some"][rng.usize(..5)],
    }
}

/// It has few enough cells for brute force to list its tilings.
pub fn board(rng: &mut Rng, rules: &Rules) -> Rows {
    let open = picture(rng.choice(stock(rules.grid)[3]).unwrap());
    let placements = Puzzle::new(rules, &open).placements;
    let smallest = placements.iter().map(|tile| tile.1.len()).min().unwrap_or(1);
    let shown = Vec::from_iter(placements.iter().flat_map(|tile| tile.1.values().copied()));
    let tiles = if rules.colors.len() > 1 || rules.cover != "all" { 4 } else { 6 };
    let spare = 1.0 - (tiles * smallest) as f64 / open.concat().matches('.').count() as f64;
    let mut share = || [0.0, 0.0, 0.0, 0.15][rng.usize(..4)];
    let (blocked, optional, given) = (spare.max(share()), 2.0 * share(), share());
    let mut symbol = |symbol| match symbol {
        '.' if rng.f64() < blocked => '#',
        '.' if rng.f64() < optional => '?',
        '.' if rng.f64() < given => rng.choice(&shown).copied().unwrap_or('.'),
        other => other,
    };
    open.iter().map(|row| row.chars().map(&mut symbol).collect()).collect()
}

/// Further lines of the top-level table go in `keys`.
pub fn file(rules: &Rules, keys: &str) -> String {
    let piece = |piece: &Piece| {
        let Piece { name, forms, rotate, reflect, count } = piece;
        let shape =
            |form: &Rows| Vec::from_iter(form.iter().map(|row| row.replace(['b', 'w'], "#")));
        let pictures = match &forms[..] {
            [form] if piece.is_painted() => format!("shape = {:?}, paint = {form:?}", shape(form)),
            [form] => format!("shape = {form:?}"),
            _ => format!("shapes = {forms:?}"),
        };
        let count =
            count.map(|(least, most)| format!(", count = [{least}, {most}]")).unwrap_or_default();
        format!(
            "  {{ name = '{name}', rotate = {rotate}, reflect = {reflect}, {pictures}{count} }},\n"
        )
    };
    let Rules { grid, pieces, colors, conflicts, cover } = rules;
    let colors =
        Some(format!("colors = '{colors}'\n")).filter(|_| !colors.is_empty()).unwrap_or_default();
    let conflicts = conflicts.map(|word| format!("conflicts = '{word}'\n")).unwrap_or_default();
    format!(
        "schema = 1\ninput.ragged = true\n{keys}\n[tiling]\ngrid = '{grid}'\nopen = '.'\nblocked = '#'\noptional = '?'\n\
         givens = true\ncover = '{cover}'\n{colors}{conflicts}tiles = [\n{}]\n",
        String::from_iter(pieces.iter().map(piece))
    )
}
