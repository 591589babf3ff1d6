//! Each polyomino of up to five cells, alone and in pairs, on an open and on a holed board.

use fastrand::Rng;
use gridsolve::Rules;

const POLYOMINOES: &str = "# ## ### ##/#. #### ##/## ###/.#. ###/#.. ##./.## ##### .##/##./.#. \
    ####/#... ##../.### ###/##. ###/.#./.#. #.#/### #../#../### #../##./.## .#./###/.#. \
    ####/.#.. ##./.#./.##";
/// A name for each kind of rules, and its keys.
pub const KINDS: [(&str, &str); 3] = [
    ("No conflicts", "colors = 'A'"),
    ("Four colors", "colors = 'ABCD'\nconflicts = [[0, 1], [1, 0]]"),
    ("Packing", "colors = 'A'\ncover = 'most'"),
];
pub const SIDES: [[usize; 2]; 2] = [[4, 12], [13, 30]];

/// Rules with `pieces` in all turns and mirror images, and with further `keys`.
pub fn rules(pieces: &[&str], keys: &str) -> Rules {
    let tile = |piece: &&str| {
        let shape: Vec<&str> = piece.split('/').collect();
        format!("{{ shape = {shape:?}, rotate = true, reflect = true }}")
    };
    let tiles = pieces.iter().map(tile).collect::<Vec<_>>().join(", ");
    let file =
        format!("schema = 1\n[tiling]\nopen = '.'\nblocked = '#'\n{keys}\ntiles = [{tiles}]");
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

/// The pieces, the rules and the board of each case, for one in `every` sets of pieces.
pub fn cases(keys: &str, sides: [usize; 2], every: usize) -> Vec<(String, Rules, Vec<String>)> {
    let all: Vec<&str> = POLYOMINOES.split(' ').collect();
    let pairs = (0..all.len()).flat_map(|last| (0..last).map(move |first| (first, last)));
    let singles = all.iter().map(|&piece| vec![piece]);
    let sets = singles.chain(pairs.map(|(first, last)| vec![all[first], all[last]]));
    let both = |(pieces, seed): (Vec<&str>, u64)| {
        let rng = &mut Rng::with_seed(seed);
        [0, 1].map(|holes| {
            (pieces.join(" "), rules(&pieces, keys), board(rng, &pieces, sides, holes))
        })
    };
    sets.zip(0..).step_by(every).flat_map(both).collect()
}
