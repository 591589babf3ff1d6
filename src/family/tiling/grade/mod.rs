//! Grades someone's formula: on its answer variables, are its models exactly the legal grids?
//!
//! Our own formula is tied to those variables, and then each must [include](Inclusion) the other.

mod answers;
mod faults;

use answers::{Answers, Fact, Value};
pub(crate) use faults::{Example, QUOTED, ShutOut};

use rustc_hash::{FxHashMap, FxHashSet};

use super::export::Formula;
use super::rules::{Group, Grouping};
use crate::base::error::{ErrorKind, Result};
use crate::base::work::{BRIEF, Meter, Outcome, Steps};
use crate::family::Finding;
use crate::model::sat::{Cnf, Inclusion, Lit, Model, Written};

/// The work of each method in the first round. It grows by half from round to round.
const FIRST_WORK: Steps = BRIEF / 4;
/// Without a time limit, the search gets so many times its usual work while each round proves further clauses.
const PATIENCE: Steps = 5;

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
    Undecided {
        /// How far it is known that each model is a legal grid.
        models: Reach,
        /// How far it is known that each legal grid has a model.
        grids: Reach,
    },
}

/// What is known about one direction.
pub(crate) enum Reach {
    Proved,
    Partial {
        /// So many were listed, and were no fault.
        listed: usize,
        /// How many clauses of the other formula are proved for all, out of its `total`.
        proved: usize,
        total: usize,
        /// One of the others, in words.
        open: Option<String>,
    },
}

impl Grade {
    /// Its name, which stays the same in every release.
    pub(crate) fn verdict(&self) -> &'static str {
        match self {
            Self::Right => "right",
            Self::TooWeak(..) => "too weak",
            Self::TooStrong { .. } => "too strong",
            Self::Undecided { .. } => "undecided",
        }
    }

    pub(crate) fn example(&self) -> Option<&Example> {
        match self {
            Self::TooWeak(example, _) | Self::TooStrong { example, .. } => Some(example),
            Self::Right | Self::Undecided { .. } => None,
        }
    }
}

/// Our formula, in the numbering of theirs.
struct Tied {
    cnf: Cnf,
    /// What each of our variables has become: one of theirs, or a new one.
    literals: Vec<Lit>,
    /// The variables that both have, sorted.
    shared: Vec<Lit>,
}

/// Their formula and ours, which share only the answer variables.
struct Pair<'a> {
    formula: &'a Formula<'a>,
    theirs: &'a Written,
    answers: Answers,
    ours: Tied,
}

/// The search for a model of one formula that the other shuts out.
struct Direction<'a> {
    on_answers: Inclusion<'a>,
    /// The same with all variables shared that have one name in both, such as those of tiles. That is far easier to prove,
    /// and implies the other. If it fails, that shows nothing.
    on_names: Option<Inclusion<'a>>,
}

impl Formula<'_> {
    /// Compares `theirs` with this formula, and adds to its notes. Without a time limit, it gives up after a fixed amount of work.
    pub(crate) fn grade(&self, theirs: &mut Written, meter: &mut Meter) -> Result<Grade> {
        let answers = self.answers(theirs, meter)?;
        let ours = self.tied(theirs, &answers, &FxHashMap::default(), meter)?;
        let mut namesakes = theirs.by_name();
        namesakes.retain(|_, variable| ours.shared.binary_search(variable).is_err());
        let by_names = (!namesakes.is_empty())
            .then(|| self.tied(theirs, &answers, &namesakes, meter))
            .transpose()?;
        Pair { formula: self, theirs, answers, ours }.grade(by_names.as_ref(), meter)
    }

    /// This formula with the `answers` of `theirs` in it, and each of the `namesakes` in place of our variable of that name.
    fn tied(
        &self,
        theirs: &Written,
        answers: &Answers,
        namesakes: &FxHashMap<&str, Lit>,
        meter: &mut Meter,
    ) -> Result<Tied> {
        let new = |index: usize| Lit::from_index(theirs.variables() + index, true);
        let mut shared = FxHashSet::from_iter(answers.values().copied());
        let mut literals = Vec::from_iter((0..self.cnf.variables()).map(new));
        for (&fact, &variable) in answers {
            if let Value::Of(own) = self.literal_for(fact) {
                literals[own.index()] = variable ^ own.is_negative();
            }
        }
        for (index, literal) in literals.iter_mut().enumerate() {
            if let Some(&namesake) = namesakes.get(self.cnf.describe(index).0)
                && *literal == new(index)
                && shared.insert(namesake)
            {
                *literal = namesake;
            }
        }
        let mut tied = Tied { cnf: Cnf::default(), literals, shared: shared.into_iter().collect() };
        tied.shared.sort_unstable();
        for clause in self.cnf.clauses() {
            meter.tick(4 * clause.len())?;
            tied.cnf.push(&Vec::from_iter(clause.iter().map(|&own| tied.literal(own))))?;
        }
        // These answer variables have none of ours to themselves: `show` beside `uncovered`, or one with a fixed value.
        for (&fact, &variable) in answers {
            match self.literal_for(fact) {
                Value::Of(own) if tied.literal(own) == variable => {}
                Value::Of(own) => {
                    let own = tied.literal(own);
                    tied.cnf.push(&[!variable, own]).and(tied.cnf.push(&[variable, !own]))?;
                }
                Value::Always(holds) => tied.cnf.push(&[variable ^ !holds])?,
            }
        }
        Ok(tied)
    }
}

impl Tied {
    fn literal(&self, own: Lit) -> Lit {
        self.literals[own.index()] ^ own.is_negative()
    }
}

impl Pair<'_> {
    /// Their formula plus the clauses that follow from it by the pigeonhole principle, or `None` if there are none. Textbooks
    /// seldom say both that a group has a symbol and that it has no second one, since either follows from the other.
    fn with_pigeonholes(&self, meter: &mut Meter) -> Result<Option<Cnf>> {
        let Formula { rules, board, .. } = *self.formula;
        let shows =
            |cell, symbol| self.answers.get(&Fact::Shows(cell, rules.rank(symbol))).copied();
        let in_group = |group: &Group, symbol| {
            Vec::from_iter(group.cells.iter().filter_map(|&cell| shows(cell, symbol)))
        };
        let in_cell =
            |cell| Vec::from_iter(rules.symbols.iter().filter_map(|&symbol| shows(cell, symbol)));
        let mut families = Vec::new();
        for run in rules.groups(board, meter)?.chunk_by(|one, other| one.grouping == other.grouping)
        {
            if let Grouping { least: 1, most: 1, symbols, .. } = &rules.groupings[run[0].grouping] {
                let sets = run
                    .iter()
                    .flat_map(|group| symbols.iter().map(|&symbol| in_group(group, symbol)));
                families.push(sets.collect());
            }
        }
        if families.is_empty() {
            return Ok(None);
        }
        families.push(board.set_cells().map(in_cell).collect());
        Ok(meter
            .attempt_extra(|meter| self.theirs.cnf.with_pigeonholes(families, meter))?
            .flatten())
    }

    /// The two directions take turns, with ever more work, since either may be hard while the other has a plain fault.
    fn grade(&self, by_names: Option<&Tied>, meter: &mut Meter) -> Result<Grade> {
        let (ours, theirs) = (&self.ours, &self.theirs.cnf);
        let counted = self.with_pigeonholes(meter)?;
        let known = counted.as_ref().unwrap_or(theirs);
        // Each is dropped once it is decided.
        let mut weak = Some(Direction {
            on_answers: Inclusion::new(known, &ours.cnf, &ours.shared),
            on_names: by_names.map(|ours| Inclusion::new(known, &ours.cnf, &ours.shared)),
        });
        let mut strong = Some(Direction {
            on_answers: Inclusion::new(&ours.cnf, theirs, &ours.shared),
            on_names: by_names.map(|ours| Inclusion::new(&ours.cnf, theirs, &ours.shared)),
        });
        let (mut too_strong, mut work) = (None, FIRST_WORK);
        let (start, mut has_advanced) = (meter.steps(), false);
        let proved = |directions: [&Option<Direction>; 2]| {
            directions.map(|one| one.as_ref().map(|one| one.on_answers.proved().0))
        };
        let mut rounds = || {
            while weak.is_some() || strong.is_some() {
                let allowed = meter.tuning.grading_work * if has_advanced { PATIENCE } else { 1 };
                if !meter.budget.has_deadline() && meter.steps() - start >= allowed {
                    break;
                }
                let before = proved([&weak, &strong]);
                if let Some(model) = advance(&mut weak, work, meter)? {
                    return self.too_weak(&model, meter).map(Some);
                }
                if let Some(model) = advance(&mut strong, work, meter)? {
                    (too_strong, strong) = (Some(self.too_strong(&model, meter)?), None);
                }
                work = work.saturating_add(work / 2);
                has_advanced = proved([&weak, &strong]) != before;
            }
            Ok(None)
        };
        match rounds() {
            Ok(Some((example, finding))) => return Ok(Grade::TooWeak(example, finding)),
            Err(error) if error.kind() != ErrorKind::TimeLimit => return Err(error),
            _ => {}
        }
        let reach = |direction: Option<Direction>| {
            let Some(Direction { on_answers: search, .. }) = direction else {
                return Reach::Proved;
            };
            let (proved, total) = search.proved();
            let open = search.open_clause().map(|clause| self.in_words(clause));
            Reach::Partial { listed: search.listed, proved, total, open }
        };
        Ok(match (too_strong, weak, strong) {
            (Some((example, shut_out)), weak, _) => {
                Grade::TooStrong { example, shut_out, is_sound: weak.is_none() }
            }
            (None, None, None) => Grade::Right,
            (None, weak, strong) => Grade::Undecided { models: reach(weak), grids: reach(strong) },
        })
    }
}

/// Gives a `direction` its turn, and drops it if that proves it. Returns a counterexample, if it finds one.
fn advance(
    direction: &mut Option<Direction>,
    work: Steps,
    meter: &mut Meter,
) -> Result<Option<Model>> {
    let Some(Direction { on_answers, on_names }) = direction else { return Ok(None) };
    let outcome = match on_names.as_mut().map(|search| search.refine(work, meter)).transpose()? {
        Some(proved @ Outcome::Impossible(())) => proved,
        other => {
            on_names.take_if(|_| matches!(other, Some(Outcome::Found(_))));
            on_answers.search(work, meter)?
        }
    };
    direction.take_if(|_| matches!(outcome, Outcome::Impossible(())));
    Ok(outcome.found())
}
