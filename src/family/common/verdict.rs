//! What someone's output says about a case, and what is wrong with that.

use num_bigint::BigUint;

use crate::grid::{Cell, Grid};
use crate::model::game::Player;

/// The values in the text of one case. Those that the text does not show are `None`.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Statement {
    /// Where the rules have one text for these two, someone's output states both.
    pub impossible: bool,
    pub ambiguous: bool,
    pub grid: Option<Grid>,
    /// The player, and the word for that player.
    pub winner: Option<(Player, String)>,
    pub tiles: Option<BigUint>,
    pub uncovered: Option<BigUint>,
    pub count: Option<BigUint>,
}

/// What is wrong with a well-formed answer.
#[derive(Clone)]
pub(crate) struct Finding {
    /// A name that stays the same in every release.
    pub verdict: &'static str,
    pub sentence: String,
    /// Where it shows, in row-major order.
    pub cells: Vec<Cell>,
}

impl Finding {
    pub(crate) fn new(verdict: &'static str, sentence: impl Into<String>) -> Self {
        Self { verdict, sentence: sentence.into(), cells: Vec::new() }
    }

    pub(crate) fn at(self, cells: Vec<Cell>) -> Self {
        Self { cells, ..self }
    }
}

/// The verdict of both games on a winner.
pub(crate) fn wrong_winner(right: &Statement, given: &Statement) -> Option<Finding> {
    let ((_, winner), (_, named)) = right.winner.as_ref().zip(given.winner.as_ref())?;
    let sentence = format!("The winner is {winner}, not {named}.");
    (winner != named).then(|| Finding::new("wrong winner", sentence))
}
