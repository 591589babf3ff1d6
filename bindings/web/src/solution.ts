// Solves the board as it is drawn.

import { type Job, useAnswer } from "./jobs";
import type { Puzzle } from "./protocol";

/** If the smallest tiling takes longer, any tiling is shown while the search for it goes on. */
const PATIENCE_SECONDS = 0.4;

export interface Solution extends Job<"solve"> {
  /** Whether the value is some tiling, and maybe not the smallest. */
  isAny: boolean;
}

export function useSolution(puzzle?: Puzzle): Solution {
  const question = puzzle && ({ ask: "solve", ...puzzle } as const);
  const quick = useAnswer(question && { ...question, seconds: PATIENCE_SECONDS });
  const isHard = !!quick.error?.isTimeLimit;
  const any = useAnswer(isHard && question && { ...question, any: true });
  const smallest = useAnswer(any.value?.isTiled && question);
  if (any.value?.isTiled) {
    return { ...smallest, value: smallest.value ?? any.value, isAny: !smallest.value };
  }
  return { ...(isHard ? any : quick), isAny: false };
}
