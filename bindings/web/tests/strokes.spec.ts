// Presses, drags and pinches at the speed of a hand, in a short window and on a phone.

import { expect } from "@playwright/test";
import { gridsolve, openBoard, PHONE, SHORT_WINDOW, test } from "./support";

const walled = (from, to) =>
  ".".repeat(from - 1) + "X".repeat(to - from + 1) + ".".repeat(100 - to);
const cellWidth = async (app) => (await app.center(1, 2)).x - (await app.center(1, 1)).x;
const WALL = "#e4e6e9";

test.describe("in a short window", () => {
  test.use(SHORT_WINDOW);

  test("a stroke is painted before the engine answers, and is one step", async ({ app }) => {
    await app.open("plain-dominoes", openBoard(2, 6));
    await app.brush("#");
    await app.press(1, 1);
    await expect(app.summary).toHaveText("There is no tiling.");
    await expect(app.panel).toContainText("11 cells");
    const release = await app.holdBack("solve");
    await app.drag(
      [
        [2, 1],
        [2, 5],
      ],
      { hold: true },
    );
    await app.shows(["#.....", "#####."]);
    await expect.poll(() => app.color(2, 5)).toBe(WALL);
    await expect(app.summary).toBeEmpty();
    await release();
    await app.shows(["#DDDDD", "#####D"]);
    await app.page.mouse.up();
    await app.press(1, 1);
    await app.shows(["......", "#####."]);
    for (const rows of [
      ["#DDDDD", "#####D"],
      ["#.....", "......"],
      ["DDDDDD", "DDDDDD"],
    ]) {
      await app.button("Undo").click();
      await app.shows(rows);
    }
    await expect(app.button("Undo")).toBeDisabled();
  });

  test("a drag misses no cell of the judge's largest trail", async ({ app }) => {
    const board = openBoard(100, 100);
    await app.open("trail", board);
    await app.brush("X");
    await expect(app.board).toBeInViewport({ ratio: 1 });
    await app.drag(
      [
        [50, 6],
        [50, 95],
      ],
      { steps: 25 },
    );
    await app.drag(
      [
        [80, 100],
        [80, 1],
      ],
      { steps: 1 },
    );
    await app.holds(board.with(49, walled(6, 95)).with(79, walled(1, 100)));
  });

  for (const [name, board, cells, painted] of [
    [
      "tetrahexes",
      [". . .", " . . .", "  . . ."],
      [
        [1, 1],
        [3, 3],
      ],
      ["# . .", " # . .", "  # . ."],
    ],
    [
      "hexiamonds",
      [" ......", "......"],
      [
        [1, 2],
        [1, 6],
      ],
      [" #####.", "......"],
    ],
    [
      "soma",
      [".. ..", ".. .."],
      [
        [2, 2],
        [2, 5],
      ],
      [".. ..", ".# ##"],
    ],
  ]) {
    test(`a flick paints the cells on its way: ${name}`, async ({ app }) => {
      await app.open(name, board);
      await app.brush("#");
      await app.drag(cells, { steps: 1 });
      await app.holds(painted);
    });
  }

  test("the board is zoomed and moved, and painted where it then is", async ({ app, page }) => {
    await app.open("trail", openBoard(100, 100));
    await app.brush("X");
    const [small, before] = [await cellWidth(app), await app.center(60, 55)];
    await page.mouse.move(before.x, before.y);
    await page.keyboard.down("Control");
    await page.mouse.wheel(0, -360);
    await page.keyboard.up("Control");
    await expect.poll(() => cellWidth(app)).toBeCloseTo(8 * small, 1);
    expect(Math.abs((await app.center(60, 55)).x - before.x)).toBeLessThan(8);
    const { y } = await app.center(60, 55);
    await page.mouse.wheel(0, 60);
    await expect.poll(async () => (await app.center(60, 55)).y).toBeCloseTo(y - 60, 0);
    await app.drag([
      [60, 53],
      [60, 57],
    ]);
    await app.holds(openBoard(100, 100).with(59, walled(53, 57)));

    await page.getByLabel("Ask why").check();
    const target = await app.center(62, 52);
    await app.drag([
      [60, 55],
      [62, 52],
    ]);
    expect((await app.center(60, 55)).x).toBeCloseTo(target.x, 0);
    await expect(app.button("Explain the whole board")).toBeHidden();
    await app.button("Fit").click();
    await expect.poll(() => cellWidth(app)).toBeCloseTo(small, 1);
    await app.button("Zoom in").click();
    await expect.poll(() => cellWidth(app)).toBeCloseTo(2 * small, 1);
  });

  test("a size that is still being made outlasts a press, and the press too", async ({
    app,
    page,
  }) => {
    await app.open("trail", openBoard(2, 3));
    await app.brush("X");
    const { x, y } = await app.center(1, 2);
    const release = await app.holdBack("reshape");
    await page.getByLabel("Rows").selectText();
    await page.keyboard.type("10", { delay: 60 });
    await page.mouse.move(x, y);
    await page.mouse.down();
    await release();
    await page.waitForTimeout(80);
    await expect(app.board.getByRole("row")).toHaveCount(2);
    await page.mouse.up();
    await app.holds(openBoard(10, 3).with(0, ".X."));
    await expect(page.getByLabel("Rows")).toHaveValue("10");
  });
});

for (const [name, device] of Object.entries({ "a short window": SHORT_WINDOW, "a phone": PHONE })) {
  test.describe(name, () => {
    test.use(device);

    test("no message and no tab moves the board", async ({ app, page }) => {
      const rules = gridsolve(["rules", "trail"]).replace(
        "[geography]",
        '[geography]\nstart = "S"',
      );
      await app.open(rules, openBoard(12, 12).with(5, "..S........."));
      await app.brush("X");
      await app.settled();
      await app.board.evaluate((board) => board.scrollIntoView());
      await page.locator(".tab-pane").evaluate((pane) => pane.scrollTo(0, 9999));
      const before = await app.board.boundingBox();
      await app.drag(
        [
          [6, 1],
          [6, 12],
        ],
        { hold: true },
      );
      await expect(page.getByRole("alert")).toContainText("no start");
      expect(await app.board.boundingBox()).toEqual(before);
      await page.mouse.up();
      await app.holds(openBoard(12, 12).with(5, "X".repeat(12)));
      expect(await app.board.boundingBox()).toEqual(before);
    });

    test("what a button at the edge of the window asks for comes into view", async ({
      app,
      page,
    }) => {
      const press = async (name) => {
        await app.settled();
        await app.button(name).evaluate((button) => {
          button.scrollIntoView(false);
          // That has heeded a margin, which a hand does not.
          const by = button.getBoundingClientRect().bottom + 30 - innerHeight;
          (innerWidth < 900 ? window : button.closest(".tab-pane")).scrollBy(0, by);
        });
        await app.button(name).click({ delay: 80 });
      };
      await app.open("pentominoes", openBoard(3, 20), { tab: "Model" });
      await press("Decode");
      await expect(page.getByRole("alert")).toBeInViewport();
      await app.open("trail", [".."], { tab: "Check" });
      await page.getByRole("textbox", { name: "The judge's input" }).fill("1 2\n..\n0 0\n");
      await press("Show the right output");
      await expect(app.panel.locator("pre")).toBeInViewport({ ratio: 1 });
      await press("Check the output");
      await expect(page.locator(".mistake h2")).toBeInViewport({ ratio: 1 });
    });

    test("a hint is in view together with its button and the board", async ({ app }) => {
      await app.open("trail", openBoard(4, 4), { tab: "Play", moves: [[1, 1]] });
      await app.settled();
      await app.board.evaluate((board) => board.scrollIntoView({ block: "center" }));
      await app.button("Hint").click();
      await expect(app.summary).toContainText("win");
      for (const part of [app.board, app.summary])
        await expect(part).toBeInViewport({ ratio: 0.9 });
    });

    test("a row of 100 cells is folded wherever it is drawn", async ({ app, page }) => {
      const row = "XXOXOOOXOX".repeat(10);
      const height = async (shape) => (await shape.boundingBox()).height;
      await app.open("triviador", [row], { tab: "Model" });
      expect(await height(app.cell(1, 100))).toBeGreaterThan(12);
      expect(await height(app.panel.locator("[data-node] rect").first())).toBeGreaterThan(12);
      await app.tab("Check");
      await page.getByRole("textbox", { name: "The judge's input" }).fill(`1 100 ${row}`);
      await page.getByRole("textbox", { name: "Your output" }).fill("O\n");
      await app.button("Check the output").click();
      expect(await height(page.locator(".mistake .figures rect").first())).toBeGreaterThan(12);
    });
  });
}

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a finger paints, and two fingers zoom and paint nothing", async ({ app }) => {
    const board = openBoard(100, 100).with(19, walled(6, 95));
    await app.open("trail", openBoard(100, 100));
    await app.brush("X");
    await app.touch([await app.center(20, 6), await app.center(20, 95)]);
    await app.holds(board);
    const [small, { x, y }] = [await cellWidth(app), await app.center(30, 50)];
    await app.touch(
      ...[-1, 1].map((side) => [
        { x: x + 15 * side, y },
        { x: x + 105 * side, y },
      ]),
    );
    await expect.poll(() => cellWidth(app)).toBeCloseTo(7 * small, 1);
    const cell = await app.center(31, 52);
    await app.touch([cell, cell]);
    await app.holds(board.with(30, walled(52, 52)));
    for (const _ of [1, 2]) await app.button("Undo").tap();
    await expect(app.button("Undo")).toBeDisabled();
  });

  test("the answer to a question comes into view", async ({ app, page }) => {
    await page.goto("./");
    await app.cell(1, 1).tap();
    await expect(page.getByText("From (1,1) the first player wins")).toBeInViewport();
  });

  test("the keyboard's cursor stays in view", async ({ app, page }) => {
    await app.open("trail", openBoard(30, 12));
    await app.settled();
    await app.board.evaluate((board) => board.focus({ preventScroll: true }));
    const cursor = app.board.locator(".cursor");
    for (const keys of [
      Array(29).fill("ArrowDown"),
      ["Enter"],
      ["+", "+", ...Array(11).fill("ArrowRight")],
    ]) {
      for (const key of keys) await page.keyboard.press(key);
      await app.settled();
      await expect(cursor).toBeInViewport({ ratio: 0.7 });
    }
    await expect(app.board).toHaveAttribute("aria-activedescendant", "Board-30-12");
  });

  test("an error's caret is in view, and so is a case that is put on the board", async ({
    app,
    page,
  }) => {
    await app.open("triviador", ["X"], { tab: "Check" });
    await page
      .getByRole("textbox", { name: "The judge's input" })
      .fill(`2\n2 XO\n100 ${"X".repeat(70)}?${"O".repeat(29)}`);
    await app.button("Show the right output").tap();
    await page.getByRole("alert").scrollIntoViewIfNeeded();
    await expect(page.getByRole("alert").getByText("^", { exact: true })).toBeInViewport();
    await app.button("Put it on the board").tap();
    await app.shows(["XO"]);
    await expect(app.board).toBeInViewport({ ratio: 0.9 });
    await expect(page.getByText("Case 1 is on the board.")).toBeInViewport();
  });
});
