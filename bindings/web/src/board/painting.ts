// Paints symbols on the board's rows, and gives each its look without asking the engine.

import type { Cell, Coloring, Description, Geometry, Look } from "../protocol";
import type { Desk } from "../work/desk";
import { NEW_BOARD } from "../work/work";
import type { Stroke } from "./gestures";

const symbolAt = (board: string[], [row, col]: Cell): string => board[row - 1]?.[col - 1] ?? " ";

function painted(board: string[], cells: Cell[], symbol: string): string[] {
  const rows = [...board];
  for (const [row, col] of cells) {
    const text = rows[row - 1] ?? "";
    rows[row - 1] = text.slice(0, col - 1) + symbol + text.slice(col);
  }
  return rows;
}

/**
 * A stroke with the `brush`, which is one step. If it `toggles` and begins on a cell with the
 * brush's own symbol, it erases. The start is moved, and leaves the cells on its way as they were.
 */
export function beginStroke(desk: Desk, rules: Description, brush: string, toggles = true): Stroke {
  const { open, blocked, start } = rules.symbols;
  const lifted = start ? desk.work.board.map((row) => row.replaceAll(start, () => open)) : [];
  let symbol: string | undefined;
  const stroke: Stroke = {
    over(cells) {
      const [{ board, wish, sides }, [first]] = [desk.work, cells];
      if (!first) return;
      const eraser = brush === open ? (blocked ?? open) : open;
      symbol ??= toggles && symbolAt(board, first) === brush ? eraser : brush;
      desk.commit(
        {
          board:
            brush === start
              ? painted(lifted, cells.slice(-1), start)
              : painted(board, cells, symbol),
          // A Random or Clear that is still to come would wipe the stroke. A new size keeps it.
          wish: wish && sides && "keep",
        },
        stroke,
      );
    },
    end: () => desk.setDrawing(false),
    cancel() {
      desk.retract(stroke);
      stroke.end();
    },
  };
  desk.setDrawing(true);
  return stroke;
}

/** Replaces the board with one of the same rules, which has a `name`, and brings it into view. */
export function putOnBoard(desk: Desk, board: string[], name: string): void {
  desk.commit({ ...NEW_BOARD, symbols: desk.work.symbols, board });
  desk.notify({ text: `${name} is on the board.` });
  document.querySelector(".board")?.scrollIntoView({ block: "nearest" });
}

/** A symbol that the rules do not know, as after a tile has been renamed. */
const STRANGER: Omit<Look, "text"> = {
  fill: "#fbe4e1",
  stroke: "#c5cad0",
  mark: "pointed",
  isBlocked: false,
  isDark: false,
  goesUp: false,
};

/** The board as it is drawn, without an answer. */
export function bare(geometry: Geometry, board: string[], rules: Description): Coloring {
  const looks = rules.brushes.map((brush) => brush.look);
  const indices = new Map(rules.brushes.map((brush, index) => [brush.symbol, index]));
  const cells = geometry.cells.map((spot) => {
    const text = symbolAt(board, spot[0]);
    const index = indices.get(text) ?? looks.push({ ...STRANGER, text }) - 1;
    indices.set(text, index);
    return index;
  });
  return { looks, cells, outlines: "", seams: "" };
}
