//! Whole weights on the items, under which every set is heavy. They show that few sets fit.
//!
//! The relaxation's prices are such weights, but long fractions. So for one small denominator after
//! another, they are [rounded](super::rounding), until that proves the same bound.

use super::Packing;
use super::relaxation::{Precision, UNIT};
use super::rounding::Rounding;
use super::score::Score;
use crate::base::error::Result;
use crate::base::work::{Meter, Method};
use crate::model::cover::{Bounds, Cover};
use crate::model::lists::Lists;

const SMALL_SCALES: [i64; 7] = [1, 2, 3, 4, 6, 8, 12];

/// Each set weighs at least `scale` for every `unit` of its items.
pub(crate) struct Certificate {
    pub weights: Vec<i64>,
    pub scale: i64,
    /// It divides the size of every set.
    pub unit: i64,
    /// Whether it is [the area argument](Self::by_area).
    pub is_area: bool,
}

impl Certificate {
    /// No disjoint sets have more items.
    pub(crate) fn most_covered(&self) -> i64 {
        self.weights.iter().sum::<i64>() / self.scale * self.unit
    }

    /// The area argument: each of the `items` that lies in one of `sets` weighs 1.
    pub(crate) fn by_area(sets: &Lists, items: usize) -> Self {
        let (mut weights, mut unit) = (vec![0; items], 0);
        for set in sets.iter() {
            set.iter().for_each(|&item| weights[item as usize] = 1);
            unit = num_integer::gcd(unit, set.len() as i64);
        }
        Self { weights, scale: unit.max(1), unit: unit.max(1), is_area: true }
    }

    /// Simple weights with the bound of the linear relaxation, or with `enough` if that is more.
    pub(crate) async fn find(
        sets: &Lists,
        items: usize,
        enough: i64,
        meter: &mut Meter,
    ) -> Result<Self> {
        let by_area = Self::by_area(sets, items);
        if by_area.most_covered() <= enough {
            return Ok(by_area);
        }
        meter.begin(Method::Relaxation);
        let bounds = vec![Bounds::AT_MOST_ONCE; items];
        let cover = Cover { options: sets.clone(), bounds, ..Cover::default() };
        let packing = Packing::new(cover, sets.iter().map(|set| set.len() as u32).collect(), 1);
        let prices = packing.prices(Precision::Fine, &Score::new(i64::MAX), meter).await?;
        let rounding = Rounding::new(&packing, prices);
        let exact = Self {
            weights: rounding.exact.clone(),
            scale: UNIT,
            unit: packing.unit,
            is_area: false,
        };
        let most = exact.most_covered().max(enough);
        if by_area.most_covered() <= most {
            return Ok(by_area);
        }
        for scale in SMALL_SCALES.into_iter().chain((4..UNIT.ilog2()).map(|bits| 1 << bits)) {
            if let Some(weights) =
                rounding.within(scale, (most / exact.unit + 1) * scale - 1, meter).await?
            {
                return Ok(Self { weights, scale, ..exact });
            }
        }
        Ok(exact)
    }
}
