// Paints symbols on the board's rows.

import { useRef } from "preact/hooks";
import type { Tool } from "./Board";
import type { Brush, Cell, Description } from "./protocol";
import type { Desk } from "./work";

const symbolAt = (board: string[], [row, col]: Cell): string | undefined =>
  board[row - 1]?.[col - 1];

/** `board` with the symbol of `brush` at a cell. Where a unique symbol was before, there is `open`. */
export function painted(board: string[], [row, col]: Cell, brush: Brush, open: Brush): string[] {
  return board.map((text, index) => {
    const rest = brush.isUnique ? text.replaceAll(brush.symbol, () => open.symbol) : text;
    return index === row - 1 ? rest.slice(0, col - 1) + brush.symbol + rest.slice(col) : rest;
  });
}

/** A stroke that begins on a cell with the brush's own symbol erases. */
export function usePainting(
  desk: Desk,
  [blocked, open]: Description["brushes"],
  brush: Brush,
): Tool {
  const inUse = useRef(brush);
  const over = (cell: Cell) => {
    const { board } = desk.current();
    if (symbolAt(board, cell) !== inUse.current.symbol) {
      desk.preview({ board: painted(board, cell, inUse.current, open) });
    }
  };
  const press = (cell: Cell) => {
    const erases = symbolAt(desk.current().board, cell) === brush.symbol && !brush.isUnique;
    const eraser = brush.symbol === open.symbol ? blocked : open;
    inUse.current = erases ? eraser : brush;
    over(cell);
  };
  return { press, stroke: { over, end: () => desk.commit({}) } };
}
