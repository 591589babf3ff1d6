//! A board's model: clauses, queries and graphs, as lists to read and as files.

use serde::Deserialize;
use serde_json::{Value, json};

use super::Page;
use crate::api::formula::number;
use crate::api::{Decoded, written};
use crate::base::error::Result;
use crate::family::ModelFormat;
use crate::family::tiling::Formula;
use crate::model::sat::Lit;
use crate::render::graph;
use crate::render::parts::Parts;
use crate::render::picture::{Medium, Picture};
use crate::render::tiling::Scene;

/// The lines that are shown together.
const AT_ONCE: usize = 50;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum FileFormat {
    Cnf,
    Icnf,
    Edge,
    Dot,
    Svg,
}

/// A clause or a query: its DIMACS `text`, what it says, its variables' names, and the cells that they speak of.
fn line(formula: &Formula<'_>, literals: &[Lit], text: String, words: &str) -> Value {
    let variables = || literals.iter().map(|literal| literal.index());
    json!({
        "text": text,
        "words": words,
        "names": Vec::from_iter(variables().map(|index| format!("{} = {}", index + 1, formula.cnf.describe(index).0))),
        "cells": Vec::from_iter(variables().flat_map(|index| formula.cells_of(index))),
    })
}

/// The `lines` after the first `skip` of so many in `total`, and where the next ones start, if there are more.
fn listing(lines: impl Iterator<Item = Value>, skip: usize, total: usize) -> Value {
    let next = Some(skip.saturating_add(AT_ONCE)).filter(|&next| next < total);
    json!({ "lines": Vec::from_iter(lines.take(AT_ONCE)), "total": total, "next": next })
}

impl Page {
    /// The formula's header and groups, and the clauses of one `group` after the first `skip`.
    pub(super) fn clauses(&self, group: usize, skip: usize) -> Result<Value> {
        let formula = self.rules.formula(&self.board()?, &self.options)?;
        let (formula, cnf) = (formula.encoding(), &formula.encoding().cnf);
        let indices = cnf.groups().get(group).map_or(0..0, |group| group.clauses.clone());
        let lines = indices.clone().skip(skip).map(|index| {
            let text =
                String::from_iter(cnf.clause(index).iter().map(|&one| format!("{} ", number(one))));
            line(formula, cnf.clause(index), text + "0", &cnf.in_words(index))
        });
        let groups = cnf.groups().iter();
        Ok(json!({
            "header": format!("p cnf {} {}", cnf.variables(), cnf.len()),
            "groups": Vec::from_iter(groups.map(|one| json!({ "name": one.name, "rule": one.rule, "size": one.clauses.len() }))),
            "listing": listing(lines, skip, indices.len()),
        }))
    }

    /// The textbook strategy's queries after the first `skip`, as the incremental CNF file has them.
    pub(super) fn queries(&self, skip: usize) -> Result<Value> {
        let (formula, file) =
            (self.rules.formula(&self.board()?, &self.options)?, self.encoded(ModelFormat::Icnf)?);
        // Each query is a line of assumptions, below a comment with its question and the answer.
        let pairs = file.lines().zip(file.lines().skip(1));
        let queries = Vec::from_iter(pairs.filter(|(_, text)| text.starts_with("a ")));
        let lines = queries.iter().skip(skip).map(|&(comment, text)| {
            let numbers =
                text.split(' ').filter_map(|word| word.parse().ok()).filter(|&number| number != 0);
            line(
                formula.encoding(),
                &Vec::from_iter(numbers.map(Lit::from_dimacs)),
                text.into(),
                comment.trim_start_matches("c "),
            )
        });
        Ok(listing(lines, skip, queries.len()))
    }

    /// A game's graph as an SVG, and the sentences that say how to read it.
    pub(super) fn graph(&self) -> Result<Value> {
        let board = &self.board()?;
        let file = self
            .rules
            .call(board, &self.options, |meter| self.rules.family.graph(board, true, meter))?;
        Ok(json!({ "graph": graph::svg(&file), "story": file.comments }))
    }

    fn encoded(&self, format: ModelFormat) -> Result<String> {
        written(|file| self.rules.encode(&self.board()?, format, &self.options, file))
    }

    /// The text of a file to download.
    pub(super) fn file(&self, format: FileFormat) -> Result<Value> {
        let text = match format {
            FileFormat::Cnf => self.encoded(ModelFormat::AnnotatedCnf),
            FileFormat::Icnf => self.encoded(ModelFormat::Icnf),
            FileFormat::Edge => self.encoded(ModelFormat::Edge),
            FileFormat::Dot => self.encoded(ModelFormat::Dot),
            FileFormat::Svg => {
                self.rules.draw(&self.rules.solve(&self.board()?, &self.options)?, &self.options)
            }
        };
        text.map(Value::from)
    }

    /// A picture of what a SAT solver's `result` says, or why it is wrong.
    pub(super) fn decode(&self, result: &[u8]) -> Result<Value> {
        let (rules, board) = (self.rules.family.tiling_for("decoding")?, &self.board()?);
        let picture = match self.rules.decode(board, result, &self.options)? {
            Decoded::Accepted { answer, note } => {
                let scene = Scene { rules, board, medium: Medium::Slide };
                scene.outlined(format!("Accepted: {note}"), answer.answered().solution)
            }
            Decoded::Rejected { reason, clause } => Picture {
                title: format!("Rejected: {reason}"),
                story: Vec::from_iter(clause.map(|clause| format!("The clause is {clause}."))),
                ..Picture::default()
            },
        };
        Ok(json!(Parts::of(&picture)))
    }
}
