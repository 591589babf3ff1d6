// Brings the work in line with what only the engine knows: the symbols of its rules, and the board
// that has been wished for.

import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { type Job, type Status, useAnswer, useLasting } from "../jobs";
import type { Description, Geometry, Puzzle, Sides, Symbols } from "../protocol";
import type { Desk } from "./desk";
import { isSame } from "./work";

/** During a stroke, the answer follows once the pointer has met no new cell for so long. */
const REST_MS = 150;
export const LONGEST_SIDE = 999;

export interface Setting {
  described: Job<"describe">;
  /** While the rule file is being read or has an error, these are the last rules that had none. */
  rules?: Description;
  hasError: boolean;
  geometry?: Geometry;
  /** What may be asked about. There is none while the rules or the board are in the middle of a change. */
  puzzle?: Puzzle;
  /** The work on the board that has been wished for. */
  making: Status;
}

/** The symbols of the `rules`. A role that those lack keeps its `old` symbol, for when it is back. */
function symbolsOf(rules: Description, old: Symbols | null): Symbols {
  const symbolOf = (role: Exclude<keyof Symbols, "open">) => {
    const isTaken = rules.brushes.some((brush) => brush.symbol === old?.[role]);
    return rules.symbols[role] ?? (isTaken ? null : (old?.[role] ?? null));
  };
  const { open } = rules.symbols;
  return {
    open,
    blocked: symbolOf("blocked"),
    optional: symbolOf("optional"),
    start: symbolOf("start"),
  };
}

/** Rewrites the board when a symbol of its rules changes. Returns whether it is in those of `rules`. */
function useSymbols(desk: Desk, rules?: Description): boolean {
  const { symbols: old, board, uncut, brush } = desk.work;
  const symbols = rules && symbolsOf(rules, old);
  const isInLine = isSame(symbols, old);
  useLayoutEffect(() => {
    if (!symbols || isInLine) return;
    const roles = Object.keys(symbols) as (keyof Symbols)[];
    const successors = new Map(roles.map((role) => [old?.[role], symbols[role]]));
    const rewritten = (text: string) => text.replace(/./g, (one) => successors.get(one) ?? one);
    desk.amend({
      symbols,
      board: board.map(rewritten),
      uncut: uncut?.map(rewritten) ?? null,
      brush: brush && rewritten(brush),
    });
  });
  return isInLine;
}

/** Only the outline of the board is sent, so that painting it asks nothing. */
function useGeometry(grid?: string, board?: string[]): Job<"geometry"> {
  const outline = useMemo(() => board?.map((row) => row.replace(/[^ ]/g, ".")), [board]);
  return useAnswer(!!grid && outline && { ask: "geometry", grid, board: outline });
}

/**
 * Has the engine make the board that is wished for, out of the one that is there now. So a stroke
 * that comes between the wish and the answer is kept, and so is the wish.
 */
function useWish(desk: Desk, rules?: Description): Status {
  const { board, uncut, sides, wish } = desk.work;
  const isLegal = (side: number | null) =>
    side !== null && Number.isInteger(side) && side >= 1 && side <= LONGEST_SIDE;
  const faulty = rules?.sides.find((name, axis) => name && sides && !isLegal(sides[axis] ?? null));
  const job = useAnswer(
    rules &&
      wish &&
      !faulty &&
      !desk.isDrawing && {
        ask: "reshape",
        ...{ rules: desk.work.rules, board, uncut, fill: wish },
        sides: sides && (sides.map((side) => (isLegal(side) ? side : 1)) as Sides),
      },
  );
  // The board waits for its geometry, so that there is always one to press on.
  const geometry = useGeometry(rules?.grid, job.value?.board);
  useLayoutEffect(() => {
    if (job.value && !geometry.isBusy) desk.amend({ ...job.value, wish: null, sides: null });
  });
  const error = faulty && {
    message: `${faulty} must be a whole number from 1 to ${LONGEST_SIDE}.`,
  };
  return { ...job, isBusy: job.isBusy || geometry.isBusy, error: error || job.error };
}

export function useSetting(desk: Desk): Setting {
  const { rules: file, board, symbols } = desk.work;
  const described = useAnswer({ ask: "describe", rules: file });
  const last = useRef<Pick<Setting, "rules" | "hasError">>({ hasError: false }).current;
  last.rules = described.value ?? last.rules;
  last.hasError = described.isBusy ? last.hasError : !!described.error;

  const isInLine = useSymbols(desk, described.value);
  const making = useWish(desk, isInLine ? described.value : undefined);
  const geometry = useGeometry(symbols ? last.rules?.grid : undefined, board);
  const isResting = useLasting(desk.isDrawing, REST_MS, board) || !desk.isDrawing;
  const puzzle = useMemo(() => ({ rules: file, board }), [file, board]);
  return {
    ...last,
    described,
    geometry: geometry.value,
    puzzle: isInLine && isResting ? puzzle : undefined,
    making: { ...making, isBusy: making.isBusy || geometry.isBusy || described.isBusy },
  };
}
