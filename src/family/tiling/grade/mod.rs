//! Grades someone's formula: on its answer variables, are its models exactly the legal grids?
//!
//! Our own formula is tied to those variables, and then each must [include](Inclusion) the other.

mod answers;
mod faults;

use answers::Answers;
pub(crate) use faults::{Example, ShutOut};

use super::export::Formula;
use crate::base::error::{ErrorKind, Result};
use crate::base::work::{BRIEF, Meter, Outcome, Steps};
use crate::family::Finding;
use crate::model::sat::{Cnf, Inclusion, Lit, Model, Written};

/// The work of each method in the first round. It grows by half from round to round.
const FIRST_WORK: Steps = BRIEF / 4;

pub(crate) enum Grade {
    Right,
    /// A model, and the rule that it breaks.
    TooWeak(Example, Finding),
    TooStrong {
        example: Example,
        shut_out: ShutOut,
        /// Whether the formula is known not to be too weak as well.
        is_sound: bool,
    },
    /// How far the search for a model that is no legal grid came, and that for a legal grid without a model.
    Undecided([Reach; 2]),
}

/// What is known about one direction. Where that is proved, there is none.
pub(crate) type Reach = Option<Partial>;

#[derive(Clone, Copy)]
pub(crate) struct Partial {
    /// So many were listed, and were no fault.
    pub listed: usize,
    /// How many clauses of the other formula hold for all, and how many it has.
    pub clauses: [usize; 2],
}

impl Grade {
    /// Its name, which stays the same in every release.
    pub(crate) fn verdict(&self) -> &'static str {
        match self {
            Self::Right => "right",
            Self::TooWeak(..) => "too weak",
            Self::TooStrong { .. } => "too strong",
            Self::Undecided(_) => "undecided",
        }
    }

    pub(crate) fn example(&self) -> Option<&Example> {
        match self {
            Self::TooWeak(example, _) | Self::TooStrong { example, .. } => Some(example),
            Self::Right | Self::Undecided(_) => None,
        }
    }
}

/// Two formulas in one numbering, which share only the answer variables.
struct Pair<'a> {
    formula: &'a Formula<'a>,
    theirs: &'a Written,
    answers: Answers,
    /// Our formula with its variables after theirs, and clauses that tie it to the answer variables.
    ours: Cnf,
}

impl Formula<'_> {
    /// Without a time limit it gives up after some seconds. It adds to the notes of `theirs`.
    pub(crate) fn grade(&self, theirs: &mut Written, meter: &mut Meter) -> Result<Grade> {
        let answers = self.answers(theirs)?;
        let mut pair = Pair { formula: self, theirs, answers, ours: Cnf::default() };
        for clause in self.cnf.clauses() {
            meter.tick(4 * clause.len())?;
            pair.ours.push(&Vec::from_iter(clause.iter().map(|&literal| pair.moved(literal))))?;
        }
        for (&statement, &variable) in &pair.answers {
            match self.literal_for(statement).map(|ours| pair.moved(ours)) {
                Ok(ours) => {
                    pair.ours.push(&[!variable, ours]).and(pair.ours.push(&[variable, !ours]))?
                }
                Err(holds) => pair.ours.push(&[variable ^ !holds])?,
            }
        }
        pair.grade(meter)
    }
}

impl Pair<'_> {
    /// A literal of our own formula, in the common numbering.
    fn moved(&self, literal: Lit) -> Lit {
        Lit::from_index(self.theirs.variables() + literal.index(), literal.is_positive())
    }

    /// The two directions take turns, with ever more work, since either may be hard while the other has a plain fault.
    fn grade(&self, meter: &mut Meter) -> Result<Grade> {
        let mut shared = Vec::from_iter(self.answers.values().copied());
        shared.sort_unstable();
        // Each search ends, and is dropped, once its direction is decided.
        let mut weak = Some(Inclusion::new(&self.theirs.cnf, &self.ours, &shared));
        let mut strong = Some(Inclusion::new(&self.ours, &self.theirs.cnf, &shared));
        let (mut too_strong, mut work) = (None, FIRST_WORK);
        let end = if meter.budget.has_deadline() {
            Steps::MAX
        } else {
            meter.steps() + meter.tuning.grading_work
        };
        let mut rounds = || {
            while (weak.is_some() || strong.is_some()) && meter.steps() < end {
                if let Some(model) = advance(&mut weak, work, meter)? {
                    return self.too_weak(&model, meter).map(Some);
                }
                if let Some(model) = advance(&mut strong, work, meter)? {
                    (too_strong, strong) = (Some(self.too_strong(&model, meter)?), None);
                }
                work = work.saturating_add(work / 2);
            }
            Ok(None)
        };
        match rounds() {
            Ok(Some((example, finding))) => return Ok(Grade::TooWeak(example, finding)),
            Err(error) if error.kind() != ErrorKind::TimeLimit => return Err(error),
            _ => {}
        }
        let partial =
            |search: Inclusion| Partial { listed: search.listed, clauses: search.proved() };
        Ok(match (too_strong, [weak.map(partial), strong.map(partial)]) {
            (Some((example, shut_out)), [weak, _]) => {
                Grade::TooStrong { example, shut_out, is_sound: weak.is_none() }
            }
            (None, [None, None]) => Grade::Right,
            (None, reaches) => Grade::Undecided(reaches),
        })
    }
}

/// Gives a `search` its turn, and drops it if it proves its inclusion. Returns a counterexample, if it finds one.
fn advance(
    search: &mut Option<Inclusion>,
    work: Steps,
    meter: &mut Meter,
) -> Result<Option<Model>> {
    let outcome =
        search.as_mut().map_or(Ok(Outcome::GaveUp), |search| search.search(work, meter))?;
    search.take_if(|_| matches!(outcome, Outcome::Impossible(())));
    Ok(outcome.found())
}
