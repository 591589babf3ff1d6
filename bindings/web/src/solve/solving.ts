// Asks the engine about a person's attempt at a challenge, or at the board itself.

import { useLayoutEffect } from "preact/hooks";
import { type Status, useAnswer, useLatest } from "../jobs";
import type { Answer, Card, Puzzle } from "../protocol";
import { randomSeed } from "../widgets";
import type { Desk } from "../work/desk";
import type { Work } from "../work/work";

export interface Solving {
  /** What is being solved. */
  card: Card;
  start?: Answer<"start">;
  /** How the attempt stands, and whether that is about the very latest move. */
  standing?: Answer<"attempt">;
  isCurrent: boolean;
  hint?: Answer<"hint">;
  /** The engine's work, each with what to call it. */
  jobs: [Status, string][];
}

export const FRESH: Partial<Work> = { laid: [], crosses: [], showsSolution: false };

export function newChallenge(desk: Desk, level = desk.work.level): void {
  desk.commit({ recipe: { seed: randomSeed(), level }, level });
}

export function useSolving(desk: Desk, puzzle?: Puzzle): Solving {
  const { recipe, board, map, laid, crosses, hand, hints, showsSolution } = desk.work;
  const making = useAnswer(recipe && puzzle && { ask: "challenge", ...puzzle, ...recipe });
  useLayoutEffect(() => {
    if (making.value) desk.amend({ ...FRESH, card: making.value, recipe: null });
    if (!making.error) return;
    desk.amend({ recipe: null });
    desk.notify({ text: `No challenge was made: ${making.error.message}`, isProblem: true });
  });
  const card = desk.work.card ?? { board, map, drawn: [] };
  const subject = puzzle && !making.isBusy && { ...puzzle, board: card.board, map: card.map };
  const starting = useAnswer(subject && { ask: "start", ...subject, drawn: card.drawn });
  const start = starting.value;
  const position = subject && start && { ...subject, fixed: start.fixed, moves: laid };
  const judging = useAnswer(
    position && {
      ask: "attempt",
      ...position,
      ...(showsSolution ? { moves: start.solution, crosses: [] } : { crosses }),
      hand: hand === "cross" || showsSolution ? null : hand,
      uncovered: start.uncovered,
    },
  );
  const hinting = useAnswer(
    hints > 0 && !showsSolution && position && { ask: "hint", ...position, crosses },
  );
  return {
    card,
    start,
    standing: useLatest(judging.value, start),
    isCurrent: !!judging.value,
    hint: hinting.value,
    jobs: [
      [making, "Making a challenge"],
      [starting, "Solving it first"],
      [judging, "Checking"],
      [hinting, "Looking for a hint"],
    ],
  };
}
