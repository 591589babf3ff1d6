// Turns presses, drags and keys into moves. Where a piece lands, and what is wrong, is the engine's to say.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { hasCell, spotOf } from "../board/cells";
import type { Stroke, Tool } from "../board/gestures";
import { leftFree, strokeOf, symbolAt } from "../board/painting";
import type { Cell, Description, Geometry, Hand, Move, Piece, Remark } from "../protocol";
import type { Desk, Gesture } from "../work/desk";
import { hasAttempt, isSame, type Work } from "../work/work";
import type { Solving } from "./solving";

/** The ways to handle a piece, each with its key. */
export const HANDLINGS = [
  ["turn", "Turn", "r"],
  ["tip", "Tip", "t"],
  ["flip", "Flip", "f"],
] as const;
const ERASERS = ["Backspace", "Delete", "0", "."];

type Landing = Hand["landings"][number];

export interface Moves {
  tool: Tool;
  onKey(cell: Cell, key: string): boolean;
  /** Writes a symbol into a cell, or erases it. */
  write(cell: Cell, piece?: Piece): void;
  toggleCross(cell: Cell): void;
  /** Whether a press leaves a labeled cell free, such as a calendar's day. That ends with the first piece that is picked. */
  isChoosing: boolean;
  /** How the piece in hand would lie on a cell. */
  reach(cell: Cell): Landing | undefined;
  /** The cell that this piece is being dragged over. */
  aimed?: Cell;
  aim(cell?: Cell): void;
  drop(cell: Cell): void;
  /** Why the last press did nothing. */
  refusal?: Remark;
}

/** The change that takes all of a person's own off the `cells`, and then makes the `moves`. */
export function replaced(
  { laid, crosses }: Work,
  cells: Cell[],
  moves: Move[] = [],
): Partial<Work> {
  const stays = (cell: Cell) => !hasCell(cells, cell);
  return {
    laid: [...laid.filter((move) => move.cells.every(stays)), ...moves],
    crosses: crosses.filter(stays),
  };
}

export function useMoves(
  desk: Desk,
  rules: Description,
  solving: Solving,
  geometry?: Geometry,
): Moves {
  const { card, start, standing, isCurrent } = solving;
  const [aimed, aim] = useState<Cell>();
  /** While a piece is dragged from the board: the index of the cell that it is held by. */
  const grip = useRef(-1);
  const [dropped, setDropped] = useState<{ cell: Cell; gesture?: Gesture }>();
  const [refused, setRefused] = useState<{ work: Work; remark: Remark }>();
  const refuse = (text: string, cells: Cell[]) =>
    setRefused({ work: desk.work, remark: { text, cells } });
  const tray = standing?.tray.filter(({ left }) => left !== 0) ?? [];
  const moveOn = (cell: Cell) => desk.work.laid.find((move) => hasCell(move.cells, cell));
  const isOpen = (cell: Cell) =>
    [rules.symbols.open, rules.symbols.optional].includes(symbolAt(card.board, cell));

  const reach = (cell: Cell) => {
    const [spot, landings] = [geometry && spotOf(geometry, cell), standing?.hand?.landings];
    const isGripped = ({ cells, refusal }: Landing) =>
      !refusal && isSame(cells[grip.current], cell);
    const gripped = grip.current < 0 ? undefined : landings?.find(isGripped);
    return gripped ?? (spot && landings?.[geometry?.cells.indexOf(spot) ?? -1]);
  };
  // A drop waits until the engine has said how the piece lies.
  useLayoutEffect(() => {
    if (!dropped || !isCurrent) return;
    const [landing, piece] = [reach(dropped.cell), standing?.hand?.piece];
    setDropped(undefined);
    grip.current = -1;
    if (!landing || !piece) return refuse("Pick a piece first.", []);
    const { cells, refusal } = landing;
    if (!refusal)
      return desk.commit(replaced(desk.work, cells, [{ piece, cells }]), dropped.gesture);
    // A piece that was lifted goes back.
    if (dropped.gesture) desk.retract(dropped.gesture);
    refuse(refusal, cells);
  });

  /** Lays the piece in hand where the stroke ends. One that begins on a piece lifts that, and without a drag keeps it in hand. */
  const carry = (): Stroke => {
    let [first, last, isResting]: [Cell?, Cell?, boolean?] = [];
    const stroke: Stroke = {
      over(cells) {
        last = cells.at(-1);
        const lifted = !first && last && moveOn(last);
        first ??= last;
        if (lifted) {
          grip.current = lifted.cells.findIndex((cell) => isSame(cell, first));
          desk.commit({ ...replaced(desk.work, lifted.cells), hand: lifted.piece }, stroke);
        }
        isResting = !!(isResting || lifted) && isSame(first, last);
        aim(isResting ? undefined : last);
      },
      end() {
        aim(undefined);
        if (last && !isResting) setDropped({ cell: last, gesture: stroke });
        else grip.current = -1;
      },
      cancel() {
        aim(undefined);
        grip.current = -1;
        desk.retract(stroke);
      },
    };
    return stroke;
  };

  const alter = (cell: Cell, change: Partial<Work>) =>
    isOpen(cell)
      ? desk.commit(change)
      : refuse(`(${cell}) is part of the puzzle, and stays as it is.`, [cell]);
  const write = (cell: Cell, piece?: Piece) =>
    alter(cell, replaced(desk.work, [cell], piece ? [{ piece, cells: [cell] }] : []));
  const toggleCross = (cell: Cell) => {
    const { crosses } = desk.work;
    const erased = replaced(desk.work, [cell]);
    alter(cell, hasCell(crosses, cell) ? erased : { ...erased, crosses: [...crosses, cell] });
  };

  /** A stroke that begins on a cross rubs crosses out. */
  const cross = (): Stroke => {
    const before = desk.work.crosses;
    return strokeOf(desk, (cells, first) => {
      const others = desk.work.crosses.filter((cell) => !hasCell(cells, cell));
      const free = hasCell(before, first)
        ? []
        : cells.filter((cell) => isOpen(cell) && !moveOn(cell));
      return { crosses: [...others, ...free] };
    });
  };

  const onKey = (cell: Cell, key: string): boolean => {
    const lower = key.toLowerCase();
    const typed =
      start?.isForWriting &&
      [key, key.toUpperCase()].flatMap((one) => tray.filter(({ symbol }) => symbol === one))[0];
    const [handling] = HANDLINGS.find((one) => one[2] === lower) ?? [];
    const handled = handling && standing?.hand?.[handling];
    const next = standing?.tray.find(
      ({ left }, index) => left !== 0 && index > (standing.hand?.entry ?? -1),
    );
    if (typed) write(cell, typed.piece);
    else if (ERASERS.includes(key)) desk.commit(replaced(desk.work, [cell]));
    else if (key === "?") desk.amend({ hints: desk.work.hints + 1 });
    else if (start?.isForWriting && lower === "x") toggleCross(cell);
    else if (!start?.isForWriting && lower === "n")
      desk.amend({ hand: (next ?? tray[0])?.piece ?? null });
    else if (handled) desk.amend({ hand: handled });
    else return false;
    return true;
  };

  // With several symbols to write, a press only chooses the cell for one.
  const press = (cell: Cell) =>
    standing?.tray.length === 1 && write(cell, moveOn(cell) ? undefined : tray[0]?.piece);
  const isLive = !!standing && !desk.work.showsSolution;
  const choices = start && !start.isForWriting ? start.choices : [];
  const isChoosing = isLive && choices.length > 0 && !desk.work.hand && !hasAttempt(desk.work);
  const choose = (cell: Cell) => desk.commit({ board: leftFree(card.board, rules, choices, cell) });
  const tool: Tool =
    (isChoosing && { press: choose }) ||
    (desk.work.hand === "cross" && { begin: cross }) ||
    (start?.isForWriting ? { press } : { begin: carry });
  return {
    ...(isLive ? { tool, onKey } : { tool: { press() {} }, onKey: () => false }),
    ...{ write, toggleCross, isChoosing, reach, aimed, aim },
    drop: (cell) => setDropped({ cell }),
    refusal: refused?.work === desk.work ? refused.remark : undefined,
  };
}
