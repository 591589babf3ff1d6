//! Writes a formula as DIMACS CNF.

use std::io::{self, Write};

use super::{Cnf, Lit};
use crate::model::comment::write_comment;

impl Cnf {
    /// Writes the clauses and then `units`, without comments.
    pub(super) fn write_bare(&self, units: &[Lit], output: &mut impl Write) -> io::Result<()> {
        writeln!(output, "p cnf {} {}", self.variables(), self.len() + units.len())?;
        self.clauses().chain(units.chunks(1)).try_for_each(|clause| write_clause(clause, output))
    }

    /// Writes a named formula: `comments`, its groups, its variables and its clauses. If
    /// `annotated`, each clause is also put into words.
    pub(crate) fn write(
        &self,
        comments: &[String],
        annotated: bool,
        output: &mut impl Write,
    ) -> io::Result<()> {
        comments.iter().try_for_each(|comment| write_comment(output, comment))?;
        writeln!(output, "c")?;
        for group in self.groups() {
            let range = match group.clauses.is_empty() {
                true => "no clauses".to_owned(),
                false => format!("clauses {}-{}", group.clauses.start + 1, group.clauses.end),
            };
            write_comment(output, &format!("group {}: {range}: {}", group.name, group.rule))?;
        }
        writeln!(output, "c")?;
        for variable in 0..self.variables() {
            writeln!(output, "c varname {} {}", variable + 1, self.describe(variable).0)?;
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

    /// A clause of a named formula, read as an implication.
    pub(crate) fn in_words(&self, index: usize) -> String {
        let clause = self.clause(index);
        let meanings = |positive: bool, joint: &str| {
            let literals = clause.iter().filter(|literal| literal.is_positive() == positive);
            literals.map(|literal| self.describe(literal.index()).1).collect::<Vec<_>>().join(joint)
        };
        let (premises, conclusions) = (meanings(false, " and "), meanings(true, " or "));
        let words = match (premises.is_empty(), conclusions.is_empty()) {
            (true, true) => "there is no way (the empty clause)".into(),
            (true, false) => conclusions,
            (false, true) if clause.len() == 2 => format!("not both {premises}"),
            (false, true) => format!("it is not so that {premises}"),
            (false, false) => format!("if {premises}, then {conclusions}"),
        };
        self.purpose(index).map(|purpose| format!("{purpose}, ")).unwrap_or_default() + &words
    }
}

fn write_clause(clause: &[Lit], output: &mut impl Write) -> io::Result<()> {
    for literal in clause {
        output.write_all(itoa::Buffer::new().format(literal.to_dimacs()).as_bytes())?;
        output.write_all(b" ")?;
    }
    output.write_all(b"0\n")
}
