//! A geography's explanation: winners, the matching, and a game from one cell.

mod position;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::json::Each;
use crate::base::error::{Result, counted, listing};
use crate::base::work::Meter;
use crate::family::geography::{Explanation, Geography};
use crate::grid::Cell;
use crate::render::picture::{
    Link, LinkKind, Mark, Medium, Paint, Panel, Picture, Sign, Square, Viewport,
};

pub(super) const RULES: &str =
    "Move the piece in turn, never to a cell where it has been. Whoever cannot move loses.";
/// Later moves have numbers too long for a square.
const MOVES_DRAWN: usize = 99;
const FIRST: Paint = Paint::Tint(0);
const SECOND: Paint = Paint::Tint(1);

#[derive(Serialize)]
struct Json<'a, M, P> {
    moves: M,
    #[serde(skip_serializing_if = "Option::is_none")]
    at: Option<StartKeys<'a, P>>,
}

#[derive(Serialize)]
struct MoveKeys {
    from: Cell,
    to: Cell,
}

#[derive(Serialize)]
struct StartKeys<'a, P> {
    cell: Cell,
    winner: char,
    first_wins: bool,
    strategy: String,
    line: &'a [Cell],
    matching: P,
}

/// A cell with the `number` of the move that entered it, or its last two digits, in the tint of its player.
fn entered_by(number: usize) -> Square {
    Square {
        text: (number % 100).to_string(),
        paint: [SECOND, FIRST][number % 2],
        ..Square::default()
    }
}

impl Geography {
    /// A cell among those with numbers, for which a symbol that is a digit would pass.
    fn unvisited(&self, is_open: bool) -> Square {
        let (symbol, usual, paint) = if is_open {
            (self.open, b'.', Paint::Plain)
        } else {
            (self.blocked, b'#', Paint::Blocked)
        };
        Square::new(if symbol.is_ascii_digit() { usual } else { symbol }, paint)
    }
}

impl Explanation<'_> {
    fn strategy(&self, start: Cell) -> String {
        match self.game[..] {
            [_, next, ..] if self.first_wins(start) => format!(
                "From {start} the first player wins: move to its partner {next}, and answer every move by going to the \
                 partner of the cell just entered."
            ),
            [_] => format!("From {start} the second player wins, because the first has no move."),
            _ => format!(
                "From {start} the second player wins: the maximum matching shown leaves {start} out, so answer every \
                 move by going to the partner of the cell just entered."
            ),
        }
    }

    fn blocked(&self) -> Square {
        Square::new(self.rules.blocked, Paint::Blocked)
    }

    fn winners(&self, viewport: Viewport) -> Panel {
        let mut panel = Panel::new("Who wins from each cell", self.board, viewport, |cell| {
            let paint = if self.first_wins(cell) { FIRST } else { SECOND };
            if self.board.get(cell) {
                Square::new(self.winners.symbol(self.rules, cell), paint)
            } else {
                self.blocked()
            }
        });
        let pair = |from| Some(Link { from, to: self.mate(from)?, kind: LinkKind::Pair });
        panel.links =
            viewport.cells().filter(|&cell| self.board.get(cell)).filter_map(pair).collect();
        panel
    }

    fn played(&self, viewport: Viewport) -> Panel {
        let drawn = &self.game[..self.game.len().min(MOVES_DRAWN + 1)];
        let numbers: FxHashMap<Cell, usize> = drawn.iter().copied().zip(0..).collect();
        let caption = if drawn.len() < self.game.len() {
            format!("One game, to move {MOVES_DRAWN}")
        } else {
            "One game".into()
        };
        let mut panel =
            Panel::new(caption, self.board, viewport, |cell| match numbers.get(&cell) {
                Some(0) => Square::new(b'0', Paint::Plain).marked(Mark::Asked),
                Some(&number) => entered_by(number),
                None => self.rules.unvisited(self.board.get(cell)),
            });
        let mut kinds = [LinkKind::WinnerMoves, LinkKind::LoserMoves];
        kinds.rotate_left(self.game.len() % 2);
        let moves = drawn.windows(2).zip(kinds.into_iter().cycle()).map(|(pair, kind)| Link {
            from: pair[0],
            to: pair[1],
            kind,
        });
        panel.links = moves.filter(|link| viewport.contains(link.from)).collect();
        panel
    }
}

impl super::View for Explanation<'_> {
    fn draw(&self, medium: Medium, picture: &mut Picture, _: &mut Meter) -> Result<()> {
        let (board, size) = (self.board, self.board.size());
        let lost = || board.set_cells().filter(|&cell| !self.first_wins(cell));
        let (open, losses) = (board.count(), lost().count());
        picture.story.push(format!(
            "The first player wins from {} of {}: those that every maximum matching covers. From each, the winning \
             move is to its partner.",
            open - losses,
            counted(open, "open cell"),
        ));
        let center = self
            .game
            .first()
            .copied()
            .or_else(|| lost().next())
            .or_else(|| board.set_cells().next());
        let viewport =
            Viewport::centered(size, center.unwrap_or_default(), medium.room(board, false));
        let mut panels = vec![self.winners(viewport)];
        picture.key(Square::new(self.rules.first_wins, FIRST), "first player wins");
        picture.key(Square::new(self.rules.second_wins, SECOND), "second player wins");
        if self.rules.has_blocked {
            picture.key(self.blocked(), "blocked");
        }
        picture.legend.push((Sign::Link(LinkKind::Pair), "partner in a maximum matching".into()));

        if let Some(&start) = self.game.first() {
            picture.story.push(self.strategy(start));
            if let [_, moves @ .., last] = &self.game[..] {
                let loser = if self.first_wins(start) { "second" } else { "first" };
                let (visited, length) =
                    (listing(self.game[1..].iter()), counted(moves.len() + 1, "move"));
                picture.story.push(format!("One game goes to {visited}. After {length} the {loser} player is stuck at {last}."));
            }
            panels.push(self.played(viewport));
            picture.key(
                Square::new(b'0', Paint::Plain).marked(Mark::Asked),
                "start; odd moves are the first player's",
            );
            picture.legend.push((Sign::Link(LinkKind::WinnerMoves), "winner's move".into()));
            picture.legend.push((Sign::Link(LinkKind::LoserMoves), "loser's move".into()));
        }
        picture.rows.push(panels);
        Ok(())
    }

    fn json(&self) -> impl Serialize {
        let won = move || self.board.set_cells().filter(|&cell| self.first_wins(cell));
        Json {
            moves: Each::of(move || {
                won().filter_map(|from| Some(MoveKeys { from, to: self.mate(from)? }))
            }),
            at: self.game.first().map(|&cell| StartKeys {
                cell,
                winner: self.winners.symbol(self.rules, cell).into(),
                first_wins: self.first_wins(cell),
                strategy: self.strategy(cell),
                line: &self.game,
                matching: Each::of(|| self.pairs()),
            }),
        }
    }
}
