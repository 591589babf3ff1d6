// Paints symbols on the board's rows, and gives each its look without asking the engine.

import type { Brush, Cell, Coloring, Description, Drawn, Geometry, Look } from "../protocol";
import { showBoard } from "../scrolling";
import type { Desk } from "../work/desk";
import { NEW_BOARD, type Work } from "../work/work";
import { hasCell } from "./cells";
import type { Stroke } from "./gestures";

export const symbolAt = (board: string[], [row, col]: Cell): string =>
  board[row - 1]?.[col - 1] ?? " ";

export function painted(board: string[], cells: Cell[], symbol: string): string[] {
  const rows = [...board];
  for (const [row, col] of cells) {
    const text = rows[row - 1] ?? "";
    rows[row - 1] = text.slice(0, col - 1) + symbol + text.slice(col);
  }
  return rows;
}

/** What a stroke does. It gets the cells that the stroke meets, and the first of them all. */
type Change = (cells: Cell[], first: Cell) => Partial<Work>;

/** A stroke, which is one step. */
export function strokeOf(desk: Desk, change: Change, end = () => {}): Stroke {
  let first: Cell | undefined;
  const stroke: Stroke = {
    over(cells) {
      first ??= cells[0];
      if (first && cells.length > 0) desk.commit(change(cells, first), stroke);
    },
    end,
    cancel() {
      desk.retract(stroke);
      end();
    },
  };
  return stroke;
}

/** A stroke that draws the puzzle itself. The engine's answers wait until it rests or ends. */
export function beginStroke(desk: Desk, change: Change): Stroke {
  const draw: Change = (cells, first) => {
    const { wish, sides } = desk.work;
    // A Random or Clear that is still to come would wipe the stroke. A new size keeps it.
    return { ...change(cells, first), wish: wish && sides && "keep" };
  };
  desk.setDrawing(true);
  return strokeOf(desk, draw, () => desk.setDrawing(false));
}

/**
 * If it `toggles` and begins on a cell with the `brush`'s own symbol, it erases. The start is
 * moved, and leaves the cells on its way as they were.
 */
export function paintSymbol(desk: Desk, rules: Description, brush: string, toggles = true): Stroke {
  const [{ open, blocked, start }, before] = [rules.symbols, desk.work.board];
  const eraser = brush === open ? (blocked ?? open) : open;
  return beginStroke(desk, (cells, first) => {
    const symbol = toggles && symbolAt(before, first) === brush ? eraser : brush;
    if (brush !== start) return { board: painted(desk.work.board, cells, symbol) };
    const lifted = before.map((row) => row.replaceAll(start, () => open));
    return { board: painted(lifted, cells.slice(-1), start) };
  });
}

export const paintRegion = (desk: Desk, name: string): Stroke =>
  beginStroke(desk, (cells) => ({ map: painted(desk.work.map ?? [], cells, name) }));

/** `board` with `cell` blocked, and the others of its set among the `choices` open: as when another month is chosen. */
export function leftFree(
  board: string[],
  rules: Description,
  choices: Cell[][],
  cell: Cell,
): string[] {
  const { open, blocked } = rules.symbols;
  const rivals = choices.find((set) => hasCell(set, cell));
  if (!rivals || !blocked) return board;
  const old = rivals.filter((rival) => symbolAt(board, rival) === blocked);
  return painted(painted(board, old, open), [cell], blocked);
}

export const choose = (desk: Desk, rules: Description, choices: Cell[][]): Stroke =>
  beginStroke(desk, (cells, first) => ({
    board: leftFree(desk.work.board, rules, choices, cells.at(-1) ?? first),
  }));

/** Replaces the board with one of the same rules, which has a `name`, and brings it into view. */
export function putOnBoard(desk: Desk, drawn: Drawn, name: string): void {
  desk.commit({ ...NEW_BOARD, symbols: desk.work.symbols, ...drawn });
  desk.notify({ text: `${name} is on the board.` });
  showBoard();
}

/** A symbol that the rules do not know, as after a tile has been renamed. */
const STRANGER: Omit<Look, "text"> = {
  label: null,
  isForWriting: false,
  fill: "#fbe4e1",
  stroke: "#c5cad0",
  mark: "pointed",
  isBlocked: false,
  isDark: false,
  goesUp: false,
};

/** The board as it is drawn, without an answer. */
export function bare(geometry: Geometry, board: string[], brushes: Brush[]): Coloring {
  const looks = brushes.map((brush) => brush.look);
  const indices = new Map(brushes.map((brush, index) => [brush.symbol, index]));
  const cells = geometry.cells.map((spot) => {
    const text = symbolAt(board, spot[0]);
    const index = indices.get(text) ?? looks.push({ ...STRANGER, text }) - 1;
    indices.set(text, index);
    return index;
  });
  return { looks, cells, outlines: "", seams: "" };
}
