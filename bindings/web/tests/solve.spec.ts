// A person solves a challenge, and a teacher hands some out.

import { expect } from "@playwright/test";
import { ask, gridsolve, lines, openBoard, PHONE, test } from "./support";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

const SOLVE = { tab: "Solve" };
const STARS = { ...SOLVE, map: ["AABB", "ACCB", "ACCD", "CCDD"] };
const rules = (keys, ...tiles) =>
  `schema = 1\n[tiling]\nopen = "."\nblocked = "#"\ngivens = true\n${keys}\ntiles = [${tiles}]`;
const piece = (name, ...shape) =>
  `{ name = "${name}", count = 1, rotate = true, reflect = true, shape = ${JSON.stringify(shape)} }`;
const TWO_PIECES = rules("", piece("L", "###", "#.."), piece("D", "##"));
const pick = (app, name) =>
  app.page.getByRole("button", { name: new RegExp(`^Piece [. ]*${name}`) });

async function type(app, ...keys) {
  for (const key of keys) {
    await app.settled();
    await app.page.keyboard.press(key);
  }
}

async function followHints(app) {
  while ((await app.settled().then(() => app.summary.textContent())) !== "Solved!") {
    for (const name of ["Hint", "Show the move", "Make the move"]) await app.button(name).click();
  }
}

test.describe("on a phone", () => {
  test.use(PHONE);

  for (const [name, board] of [
    ["pentominoes", openBoard(6, 10)],
    ["sudoku", openBoard(9, 9)],
  ]) {
    test(`a teacher's link opens on the unsolved challenge, all in view: ${name}`, async ({
      app,
      page,
      newTab,
    }) => {
      await app.open(name, board, SOLVE);
      await page.getByLabel("Level").selectOption("medium");
      await app.button("New challenge").click();
      await expect(page.locator(".rating")).toHaveText(
        "You are solving a challenge. It is medium.",
      );
      for (const name of ["Hint", "Show the move", "Make the move"]) await app.button(name).click();
      await page.getByLabel("Show the solution").check();
      const link = await app.copiedLink();
      const { card } = JSON.parse(Buffer.from(link.slice(1), "base64url"));
      expect(gridsolve(["count", name], card.board.join("\n"))).toBe("1\n");
      const pupil = await newTab(`${link}).`);
      await pupil.settled();
      await pupil.shows(card.board);
      for (const part of [
        pupil.board,
        pupil.page.locator(".board-pane fieldset"),
        pupil.button("Hint"),
      ])
        await expect(part).toBeInViewport({ ratio: 1 });
      await pupil.page.getByLabel("Show the solution").check();
      await pupil.shows(lines(gridsolve(["solve", name], card.board.join("\n"))));
    });
  }

  test("a finger drags a piece from the tray, and a tap lays the other", async ({ app }) => {
    await app.open(TWO_PIECES, openBoard(2, 3), SOLVE);
    const to = await app.center(1, 2);
    const { x, y } = await pick(app, "L").boundingBox();
    await app.touch([{ x: x + 30, y: y + 30 }, to]);
    await app.shows(["LLL", "L.."]);
    await pick(app, "D").tap();
    await app.cell(2, 3).tap();
    await expect(app.summary).toHaveText("Solved!");
  });

  test("a finger scrolls a long tray sideways, and drags a piece up from it", async ({ app }) => {
    await app.open(
      rules("", ...Array.from("ABCDEFGHIJKLMNOP", (name) => piece(name, "#"))),
      openBoard(4, 4),
      SOLVE,
    );
    const to = await app.center(2, 3);
    const middle = async (name) => {
      const { x, y, width, height } = await pick(app, name).boundingBox();
      return { x: x + width / 2, y: y + height / 2 };
    };
    await app.touch([await middle("K"), await middle("A")]);
    await expect(pick(app, "P")).toBeInViewport({ ratio: 1 });
    await app.touch([await middle("L"), to]);
    await app.shows(["....", "..L.", "....", "...."]);
  });
});

test("a piece is turned, flipped, refused, moved and lifted, and all that outlasts a reload", async ({
  app,
  page,
}) => {
  await app.open(
    rules('cover = "some"', piece("L", "###", "#.."), piece("D", "##")),
    ["....", "....", "...#"],
    SOLVE,
  );
  await app.press(1, 1);
  await expect(app.summary).toHaveText("Pick a piece first.");
  await pick(app, "L").click();
  await app.button("Flip").click();
  await expect(pick(app, "L")).toHaveAccessibleName("Piece LLL / ..L");
  await app.button("Turn").click();
  await expect(pick(app, "L")).toHaveAccessibleName("Piece .L / .L / LL");
  await app.press(2, 2);
  await app.shows([".L..", ".L..", "LL.#"]);
  await expect(pick(app, "L")).toHaveCount(0);
  await pick(app, "D").click();
  for (const [cell, refusal] of [
    [[1, 1], "Another piece lies on (1,2)."],
    [[3, 4], "The piece would stick out of the open cells."],
  ]) {
    await app.press(...cell);
    await expect(app.summary).toHaveText(refusal);
  }
  await app.drag([
    [2, 2],
    [2, 3],
  ]);
  await app.shows(["..L.", "..L.", ".LL#"]);
  await page.reload();
  await app.press(1, 3);
  await app.shows(["....", "....", "...#"]);
  await app.button("Undo").click();
  await app.button("Undo").click();
  await app.shows([".L..", ".L..", "LL.#"]);
});

for (const [grid, shape, board, key] of [
  ["square", ["##"], [".", "."], "r"],
  ["hex", ["# #"], [".", " ."], "r"],
  ["triangle", ["##"], [".", "."], "r"],
  ["cube", ["#", "#"], [". ."], "t"],
]) {
  test(`the keys alone lay a piece: ${grid}`, async ({ app }) => {
    await app.open(rules(`grid = "${grid}"`, piece("D", ...shape)), board, SOLVE);
    await app.board.focus();
    await type(app, "n", "Enter");
    await expect(app.summary).toContainText("stick out");
    for (let tries = 0; (await app.summary.textContent()) !== "Solved!"; tries++) {
      expect(tries).toBeLessThan(6);
      await type(app, ...(grid === "cube" ? ["r", key] : [key]), "Enter", "Shift");
    }
    await app.shows(board.map((row) => row.replaceAll(".", "D")));
  });
}

test("turning, tipping and flipping reach every way that a piece may lie", () => {
  // These are the numbers of fixed pentominoes, tetrahexes, hexiamonds, and of Soma's pieces in space.
  for (const [builtin, ways] of [
    ["pentominoes", 63],
    ["tetrahexes", 44],
    ["hexiamonds", 94],
    ["soma", 92],
  ]) {
    const attempt = {
      ask: "attempt",
      rules: { builtin },
      board: ["."],
      fixed: [],
      moves: [],
      crosses: [],
    };
    const reached = new Set(ask(attempt).value.tray.map(({ piece }) => JSON.stringify(piece)));
    for (const piece of reached) {
      const { turn, tip, flip } = ask({ ...attempt, hand: JSON.parse(piece) }).value.hand;
      for (const next of [turn, tip, flip]) if (next) reached.add(JSON.stringify(next));
    }
    expect(reached.size, builtin).toBe(ways);
  }
});

test("digits are typed or tapped, and a wrong one shows its rule, and is to be taken back", async ({
  app,
}) => {
  const board = lines(gridsolve(["challenge", "sudoku", "--size=9", "--level=easy"]));
  const solution = lines(gridsolve(["solve", "sudoku"], board.join("\n")));
  const [free, given] = [board[0].indexOf("."), board[0].search(/\d/)];
  await app.open("sudoku", board, SOLVE);
  await app.press(1, given + 1);
  await type(app, "5");
  await expect(app.summary).toContainText("is part of the puzzle");
  await app.press(1, free + 1);
  await type(app, board[0][given]);
  await expect(app.summary).toContainText(`exactly one ${board[0][given]} in row 1, and it has 2`);
  expect(await app.marked()).toEqual([`1,${free + 1}`, `1,${given + 1}`].sort());
  await type(app, "?");
  await expect(app.summary).toHaveText(
    `The board can no longer be finished. Take back the ${board[0][given]} at (1,${free + 1}).`,
  );
  await app.button("Take back").click();
  await app.shows(board);
  await app.button(`Write ${solution[0][free]}`).click();
  await app.shows(board.with(0, board[0].replace(".", solution[0][free])));
  await app.button("Erase").click();
  await app.shows(board);
  await app.button("Cross out").click();
  await app.shows(board.with(0, board[0].replace(".", "×")));
});

test("stars are tapped and cells crossed out, and a hint says where to look before it tells", async ({
  app,
  page,
}) => {
  await app.open("star-battle", openBoard(4, 4), STARS);
  await app.press(1, 1);
  await app.press(2, 2);
  await expect(app.summary).toHaveText(
    "No two stars may touch, even at a corner. See (1,1) and (2,2).",
  );
  await app.button("Start over").click();
  await app.button("Cross out").click();
  await app.drag([
    [1, 1],
    [1, 3],
  ]);
  await app.press(1, 2);
  await app.shows(["×.×.", ...openBoard(3, 4)]);
  await app.button("Hint").click();
  await expect(app.summary).toContainText("Take back the cross at (1,3).");
  await app.button("Take back").click();
  await app.shows(["×...", ...openBoard(3, 4)]);
  await app.button("Hint").click();
  await expect(app.summary).toContainText(/^Look (first )?at (region|row|column)/);
  expect((await app.marked()).length).toBeGreaterThan(1);
  await app.button("Show the move").click();
  await expect(app.summary).toContainText("one place left for a star");
  const [cell] = await app.marked();
  await app.button("Write *").click();
  await app.press(...cell.split(",").map(Number));
  await followHints(app);
  const rating = await page.locator(".rating").textContent();
  await app.button("Next challenge").press("Enter");
  await expect(app.board).toBeFocused();
  await app.shows(openBoard(4, 4));
  await expect(page.locator(".rating")).toContainText(`a challenge. ${rating.match(/It is.*/)}`);
});

test("an attempt stays in view while cells are crossed out", async ({ app }) => {
  await app.open("star-battle", openBoard(4, 4), STARS);
  await app.press(4, 2);
  await app.button("Cross out").click();
  await app.drag(
    [
      [1, 1],
      [1, 2],
    ],
    { hold: true },
  );
  await app.shows(["××..", "....", "....", ".*.."]);
});

test("no solution shows unasked: not from the menu, in the rules, or as a date is set", async ({
  app,
  page,
}) => {
  await app.follow("");
  await app.tab("Play");
  await page.getByLabel("More puzzles").selectOption("star-battle");
  for (const tab of [undefined, "Rules"]) {
    if (tab) await app.tab(tab);
    await app.settled();
    await expect(app.button("Hint")).toBeEnabled();
    await app.shows(openBoard(8, 8));
  }
  await app.tab("Solve");
  await page.getByLabel("More puzzles").selectOption("calendar");
  await expect(page.getByText("Tap a word or a number")).toBeVisible();
  await app.press(2, 6);
  await app.press(6, 4);
  await app.shows(["......", ".....#", ...openBoard(3, 7), "...#...", "..."]);
  await app.button("New challenge").click();
  await expect(page.locator(".rating")).toContainText("a challenge");
  await app.tab("Why");
  await expect(page.getByText("The challenge waits in the tab Solve")).toBeVisible();
});

const DOMINOSA = rules(
  "",
  ["00", "01", "11"].map(
    (pips, index) =>
      `{ name = "${"abc"[index]}", count = 1, rotate = true, shape = ["##"], paint = ["${pips}"] }`,
  ),
);
const PACKING = rules('cover = "most"', '{ name = "O", shape = ["##", "##"] }');
for (const [what, puzzle, board, seed] of [
  ["a challenge of pentominoes", "pentominoes", openBoard(3, 20), 1],
  ["a challenge of cubes", "soma", Array(3).fill("... ... ..."), 1],
  ["a pattern with a tile drawn in", DOMINOSA, ["001", "011"], 1],
  ["colors", "abcd", ["A.A", "...", "A.A"]],
  ["a packing", PACKING, openBoard(3, 5)],
]) {
  test(`following the hints solves ${what}`, async ({ app }) => {
    await app.open(puzzle, board, { ...SOLVE, seed });
    await app.settled();
    await expect(app.summary).toBeEmpty();
    await followHints(app);
    if (seed) expect((await app.heard()).join("")).not.toContain(".");
  });
}

test("a packing is solved only once it is as full as can be, and an impossible board says so", async ({
  app,
  page,
}) => {
  await app.open(PACKING, openBoard(2, 4), SOLVE);
  await pick(app, "O").click();
  await app.press(1, 2);
  await app.shows([".OO.", ".OO."]);
  await app.button("Hint").click();
  await expect(app.summary).toContainText("Take back the O");
  await app.open("pentominoes", openBoard(2, 2), SOLVE);
  await expect(page.getByRole("alert")).toContainText("This board has no solution");
});

test("a booklet begins with the challenge, and prints by itself", async ({ app, page }) => {
  await app.open("star-battle", openBoard(4, 4), STARS);
  await page.getByLabel("Cards").fill("3");
  const file = await app.download("Download");
  expect(file.match(/<figure/g)).toHaveLength(6);
  const own = gridsolve(["challenge", "star-battle", "--format=html"], STARS.map.join("\n"));
  expect(file).toContain(own.match(/<figure.*?<\/figure>/s)[0]);
  await app.button("Print").click();
  await expect(page.locator(".booklet figure")).toHaveCount(6);
  await expect(page.locator(".booklet")).toBeHidden();
  await page.emulateMedia({ media: "print" });
  await expect(page.locator(".booklet .solutions")).toHaveCSS("break-before", "page");
  await expect(page.locator("header, .board, button").locator("visible=true")).toHaveCount(0);
});

test("a booklet keeps the cards that were found, and says if those are too few", async ({
  app,
  page,
}) => {
  await app.open("plain-dominoes", ["...", "##."], SOLVE);
  await app.settled();
  expect((await app.download("Download")).match(/<figure/g)).toHaveLength(2);
  await expect(page.getByRole("alert")).toContainText("1 of 6 cards");
});

test("a dragged piece stays under the pointer or goes back, and keys work after a click", async ({
  app,
  page,
}) => {
  await app.open(rules('cover = "some"', piece("I", "###")), ["......", "......", "..#..#"], SOLVE);
  await pick(app, "I").click();
  await type(app, "r");
  await expect(pick(app, "I")).toHaveAccessibleName("Piece I / I / I");
  await type(app, "r");
  await app.press(1, 2);
  await app.drag([
    [1, 3],
    [2, 3],
  ]);
  await app.shows(["......", "III...", "..#..#"]);
  await app.drag([
    [2, 1],
    [3, 1],
  ]);
  await expect(app.summary).toContainText("stick out");
  await app.shows(["......", "III...", "..#..#"]);
  await app.tab("Rules");
  await expect(app.cell(2, 1)).toHaveAccessibleName("row 2, column 1, covered: I");
  await page.getByLabel("Rule file").pressSequentially("#");
  await expect(page.locator(".notice")).toContainText("Undo brings it back");
});

test("a challenge that cannot be made says why", async ({ app, page }) => {
  await app.open("abcd", ["A.A", "...", "A.A"], SOLVE);
  await expect(app.button("New challenge")).toBeDisabled();
  await app.open("tetrominoes", openBoard(2, 4), { ...SOLVE, level: "hard" });
  await app.button("New challenge").click();
  await expect(page.getByRole("alert")).toContainText("the hardest was easy");
  await followHints(app);
  await expect(page.getByRole("alert")).toHaveCount(0);
});
