//! Writes a formula as DIMACS CNF.

use std::io::{self, Write};

use super::{Cnf, Lit};
use crate::model::comment::write_comment;

const DEAD_ENDS_NAMED: usize = 10;

impl Cnf {
    /// Writes the clauses and then `units`, without comments.
    pub(super) fn write_bare(&self, units: &[Lit], output: &mut impl Write) -> io::Result<()> {
        writeln!(output, "p cnf {} {}", self.variables(), self.len() + units.len())?;
        self.clauses().chain(units.chunks(1)).try_for_each(|clause| write_clause(clause, output))
    }

    /// Writes a named formula: `comments`, its groups, its variables and its clauses. If
    /// `annotated`, each clause is also put into words. If there is a number `shown`, a model
    /// counter is told to count the values of the first so many variables.
    pub(crate) fn write(
        &self,
        comments: impl Iterator<Item = String>,
        shown: Option<usize>,
        annotated: bool,
        output: &mut impl Write,
    ) -> io::Result<()> {
        self.write_legend(comments, output)?;
        if let Some(shown) = shown {
            // It is one line however long, since Ganak and CryptoMiniSat refuse a second.
            write!(output, "c t pmc\nc p show ")?;
            (1..=shown).try_for_each(|variable| write!(output, "{variable} "))?;
            writeln!(output, "0")?;
        }
        if !annotated {
            return self.write_bare(&[], output);
        }
        writeln!(output, "p cnf {} {}", self.variables(), self.len())?;
        for group in self.groups() {
            for index in group.clauses.clone() {
                write_comment(output, &format!("{}: {}", group.name, self.in_words(index)))?;
                write_clause(self.clause(index), output)?;
            }
        }
        Ok(())
    }

    /// Writes a named formula as incremental CNF, for [`write_query`] and [`write_clause`] to go on.
    pub(crate) fn write_incremental(
        &self,
        comments: impl Iterator<Item = String>,
        output: &mut impl Write,
    ) -> io::Result<()> {
        self.write_legend(comments, output)?;
        writeln!(output, "p inccnf")?;
        self.clauses().try_for_each(|clause| write_clause(clause, output))
    }

    fn write_legend(
        &self,
        mut comments: impl Iterator<Item = String>,
        output: &mut impl Write,
    ) -> io::Result<()> {
        comments.try_for_each(|comment| write_comment(output, &comment))?;
        writeln!(output, "c")?;
        for group in self.groups() {
            let range = match group.clauses.is_empty() {
                true => "no clauses".to_owned(),
                false => format!("clauses {}-{}", group.clauses.start + 1, group.clauses.end),
            };
            write_comment(output, &format!("group {}: {range}: {}", group.name, group.rule))?;
        }
        for &variable in self.dead_ends.iter().take(DEAD_ENDS_NAMED) {
            let (name, meaning) = self.describe(variable);
            write_comment(
                output,
                &format!("Unsatisfiable: {meaning}, so {name} is said to be true and false."),
            )?;
        }
        writeln!(output, "c")?;
        for variable in 0..self.variables() {
            writeln!(output, "c varname {} {}", variable + 1, self.describe(variable).0)?;
        }
        Ok(())
    }

    /// A clause of a named formula, read as an implication.
    pub(crate) fn in_words(&self, index: usize) -> String {
        let clause = self.clause(index);
        let mut words = clause_in_words(clause, |variable| self.describe(variable).1.into());
        if clause[0].is_negative() && self.dead_ends.binary_search(&clause[0].index()).is_ok() {
            words = format!(
                "{}, but the rules demand one, so no model exists",
                self.describe(clause[0].index()).1
            );
        }
        self.purpose(index).map(|purpose| format!("{purpose}, ")).unwrap_or_default() + &words
    }
}

/// `clause` as an implication. `meaning` gives a statement for the index of a variable.
pub(crate) fn clause_in_words(clause: &[Lit], meaning: impl Fn(usize) -> String) -> String {
    let meanings = |positive: bool, joint: &str| {
        let literals = clause.iter().filter(|literal| literal.is_positive() == positive);
        Vec::from_iter(literals.map(|literal| meaning(literal.index()))).join(joint)
    };
    let (premises, conclusions) = (meanings(false, " and "), meanings(true, " or "));
    match (premises.is_empty(), conclusions.is_empty()) {
        (true, true) => "this clause is empty, so nothing meets it".into(),
        (true, false) => conclusions,
        (false, true) if clause.len() == 2 => format!("not both {premises}"),
        (false, true) => format!("it is not so that {premises}"),
        (false, false) => format!("if {premises}, then {conclusions}"),
    }
}

/// Writes a query of incremental CNF below a `remark`.
pub(crate) fn write_query(
    remark: &str,
    assumptions: &[Lit],
    output: &mut impl Write,
) -> io::Result<()> {
    write_comment(output, remark)?;
    output.write_all(b"a ")?;
    write_clause(assumptions, output)
}

pub(crate) fn write_clause(clause: &[Lit], output: &mut impl Write) -> io::Result<()> {
    for literal in clause {
        output.write_all(itoa::Buffer::new().format(literal.to_dimacs()).as_bytes())?;
        output.write_all(b" ")?;
    }
    output.write_all(b"0\n")
}
