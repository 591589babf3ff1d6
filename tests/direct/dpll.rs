//! A DIMACS reader that insists on the conventions, and a SAT solver without any cleverness.

pub struct Formula {
    pub variables: usize,
    pub clauses: Vec<Vec<i32>>,
}

/// For each variable from 1: 1, -1, or 0 if it is unassigned.
pub type Values = Vec<i32>;

impl Formula {
    pub fn parse(text: &str) -> Self {
        assert!(text.ends_with('\n') && !text.ends_with("\n\n"));
        let mut lines = text.lines().filter(|&line| line != "c" && !line.starts_with("c "));
        let numbers =
            |line: &str| line.split(' ').map(|word| word.parse().unwrap()).collect::<Vec<i32>>();
        let header = numbers(lines.next().unwrap().strip_prefix("p cnf ").unwrap());
        let mut clauses: Vec<Vec<i32>> = lines.map(numbers).collect();
        for clause in &mut clauses {
            assert_eq!(clause.pop(), Some(0));
            for (index, literal) in clause.iter().enumerate() {
                assert!(
                    (1..=header[0]).contains(&literal.abs())
                        && clause[..index].iter().all(|other| other.abs() != literal.abs())
                );
            }
        }
        assert_eq!(clauses.len(), header[1] as usize);
        Self { variables: header[0] as usize, clauses }
    }

    /// Some model that extends `values`.
    pub fn solve(&self, values: Values) -> Option<Values> {
        let values = self.propagate(values)?;
        match (1..values.len()).find(|&variable| values[variable] == 0) {
            None => Some(values),
            Some(variable) => {
                [-1, 1].into_iter().find_map(|value| self.solve(with(&values, variable, value)))
            }
        }
    }

    /// One model for each assignment of the variables `1..=shown` that has any.
    pub fn projections(&self, values: Values, shown: usize) -> Vec<Values> {
        let Some(values) = self.propagate(values) else { return Vec::new() };
        match (1..=shown).find(|&variable| values[variable] == 0) {
            None => self.solve(values).into_iter().collect(),
            Some(variable) => [-1, 1]
                .into_iter()
                .flat_map(|value| self.projections(with(&values, variable, value), shown))
                .collect(),
        }
    }

    /// Whether each clause of a DRAT `proof` follows from those before it by unit propagation, and
    /// the empty clause is among them. Deletions are passed over.
    pub fn is_refuted_by(&self, proof: &str) -> bool {
        let mut known = Self { variables: self.variables, clauses: self.clauses.clone() };
        for line in proof.lines().filter(|line| !line.starts_with('d')) {
            let clause: Vec<i32> = line
                .split_whitespace()
                .map(|word| word.parse().unwrap())
                .filter(|&literal| literal != 0)
                .collect();
            let mut values = vec![0; self.variables + 1];
            clause
                .iter()
                .for_each(|literal| values[literal.unsigned_abs() as usize] = -literal.signum());
            if known.propagate(values).is_some() {
                return false;
            }
            known.clauses.push(clause);
        }
        known.clauses.iter().any(Vec::is_empty)
    }

    fn propagate(&self, mut values: Values) -> Option<Values> {
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for clause in &self.clauses {
                let mut possible = clause
                    .iter()
                    .filter(|literal| values[literal.unsigned_abs() as usize] != -literal.signum());
                if let (last, None) = (possible.next()?, possible.next()) {
                    changed |=
                        std::mem::replace(&mut values[last.unsigned_abs() as usize], last.signum())
                            == 0;
                }
            }
        }
        Some(values)
    }
}

fn with(values: &[i32], variable: usize, value: i32) -> Values {
    let mut values = values.to_vec();
    values[variable] = value;
    values
}
