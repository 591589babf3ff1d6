// What the engine can be asked, and what it answers. `src/api/page/` of the crate is the other side.

/** A row and a column of the board's picture, from 1. */
export type Cell = [number, number];
export type RuleFile = { builtin: string } | { text: string };
/** Markup that the engine has drawn, with all text in it escaped. */
export type Svg = string & { readonly isSvg: true };

export interface Parts {
  title: string;
  story: string[];
  figures: Svg[][];
  legend: [sign: Svg, meaning: string][];
}

export interface Brush {
  symbol: string;
  meaning: string;
  sign: Svg;
  /** Whether only one cell may have it. */
  isUnique: boolean;
}

export interface Description {
  source: string;
  title: string | null;
  /** What the comment at the head of the rule file says first. */
  about: string;
  family: "geography" | "tiling" | "conquest";
  hasGivens: boolean;
  /** The symbols that most cells have. In a conquest, they are those of the two players. */
  open: string;
  blocked: string;
  brushes: Brush[];
  sides: string[];
}

/** A clause or a query. */
export interface Line {
  text: string;
  words: string;
  names: string[];
  cells: Cell[];
}

/** A new size for the board, or null to keep its own. */
type Resized = { sides: number[] | null };

export type FileFormat = "cnf" | "icnf" | "edge" | "dot" | "svg";
export type Help = "hint" | "why";

/** For each question: its own keys, and its answer. */
interface Questions {
  builtins: [object, [name: string, title: string][]];
  describe: [object, Description];
  sketch: [object, { board: Svg; sides: number[] }];
  resize: [Resized, string[]];
  clear: [Resized, string[]];
  random: [Resized & { seed: number }, string[]];
  solve: [object, { board: Svg; summary: string; isTiled: boolean; output: string }];
  explain: [{ at: Cell | null }, { picture: Parts; file: Svg }];
  count: [{ distinct: boolean }, string];
  tilings: [{ distinct: boolean; skip: number }, { picture: Parts; next: number | null }];
  challenge: [{ seed: number }, { rows: string[]; card: Svg; solution: Svg }];
  clauses: [
    { group: number; skip: number; take: number },
    { header: string; groups: { name: string; rule: string; size: number }[]; lines: Line[] },
  ];
  queries: [object, Line[]];
  graph: [object, { graph: Svg; story: string[] }];
  file: [{ format: FileFormat }, string];
  decode: [object, Parts];
  play: [
    { cells: Cell[]; movesFirst: boolean | null; help: Help | null },
    { board: Svg; introduction: string[]; news: string[]; isOver: boolean; picture: Parts } | null,
  ];
  run: [object, { output: string; failure: string | null }];
  case: [{ number: number }, string[]];
  check: [
    { ignoreWhitespace: boolean },
    {
      judged: number;
      wrong: number;
      mistakes: { case: number; picture: Parts; lines: string }[];
      failure: string | null;
    },
  ];
}

export interface Puzzle {
  rules: RuleFile;
  board: string[];
}

export type Name = keyof Questions;
export type Question<N extends Name> = Puzzle & {
  ask: N;
  /** Whether any tiling will do. */
  any?: boolean;
  /** A time limit. */
  seconds?: number;
} & Questions[N][0];
export type Answer<N extends Name> = Questions[N][1];

export interface Failure {
  message: string;
  line?: number | null;
  column?: number | null;
  isTimeLimit?: boolean;
}

export type Outcome<N extends Name> =
  { value: Answer<N>; error?: undefined } | { value?: undefined; error: Failure };

/** What the page sends a worker. */
export interface Order {
  module: WebAssembly.Module;
  question: string;
  files: Blob[];
}

/** What a worker sends back: any number of estimates of how much is done, and then the outcome. */
export type Report = { fraction: number } | { outcome: Outcome<Name>; isReusable: boolean };
