// All of a person's work, as one value, and which of its parts depend on which.

import type {
  Card,
  Cell,
  Fill,
  Help,
  Move,
  Piece,
  Puzzle,
  Recipe,
  RuleFile,
  Symbols,
  Tile,
} from "../protocol";

export const TABS = ["Why", "Solve", "Pieces", "Rules", "Count", "Model", "Play", "Check"] as const;
export type Tab = (typeof TABS)[number];

/** No list is leafed through further. */
export const LAST_PAGE = 10_000_000;

/** A text that is pasted, or opened from a file. */
export interface Source {
  text: string;
  /** The file that stands in for the text. The engine reads it, in any encoding that it knows. */
  file?: File;
  /** Its name. A reload keeps only that, so a name without a file is a text that has been lost. */
  name?: string;
}

/** The parts of the work that are such texts. */
export const SOURCES = ["input", "output", "result", "formula"] as const;

export interface Work extends Puzzle {
  /** The symbols that the board is written in. Null is those of its rules, whichever they are. */
  symbols: Symbols | null;
  /** The larger drawing and map that the board was cut from, so that growing it again loses nothing. */
  uncut: string[] | null;
  uncutMap: string[] | null;
  /** Set while the engine has yet to make the board that is wanted. */
  wish: Fill | null;
  /** The size that has been typed for that board, if one has. An empty field is null. */
  sides: (number | null)[] | null;

  tab: Tab;
  /** What a click does, unless that is the first choice that the rules have. A brush that paints is named by its symbol. */
  brush: string | null;
  /** The cell that is asked about. */
  at: Cell | null;

  distinct: boolean;
  tilingPage: number;

  /** The level of the next challenge. */
  level: Recipe["level"];
  /** Set while the engine has yet to make one. */
  recipe: Recipe | null;
  /** Without a challenge, the person solves the board itself. */
  card: Card | null;
  laid: Move[];
  crosses: Cell[];
  hand: Piece | "cross" | null;
  /** How many stages of a hint have been asked for. */
  hints: number;
  showsSolution: boolean;

  /** Pieces that are being drawn, and the rules that they began from. The engine writes the present rules from those. */
  draft: { base: RuleFile; pieces: Tile[] } | null;
  /** The index of the piece that is drawn on. */
  piece: number;

  /** The group of clauses that is shown, and its page. */
  group: number | "queries";
  linePage: number;
  /** A SAT solver's result, and the time at which it was sent to be decoded. */
  result: Source;
  decoded: number | null;
  /** The same for a formula of one's own, which is graded. */
  formula: Source;
  graded: number | null;

  /** The cells that the person has chosen in a game. */
  moves: Cell[];
  /** Null is the side that can win. */
  movesFirst: boolean | null;
  help: Help | null;

  input: Source;
  output: Source;
  ignoreWhitespace: boolean;
  anyTiling: boolean;
  caseNumber: number | null;
  /** What has been asked about the input, and when: asking again reads its files again. */
  judged: { ask: "check" | "run"; time: number } | null;
}

/** Goes with a board that comes from elsewhere, and owes nothing to the one before. */
export const NEW_BOARD = {
  map: null,
  symbols: null,
  uncut: null,
  uncutMap: null,
  sides: null,
  wish: null,
};

export const BLANK: Work = {
  rules: { text: "" },
  board: [],
  ...NEW_BOARD,
  tab: "Why",
  brush: null,
  at: null,
  distinct: false,
  tilingPage: 0,
  level: "easy",
  recipe: null,
  card: null,
  laid: [],
  crosses: [],
  hand: null,
  hints: 0,
  showsSolution: false,
  draft: null,
  piece: 0,
  group: 0,
  linePage: 0,
  result: { text: "" },
  decoded: null,
  formula: { text: "" },
  graded: null,
  moves: [],
  movesFirst: null,
  help: null,
  input: { text: "" },
  output: { text: "" },
  ignoreWhitespace: false,
  anyTiling: false,
  caseNumber: 1,
  judged: null,
};

/** How the person looks at their work. Undo leaves these as they are, so that two states can be compared. */
export const SETTINGS: (keyof Work)[] = [
  "tab",
  "brush",
  "distinct",
  "level",
  "hand",
  "ignoreWhitespace",
  "anyTiling",
  "caseNumber",
  "judged",
];

const PUZZLE = ["rules", "board", "map"] as const;

/** Each of these parts starts anew when one of those in its list changes. It stands after all of those. */
const DEPENDS_ON: { [Part in keyof Work]?: (keyof Work)[] } = {
  at: [...PUZZLE],
  tilingPage: [...PUZZLE, "distinct"],
  recipe: [...PUZZLE],
  card: [...PUZZLE],
  laid: [...PUZZLE, "card"],
  crosses: [...PUZZLE, "card"],
  hand: [...PUZZLE, "card"],
  hints: [...PUZZLE, "card", "laid", "crosses"],
  showsSolution: [...PUZZLE, "card"],
  draft: ["rules"],
  piece: ["rules"],
  group: ["rules"],
  linePage: [...PUZZLE, "group"],
  decoded: [...PUZZLE, "result"],
  graded: [...PUZZLE, "formula"],
  moves: [...PUZZLE, "movesFirst"],
  help: [...PUZZLE, "movesFirst", "moves"],
  judged: ["rules", "input", "output"],
};

export const hasAttempt = (work: Work): boolean =>
  !!work.card || work.laid.length + work.crosses.length > 0;

export const isSame = (one: unknown, other: unknown): boolean =>
  one === other || JSON.stringify(one) === JSON.stringify(other);

/** `work` after `change`. A part whose content stays is the same object, and so is `work` if all do. */
export function changed(work: Work, change: Partial<Work>): Work {
  const news = new Map<string, unknown>(
    Object.entries(change).filter(([part, value]) => !isSame(work[part as keyof Work], value)),
  );
  for (const [part, causes] of Object.entries(DEPENDS_ON)) {
    const [now, anew] = [work, BLANK].map((one) => one[part as keyof Work]);
    if (!(part in change) && !isSame(now, anew) && causes.some((cause) => news.has(cause)))
      news.set(part, anew);
  }
  return news.size > 0 ? { ...work, ...Object.fromEntries(news) } : work;
}

/** The present work, and the steps that Undo and Redo lead to. The nearest of each come last. */
export interface History {
  past: Work[];
  work: Work;
  future: Work[];
}
