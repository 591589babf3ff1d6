//! Triviador, where X wins when it owns an end of the row, and Two Kings, where it wins when it
//! has at least as many territories as O.

pub fn triviador(input: &str) -> Vec<u8> {
    let rows = input.split_ascii_whitespace().skip(2).step_by(2);
    rows.flat_map(|row| if row.starts_with('X') || row.ends_with('X') { *b"X\n" } else { *b"O\n" })
        .collect()
}

pub fn twokings(input: &str) -> Vec<u8> {
    let mut words = input.split_ascii_whitespace();
    let (mut output, mut land, mut open) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..words.next().unwrap().parse::<usize>().unwrap() {
        let [rows, cols]: [usize; 2] = [(); 2].map(|()| words.next().unwrap().parse().unwrap());
        let width = cols + 1;
        land.clear();
        land.resize(width + 1, b' ');
        for row in words.by_ref().take(rows) {
            land.extend_from_slice(row.as_bytes());
            land.push(b' ');
        }
        land.resize(land.len() + width + 1, b' ');
        let (mut xs, mut os) = (0, 0);
        for seed in 0..land.len() {
            let king = std::mem::replace(&mut land[seed], b' ');
            xs += usize::from(king == b'X');
            os += usize::from(king == b'O');
            open.extend((king != b' ').then_some(seed));
            while let Some(at) = open.pop() {
                for middle in [at - width, at, at + width] {
                    for to in [middle - 1, middle, middle + 1] {
                        if land[to] == king {
                            land[to] = b' ';
                            open.push(to);
                        }
                    }
                }
            }
        }
        output.extend_from_slice(if xs >= os { b"X\n" } else { b"O\n" });
    }
    output
}
