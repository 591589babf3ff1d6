// Brings the work in line with what only the engine knows: the symbols of its rules, the board
// that has been wished for, and the rules that drawn pieces make.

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
  /** The work on the rules that the drawn pieces make. */
  rewriting: Status;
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
export function useGeometry(grid?: string, board?: string[]): Job<"geometry"> {
  const outline = useMemo(() => board?.map((row) => row.replace(/[^ ]/g, ".")), [board]);
  return useAnswer(!!grid && outline && { ask: "geometry", grid, board: outline });
}

/**
 * Has the engine make the board that is wished for, out of the one that is there now. So a stroke
 * that comes between the wish and the answer is kept, and so is the wish.
 */
function useWish(desk: Desk, rules?: Description): Status {
  const { board, map, uncut, uncutMap, sides } = desk.work;
  // Rules that have just got regions need a map.
  const wish = desk.work.wish ?? (rules?.hasMap && !map ? "keep" : null);
  const isLegal = (side: number | null) =>
    side !== null && Number.isInteger(side) && side >= 1 && side <= LONGEST_SIDE;
  const faulty = rules?.sides.find((name, axis) => name && sides && !isLegal(sides[axis] ?? null));
  const job = useAnswer(
    rules &&
      wish &&
      !faulty &&
      !desk.isDrawing && {
        ask: "reshape",
        ...{ rules: desk.work.rules, board, map, uncut, uncutMap, fill: wish },
        sides: sides && (sides.map((side) => (isLegal(side) ? side : 1)) as Sides),
      },
  );
  // The board waits for its geometry, so that there is always one to press on.
  const geometry = useGeometry(rules?.grid, job.value?.board);
  useLayoutEffect(() => {
    if (job.value && !geometry.isBusy)
      desk.amend({ uncut: null, uncutMap: null, ...job.value, wish: null, sides: null });
  });
  const error = faulty && {
    message: `${faulty} must be a whole number from 1 to ${LONGEST_SIDE}.`,
  };
  return { ...job, isBusy: job.isBusy || geometry.isBusy, error: error || job.error };
}

/** Has the engine write the pieces that are being drawn into the rule file. */
function useDraft(desk: Desk): Status {
  const { draft, piece } = desk.work;
  const job = useAnswer(draft && { ask: "rewrite", rules: draft.base, pieces: draft.pieces });
  useLayoutEffect(() => {
    // Any other change of the rules ends the draft. Naming `draft` and `piece` here keeps `DEPENDS_ON` from resetting them.
    if (job.value) desk.amend({ rules: { text: job.value }, draft, piece });
  });
  return job;
}

export function useSetting(desk: Desk): Setting {
  const { rules: file, board, map, symbols } = desk.work;
  const described = useAnswer({ ask: "describe", rules: file });
  const last = useRef<Pick<Setting, "rules" | "hasError">>({ hasError: false }).current;
  last.rules = described.value ?? last.rules;
  last.hasError = described.isBusy ? last.hasError : !!described.error;

  const isInLine = useSymbols(desk, described.value);
  const making = useWish(desk, isInLine ? described.value : undefined);
  const geometry = useGeometry(symbols ? last.rules?.grid : undefined, board);
  const rewriting = useDraft(desk);
  const isResting = useLasting(desk.isDrawing, REST_MS, desk.work) || !desk.isDrawing;
  const puzzle = useMemo(() => ({ rules: file, board, map }), [file, board, map]);
  return {
    ...last,
    described,
    rewriting,
    geometry: geometry.value,
    puzzle: isInLine && isResting && (map || !last.rules?.hasMap) ? puzzle : undefined,
    making: { ...making, isBusy: making.isBusy || geometry.isBusy || described.isBusy },
  };
}
