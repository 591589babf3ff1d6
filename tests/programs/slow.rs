//! Right solvers that are too slow, as first attempts are. The first argument names one.

use std::collections::HashMap;

/// Racing Car Trail: the first player wins from a cell if the maximum matching shrinks without it.
fn trail(words: &mut dyn Iterator<Item = &str>) {
    fn augment(at: usize, near: &[Vec<usize>], mate: &mut [usize], seen: &mut [bool]) -> bool {
        // Looking for a free neighbor first makes this the quickest form of Kuhn's algorithm.
        let free = near[at].iter().find(|&&to| !seen[to] && mate[to] == usize::MAX);
        let leads_on = |to: &&usize| {
            !std::mem::replace(&mut seen[**to], true) && augment(mate[**to], near, mate, seen)
        };
        let found = free.or_else(|| near[at].iter().find(leads_on));
        found.map(|&to| mate[to] = at).is_some()
    }
    loop {
        let [rows, cols]: [usize; 2] = [(); 2].map(|()| words.next().unwrap().parse().unwrap());
        if rows == 0 {
            return;
        }
        let field = Vec::from_iter(words.take(rows).flat_map(str::bytes));
        let steps = |at: usize| {
            let sideways = [
                (!at.is_multiple_of(cols)).then(|| at - 1),
                (at % cols + 1 < cols).then_some(at + 1),
            ];
            let all = sideways.into_iter().chain([at.checked_sub(cols), Some(at + cols)]).flatten();
            Vec::from_iter(all.filter(|&to| field.get(to) == Some(&b'.')))
        };
        let near = Vec::from_iter((0..field.len()).map(steps));
        let matching = |without: usize| {
            let mut mate = vec![usize::MAX; field.len()];
            let is_root = |&at: &usize| {
                field[at] == b'.' && at != without && (at / cols + at % cols) & 1 == 0
            };
            let grows = |&at: &usize| {
                let mut seen = vec![false; field.len() + 1];
                seen[without] = true;
                augment(at, &near, &mut mate, &mut seen)
            };
            (0..field.len()).filter(is_root).filter(grows).count()
        };
        let whole = matching(field.len());
        for (at, &cell) in field.iter().enumerate() {
            let winner = || if matching(at) < whole { 'A' } else { 'B' };
            let end = if at % cols + 1 == cols { "\n" } else { "" };
            print!("{}{end}", if cell == b'X' { 'X' } else { winner() });
        }
        println!();
    }
}

/// Triviador and Two Kings: a search of the game. On a row it even remembers the boards that it has met.
fn kings(words: &mut dyn Iterator<Item = &str>, is_row: bool) {
    /// Whether the owner of the cells `own` wins if it is his turn. `near` has the neighbors of each cell.
    fn wins(own: u128, near: &[u128], known: &mut Option<HashMap<u128, bool>>) -> bool {
        let enemy = !own & ((1 << near.len()) - 1);
        if own == 0 || enemy == 0 {
            return enemy == 0;
        } else if let Some(&wins) = known.as_ref().and_then(|known| known.get(&own)) {
            return wins;
        }
        let (mut left, mut has_won) = (enemy, false);
        while left != 0 && !has_won {
            let (mut territory, mut new) = (0, left & left.wrapping_neg());
            while new != 0 {
                territory |= new & new.wrapping_neg();
                new = (new | near[new.trailing_zeros() as usize] & enemy) & !territory;
            }
            left &= !territory;
            has_won = !wins(enemy & !territory, near, known);
        }
        known.as_mut().map(|known| known.insert(own, has_won));
        has_won
    }
    for _ in 0..words.next().unwrap().parse::<usize>().unwrap() {
        let mut number = || words.next().unwrap().parse::<usize>().unwrap();
        let (rows, cols) = (if is_row { 1 } else { number() }, number());
        let land = Vec::from_iter(words.take(rows).flat_map(str::bytes));
        let set =
            |has: &dyn Fn(usize) -> bool| (0..land.len()).map(|at| u128::from(has(at)) << at).sum();
        let around = |at: usize| {
            set(&|to| (at / cols).abs_diff(to / cols) < 2 && (at % cols).abs_diff(to % cols) < 2)
        };
        let near: Vec<u128> = (0..land.len()).map(around).collect();
        println!(
            "{}",
            if wins(set(&|at| land[at] == b'X'), &near, &mut is_row.then(HashMap::new)) {
                'X'
            } else {
                'O'
            }
        );
    }
}

pub fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let words = &mut input.split_ascii_whitespace();
    match &*std::env::args().nth(1).unwrap() {
        "trail" => trail(words),
        puzzle => kings(words, puzzle == "triviador"),
    }
}
