//! The complete encoding as a file, other solvers' models of it, and proofs about it.

use std::io::{self, Write};

use super::encode::{Demand, Variables, encode};
use super::instance::Instance;
use super::{Tiles, Tiling};
use crate::answer::Answer;
use crate::base::bits::spell_row;
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::meter::Meter;
use crate::grid::Board;
use crate::model::graph_file::{Edge, GraphFile, Node};
use crate::model::sat::{Cnf, Engine, Model, Naming, Oracle};

/// The formula that the textbook strategy solves for one board, with its names.
pub(crate) struct Formula<'a> {
    rules: &'a Tiling,
    board: &'a Board,
    instance: Instance,
    pub cnf: Cnf,
    variables: Variables,
    /// The answer that every model must be smaller than.
    bound: Option<&'a Answer>,
}

impl<'a> Formula<'a> {
    /// With a `bound` that is a grid, adds "and smaller than this".
    pub(crate) fn new(
        rules: &'a Tiling,
        board: &'a Board,
        bound: Option<&'a Answer>,
        meter: &mut Meter,
    ) -> Result<Self> {
        let bound = bound.filter(|answer| !answer.is_impossible());
        let instance = Instance::whole(rules, board, meter)?;
        let (cnf, variables) = Cnf::build(Naming::Named, meter, |cnf| {
            let variables = encode(rules, &instance, Demand::All, cnf)?;
            if let Some(answer) = bound {
                let digits: Vec<usize> =
                    instance.cells.iter().map(|&cell| rules.color_of(answer.get(cell))).collect();
                variables.colors.below(cnf, &digits, |digit| instance.cells[digit].name())?;
            }
            Ok(variables)
        })?;
        Ok(Self { rules, board, instance, cnf, variables, bound })
    }

    pub(crate) fn write(
        &self,
        title: String,
        annotated: bool,
        output: &mut impl Write,
    ) -> io::Result<()> {
        let (rules, board) = (self.rules, self.board);
        let mut comments = vec![
            title,
            String::new(),
            format!(
                "The board, {}, with `{}` for an open cell:",
                board.size(),
                char::from(rules.open)
            ),
        ];
        let mut row = vec![0; board.cols()];
        for index in 0..board.rows() {
            spell_row(board.row(index), [rules.blocked, rules.open], &mut row);
            comments.push(format!("| {}", String::from_utf8_lossy(&row)));
        }
        for (shape, number) in rules.shapes.iter().zip(1..) {
            comments
                .push(format!("Shape {number}, which starts at its first `#` in reading order:"));
            comments.extend(shape.drawing().map(|row| format!("| {row}")));
        }
        comments.push(String::new());
        comments.push("color(r2c3,K): the cell in row 2, column 3 has the color K.".into());
        comments.push("tile(r2c3,shape1): a tile of shape 1 starts at that cell.".into());
        let colors = rules
            .colors
            .iter()
            .map(|&color| char::from(color).to_string())
            .collect::<Vec<_>>()
            .join(" < ");
        comments.push(format!(
            "The answer is the model with the smallest colors ({colors}), minimized in this order:"
        ));
        for cells in self.instance.cells.chunks(8) {
            comments.push(
                cells.iter().fold("order".into(), |line, cell| format!("{line} {}", cell.name())),
            );
        }
        if let Some(answer) = self.bound {
            comments.extend([
                String::new(),
                "The group `smaller` asks for a grid that comes before this one:".into(),
            ]);
            comments.extend(answer.rows().map(|row| format!("| {}", String::from_utf8_lossy(row))));
        }
        self.cnf.write(&comments, annotated, output)
    }

    /// The grid of a model that satisfies every clause.
    pub(crate) fn decode(&self, model: &Model) -> Answer {
        let (mut tiles, mut answer) = (Tiles::default(), Answer::impossible());
        self.variables.decode(&self.instance, model, &mut tiles);
        tiles.paint(self.rules, self.board, &mut answer);
        answer
    }

    /// Checks a grid against the rules: some model of this formula, tested clause by clause, has it.
    pub(crate) fn confirm(&self, answer: &Answer, meter: &mut Meter) -> Result<()> {
        let cells = self.instance.cells.iter().enumerate();
        let colors: Vec<_> = cells
            .map(|(index, &cell)| {
                self.variables.colors.is(index, self.rules.color_of(answer.get(cell)))
            })
            .collect();
        let mut engine = Engine::new(&self.cnf, meter)?;
        let model = engine.solve(&colors, meter)?.then(|| engine.model());
        match model.filter(|model| self.cnf.broken_by(model).is_none()) {
            Some(model) if self.decode(&model) == *answer => Ok(()),
            _ => Err(Error::solver("the answer breaks the rules; this is a bug in gridsolve")),
        }
    }
}

impl Tiling {
    /// A node for each place where a tile fits, and an edge where two conflict without overlapping.
    pub(crate) fn graph(&self, board: &Board, meter: &mut Meter) -> Result<GraphFile<'_>> {
        let instance = Instance::whole(self, board, meter)?;
        let (mut edges, mut near, mut overlapping) = (Vec::new(), Vec::new(), Vec::new());
        // The first pass only counts, so that the limit refuses before the memory is taken.
        for storing in [false, true] {
            let mut count = 0;
            for (index, &placement) in instance.placements.iter().enumerate() {
                let mut halo: Vec<usize> = self
                    .cells(placement)
                    .flat_map(|cell| cell.around(&self.conflicts))
                    .filter_map(|cell| instance.find(cell))
                    .collect();
                halo.sort_unstable();
                halo.dedup();
                let own = instance.members[index].iter().map(|&cell| cell as usize);
                let work = instance.later_on(own, index, &mut overlapping)
                    + instance.later_on(halo.into_iter(), index, &mut near);
                meter.tick(64 + 4 * work)?;
                near.retain(|other| overlapping.binary_search(other).is_err());
                count += near.len();
                limits::check(count, limits::EDGES, "the graph", "edges")?;
                edges.extend(
                    near.iter()
                        .filter(|_| storing)
                        .map(|&other| Edge { ends: [index as u32, other], marked: false }),
                );
            }
        }
        let placements = instance.placements;
        Ok(GraphFile {
            comments: vec!["Nodes are the places where a tile fits; edges join those that touch without overlapping.".into()],
            nodes: placements.len(),
            node: Box::new(move |index| Node { name: placements[index].name().to_string(), remark: String::new(), kind: None, place: None }),
            edges,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::family::Family;
    use crate::rules::Rules;

    #[test]
    fn only_the_smallest_answer_has_nothing_smaller() -> Result<()> {
        let rules = Rules::builtin("dominoes")?;
        let Family::Tiling(tiling) = &rules.family else { unreachable!() };
        let board = rules.board(&["...", "..."])?;
        let meter = &mut Meter::default();
        let complete = Formula::new(tiling, &board, None, meter)?;
        let mut verdicts = Vec::new();
        // All grids in ascending order, of which the legal ones are kept.
        for number in 0..3_usize.pow(6) {
            let mut answer = Answer::impossible();
            answer.set_filled(board.size(), b'A');
            for (cell, place) in board.size().cells().zip((0..6).rev()) {
                answer.set(cell, b"BCD"[number / 3_usize.pow(place) % 3]);
            }
            if complete.confirm(&answer, meter).is_ok() {
                let smaller = Formula::new(tiling, &board, Some(&answer), meter)?;
                let mut engine = Engine::new(&smaller.cnf, meter)?;
                let satisfiable = engine.solve(&[], meter)?;
                assert!(!satisfiable || smaller.decode(&engine.model()).grid() < answer.grid());
                verdicts.push(satisfiable);
            }
        }
        // Three upright dominoes have 12 colorings, and the two other tilings 6 each.
        assert_eq!(verdicts, [vec![false], vec![true; 23]].concat());
        Ok(())
    }
}
