//! A formula in conjunctive normal form, with named variables and named groups of clauses.

use std::collections::BTreeSet;
use std::fmt::{Arguments, Write as _};
use std::ops::Range;

use super::Lit;
use crate::base::error::{Error, Result, joined};
use crate::base::limits;
use crate::base::work::Meter;

/// A formula with more variables and literals than this is measured before it is stored.
const STORED_UNMEASURED: usize = 1 << 20;

/// Whether a formula keeps the names of its variables. Only files need them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Naming {
    Named,
    Anonymous,
}

/// The clauses that state one rule.
pub(crate) struct Group {
    pub name: &'static str,
    pub rule: String,
    pub clauses: Range<usize>,
}

#[derive(Default)]
pub(crate) struct Cnf {
    variables: usize,
    literals: Vec<Lit>,
    ends: Vec<u32>,
    groups: Vec<Group>,
    /// For each variable its name, a space and its meaning.
    names: String,
    name_ends: Vec<usize>,
    /// By clause, for those whose literals do not show it: what it is there for.
    purposes: Vec<(usize, String)>,
    /// For each clause that had no literal, the index of the variable that stands in. They are ascending.
    pub(super) dead_ends: Vec<usize>,
}

impl Cnf {
    /// Runs `encode`, twice if the formula is large: the limits are checked before memory is taken.
    pub(crate) fn build<T>(
        naming: Naming,
        meter: &mut Meter,
        encode: impl Fn(&mut Builder<'_>) -> Result<T>,
    ) -> Result<(Self, T)> {
        Self::build_from(0, naming, meter, encode)
    }

    /// Further clauses for a formula that has so many `variables`.
    pub(crate) fn build_after<T>(
        variables: usize,
        meter: &mut Meter,
        encode: impl Fn(&mut Builder<'_>) -> Result<T>,
    ) -> Result<(Self, T)> {
        Self::build_from(variables, Naming::Anonymous, meter, encode)
    }

    fn build_from<T>(
        first: usize,
        naming: Naming,
        meter: &mut Meter,
        encode: impl Fn(&mut Builder<'_>) -> Result<T>,
    ) -> Result<(Self, T)> {
        let mut room = first + STORED_UNMEASURED;
        loop {
            let mut builder = Builder {
                cnf: Self { variables: first, ..Self::default() },
                naming,
                meter,
                room,
                clauses: 0,
                literals: 0,
            };
            let variables = encode(&mut builder)?;
            if builder.is_storing() {
                builder.meter.figures().variables += builder.cnf.variables - first;
                builder.meter.figures().clauses += builder.clauses;
                return Ok((builder.cnf, variables));
            }
            room = usize::MAX;
        }
    }

    /// Drops each clause that an earlier one has said already.
    pub(crate) fn drop_repeats(&mut self, meter: &mut Meter) -> Result<()> {
        let key = |clause: &[Lit]| {
            let spread =
                |literal: &Lit| (literal.code() as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            clause
                .iter()
                .map(spread)
                .fold(0_u64, |sum, code| sum.wrapping_add(code.wrapping_mul(code >> 31 | 1)))
        };
        let sorted = |clause: &[Lit]| clause.iter().copied().collect::<BTreeSet<_>>();
        let mut keys: Vec<(u64, usize)> = self.clauses().map(key).zip(0..).collect();
        meter.tick(self.literals.len())?;
        keys.sort_unstable();
        let mut repeats = Vec::new();
        for alike in keys.chunk_by(|one, other| one.0 == other.0).filter(|alike| alike.len() > 1) {
            meter.tick(16 * alike.len())?;
            let mut seen = BTreeSet::new();
            repeats.extend(
                alike
                    .iter()
                    .map(|key| key.1)
                    .filter(|&index| !seen.insert(sorted(self.clause(index)))),
            );
        }
        repeats.sort_unstable();
        meter.figures().clauses -= repeats.len();
        self.remove(&repeats);
        Ok(())
    }

    /// Drops the clauses of each group whose name is one of `names`, and keeps their variables.
    pub(crate) fn leave_out(&mut self, names: &[String]) -> Result<()> {
        let mut known = Vec::from_iter(self.groups.iter().map(|group| group.name));
        known.dedup();
        if let Some(stray) = names.iter().find(|name| !known.contains(&name.as_str())) {
            let known = joined(known.iter().map(|name| format!("`{name}`")), "and");
            return Err(Error::input(format!(
                "this formula has no group `{stray}`; it has {known}"
            )));
        }
        let left_out =
            self.groups.iter().filter(|group| names.iter().any(|name| name == group.name));
        let dropped = Vec::from_iter(left_out.flat_map(|group| group.clauses.clone()));
        let units =
            dropped.iter().filter_map(|&index| <[Lit; 1]>::try_from(self.clause(index)).ok());
        let units = BTreeSet::from_iter(units.map(|[unit]| unit.index()));
        self.dead_ends.retain(|variable| !units.contains(variable));
        self.remove(&dropped);
        Ok(())
    }

    /// Drops the clauses with these `sorted` indices.
    fn remove(&mut self, sorted: &[usize]) {
        if sorted.is_empty() {
            return;
        }
        let is_kept = |index: usize| sorted.binary_search(&index).is_err();
        let moved = |index: usize| index - sorted.partition_point(|&other| other < index);
        let (mut literals, mut ends) = (Vec::new(), Vec::new());
        for index in (0..self.len()).filter(|&index| is_kept(index)) {
            literals.extend(self.clause(index));
            ends.push(literals.len() as u32);
        }
        (self.literals, self.ends) = (literals, ends);
        self.groups
            .iter_mut()
            .for_each(|group| group.clauses = moved(group.clauses.start)..moved(group.clauses.end));
        self.purposes.retain(|&(index, _)| is_kept(index));
        self.purposes.iter_mut().for_each(|(index, _)| *index = moved(*index));
    }

    /// Adds any clause as it is, even an empty one, to a formula that has neither names nor groups.
    pub(crate) fn push(&mut self, clause: &[Lit]) -> Result<()> {
        self.variables =
            clause.iter().map(|literal| literal.index() + 1).fold(self.variables, usize::max);
        self.literals.extend(clause);
        self.ends.push(self.literals.len() as u32);
        limits::check(self.len(), limits::CLAUSES, "the formula", "clauses")?;
        limits::check(self.literals.len(), limits::LITERALS, "the formula", "literals")
    }

    pub(crate) fn variables(&self) -> usize {
        self.variables
    }

    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    pub(crate) fn clause(&self, index: usize) -> &[Lit] {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.literals[start as usize..self.ends[index] as usize]
    }

    pub(crate) fn clauses(&self) -> impl Iterator<Item = &[Lit]> + Clone {
        (0..self.len()).map(|index| self.clause(index))
    }

    pub(crate) fn groups(&self) -> &[Group] {
        &self.groups
    }

    /// Each run of groups that have one name, such as the count of each piece, with all its clauses.
    pub(crate) fn runs_of_groups(&self) -> impl Iterator<Item = (&[Group], Range<usize>)> {
        let runs = self.groups.chunk_by(|one, next| one.name == next.name);
        runs.map(|run| (run, run[0].clauses.start..run[run.len() - 1].clauses.end))
    }

    /// The name and the meaning of a variable of a [`Naming::Named`] formula.
    pub(crate) fn describe(&self, variable: usize) -> (&str, &str) {
        let start = variable.checked_sub(1).map_or(0, |before| self.name_ends[before]);
        self.names[start..self.name_ends[variable]].split_once(' ').unwrap_or_default()
    }

    pub(super) fn purpose(&self, clause: usize) -> Option<&str> {
        let found = self.purposes.binary_search_by_key(&clause, |(index, _)| *index).ok()?;
        Some(&self.purposes[found].1)
    }

    /// The first clause that `model` leaves false, and its group.
    pub(crate) fn broken_by(&self, model: &Model) -> Option<(usize, &Group)> {
        self.broken_by_part(model, 0..self.variables)
    }

    /// The same if only the variables in `known` have their values from `model`. The others get theirs by
    /// one pass of unit propagation. That is complete for variables that are defined before they are used,
    /// as those of a totalizer are.
    pub(crate) fn broken_by_part(
        &self,
        model: &Model,
        known: Range<usize>,
    ) -> Option<(usize, &Group)> {
        let value =
            |index| known.contains(&index).then(|| model.holds(Lit::from_index(index, true)));
        let mut values = Vec::from_iter((0..self.variables).map(value));
        let index = self.clauses().position(|clause| {
            let is_false = |literal: &&Lit| values[literal.index()] == Some(!literal.is_positive());
            let mut left = clause.iter().filter(|literal| !is_false(literal));
            let (first, second) = (left.next(), left.next());
            if let (Some(unit), None) = (first, second) {
                values[unit.index()] = Some(unit.is_positive());
            }
            first.is_none()
        })?;
        Some((index, self.groups.iter().find(|group| group.clauses.contains(&index))?))
    }
}

/// Takes the variables and clauses of a formula. Every clause follows a call of [`Self::group`].
pub(crate) struct Builder<'a> {
    cnf: Cnf,
    naming: Naming,
    meter: &'a mut Meter,
    /// Past this many variables and literals, they are only counted.
    room: usize,
    clauses: usize,
    literals: usize,
}

impl Builder<'_> {
    fn is_storing(&self) -> bool {
        self.cnf.variables + self.literals <= self.room
    }

    pub(crate) fn variables(&self) -> usize {
        self.cnf.variables
    }

    /// A new variable. Its `name` has no spaces; its `meaning` is a statement.
    pub(crate) fn variable(&mut self, name: Arguments<'_>, meaning: Arguments<'_>) -> Result<Lit> {
        self.cnf.variables += 1;
        limits::check(self.cnf.variables, limits::CLAUSES, "the formula", "clauses and variables")?;
        if self.naming == Naming::Named && self.is_storing() {
            self.meter.tick(16)?;
            // Writing to a string cannot fail.
            let _ = write!(self.cnf.names, "{name} {meaning}");
            self.cnf.name_ends.push(self.cnf.names.len());
        }
        Ok(Lit::from_index(self.cnf.variables - 1, true))
    }

    /// A new variable of a formula that nobody reads.
    pub(crate) fn unnamed(&mut self) -> Result<Lit> {
        self.variable(format_args!(""), format_args!(""))
    }

    /// Starts the clauses that state `rule`.
    pub(crate) fn group(&mut self, name: &'static str, rule: impl Into<String>) {
        self.cnf.groups.push(Group {
            name,
            rule: rule.into(),
            clauses: self.clauses..self.clauses,
        });
    }

    /// Says what the next clause is there for.
    pub(crate) fn purpose(&mut self, purpose: Arguments<'_>) {
        if self.naming == Naming::Named && self.is_storing() {
            self.cnf.purposes.push((self.clauses, purpose.to_string()));
        }
    }

    /// Adds a clause, in which no variable may occur twice. Proof checkers fail on an empty one, so
    /// that becomes two, `x` and `not x` for a new variable.
    pub(crate) fn clause(&mut self, literals: impl IntoIterator<Item = Lit>) -> Result<()> {
        let mut literals = literals.into_iter().peekable();
        if literals.peek().is_some() {
            return self.push(literals);
        }
        let number = self.clauses + 1;
        let purpose = self.cnf.purposes.pop_if(|(clause, _)| *clause == self.clauses);
        let purpose = purpose.map_or("to meet this rule".into(), |(_, purpose)| purpose);
        let no_way = self.variable(
            format_args!("no-way({number})"),
            format_args!("there is no way {purpose}"),
        )?;
        if self.naming == Naming::Named && self.is_storing() {
            self.cnf.dead_ends.push(no_way.index());
        }
        self.push([no_way])?;
        self.push([!no_way])
    }

    fn push(&mut self, literals: impl IntoIterator<Item = Lit>) -> Result<()> {
        let before = self.literals;
        if self.is_storing() {
            self.cnf.literals.extend(literals);
            self.literals = self.cnf.literals.len();
            self.cnf.ends.push(self.literals as u32);
        } else {
            self.literals += literals.into_iter().count();
        }
        self.clauses += 1;
        if let Some(group) = self.cnf.groups.last_mut() {
            group.clauses.end = self.clauses;
        }
        limits::check(self.clauses, limits::CLAUSES, "the formula", "clauses")?;
        limits::check(self.literals, limits::LITERALS, "the formula", "literals")?;
        self.meter.tick(1 + self.literals - before)
    }

    pub(crate) fn meter(&mut self) -> &mut Meter {
        self.meter
    }

    /// Records work that an encoder did between clauses.
    pub(crate) fn tick(&mut self, steps: usize) -> Result<()> {
        self.meter.tick(steps)
    }
}

/// The true variables of an assignment. All others are false.
#[derive(Clone, Default)]
pub(crate) struct Model(Vec<bool>);

impl Model {
    pub(crate) fn holds(&self, literal: Lit) -> bool {
        self.0.get(literal.index()).is_some_and(|&value| value) == literal.is_positive()
    }
}

impl FromIterator<Lit> for Model {
    fn from_iter<I: IntoIterator<Item = Lit>>(literals: I) -> Self {
        let mut values = Vec::new();
        for literal in literals.into_iter().filter(|literal| literal.is_positive()) {
            values.resize(values.len().max(literal.index() + 1), false);
            values[literal.index()] = true;
        }
        Self(values)
    }
}
