// The board that each built-in puzzle opens with.

import type { Puzzle } from "./protocol";

const lines = (text: string): string[] => text.split("/");
const repeated = (row: string, rows: number): string[] => Array(rows).fill(row);
/** Rows that are each indented by `indent` of their index. */
const slanted = (row: string, rows: number, indent: (index: number) => number): string[] =>
  repeated(row, rows).map((text, index) => " ".repeat(indent(index)) + text);

const TRAIL = lines(".....XX./.X....X./..X...../..X...../X......./....X.X.");

export const BOARDS: Partial<Record<string, string[]>> = {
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
  calendar: lines("....../.....#/......./......./......./...#.../..."),
  tetrahexes: slanted(". . . . . . .", 4, (row) => row),
  hexiamonds: slanted("............", 6, (row) => 5 - row),
  soma: repeated("... ... ...", 3),
  "solid-pentominoes": repeated(".... .... .... .... ....", 3),
  sudoku: lines(".8.....3./.5..6.2../...4....7/....4.69./5.6....1./..3..5.../.2.5...7./.....31../...7..4.."),
  queens: repeated("........", 8),
};

export const OPENING: Puzzle = { rules: { builtin: "trail" }, board: TRAIL };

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
};
