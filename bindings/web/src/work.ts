// Keeps the person's work in step with the address, the browser's history, and Undo.

import { useEffect, useRef, useState } from "preact/hooks";
import { FRESH, fromHash, toHash, type Work } from "./address";
import { OPENING } from "./examples";
import type { Puzzle } from "./protocol";

export interface Desk {
  work: Work;
  puzzle: Puzzle;
  /** Whether the address that was last opened could not be read. */
  isDamaged: boolean;
  /** The work with all changes so far, also those that are not drawn yet. */
  current(): Work;
  /** Shows a change that is still going on, such as a stroke. */
  preview(change: Partial<Work>): void;
  /** Makes a step that Undo and Back take back. */
  commit(change: Partial<Work>): void;
  /** Adds to the last step. */
  amend(change: Partial<Work>): void;
  undo?(): void;
}

const START: Work = { ...FRESH, ...OPENING };
const addressed = (): Work | undefined => (location.hash ? fromHash(location.hash) : START);

export function useDesk(): Desk {
  const [shown, setShown] = useState(() => ({
    work: addressed() ?? START,
    isDamaged: !addressed(),
  }));
  const kept = useRef({ current: shown.work, saved: shown.work, earlier: [] as Work[] }).current;

  const preview = (change: Partial<Work>) => {
    // A question and a game are about one board.
    const isNewPuzzle = change.board || change.rules;
    kept.current = { ...kept.current, ...(isNewPuzzle && { at: null, moves: [] }), ...change };
    setShown({ work: kept.current, isDamaged: false });
  };
  const save = (change: Partial<Work>, how: "pushState" | "replaceState") => {
    preview(change);
    kept.saved = kept.current;
    history[how](null, "", toHash(kept.saved));
  };
  const commit = (change: Partial<Work>) => {
    if (JSON.stringify({ ...kept.current, ...change }) === JSON.stringify(kept.saved)) return;
    kept.earlier.push(kept.saved);
    save(change, "pushState");
  };
  const undo = () => save({ ...kept.earlier.pop(), tab: kept.current.tab }, "pushState");

  useEffect(() => {
    window.onhashchange = () => {
      const work = addressed();
      if (work) kept.earlier.push(kept.saved);
      kept.current = kept.saved = work ?? kept.saved;
      setShown({ work: kept.current, isDamaged: !work });
    };
  }, [kept]);

  return {
    ...shown,
    puzzle: { rules: shown.work.rules, board: shown.work.board },
    current: () => kept.current,
    preview,
    commit,
    amend: (change) => save(change, "replaceState"),
    undo: kept.earlier.length > 0 ? undo : undefined,
  };
}
