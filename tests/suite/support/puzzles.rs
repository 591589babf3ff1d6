//! Rule files, seeded or built in, in the terms of the brute force. All are framed like `twokings`.

use fastrand::Rng;

use super::boards::{Rows, draw, noise};
use crate::direct::brute::tiling::{Rules, Tile, Wall};
use crate::direct::brute::{Step, each};

pub const ROOK: [Step; 2] = [(0, 1), (1, 0)];
pub const KING: [Step; 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];
pub const KNIGHT: [Step; 4] = [(1, 2), (2, 1), (1, -2), (2, -1)];

const FRAME: &str = "schema = 1\n[input]\ncases = 'counted'\nsize = 'rows-cols'\n[output]\n";

fn list(steps: &[Step]) -> String {
    format!("{:?}", steps.iter().map(|&(down, right)| [down, right]).collect::<Vec<_>>())
}

pub fn geography_file(moves: &[Step]) -> String {
    let symbols = "open = '.'\nblocked = 'X'\nfirst-wins = 'A'\nsecond-wins = 'B'";
    format!("{FRAME}answer = \"{{grid}}\\n\\n\"\n[geography]\n{symbols}\nmoves = {}\n", list(moves))
}

pub fn conquest_file(links: &[Step]) -> String {
    format!(
        "{FRAME}answer = \"{{winner}}\\n\"\n[conquest]\nfirst = 'X'\nsecond = 'O'\nlinks = {}\n",
        list(links)
    )
}

pub fn tiling_file(rules: &Rules) -> String {
    let Rules { colors, stock, conflicts, tiles } = rules;
    let tile = |Tile { shape, rotate, reflect }: &Tile| {
        format!("{{ shape = {shape:?}, rotate = {rotate}, reflect = {reflect} }}")
    };
    format!(
        "{FRAME}answer = \"Case {{case}}:\\n{{grid}}\\n\"\nimpossible = \"Case {{case}}: Not Possible!\\n\"\n\
         [tiling]\nopen = '.'\nblocked = 'A'\ncolors = '{colors}'\n{}conflicts = {}\ntiles = [{}]\n",
        stock.map(|stock| format!("stock-per-color = {stock}\n")).unwrap_or_default(),
        list(conflicts),
        tiles.iter().map(tile).collect::<Vec<_>>().join(", "),
    )
}

pub fn one_tile(shape: &[&str], rotate: bool, conflicts: &[Step]) -> Rules {
    let tile =
        Tile { shape: shape.iter().map(|&row| row.into()).collect(), rotate, reflect: false };
    Rules { colors: "BCD".into(), stock: None, conflicts: conflicts.to_vec(), tiles: vec![tile] }
}

pub fn abcd() -> Rules {
    one_tile(&[".#.", "###", ".#."], false, &KING)
}

pub fn dominoes() -> Rules {
    one_tile(&["##"], true, &ROOK)
}

/// Up to `most` offsets: mostly short ones, in either direction, perhaps repeated.
pub fn steps(rng: &mut Rng, most: usize) -> Vec<Step> {
    let reach = [1, 1, 2, 3][rng.usize(..4)];
    let drawn = (0..rng.usize(..=most)).map(|_| (rng.i32(-reach..=reach), rng.i32(-reach..=reach)));
    drawn.filter(|&step| step != (0, 0)).collect()
}

/// Noise of at most `most` cells.
pub fn small_noise(rng: &mut Rng, most: usize, symbols: [char; 2], densest: f64) -> Rows {
    let rows = rng.usize(1..=5);
    let (cols, density) = (rng.usize(1..=most / rows), rng.f64() * densest);
    noise(rng, rows, cols, symbols, density)
}

pub fn tiling(rng: &mut Rng) -> Rules {
    let mut tiles = Vec::new();
    for _ in 0..[1, 1, 2, 3][rng.usize(..4)] {
        let (rows, cols) = (rng.usize(1..=2), rng.usize(1..=3));
        let sure = (rng.usize(..rows), rng.usize(..cols));
        let shape =
            draw(
                rows,
                cols,
                |row, col| if (row, col) == sure || rng.usize(..3) > 0 { '#' } else { '.' },
            );
        tiles.push(Tile { shape, rotate: rng.bool(), reflect: rng.bool() });
    }
    let colors = ["z", "CB", "Cb", "BCD", "DBC", "D2Cb"][rng.usize(..6)].to_owned();
    let conflicts = [ROOK.to_vec(), KING.to_vec(), steps(rng, 4)][rng.usize(..3)].clone();
    Rules { colors, stock: (rng.usize(..3) == 0).then(|| rng.usize(..4)), conflicts, tiles }
}

/// A board that tiles were dropped on, now and then with one cell changed. It is kept small enough
/// for brute force to list its colorings.
pub fn tiling_board(rng: &mut Rng, rules: &Rules) -> Rows {
    let open = Wall::new(&draw(rng.usize(1..=4), rng.usize(2..=5), |_, _| '.'), rules);
    let smallest = open.placements.iter().map(|cells| each(*cells).count()).min().unwrap_or(1);
    let most_tiles = if rules.colors.len() > 3 { 5 } else { 6 };
    let mut placements: Vec<_> = open.placements.iter().copied().collect();
    rng.shuffle(&mut placements);
    let mut covered = 0;
    for cells in placements {
        if covered & cells == 0 && each(covered | cells).count() <= most_tiles * smallest {
            covered |= cells;
        }
    }
    if rng.usize(..5) == 0 {
        covered ^= 1 << rng.usize(..open.rect.rows * open.rect.cols);
    }
    open.rect.draw(|cell| if covered >> cell & 1 == 1 { '.' } else { 'A' })
}
