//! Every stated size limit. `docs/limits.md` lists them; keep the two in step.

/// Cells of one board. A larger header is refused before any row is read.
pub(crate) const CELLS: usize = 25_000_000;
/// Blank characters in a row, so that an endless stream of them ends.
pub(crate) const BLANK_RUN: usize = 16 << 20;

/// Bytes of a rule file.
pub(crate) const RULE_BYTES: usize = 256 << 10;
/// Rows or columns that one offset spans.
pub(crate) const OFFSET_REACH: i64 = 100;
/// Offsets in one list.
pub(crate) const OFFSETS: usize = 128;
/// Shapes of all tiles as they are written, and their cells.
pub(crate) const SHAPES: usize = 1024;
pub(crate) const SHAPE_CELLS: usize = 65_536;
/// Rows, columns or layers of a shape.
pub(crate) const SHAPE_SIDE: usize = 32;
/// Colors of a tiling.
pub(crate) const COLORS: usize = 26;
/// Entries of `groups`.
pub(crate) const GROUPINGS: usize = 64;
/// Times that one output text may use `{grid}`.
pub(crate) const GRID_COPIES: usize = 4;

/// Clauses of one formula. varisat needs about half a gigabyte for that many, and for as many literals as are allowed.
pub(crate) const CLAUSES: usize = 5_000_000;
/// Literals of one formula.
pub(crate) const LITERALS: usize = 25_000_000;
/// Bytes of a formula that is graded, so that an endless stream ends.
pub(crate) const FORMULA_BYTES: usize = 1 << 30;
/// Cells of all the possible placements on one board, added up. They are listed before a model is built.
pub(crate) const PLACEMENT_CELLS: usize = 10_000_000;
/// Edges of a graph that is stored edge by edge.
pub(crate) const EDGES: usize = 30_000_000;
/// Edges beyond a spanning tree, in the graph of territories. Each is stored in a hash set.
pub(crate) const CYCLES: usize = 2_000_000;
/// Open cells that petgraph's matcher is given. It is quadratic, recurses, and cannot be interrupted.
pub(crate) const TEXTBOOK_NODES: usize = 100_000;
/// Bytes of the frontiers of one count. A browser has 32 bits, and gives a page less.
pub(crate) const COUNT_BYTES: usize = if usize::BITS > 32 { 2 << 30 } else { 512 << 20 };
/// Positions that one game search stores.
pub(crate) const POSITIONS: usize = 4_000_000;
/// Bytes of the positions that one game search stores, in its table and on its stack together.
pub(crate) const POSITION_BYTES: usize = 256 << 20;

/// Cells of all boards on a sheet of tilings, which is one picture.
pub(crate) const SHEET_CELLS: usize = 100_000;
/// Bytes that a SAT solver may print besides its model.
pub(crate) const SOLVER_CHATTER: usize = 16 << 20;

/// `number` with commas, for messages.
pub(crate) fn grouped(number: usize) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// Fails if `amount` is above `limit`, saying that `whole` has too many `parts`.
pub(crate) fn check(
    amount: usize,
    limit: usize,
    whole: &str,
    parts: &str,
) -> crate::base::error::Result<()> {
    if amount <= limit {
        return Ok(());
    }
    Err(crate::Error::too_large(format!("{whole} exceeds the limit of {} {parts}", grouped(limit))))
}
