// What the engine can be asked, and what it answers. `src/api/page/` of the crate is the other side,
// and `tests/protocol.spec.ts` holds the two against each other.

/** A row and a column of the board's picture, from 1. */
export type Cell = [number, number];
export type RuleFile = { builtin: string } | { text: string };
/** Markup that the engine has drawn, with all text in it escaped. */
export type Svg = `<svg${string}`;
export type Html = `<!DOCTYPE html>${string}`;
/** To the right and down, in units in which a square cell is 32 wide. */
export type Place = [number, number];
/** A board's rows, columns and layers. */
export type Sides = [number, number, number];

export interface Parts {
  title: string;
  story: string[];
  figures: Svg[][];
  legend: [sign: Svg, meaning: string][];
}

/** Where the cells of a board lie. */
export interface Geometry {
  extent: Place;
  sides: Sides;
  /** In reading order. */
  cells: [cell: Cell, center: Place, shape: number][];
  /** The corners of each shape of cell, around its center. */
  shapes: Place[][];
  /** Each of these labels has the place on the cells' edge that it stands at. */
  rows: [number, Place][];
  columns: [number, Place][];
  layers: [string, Place][];
}

export interface Look {
  text: string;
  /** The cell's word or its region. It stands in place of the text, or in a cell to write in, in a corner. */
  label: string | null;
  isForWriting: boolean;
  fill: string;
  stroke: string;
  mark: "none" | "pointed" | "framed" | "asked" | "given";
  isBlocked: boolean;
  isDark: boolean;
  /** Whether its tile also has the cube above it. */
  goesUp: boolean;
}

/** What the cells of a geometry show. */
export interface Coloring {
  looks: Look[];
  /** For each cell, the index of its look. */
  cells: number[];
  /** The data of two SVG paths: around tiles or territories, and between the cells of one. */
  outlines: string;
  seams: string;
}

export interface Brush {
  symbol: string;
  meaning: string;
  look: Look;
  sign: Svg;
}

/** The symbol for each role that a cell can have. In a conquest, `open` and `blocked` are the two players. */
export interface Symbols {
  open: string;
  blocked: string | null;
  optional: string | null;
  start: string | null;
}

export interface Description {
  source: string;
  title: string | null;
  /** What the comment at the head of the rule file says first. */
  about: string;
  family: "geography" | "tiling" | "conquest";
  hasMap: boolean;
  /** Whether a board has groups or labels, which its symbols do not show. */
  hasGround: boolean;
  grid: string;
  symbols: Symbols;
  brushes: Brush[];
  /** What to call each of a board's `Sides`, if it can be chosen. */
  sides: [string | null, string | null, string | null];
}

/** A clause or a query. */
export interface Line {
  text: string;
  words: string;
  names: string[];
  cells: Cell[];
}

export interface Position {
  coloring: Coloring;
  introduction: string[];
  news: string[];
  isOver: boolean;
  isYourTurn: boolean;
  picture: Parts;
}

/** What the cells of a board are to hold. A random board has a seed. */
export type Fill = "keep" | "clear" | { random: number };
export type FileFormat = "cnf" | "icnf" | "edge" | "dot" | "svg";
export type Help = "hint" | "why";

/** A board's rows, and under rules with regions, those of its map. */
export interface Drawn {
  board: string[];
  map: string[] | null;
}
export interface Puzzle extends Drawn {
  rules: RuleFile;
}
type Rules = Pick<Puzzle, "rules">;

export const LEVELS = ["easy", "medium", "hard"] as const;
/** What makes a challenge. Without a level, it shows as little as it can. */
export interface Recipe {
  seed: number;
  level: (typeof LEVELS)[number] | null;
}

/** A challenge. Tiles that its givens cannot show are drawn in, each by its cells. */
export interface Card extends Drawn {
  drawn: Cell[][];
}

/** A tile in one orientation and one color. Only the engine knows what these numbers mean. */
export type Piece = [shape: number, color: number];
export interface Move {
  piece: Piece;
  cells: Cell[];
}

/** Words about some cells. */
export interface Remark {
  text: string;
  cells: Cell[];
}

/** A piece as it is heard and seen. */
export interface Shown {
  piece: Piece;
  words: string;
  figure: Svg;
}

export interface Hand extends Shown {
  /** The index of the piece in the tray that it is an orientation of. */
  entry: number;
  /** What it becomes, if it may be handled so. */
  turn: Piece | null;
  tip: Piece | null;
  flip: Piece | null;
  /** For each cell of the geometry: where it lies if it is put there, and why it cannot, if so. */
  landings: { cells: Cell[]; refusal: string | null }[];
}

/** An entry of the rule file's `tiles`. */
export interface Tile {
  /** Its index there, unless it is new. */
  origin: number | null;
  name: string | null;
  /** Its shape with room around it, unless it has paint or several forms. */
  frame: string[] | null;
  count: number | [least: number, most: number] | null;
  rotate: boolean;
  reflect: boolean;
}

/** For each question: its keys, and its answer. */
interface Questions {
  builtins: [unknown, [name: string, title: string][]];
  describe: [Rules, Description];
  geometry: [{ grid: string; board: string[] }, Geometry];
  reshape: [
    Puzzle & { sides: Sides | null; uncut: string[] | null; uncutMap: string[] | null; fill: Fill },
    Drawn & { uncut?: string[] | null; uncutMap?: string[] | null },
  ];
  solve: [Puzzle, { coloring: Coloring | null; summary: string; isTiled: boolean; output: string }];
  explain: [Puzzle & { at: Cell | null }, Parts];
  explainInFile: [Puzzle & { at: Cell | null }, Svg];
  count: [Puzzle & { distinct: boolean }, { count: string; sameness: string | null }];
  tilings: [
    Puzzle & { distinct: boolean; page: number },
    { tilings: Coloring[]; perPage: number; hasMore: boolean },
  ];
  ground: [Puzzle, { coloring: Coloring; regions: Brush[]; choices: Cell[][] }];
  challenge: [Puzzle & Recipe, Card];
  booklet: [
    Puzzle & Recipe & { cards: number; first: Card },
    { html: Html; shortfall: string | null },
  ];
  start: [
    Rules & Card,
    {
      story: string[];
      level: Recipe["level"] | "search";
      hasChallenges: boolean;
      isForWriting: boolean;
      /** The sets of labeled cells of which one each is left free. */
      choices: Cell[][];
      fixed: Move[];
      /** The other tiles of a solution. */
      solution: Move[];
      uncovered: number | null;
    },
  ];
  attempt: [
    Puzzle & {
      fixed: Move[];
      moves: Move[];
      crosses: Cell[];
      hand: Piece | null;
      uncovered: number | null;
    },
    {
      coloring: Coloring;
      fault: Remark | null;
      isSolved: boolean;
      tray: (Shown & { symbol: string; left: number | null })[];
      hand: Hand | null;
    },
  ];
  hint: [
    Puzzle & { fixed: Move[]; moves: Move[]; crosses: Cell[] },
    { stages: Remark[]; lay: Move[]; takeBack: Cell[]; steps: Parts | null },
  ];
  pieces: [
    Puzzle,
    {
      pieces: Tile[];
      figures: Svg[];
      newFrame: string[];
      /** Those that no tile or symbol has. */
      names: string[];
      /** A frame's gap and its cell. */
      brushes: Brush[];
      boardArea: string | null;
      pieceArea: string;
    },
  ];
  rewrite: [Rules & { pieces: Tile[] }, string];
  formula: [Puzzle, { header: string; groups: { name: string; rule: string; size: number }[] }];
  clauses: [Puzzle & { group: number; skip: number; take: number }, Line[]];
  queries: [Puzzle, Line[]];
  graph: [Puzzle, { graph: Svg; story: string[]; nodes: Cell[][] }];
  file: [Puzzle & { format: FileFormat }, string];
  decode: [Puzzle, Parts];
  grade: [Puzzle, Parts];
  play: [
    Puzzle & { moves: Cell[]; movesFirst: boolean | null; stage: "moved" | "replied" | Help },
    Position | null,
  ];
  run: [Rules, { output: string; failure: string | null }];
  case: [Rules & { number: number }, Drawn];
  check: [
    Rules & { ignoreWhitespace: boolean },
    {
      judged: number;
      wrong: number;
      mistakes: { case: number; picture: Parts; lines: string }[];
      failure: string | null;
    },
  ];
}

export type Name = keyof Questions;
export type Question<N extends Name> = {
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
