//! Looks for small tiling boards that take long: each polyomino of up to five cells, alone and in
//! pairs, without conflicts and with four colors, on an open and on a holed board.
//!
//! `cargo bench --bench hunt` prints the share that `solve`, and then `explain`, end within a second.
//! Each board that does not is named on standard error. A number N after `--` takes only every Nth
//! set of pieces.

use std::time::Duration;

use fastrand::Rng;
use gridsolve::{ErrorKind, ExplainFormat, Options, Rules};

const POLYOMINOES: &str = "# ## ### ##/#. #### ##/## ###/.#. ###/#.. ##./.## ##### .##/##./.#. \
    ####/#... ##../.### ###/##. ###/.#./.#. #.#/### #../#../### #../##./.## .#./###/.#. \
    ####/.#.. ##./.#./.##";
const COLORINGS: [(&str, &str); 2] = [
    ("No conflicts", "colors = 'A'"),
    ("Four colors", "colors = 'ABCD'\nconflicts = [[0, 1], [1, 0]]"),
];
const SIDES: [[usize; 2]; 2] = [[4, 12], [13, 30]];

#[derive(Clone, Copy, Default)]
struct Tally {
    boards: usize,
    solved: usize,
    explained: usize,
}

fn rules(pieces: &[&str], coloring: &str) -> Rules {
    let tile = |piece: &&str| {
        let shape: Vec<&str> = piece.split('/').collect();
        format!("{{ shape = {shape:?}, rotate = true, reflect = true }}")
    };
    let tiles = pieces.iter().map(tile).collect::<Vec<_>>().join(", ");
    let file =
        format!("schema = 1\n[tiling]\nopen = '.'\nblocked = '#'\n{coloring}\ntiles = [{tiles}]");
    Rules::from_toml(&file).expect("the rule file is valid")
}

/// A board with at least `holes` holes, whose area alone does not rule out a tiling.
fn board(rng: &mut Rng, pieces: &[&str], [least, most]: [usize; 2], holes: usize) -> Vec<String> {
    let areas: Vec<usize> = pieces.iter().map(|piece| piece.matches('#').count()).collect();
    let unit = (1..=5).rfind(|unit| areas.iter().all(|area| area % unit == 0)).unwrap_or(1);
    loop {
        let (rows, cols) = (rng.usize(least..=most), rng.usize(least..=most));
        let mut cells = vec!['.'; rows * cols];
        cells[..holes * (1 + rows * cols / 100)].fill('#');
        rng.shuffle(&mut cells);
        if cells.iter().filter(|&&cell| cell == '.').count() % unit == 0 {
            return cells.chunks(cols).map(String::from_iter).collect();
        }
    }
}

fn try_board(rules: &Rules, rows: &[String], tally: &mut Tally) -> Result<(), &'static str> {
    let options = Options::default().time_limit(Duration::from_secs(1));
    let board = rules.board(rows).expect("the board is valid");
    let unfinished = |command| {
        move |error: gridsolve::Error| {
            assert!(matches!(error.kind(), ErrorKind::TimeLimit | ErrorKind::SizeLimit), "{error}");
            command
        }
    };
    tally.boards += 1;
    rules.solve(&board, &options).map_err(unfinished("solve"))?;
    tally.solved += 1;
    rules.explain(&board, None, ExplainFormat::Text, &options).map_err(unfinished("explain"))?;
    tally.explained += 1;
    Ok(())
}

fn main() {
    let every = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(1);
    let all: Vec<&str> = POLYOMINOES.split(' ').collect();
    let mut sets: Vec<Vec<&str>> = all.iter().map(|&piece| vec![piece]).collect();
    sets.extend(
        (0..all.len())
            .flat_map(|last| (0..last).map(move |first| (first, last)))
            .map(|(first, last)| vec![all[first], all[last]]),
    );
    println!("| Rules | Sides | Boards | `solve` | `explain` |\n|---|---|--:|--:|--:|");
    for (name, coloring) in COLORINGS {
        for sides in SIDES {
            let mut tally = Tally::default();
            for (pieces, seed) in sets.iter().zip(0..).step_by(every) {
                let (rules, mut rng) = (rules(pieces, coloring), Rng::with_seed(seed));
                for rows in [0, 1].map(|holes| board(&mut rng, pieces, sides, holes)) {
                    if let Err(command) = try_board(&rules, &rows, &mut tally) {
                        eprintln!("{command}\t{name}\t{}\t{}", pieces.join(" "), rows.join("/"));
                    }
                }
            }
            let [solved, explained] = [tally.solved, tally.explained]
                .map(|done| 100.0 * done as f64 / tally.boards as f64);
            let ([least, most], boards) = (sides, tally.boards);
            println!("| {name} | {least} to {most} | {boards} | {solved:.1}% | {explained:.1}% |");
        }
    }
}
