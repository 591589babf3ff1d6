//! Seeded tiling rules with every key, and boards for them. Their input and output are the defaults.

use fastrand::Rng;

use super::boards::{Rows, draw};
use super::puzzles::{KING, ROOK, steps};
use crate::direct::brute::pieces::{self, Piece, Rules};
use crate::direct::brute::tiling::Tile;
use crate::direct::brute::{Rect, each};

pub fn file(rules: &Rules) -> String {
    let piece = |Piece { tile, name, count, paint }: &Piece| {
        let keys = [
            Some(format!(
                "shape = {:?}, rotate = {}, reflect = {}",
                tile.shape, tile.rotate, tile.reflect
            )),
            name.map(|name| format!("name = '{name}'")),
            count.map(|(least, most)| {
                if least == most {
                    format!("count = {most}")
                } else {
                    format!("count = [{least}, {most}]")
                }
            }),
            paint.as_ref().map(|paint| format!("paint = {paint:?}")),
        ];
        format!("  {{ {} }},\n", keys.into_iter().flatten().collect::<Vec<_>>().join(", "))
    };
    let conflicts: Vec<[i32; 2]> = rules.conflicts.iter().map(|&step| step.into()).collect();
    let colors = if rules.colors.is_empty() {
        format!("conflicts = {conflicts:?}\n")
    } else {
        format!("colors = '{}'\nconflicts = {conflicts:?}\n", rules.colors)
    };
    format!(
        "schema = 1\n[tiling]\nopen = '.'\nblocked = '#'\ngivens = true\ncover = '{}'\n{colors}{}tiles = [\n{}]\n",
        rules.cover,
        rules.stock.map(|stock| format!("stock-per-color = {stock}\n")).unwrap_or_default(),
        rules.pieces.iter().map(piece).collect::<String>(),
    )
}

/// A piece without a count, turned and flipped. Its rows are written like `##/#.`.
pub fn free_piece(name: char, rows: &str) -> Piece {
    let tile =
        Tile { shape: rows.split('/').map(String::from).collect(), rotate: true, reflect: true };
    Piece { tile, name: Some(name), count: None, paint: None }
}

/// Rules without colors that cover all cells.
pub fn plain(pieces: Vec<Piece>) -> Rules {
    Rules { colors: String::new(), stock: None, conflicts: Vec::new(), pieces, cover: "all" }
}

pub fn rules(rng: &mut Rng) -> Rules {
    let colors = ["", "", "", "B", "CB", "D!C"][rng.usize(..6)].to_owned();
    let (are_pairs, has_counts) = (rng.usize(..4) == 0, rng.bool());
    let mut names = vec!['T', 'L', '!', 'z'];
    rng.shuffle(&mut names);
    let mut pieces = Vec::new();
    for name in names.into_iter().take(rng.usize(1..=3)) {
        let (rows, cols) = (rng.usize(1..=2), rng.usize(1..=3));
        let sure = (rng.usize(..rows), rng.usize(..cols));
        let shape =
            match are_pairs {
                true => rng
                    .choice(["##", "##", "#/#", "#/#", "#./.#", "#.#"])
                    .unwrap()
                    .split('/')
                    .map(String::from)
                    .collect(),
                false => draw(rows, cols, |row, col| {
                    if (row, col) == sure || rng.usize(..3) > 0 { '#' } else { '.' }
                }),
            };
        let paint = (colors.is_empty() && rng.usize(..3) == 0).then(|| {
            let mut symbol =
                |place| if place == '#' { rng.choice(['<', '>', 'T']).unwrap() } else { '.' };
            shape.iter().map(|row| row.chars().map(&mut symbol).collect()).collect()
        });
        let name = (colors.is_empty() && paint.is_none() || rng.usize(..3) > 0).then_some(name);
        let count = (name.is_some() && has_counts && rng.usize(..4) > 0).then(|| {
            let least = rng.usize(..3);
            (least, least + [0, 0, 1, 3][rng.usize(..4)])
        });
        let (rotate, reflect) =
            (paint.is_none() && rng.usize(..3) > 0, paint.is_none() && rng.bool());
        pieces.push(Piece { tile: Tile { shape, rotate, reflect }, name, count, paint });
    }
    let mut rules =
        Rules { cover: ["all", "all", "some", "most"][rng.usize(..4)], ..plain(pieces) };
    if !colors.is_empty() {
        rules.conflicts =
            [Vec::new(), ROOK.to_vec(), KING.to_vec(), steps(rng, 3)][rng.usize(..4)].clone();
        (rules.colors, rules.stock) = (colors, (rng.usize(..3) == 0).then(|| rng.usize(..4)));
    }
    rules
}

/// A board that tiles were dropped on, with a few givens and now and then a change. It is kept small
/// enough for brute force to list its tilings.
pub fn board(rng: &mut Rng, rules: &Rules) -> Rows {
    let rectangle = draw(rng.usize(1..=4), rng.usize(2..=4), |_, _| '.');
    let mut placements: Vec<_> = pieces::placements(&rectangle, rules).into_iter().collect();
    rng.shuffle(&mut placements);
    let smallest = placements.iter().map(|tile| tile.shown.len()).min().unwrap_or(1);
    let most_cells = smallest * if rules.colors.len() > 1 || rules.cover != "all" { 4 } else { 6 };
    let (mut symbols, mut laid) = (vec!['#'; rectangle.concat().len()], Vec::new());
    let given_share = [0.0, 0.0, 0.15, 0.4][rng.usize(..4)];
    // The first pass lays the tiles that must be used.
    for (pass, tile) in
        [0, 1].into_iter().flat_map(|pass| placements.iter().map(move |tile| (pass, tile)))
    {
        let count = rules.pieces.iter().find(|piece| piece.name == tile.name).unwrap().count;
        let wanted = count.map_or([0, usize::MAX], Into::into)[pass];
        let open = symbols.iter().filter(|&&symbol| symbol != '#').count();
        if laid.iter().filter(|&&name| name == tile.name).count() < wanted
            && open + tile.shown.len() <= most_cells
            && each(tile.cells).all(|cell| symbols[cell] == '#')
        {
            laid.push(tile.name);
            for (cell, &shown) in each(tile.cells).zip(&tile.shown) {
                symbols[cell] = if rng.f64() < given_share { shown } else { '.' };
            }
        }
    }
    for _ in 0..usize::from(rng.usize(..4) == 0) + if rules.cover == "all" { 0 } else { 2 } {
        let (cell, any_given) =
            (rng.usize(..symbols.len()), placements.first().map(|tile| tile.shown[0]));
        symbols[cell] = if symbols[cell] == '#' {
            '.'
        } else {
            any_given.filter(|_| rng.bool()).unwrap_or('#')
        };
    }
    Rect::of(&rectangle).draw(|cell| symbols[cell])
}
