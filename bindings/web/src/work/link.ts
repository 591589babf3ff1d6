// The part of a person's work that a link holds: JSON in base64url, after the `#`.
//
// Links are kept and handed on, so keys may be added here, but none may change its meaning. A key
// that is left out has its value in `BLANK`.

import { LEVELS } from "../protocol";
import { BLANK, isSame, LAST_PAGE, NEW_BOARD, TABS, type Work } from "./work";

type Test = (value: unknown) => boolean;

const isText: Test = (value) => typeof value === "string";
const isFlag: Test = (value) => typeof value === "boolean";
const isSymbol: Test = (value) => typeof value === "string" && value.length === 1;
const isBelow =
  (end: number): Test =>
  (value) =>
    typeof value === "number" && Number.isInteger(value) && value >= 0 && value < end;
const isIndex = isBelow(LAST_PAGE);
const orNull =
  (test: Test): Test =>
  (value) =>
    value === null || test(value);
const listOf =
  (test: Test): Test =>
  (value) =>
    Array.isArray(value) && value.every(test);
const isCell: Test = (value) =>
  Array.isArray(value) && value.length === 2 && value.every((part) => isIndex(part) && part > 0);
const isRuleFile: Test = (value) => {
  const [only, ...others] = Object.entries(value ?? {});
  return !!only && others.length === 0 && ["builtin", "text"].includes(only[0]) && isText(only[1]);
};

const isRows = listOf(isText);
const isCard: Test = (value) => {
  const { board, map, drawn, ...others } = Object(value);
  return (
    isRows(board) && orNull(isRows)(map) && listOf(listOf(isCell))(drawn) && isSame(others, {})
  );
};

const KEYS = {
  rules: isRuleFile,
  board: isRows,
  map: orNull(isRows),
  symbols: orNull((value) => listOf(orNull(isSymbol))(Object.values(value ?? {}))),
  tab: (value) => TABS.some((tab) => tab === value),
  at: orNull(isCell),
  distinct: isFlag,
  tilingPage: isIndex,
  level: orNull((value) => LEVELS.some((level) => level === value)),
  card: orNull(isCard),
  group: (value) => value === "queries" || isIndex(value),
  linePage: isIndex,
  moves: listOf(isCell),
  movesFirst: orNull(isFlag),
  ignoreWhitespace: isFlag,
  anyTiling: isFlag,
} satisfies { [Key in keyof Work]?: Test };
const NAMES = Object.keys(KEYS) as (keyof typeof KEYS)[];

export function toHash(work: Work): string {
  // Only rules of one's own can be in the middle of a change of symbols.
  const shared = "builtin" in work.rules ? { ...work, symbols: null } : work;
  const keys = NAMES.filter(
    (key) => key === "rules" || key === "board" || !isSame(shared[key], BLANK[key]),
  );
  const json = JSON.stringify(Object.fromEntries(keys.map((key) => [key, shared[key]])));
  const inUtf8 = (text: string) => String.fromCharCode(...new TextEncoder().encode(text));
  const base64 = btoa(json.replace(/\P{ASCII}/gu, inUtf8));
  return `#${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** The change that opens a link, unless that is damaged. Punctuation that has stuck to its end is passed over. */
export function fromHash(hash: string): Partial<Work> | undefined {
  try {
    const base64 = hash.match(/^#([\w-]*)/)?.[1] ?? "";
    const binary = atob(base64.replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = Uint8Array.from(binary, (byte) => byte.charCodeAt(0));
    const given = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
    const all = { ...BLANK, rules: null, board: null, ...given };
    if (!NAMES.every((key) => KEYS[key](all[key]))) return undefined;
    const shared = Object.fromEntries(NAMES.map((key) => [key, all[key]]));
    const change = { ...NEW_BOARD, brush: null, showsSolution: false, ...shared };
    if (!isBelow(2 ** 53)(all.seed)) return change;
    // The first format has only the seed of a challenge, from which that is made again. It stood in the tab Count.
    const tab = all.tab === "Count" ? "Solve" : all.tab;
    return { ...change, recipe: { seed: all.seed, level: null }, tab };
  } catch {
    return undefined;
  }
}
