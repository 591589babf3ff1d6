// Paints symbols on the board's rows.

import { useRef, useState } from "preact/hooks";
import type { Tool } from "./Board";
import type { Brush, Cell, Description } from "./protocol";
import type { Desk } from "./work";

/** A board with more cells takes too long to draw again at each cell of a stroke. */
const LIVE_CELLS = 900;

const symbolAt = (board: string[], [row, col]: Cell): string | undefined =>
  board[row - 1]?.[col - 1];

/** `board` with the symbol of `brush` at a cell. If that is unique, its former cell becomes `open`. */
export function painted(
  board: string[],
  [row, col]: Cell,
  brush: Pick<Brush, "symbol" | "isUnique">,
  open: string,
): string[] {
  return board.map((text, index) => {
    const rest = brush.isUnique ? text.replaceAll(brush.symbol, () => open) : text;
    return index === row - 1 ? rest.slice(0, col - 1) + brush.symbol + rest.slice(col) : rest;
  });
}

/**
 * The tool for `brush`, and on a large board the cells that its stroke will paint when it ends.
 * A stroke that begins on a cell with the brush's own symbol erases.
 */
export function usePainting(
  desk: Desk,
  rules: Description,
  brush?: Brush,
): [Tool | undefined, Cell[]] {
  const stroke = useRef({ board: [""], symbol: "", isUnique: false }).current;
  const [pending, setPending] = useState<Cell[]>([]);
  if (!brush) return [undefined, []];
  const over = (cell: Cell) => {
    if (symbolAt(stroke.board, cell) === stroke.symbol) return;
    stroke.board = painted(stroke.board, cell, stroke, rules.open);
    if (stroke.board.join("").length <= LIVE_CELLS) desk.preview({ board: stroke.board });
    else setPending((cells) => [...cells, cell]);
  };
  const press = (cell: Cell) => {
    stroke.board = desk.current().board;
    const erases = symbolAt(stroke.board, cell) === brush.symbol && !brush.isUnique;
    const eraser = brush.symbol === rules.open ? rules.blocked : rules.open;
    Object.assign(stroke, { symbol: erases ? eraser : brush.symbol, isUnique: brush.isUnique });
    over(cell);
  };
  const end = () => {
    setPending([]);
    desk.commit({ board: stroke.board });
  };
  return [{ press, stroke: { over, end } }, pending];
}
