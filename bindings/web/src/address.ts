// The person's work, and its form in the page's address: JSON in base64url, after the `#`.
//
// Links are kept and handed on, so keys may be added here, but none may change its meaning.

import type { Cell, Puzzle, RuleFile } from "./protocol";

export const TABS = ["Why", "Rules", "Count", "Model", "Play", "Check"] as const;
export type Tab = (typeof TABS)[number];

export interface Work extends Puzzle {
  tab: Tab;
  /** The cell that is asked about. */
  at: Cell | null;
  /** The cells that the person has chosen in a game. */
  moves: Cell[];
  /** Null is the side that can win. */
  movesFirst: boolean | null;
  /** The seed of the challenge that has been made of the board. */
  seed: number | null;
}

/** What belongs to one board, and starts anew with another. */
export const UNTOUCHED = { at: null, moves: [], seed: null } satisfies Partial<Work>;
export const FRESH = { ...UNTOUCHED, tab: "Why", movesFirst: null } satisfies Partial<Work>;

export function toHash(work: Work): string {
  const bytes = new TextEncoder().encode(JSON.stringify(work));
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `#${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

const isText = (value: unknown): value is string => typeof value === "string";
const isCell = (value: unknown): value is Cell =>
  Array.isArray(value) && value.length === 2 && value.every((n) => Number.isInteger(n) && n > 0);

function ruleFile(value: { builtin?: unknown; text?: unknown }): RuleFile | undefined {
  if (isText(value.builtin)) return { builtin: value.builtin };
  return isText(value.text) ? { text: value.text } : undefined;
}

/** Gives nothing if the link is damaged. */
export function fromHash(hash: string): Work | undefined {
  try {
    const binary = atob(hash.slice(1).replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = Uint8Array.from(binary, (byte) => byte.charCodeAt(0));
    const text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    const {
      rules: file,
      board,
      tab,
      at,
      moves,
      movesFirst,
      seed,
    } = { ...FRESH, ...JSON.parse(text) };
    const rules = ruleFile(file);
    const isWhole =
      board.every(isText) &&
      TABS.includes(tab) &&
      (at === null || isCell(at)) &&
      moves.every(isCell) &&
      (seed === null || (Number.isSafeInteger(seed) && seed >= 0)) &&
      [true, false, null].includes(movesFirst);
    return rules && isWhole ? { rules, board, tab, at, moves, movesFirst, seed } : undefined;
  } catch {
    return undefined;
  }
}
