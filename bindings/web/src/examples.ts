// What each built-in puzzle opens with, and what a new one does.

import type { Puzzle } from "./protocol";

const lines = (text: string): string[] => text.split("/");
const repeated = (row: string, rows: number): string[] => Array(rows).fill(row);
/** Rows that are each indented by `indent` of their index. */
const slanted = (row: string, rows: number, indent: (index: number) => number): string[] =>
  repeated(row, rows).map((text, index) => " ".repeat(indent(index)) + text);

const TRAIL = lines(".....XX./.X....X./..X...../..X...../X......./....X.X.");

/** The calendar's outline, with the month and the day of `date` blocked. */
function calendar(date: Date): string[] {
  const free = [date.getMonth(), 11 + date.getDate()];
  let count = 0;
  const outline = "....../....../......./......./......./......./...";
  return lines(outline.replace(/\./g, (open) => (free.includes(count++) ? "#" : open)));
}

const BOARDS: Partial<Record<string, string[]>> = {
  trail: TRAIL,
  abcd: lines(
    "A.AAAAA.AAA/...AAA....A/A..AA.A..../A......A..A/AA.AA.A...A/A.AA.AA..AA/.........AA/" +
      "A.AA.AA.A.A/A.AA.AA..../..........A/A.AA.AA.AAA",
  ),
  triviador: ["XXOXOOXOXO"],
  twokings: lines("XXOOXX/XXOOXX/OOOOOO/OXXXOX/OXOXOO/OXXXOX"),
  "knight-trail": lines("..X../...../X...X/...../..X.."),
  "king-trail": lines("..X../.XX../X..XX/..X../.X..."),
  dominoes: repeated("........", 6),
  "plain-dominoes": ["#.......", ...repeated("........", 6), ".......#"],
  pentominoes: repeated("..........", 6),
  tetrominoes: lines("#......#/......../...##.../...##.../......../#......#"),
  hexominoes: repeated("...............", 14),
  tetrahexes: slanted(". . . . . . .", 4, (row) => row),
  hexiamonds: slanted("............", 6, (row) => 5 - row),
  soma: repeated("... ... ...", 3),
  "solid-pentominoes": repeated(".... .... .... .... ....", 3),
  sudoku: lines(
    ".8.....3./.5..6.2../...4....7/....4.69./5.6....1./..3..5.../.2.5...7./.....31../...7..4..",
  ),
  "jigsaw-sudoku": lines(
    "1...2..4./4....5..3/....9..../.4......./.......65/..57...8./....3.5../.8..46.../9.2..7...",
  ),
  queens: repeated("........", 8),
  "star-battle": repeated("........", 8),
};
const MAPS: Partial<Record<string, string[]>> = {
  "jigsaw-sudoku": lines(
    "ECCCCCBDD/ECAAABBDD/ECAAABBDD/ECCAFBBBD/EEAAFFFBD/EHHFFIFGD/EHHFIIFGG/EHHHIIGGG/HHIIIIGGG",
  ),
  "star-battle": lines("CEEEBBBD/AEEEBDDD/AEEEBBDD/AAEEEDDD/AEEDDDDD/AEEHDGDF/HEHHGGGG/HHHHHHHH"),
};

export const example = (builtin: string): Puzzle => ({
  rules: { builtin },
  board: builtin === "calendar" ? calendar(new Date()) : (BOARDS[builtin] ?? []),
  map: MAPS[builtin] ?? null,
});

/** The examples that have just one solution. They open unsolved. */
export const TO_SOLVE = ["sudoku", "jigsaw-sudoku", "star-battle"];

export const OPENING = example("trail");

/** For each grid: what its cells are called, and a first board. */
export const GRIDS = {
  square: ["squares", repeated(".....", 4)],
  hex: ["hexagons", slanted(". . . .", 4, (row) => row)],
  triangle: ["triangles", slanted("......", 3, (row) => 2 - row)],
  cube: ["cubes", repeated("... ...", 3)],
} satisfies Record<string, [string, string[]]>;

export const newPuzzle = (grid: keyof typeof GRIDS): Puzzle => ({
  rules: {
    text: `# Cover the board with the pieces.
schema = 1
title = "My Puzzle"

[tiling]
grid = "${grid}"
open = "."
blocked = "#"
givens = true
tiles = [
  { name = "A", count = 1, rotate = true, reflect = true, shape = ["#"] },
]
`,
  },
  board: GRIDS[grid][1],
  map: null,
});

/** No built-in puzzle is a packing. */
export const PACKING: Puzzle = {
  rules: {
    text: `# Lay as many 2x2 squares as fit.
schema = 1
title = "Packing Squares"

[tiling]
open = "."
blocked = "#"
cover = "most"
tiles = [{ name = "O", shape = ["##", "##"] }]
`,
  },
  board: lines("........./..#....../......#../........./....#..../#......../........."),
  map: null,
};
