//! A board's model: clauses, queries and graphs, as lists to read and as files.

use serde::Deserialize;
use serde_json::{Value, json};

use super::Page;
use crate::api::formula::number;
use crate::api::{Decoded, written};
use crate::base::error::{Error, Result};
use crate::family::ModelFormat;
use crate::family::tiling::{Formula, Grade, Step};
use crate::grid::Cell;
use crate::model::sat::Lit;
use crate::render::graph;
use crate::render::parts::Parts;
use crate::render::picture::{Medium, Picture};
use crate::render::tiling::Scene;

/// A larger graph could not be read, and would keep the browser busy for seconds.
const MOST_NODES: usize = 2500;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum FileFormat {
    Cnf,
    Icnf,
    Edge,
    Dot,
    Svg,
}

/// A clause, or with the `prefix` "a " a query: its DIMACS text, its `words`, its variables' names, and the cells
/// that they speak of.
fn line(formula: &Formula<'_>, prefix: &str, literals: &[Lit], words: &str) -> Value {
    let variables = || literals.iter().map(|literal| literal.index());
    let numbers = String::from_iter(literals.iter().map(|&one| format!("{} ", number(one))));
    let name = |index: usize| format!("{} = {}", index + 1, formula.cnf.describe(index).0);
    json!({
        "text": format!("{prefix}{numbers}0"),
        "words": words,
        "names": Vec::from_iter(variables().map(name)),
        "cells": Vec::from_iter(variables().flat_map(|index| formula.cells_of(index))),
    })
}

impl Page {
    /// The formula's header, and its groups of clauses.
    pub(super) fn formula(&self) -> Result<Value> {
        let formula = self.rules.formula(&self.board()?, &self.options)?;
        let cnf = &formula.encoding().cnf;
        let groups = cnf.runs_of_groups().map(|(run, clauses)| {
            let rules = Vec::from_iter(run.iter().map(|one| one.rule.as_str()));
            json!({ "name": run[0].name, "rule": rules.join("; "), "size": clauses.len() })
        });
        let header = format!("p cnf {} {}", cnf.variables(), cnf.len());
        Ok(json!({ "header": header, "groups": Vec::from_iter(groups) }))
    }

    /// `take` clauses of one `group`, after its first `skip`.
    pub(super) fn clauses(&self, group: usize, skip: usize, take: usize) -> Result<Value> {
        let formula = self.rules.formula(&self.board()?, &self.options)?;
        let (formula, cnf) = (formula.encoding(), &formula.encoding().cnf);
        let shown = cnf.runs_of_groups().nth(group).map_or(0..0, |run| run.1).skip(skip).take(take);
        Ok(shown.map(|index| line(formula, "", cnf.clause(index), &cnf.in_words(index))).collect())
    }

    /// All queries of the textbook strategy, in order.
    pub(super) fn queries(&self) -> Result<Value> {
        let (formula, mut lines) = (self.rules.formula(&self.board()?, &self.options)?, Vec::new());
        let mut record = |step: Step<'_>| {
            if let Step::Query(literals, words) = step {
                lines.push(line(formula.encoding(), "a ", literals, words));
            }
            Ok(())
        };
        formula.encoding().solve_by_queries(&mut record, &mut self.options.meter()?)?;
        Ok(lines.into())
    }

    /// A game's graph as an SVG, the sentences that say how to read it, and the cells that each node stands for.
    pub(super) fn graph(&self) -> Result<Value> {
        let board = &self.board()?;
        let file = self
            .rules
            .call(board, &self.options, |meter| self.rules.family.graph(board, true, meter))?;
        if file.nodes > MOST_NODES {
            return Err(Error::too_large(format!(
                "the graph has {} nodes, and this page draws at most {MOST_NODES}; download it instead",
                file.nodes
            )));
        }
        let cells = |node| {
            let (col, row) = (file.node)(node).place;
            self.rules.family.cells_of_node(board, Cell::new(row, col))
        };
        let nodes: Vec<_> = (0..file.nodes).map(cells).collect::<Result<_>>()?;
        Ok(json!({ "graph": graph::svg(&file), "story": file.comments, "nodes": nodes }))
    }

    /// The text of a file to download.
    pub(super) fn file(&self, format: FileFormat) -> Result<Value> {
        let (Self { rules, options, .. }, board) = (self, &self.board()?);
        let format = match format {
            FileFormat::Cnf => ModelFormat::AnnotatedCnf,
            FileFormat::Icnf => ModelFormat::Icnf,
            FileFormat::Edge => ModelFormat::Edge,
            FileFormat::Dot => ModelFormat::Dot,
            FileFormat::Svg => {
                return Ok(rules.draw(&rules.solve(board, options)?, options)?.into());
            }
        };
        written(|file| rules.encode(board, format, options, file)).map(Value::from)
    }

    /// A picture of the grade of someone's `formula`.
    pub(super) fn grade(&self, formula: &[u8]) -> Result<Value> {
        let grade = self.rules.grade(&self.board()?, formula, &self.options)?;
        let mut picture = grade.picture(Medium::Page);
        picture.title = match grade.grade {
            Grade::Undecided { .. } => "Undecided".into(),
            _ => format!("The formula is {}", grade.verdict()),
        };
        picture.story.extend(grade.notes().iter().map(|note| format!("Note: {note}.")));
        Ok(json!(Parts::of(&picture)))
    }

    /// A picture of what a SAT solver's `result` says, or why it is wrong.
    pub(super) fn decode(&self, result: &[u8]) -> Result<Value> {
        let (rules, board) = (self.rules.family.tiling_for("decoding")?, &self.board()?);
        let picture = match self.rules.decode(board, result, &self.options)? {
            Decoded::Accepted { answer, note } => {
                let scene = Scene { rules, board, medium: Medium::Page };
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
