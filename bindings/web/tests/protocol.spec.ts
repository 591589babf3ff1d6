// Holds `src/protocol.ts` against the engine. Each question is put to the built module, and
// TypeScript then checks the question and its real answer against their types, key by key.

import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { expect } from "@playwright/test";
import { example } from "../src/examples";
import { ask, gridsolve, openBoard, ROOT, test } from "./support";

const WEB = resolve(ROOT, "bindings/web");
const puzzle = (builtin, ...board) => ({ rules: { builtin }, board, map: null });
const TILING = puzzle("tetrominoes", ...openBoard(2, 4));
const TRAIL = puzzle("trail", "...X");
const CONQUEST = puzzle("triviador", "XOXO");
const STARS = {
  ...puzzle("star-battle", ...openBoard(4, 4)),
  map: ["AABB", "ACCB", "ACCD", "CCDD"],
};
const stars = (...cells) => ({
  fixed: [],
  moves: cells.map((cell) => ({ piece: [0, 0], cells: [cell] })),
});
const JUDGE = { rules: TRAIL.rules };
const INPUT = "1 2\n..\n1 1\n?\n";
const ONE_CARD = { rules: { builtin: "plain-dominoes" }, board: [".."], map: null };
const MARKED = gridsolve(["rules", "trail"]).replace("[geography]", '[geography]\nstart = "S"');

/** Each question with the texts that it reads. Where an answer has several forms, there is one for each. */
const SAMPLES = [
  ["builtins", {}],
  ["describe", { rules: TILING.rules }],
  ["describe", { rules: CONQUEST.rules }],
  ["describe", { rules: { text: MARKED } }],
  ["geometry", { grid: "cube", board: [". ."] }],
  ["geometry", { grid: "triangle", board: [".."] }],
  ...["keep", "clear", { random: 1 }].map((fill) => [
    "reshape",
    { ...TRAIL, sides: [1, 2, 1], uncut: null, uncutMap: null, fill },
  ]),
  ["reshape", { ...TRAIL, sides: null, uncut: ["...X."], uncutMap: null, fill: "keep" }],
  ["reshape", { ...STARS, sides: [3, 3, 1], uncut: null, uncutMap: STARS.map, fill: "keep" }],
  ["solve", { ...TILING, any: true, seconds: 1000 }],
  ["solve", CONQUEST],
  ["explain", { ...TRAIL, at: [1, 1] }],
  ["explainInFile", { ...TRAIL, at: null }],
  ...[true, false].map((distinct) => ["count", { ...TILING, distinct }]),
  ["tilings", { ...TILING, distinct: false, page: 0 }],
  ["ground", STARS],
  ["challenge", { ...TILING, seed: 1, level: null }],
  [
    "booklet",
    {
      ...STARS,
      seed: 1,
      level: "easy",
      cards: 1,
      first: { board: STARS.board, map: STARS.map, drawn: [] },
    },
  ],
  [
    "booklet",
    {
      ...ONE_CARD,
      seed: 1,
      level: null,
      cards: 2,
      first: { board: ONE_CARD.board, map: null, drawn: [] },
    },
  ],
  ["start", { ...example("calendar"), drawn: [] }],
  ["start", { ...TILING, board: ["LLL.", "L..."], drawn: [] }],
  [
    "attempt",
    { ...STARS, ...stars([1, 1], [1, 2]), crosses: [[2, 2]], hand: [0, 0], uncovered: null },
  ],
  ["hint", { ...STARS, ...stars(), crosses: [] }],
  ["hint", { ...STARS, ...stars([1, 1]), crosses: [[2, 2]] }],
  ["pieces", TILING],
  [
    "rewrite",
    {
      rules: TILING.rules,
      pieces: [
        { origin: 0, name: "I", frame: ["#."], count: [0, 1], rotate: true, reflect: false },
      ],
    },
  ],
  ["formula", TILING],
  ["clauses", { ...TILING, group: 0, skip: 1, take: 1 }],
  ["queries", TILING],
  ["graph", CONQUEST],
  ...["cnf", "icnf", "edge", "dot", "svg"].map((format) => ["file", { ...TILING, format }]),
  ["decode", TILING, "UNSAT"],
  ["grade", puzzle("queens", "."), "p cnf 1 0"],
  ["play", { ...TRAIL, moves: [], movesFirst: null, stage: "replied" }],
  ["play", { ...CONQUEST, moves: [[1, 2]], movesFirst: true, stage: "moved" }],
  ...["hint", "why"].map((stage) => [
    "play",
    { ...TRAIL, moves: [[1, 2]], movesFirst: null, stage },
  ]),
  ["run", JUDGE, INPUT],
  ["case", { ...JUDGE, number: 1 }, INPUT],
  ["check", { ...JUDGE, ignoreWhitespace: false }, INPUT, "AB\n\n"],
];

test("the page's types are those of the engine's questions and answers", () => {
  const satisfies = (value, type) => `(${JSON.stringify(value)}) satisfies ${type};`;

  const refusal = ask({ ask: "?" }).error.message;
  const names = Array.from(refusal.matchAll(/`(\w+)`/g), ([, name]) => name);
  expect(new Set(SAMPLES.map(([name]) => name))).toEqual(new Set(names));
  expect(ask({ ask: "count", ...TILING, distinct: true, stray: 1 }).error.message).toContain(
    "stray",
  );
  const lines = [
    'import type { Answer, Failure, Name, Question } from "../src/protocol";',
    satisfies(Object.fromEntries(names.map((name) => [name, 0])), "Record<Name, 0>"),
    satisfies(ask({ ask: "describe", rules: { text: "=" } }).error, "Required<Failure>"),
  ];
  for (const [name, keys, ...texts] of SAMPLES) {
    const question = { ask: name, ...keys };
    const { value, error } = ask(question, ...texts);
    expect(error, name).toBeUndefined();
    lines.push(satisfies(question, `Question<"${name}">`), satisfies(value, `Answer<"${name}">`));
  }
  writeFileSync(`${WEB}/generated/samples.ts`, lines.join("\n"));
  const words = [
    "tsc",
    "--ignoreConfig",
    "--strict",
    "--noEmit",
    "--skipLibCheck",
    "generated/samples.ts",
  ];
  expect(spawnSync("npx", words, { cwd: WEB, encoding: "utf8" })).toMatchObject({
    stdout: "",
    status: 0,
  });
});
