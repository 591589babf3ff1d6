//! The value of `count`, which tiles and groups have.

use serde::Deserialize;
use toml::Spanned;

use crate::base::limits;
use crate::family::values::{Checked, flaw};

#[derive(Deserialize)]
#[serde(untagged, expecting = "`count` is a whole number, or two of them: [least, most]")]
pub(super) enum WrittenCount {
    Exact(i64),
    Range(Vec<i64>),
}

impl WrittenCount {
    /// The least and the most.
    pub(super) fn bounds(count: &Spanned<Self>) -> Checked<[usize; 2]> {
        let [least, most] = match count.get_ref() {
            &Self::Exact(number) => [number; 2],
            Self::Range(range) if range.len() == 2 => [range[0], range[1]],
            Self::Range(_) => {
                return flaw(count, "a range in `count` is two numbers, [least, most]");
            }
        };
        if least < 0 || least > most {
            return flaw(
                count,
                "a `count` is at least 0, and in [least, most] the smaller comes first",
            );
        }
        if least > limits::CELLS as i64 {
            let limit = limits::grouped(limits::CELLS);
            return flaw(count, format!("no board holds this many: the limit is {limit} cells"));
        }
        Ok([least, most.min(limits::CELLS as i64)].map(|number| number as usize))
    }
}
