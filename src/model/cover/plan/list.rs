//! Lists the cheapest solutions, in memory that does not grow with their number.
//!
//! The solutions are the Cartesian product of those of the independent parts. The largest part varies
//! fastest, and a long search of it is shared among threads.

use std::borrow::Cow;

use super::find::{Cheapest, Search, Solution};
use crate::base::error::Result;
use crate::base::work::{Meter, Method};
use crate::model::cover::diagram::{Diagram, Paths};
use crate::model::cover::search::{Visitor, list_in_parallel};
use crate::model::cover::symmetry::ClassFilter;
use crate::model::cover::{Automorphism, Cover};

/// The cheapest solutions of a part.
enum Source {
    /// It has no costs.
    Cover(Cover),
    Diagram(Diagram),
}

/// A position among the solutions of a [`Source`].
enum Cursor<'a> {
    Start(&'a Cover),
    Search(Search<'a>),
    Paths(Paths<'a>),
}

impl Source {
    /// Gives `None` if there is no solution.
    async fn new(cover: Cover, meter: &mut Meter) -> Result<Option<Self>> {
        meter.tick(cover.options.total())?;
        if !cover.has_costs() {
            return Ok(Some(Self::of_cover(cover)));
        }
        // The methods for a packing can find the least cost where no search could list at that cost.
        Ok(cover.least_cost(false, meter).await?.and_then(|cheapest| match cheapest {
            Cheapest::All(diagram) => Some(Self::Diagram(diagram)),
            Cheapest::One(best) => {
                let cost = cover.cost(&best);
                cover.costing(cost, cost).bounded_by_area().map(Self::of_cover)
            }
        }))
    }

    fn of_cover(cover: Cover) -> Self {
        let bounded = cover.with_spare_area();
        Self::Cover(if let Cow::Owned(bounded) = bounded { bounded } else { cover })
    }

    fn start(&self) -> Cursor<'_> {
        match self {
            Self::Cover(cover) => Cursor::Start(cover),
            Self::Diagram(diagram) => Cursor::Paths(Paths::new(diagram)),
        }
    }

    /// Visits all solutions. Returns whether there are some, and `visit` wants more.
    async fn stream(&self, jobs: usize, visit: Visitor<'_>, meter: &mut Meter) -> Result<bool> {
        let (mut cursor, mut seen) = (self.start(), 0);
        while let Some(solution) = cursor.next(meter).await? {
            seen += 1;
            if !visit(&solution)? {
                return Ok(false);
            }
            if let Cursor::Search(Search::DepthFirst(search)) = &cursor
                && jobs > 1
                && search.is_mostly_searching(seen, meter.tuning)
                && let Some(goes_on) =
                    list_in_parallel(search.sweep(), jobs, seen, visit, meter).await?
            {
                return Ok(goes_on);
            }
        }
        Ok(seen > 0)
    }
}

impl Cursor<'_> {
    async fn next(&mut self, meter: &mut Meter) -> Result<Option<Solution>> {
        meter.pause().await;
        match self {
            Self::Start(cover) => {
                let started = cover.search(meter).await?;
                let Some((search, first)) = started else { return Ok(None) };
                *self = Self::Search(search);
                Ok(Some(first))
            }
            Self::Search(search) => search.next(meter).await,
            Self::Paths(paths) => {
                meter.begin(Method::Diagram);
                Ok(paths.next())
            }
        }
    }
}

impl Cover {
    /// Hands `visit` one cheapest solution of each class under `symmetries`. Their order does not
    /// depend on `jobs`.
    pub(crate) async fn each(
        &self,
        symmetries: &[Automorphism],
        jobs: usize,
        visit: Visitor<'_>,
        meter: &mut Meter,
    ) -> Result<()> {
        let affordable = self.near_cheapest(meter).await?;
        let mut filter = ClassFilter::new(symmetries, meter.tuning.listed_classes_bytes);
        let mut visit_meter = meter.clone();
        let mut visit = |solution: &[u32]| {
            visit_meter.tick(solution.len() * (1 + symmetries.len()))?;
            let lifted = affordable.as_ref().map(|part| part.lift(solution.to_vec()));
            let solution = lifted.as_deref().unwrap_or(solution);
            if filter.picks(solution) { visit(solution) } else { Ok(true) }
        };
        affordable.as_ref().map_or(self, |part| &part.cover).list(jobs, &mut visit, meter).await
    }

    async fn list(&self, jobs: usize, visit: Visitor<'_>, meter: &mut Meter) -> Result<()> {
        let Some((mut solution, mut parts)) = self.presolved(meter)? else { return Ok(()) };
        let mut sources = Vec::new();
        for part in &mut parts {
            let source = Source::new(std::mem::take(&mut part.cover), meter).await?;
            let Some(source) = source else { return Ok(()) };
            sources.push(source);
        }
        let (Some((fastest, slow)), Some(largest)) = (sources.split_last(), parts.last()) else {
            return visit(&solution).map(drop);
        };
        // A cursor for each of the first slow parts, with where its options begin in `solution`.
        let mut cursors = Vec::<(Cursor, usize)>::new();
        loop {
            let is_new = cursors.len() < slow.len();
            if is_new {
                cursors.push((slow[cursors.len()].start(), solution.len()));
            } else {
                let fixed = solution.len();
                let mut complete = |found: &[u32]| {
                    solution.truncate(fixed);
                    solution.extend(found.iter().map(|&option| largest.options[option as usize]));
                    visit(&solution)
                };
                if !fastest.stream(jobs, &mut complete, meter).await? {
                    return Ok(());
                }
            }
            // Advances the last cursor that has a further solution. If a new one has none, the whole
            // cover has none.
            loop {
                let Some((cursor, start)) = cursors.last_mut() else { return Ok(()) };
                solution.truncate(*start);
                match cursor.next(meter).await? {
                    Some(found) => break solution.extend(parts[cursors.len() - 1].lift(found)),
                    None if is_new => return Ok(()),
                    None => _ = cursors.pop(),
                }
            }
        }
    }
}
