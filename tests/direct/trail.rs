//! Racing Car Trail: a greedy start, Hopcroft-Karp, and a search from the free cells.

const FREE: u32 = u32::MAX;

struct Field {
    cells: Vec<u8>,
    mate: Vec<u32>,
    depth: Vec<u32>,
    width: usize,
}

impl Field {
    fn around(&self, at: usize) -> [usize; 4] {
        [at + 1, at + self.width, at - 1, at - self.width]
    }

    fn pair(&mut self, one: usize, other: usize) {
        (self.mate[one], self.mate[other]) = (other as u32, one as u32);
    }

    fn push_path(&mut self, at: usize) -> bool {
        let deeper = std::mem::replace(&mut self.depth[at], FREE) + 1;
        for to in self.around(at) {
            let next = self.mate[to];
            let leads_on = match next {
                FREE => self.cells[to] == b'.',
                _ => self.depth[next as usize] == deeper && self.push_path(next as usize),
            };
            if leads_on {
                self.pair(at, to);
                return true;
            }
        }
        false
    }

    fn maximize(&mut self, mut roots: Vec<usize>) {
        let mut queue = Vec::new();
        while !roots.is_empty() {
            self.depth.fill(FREE);
            queue.clear();
            for &root in &roots {
                self.depth[root] = 0;
                queue.push(root as u32);
            }
            let mut head = 0;
            while let Some(&at) = queue.get(head) {
                head += 1;
                for to in self.around(at as usize) {
                    let next = self.mate[to];
                    if next != FREE && self.depth[next as usize] == FREE {
                        self.depth[next as usize] = self.depth[at as usize] + 1;
                        queue.push(next);
                    }
                }
            }
            let before = roots.len();
            roots.retain(|&root| !self.push_path(root));
            if roots.len() == before {
                break;
            }
        }
    }
}

pub fn solve(input: &str) -> Vec<u8> {
    let mut words = input.split_ascii_whitespace();
    let mut output = Vec::new();
    loop {
        let [rows, cols]: [usize; 2] = [(); 2].map(|()| words.next().unwrap().parse().unwrap());
        if rows == 0 {
            return output;
        }
        let width = cols + 1;
        let area = (rows + 2) * width;
        let mut field =
            Field { cells: vec![b'\n'; area], mate: vec![FREE; area], depth: vec![0; area], width };
        for row in 1..=rows {
            field.cells[row * width..][..cols].copy_from_slice(words.next().unwrap().as_bytes());
        }
        let mut roots = Vec::new();
        for row in 1..=rows {
            for at in (row * width + (row + 1) % 2..row * width + cols).step_by(2) {
                if field.cells[at] == b'.' {
                    match field
                        .around(at)
                        .into_iter()
                        .find(|&to| field.cells[to] == b'.' && field.mate[to] == FREE)
                    {
                        Some(to) => field.pair(at, to),
                        None => roots.push(at),
                    }
                }
            }
        }
        field.maximize(roots);

        let mut losing = Vec::new();
        for at in 0..area {
            if field.cells[at] == b'.' {
                field.cells[at] = if field.mate[at] == FREE { b'B' } else { b'A' };
                losing.extend((field.mate[at] == FREE).then_some(at));
            }
        }
        while let Some(at) = losing.pop() {
            for to in field.around(at) {
                let next = field.mate[to] as usize;
                if field.cells.get(next) == Some(&b'A') {
                    field.cells[next] = b'B';
                    losing.push(next);
                }
            }
        }
        output.extend_from_slice(&field.cells[width..area - width]);
        output.push(b'\n');
    }
}
