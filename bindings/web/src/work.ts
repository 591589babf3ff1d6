// Keeps the person's work in the address. Each step is an entry in the browser's history, so Undo
// goes Back, and Forward redoes.

import { useEffect, useRef, useState } from "preact/hooks";
import { FRESH, fromHash, toHash, UNTOUCHED, type Work } from "./address";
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

/** How many steps on this page lie before the present entry of the history. */
const depth = (): number => history.state?.depth ?? 0;

export function useDesk(): Desk {
  const [shown, setShown] = useState(() => ({
    work: addressed() ?? START,
    isDamaged: !addressed(),
  }));
  const kept = useRef({ current: shown.work, saved: shown.work, depth: depth(), undos: 0 }).current;

  const preview = (change: Partial<Work>) => {
    const isNewPuzzle = change.board || change.rules;
    kept.current = { ...kept.current, ...(isNewPuzzle && UNTOUCHED), ...change };
    setShown({ work: kept.current, isDamaged: false });
  };
  const save = (change: Partial<Work>, how: "pushState" | "replaceState") => {
    preview(change);
    kept.saved = kept.current;
    kept.depth = depth() + Number(how === "pushState");
    history[how]({ depth: kept.depth }, "", toHash(kept.saved));
  };
  const commit = (change: Partial<Work>) => {
    const isSame = JSON.stringify({ ...kept.current, ...change }) === JSON.stringify(kept.saved);
    if (!isSame) save(change, "pushState");
  };
  const undo = () => {
    // Going back takes a moment. Counting at once keeps a quick second Undo from leaving the page.
    if (kept.depth-- <= 0) return;
    kept.undos++;
    history.back();
  };

  useEffect(() => {
    window.onpopstate = () => {
      const work = addressed();
      // Undo leaves the open tab open, so that what it shows can be compared.
      const tab = kept.undos > 0 && { tab: kept.current.tab };
      kept.current = kept.saved = { ...(work ?? kept.saved), ...tab };
      kept.depth = depth();
      kept.undos = Math.max(0, kept.undos - 1);
      if (tab) history.replaceState(history.state, "", toHash(kept.saved));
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
    undo: depth() > 0 ? undo : undefined,
  };
}
