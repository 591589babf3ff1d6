//! Whether a vector is a sum of whole multiples of other vectors, and weights that show when it is not.
//!
//! Euclid's algorithm on rows brings the vectors to Hermite normal form. Where the target then
//! leaves a remainder, back substitution gives weights under which every vector weighs a multiple of
//! some modulus and the target does not. O(vectors * length²) steps, times the logarithm of the entries.

use num_integer::gcd;

use crate::base::error::Result;
use crate::base::work::Meter;

/// So many candidates, at most, are tried for simpler weights.
const CANDIDATES: usize = 20_000;
/// The values that simple weights are made of, the simplest first.
const SIMPLE: [i64; 11] = [1, 0, -1, 2, 3, 4, 5, 6, 7, -2, -3];
/// Larger numbers explain nothing to a person, and could overflow a checker.
const LARGEST: u64 = 1 << 24;

/// Every vector weighs a multiple of `modulus`, and the target does not. If `modulus` is 0, every
/// vector weighs 0 and the target less.
#[derive(Clone, Debug)]
pub(crate) struct Separator {
    pub weights: Vec<i64>,
    pub modulus: u64,
}

pub(crate) struct Membership {
    pub vectors: Vec<Vec<i64>>,
    pub target: Vec<i64>,
}

/// For each column, the row whose first entry other than 0 is there, and is positive.
type Echelon = Vec<Option<Vec<i128>>>;

impl Membership {
    /// `None` if the target is such a sum, or if the numbers grow too large.
    pub(crate) fn separate(&self, meter: &mut Meter) -> Result<Option<Separator>> {
        let mut rows: Echelon = vec![None; self.target.len()];
        for vector in &self.vectors {
            meter.tick(rows.len() * rows.len())?;
            if insert(&mut rows, vector.iter().map(|&entry| entry.into()).collect()).is_none() {
                return Ok(None);
            }
        }
        Ok(self.dual(&rows).and_then(|weights| self.judge(weights)))
    }

    /// Weights under which the rows before the target's first remainder weigh 0.
    fn dual(&self, rows: &Echelon) -> Option<Vec<i64>> {
        let mut rest: Vec<i128> = self.target.iter().map(|&entry| entry.into()).collect();
        let mut column = 0;
        while let Some(row) = rows.get(column) {
            row.as_ref().map_or(Some(()), |row| reduce(&mut rest, row, column))?;
            if rest[column] != 0 {
                break;
            }
            column += 1;
        }
        let mut weights = vec![0_i128; rest.len()];
        *weights.get_mut(column)? = 1;
        for (pivot, row) in rows[..column].iter().enumerate().rev() {
            let Some(row) = row else { continue };
            let sum = row.iter().zip(&weights).try_fold(0_i128, |sum, (entry, weight)| {
                sum.checked_add(entry.checked_mul(*weight)?)
            })?;
            let common = gcd(sum.unsigned_abs(), row[pivot].unsigned_abs()) as i128;
            for weight in &mut weights {
                *weight = weight.checked_mul(row[pivot] / common)?;
            }
            weights[pivot] = -sum / common;
        }
        let modulus = rows[column]
            .as_ref()
            .map_or(Some(0), |row| row[column].checked_mul(weights[column]))?;
        let reduced =
            weights.into_iter().map(|weight| weight.checked_rem_euclid(modulus).unwrap_or(weight));
        reduced
            .map(|weight| {
                i64::try_from(weight).ok().filter(|weight| weight.unsigned_abs() <= LARGEST)
            })
            .collect()
    }

    /// The separator with these weights, or their opposites, if they make one.
    fn judge(&self, mut weights: Vec<i64>) -> Option<Separator> {
        let weigh = |vector: &[i64]| -> i128 {
            vector
                .iter()
                .zip(&weights)
                .map(|(&entry, &weight)| i128::from(entry) * i128::from(weight))
                .sum()
        };
        let (total, mut modulus) = (weigh(&self.target), 0);
        for vector in &self.vectors {
            modulus = gcd(modulus, weigh(vector).unsigned_abs());
            if total.unsigned_abs().is_multiple_of(modulus) {
                return None;
            }
        }
        if modulus == 0 && total > 0 {
            weights.iter_mut().for_each(|weight| *weight = -*weight);
        }
        (total != 0).then_some(Separator { weights, modulus: modulus.try_into().ok()? })
    }

    /// A separator with as few different weights as could be found, and then as small ones.
    pub(crate) fn simplify(&self, found: Separator, meter: &mut Meter) -> Result<Separator> {
        let length = self.target.len() as u32;
        let fits = |values: &usize| values.checked_pow(length).is_some_and(|all| all <= CANDIDATES);
        let values = (1..=SIMPLE.len()).rev().find(fits).unwrap_or(1);
        let small = (0..values.pow(length)).map(|number| {
            (0..length)
                .rev()
                .map(|place| SIMPLE[number / values.pow(place) % values])
                .collect::<Vec<_>>()
        });
        let modulus = found.modulus.min(LARGEST) as i64;
        let divisors = (2..=modulus.min(64)).filter(|divisor| modulus % divisor == 0);
        let multiples =
            divisors.flat_map(|divisor| (1..divisor).map(move |factor| (divisor, factor)));
        let multiples = multiples.map(|(divisor, factor)| {
            found.weights.iter().map(|weight| (weight * factor).rem_euclid(divisor)).collect()
        });
        let mut best = found.clone();
        for weights in small.chain(multiples) {
            meter.tick(8 * weights.len())?;
            if complexity(&weights) < complexity(&best.weights) {
                best = self.judge(weights).unwrap_or(best);
            }
        }
        Ok(best)
    }
}

/// The number of different weights, the largest in size, and how many are not 0. Minus signs count
/// against weights that go beyond 1.
fn complexity(weights: &[i64]) -> (usize, u64, usize) {
    let different = (0..weights.len()).filter(|&at| !weights[..at].contains(&weights[at])).count();
    let largest = weights.iter().map(|weight| weight.unsigned_abs()).max().unwrap_or(0);
    let is_awkward = largest > 1 && weights.iter().any(|&weight| weight < 0);
    (
        different,
        if is_awkward { 4 * largest } else { largest },
        weights.iter().filter(|&&weight| weight != 0).count(),
    )
}

/// Takes as many times `row` from `vector` as its entry in `column` allows. `None` on overflow.
fn reduce(vector: &mut [i128], row: &[i128], column: usize) -> Option<()> {
    if vector[column] != 0 {
        let times = vector[column].checked_div_euclid(row[column])?;
        for (entry, &other) in vector[column..].iter_mut().zip(&row[column..]) {
            *entry = entry.checked_sub(times.checked_mul(other)?)?;
        }
    }
    Some(())
}

fn insert(rows: &mut Echelon, mut vector: Vec<i128>) -> Option<()> {
    let mut changed = false;
    for (column, row) in rows.iter_mut().enumerate() {
        while vector[column] != 0 {
            if vector[column] < 0 {
                vector
                    .iter_mut()
                    .try_for_each(|entry| entry.checked_neg().map(|opposite| *entry = opposite))?;
            }
            row.as_ref().map_or(Some(()), |row| reduce(&mut vector, row, column))?;
            if vector[column] != 0 {
                changed = true;
                let length = vector.len();
                vector = row.replace(vector).unwrap_or_else(|| vec![0; length]);
            }
        }
    }
    // Reducing each row by the later ones keeps the numbers small.
    for column in (0..rows.len()).filter(|_| changed) {
        if let (earlier, [Some(row), ..]) = rows.split_at_mut(column) {
            earlier.iter_mut().flatten().try_for_each(|other| reduce(other, row, column))?;
        }
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Random;

    #[test]
    fn sums_are_never_separated_and_a_planted_obstacle_always_is() {
        let (mut random, meter) = (Random::new(1), &mut Meter::default());
        let dot = |one: &[i64], other: &[i64]| {
            one.iter().zip(other).map(|(one, other)| one * other).sum::<i64>()
        };
        for _ in 0..400 {
            let (length, modulus) = (random.between(1, 6), random.below(7) as u64);
            let mut any = || (0..length).map(|_| random.below(7) as i64 - 3).collect::<Vec<_>>();
            let hidden = any();
            let (vectors, strays): (Vec<_>, Vec<_>) = (0..20)
                .map(|_| any())
                .partition(|vector| dot(vector, &hidden).unsigned_abs().is_multiple_of(modulus));
            let factors: Vec<i64> = vectors.iter().map(|_| any()[0]).collect();
            let column = |at: usize| vectors.iter().map(|vector| vector[at]).collect::<Vec<_>>();
            let target = (0..length).map(|at| dot(&column(at), &factors)).collect();
            let mut problem = Membership { vectors, target };
            assert!(problem.separate(meter).unwrap().is_none());
            let Some(stray) = strays.first() else { continue };
            problem.target.iter_mut().zip(stray).for_each(|(entry, more)| *entry += more);
            let found = problem.separate(meter).unwrap().unwrap();
            for Separator { weights, modulus } in
                [problem.simplify(found.clone(), meter).unwrap(), found]
            {
                let is_multiple = |vector: &Vec<i64>| {
                    dot(vector, &weights).unsigned_abs().is_multiple_of(modulus)
                };
                assert!(problem.vectors.iter().all(is_multiple) && !is_multiple(&problem.target));
                assert!(modulus > 0 || dot(&problem.target, &weights) < 0);
            }
        }
    }
}
