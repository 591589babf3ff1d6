import { expect } from "@playwright/test";
import { gridsolve, lines, openBoard, ROOT, test } from "./support";

test("it opens on a solved example, with the three original puzzles first", async ({
  app,
  page,
}) => {
  await page.goto("./");
  await expect(page.getByRole("navigation").getByRole("button")).toHaveText([
    "Racing Car Trail",
    "ABCD Tiles",
    "Triviador",
  ]);
  await expect(app.summary).toContainText("Who wins from each cell");
  await expect(app.panel).toContainText("every maximum matching");
  await expect(page.locator(".about")).toContainText("Two players take turns moving one car");
});

test("each built-in's example has the command's answer", async ({ app, page }) => {
  await page.goto("./");
  for (const line of lines(gridsolve(["rules"])).reverse()) {
    const [name, , title] = line.split(/ {2,}/);
    if (["trail", "abcd", "triviador"].includes(name)) await app.button(title).click();
    else await page.getByLabel("More puzzles").selectOption(name);
    await expect(page).toHaveTitle(`${title} · gridsolve`);
    const { board } = await app.work();
    const [size, text] = [`${board.length} ${board[0].length}`, `${board.join("\n")}\n`];
    const header = {
      abcd: `1 ${board.length}`,
      triviador: `1 ${board[0].length}`,
      twokings: `1 ${size}`,
      dominoes: `1 ${size}`,
    };
    const input = name.endsWith("trail")
      ? `${size}\n${text}0 0\n`
      : header[name]
        ? `${header[name]}\n${text}`
        : text;
    const expected = gridsolve(["solve", name], input);
    await expect.poll(() => page.locator("details pre").textContent(), name).toBe(expected);
  }
});

test("the answer follows clicks and drags, and Undo takes back a stroke", async ({ app, page }) => {
  await app.open("plain-dominoes", openBoard(2, 6));
  await app.brush("#");
  await app.cell(1, 1).click();
  await expect(app.summary).toHaveText("There is no tiling.");
  await expect(app.panel).toContainText("11 cells");
  const [from, to] = [await app.center(2, 1), await app.center(2, 5)];
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y);
  await app.shows(["#DDDDD", "#####D"]);
  await page.mouse.up();
  await app.cell(1, 1).click();
  await app.shows(["......", "#####."]);
  await app.button("Undo").click();
  await app.shows(["#DDDDD", "#####D"]);
  await page.goBack();
  await app.shows(["#.....", "......"]);
  await page.reload();
  await app.settled();
  await page.keyboard.press("Control+z");
  await app.shows(["DDDDDD", "DDDDDD"]);
  await expect(app.button("Undo")).toBeDisabled();
});

test.describe("by touch", () => {
  test.use({ hasTouch: true, viewport: { width: 360, height: 740 } });

  test("a finger paints", async ({ app, page }) => {
    await app.open("plain-dominoes", openBoard(2, 4));
    await app.brush("#");
    const [from, to] = [await app.center(1, 1), await app.center(1, 3)];
    const browser = await page.context().newCDPSession(page);
    for (const [type, ...touchPoints] of [["touchStart", from], ["touchMove", to], ["touchEnd"]]) {
      await browser.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
    await app.shows(["###.", "...."]);
    await app.cell(2, 1).tap();
    await app.shows(["###D", "#DDD"]);
  });

  test("the answer to a question comes into view", async ({ app, page }) => {
    await page.goto("./");
    await app.cell(1, 1).tap();
    await expect(page.getByText("From (1,1) the first player wins")).toBeInViewport();
  });
});

for (const [name, board, painted] of [
  ["tetrominoes", ["...", "..."], ["...", ".#L"]],
  ["tetrahexes", [". . .", " . . ."], [". . .", " # I ."]],
  ["hexiamonds", [" ....", "...."], [" ....", "..#I"]],
  ["soma", [".. ..", ".. .."], [".. ..", ".# L."]],
]) {
  test(`the keys paint cells and givens: ${name}`, async ({ app, page }) => {
    await app.open(name, board);
    await app.brush("#");
    await app.board.focus();
    const given = painted[1].match(/[A-Z]/)[0].toLowerCase();
    for (const key of ["ArrowRight", "ArrowDown", "Enter", "ArrowRight", given]) {
      await page.keyboard.press(key);
    }
    await app.shows(painted);
    await app.cell(2, painted[1].indexOf("#") + 1).click();
    await page.getByLabel("Rows").fill("3");
    await page.getByLabel("Rows").blur();
    await expect(app.board.getByRole("row")).toHaveCount(3);
    expect((await app.work()).board.join("").replace(/[ .]/g, "")).toBe(given.toUpperCase());
  });
}

test("a stroke on a large board is marked, and painted at its end", async ({ app, page }) => {
  await app.open("trail", openBoard(40, 40));
  await app.brush("X");
  const [from, to] = [await app.center(1, 1), await app.center(1, 5)];
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y);
  await expect(app.board.locator(".marked")).toHaveCount(5);
  await page.mouse.up();
  await expect(app.cell(1, 5)).toHaveAccessibleName("row 1, column 5: X");
  expect((await app.work()).board[0]).toMatch(/^X{5}\.{35}$/);
});

test("Random takes a size that has just been typed", async ({ app, page }) => {
  await page.addInitScript(() => {
    Math.random = () => 0.5;
  });
  await app.open("twokings", ["XXXXX", "XXXXX"]);
  await app.settled();
  await page.getByLabel("Columns").fill("12");
  await app.button("Random").click();
  await expect
    .poll(async () => (await app.work()).board.join("/"))
    .toMatch(/^(?=.*O)[XO]{12}\/[XO]{12}$/);
});

test("a resize keeps the gaps of a picture, and what is being typed", async ({ app, page }) => {
  await app.open("calendar", [".", ".."]);
  await app.settled();
  await page.getByLabel("Rows").fill("3");
  await page.keyboard.press("Tab");
  await page.keyboard.type("4");
  await expect(app.board.getByRole("row")).toHaveCount(3);
  await page.keyboard.press("Tab");
  await expect.poll(async () => (await app.work()).board).toEqual([".#..", "....", "...."]);
});

test("Undo leaves the open tab open", async ({ app }) => {
  await app.open("plain-dominoes", openBoard(2, 4));
  await app.brush("#");
  await app.cell(1, 1).click();
  await app.tab("Count");
  await app.button("Undo").click();
  await expect(app.panel).toContainText("5 tilings");
});

test("a start moves when it is painted", async ({ app, page }) => {
  const rules = gridsolve(["rules", "trail"]).replace("[geography]", '[geography]\nstart = "S"');
  await app.open(rules, ["..."]);
  await expect(page.getByRole("alert")).toContainText("no start `S`");
  await app.brush("S");
  await app.cell(1, 1).click();
  await expect(app.summary).toContainText("second player wins");
  await app.cell(1, 2).click();
  await expect(app.summary).toContainText("first player wins");
  expect((await app.work()).board).toEqual([".S."]);
});

test("a random board keeps the size, and Clear opens it", async ({ app }) => {
  await app.open("twokings", Array(7).fill("XXXXXXXXX"));
  await expect(async () => {
    await app.button("Random").click();
    await app.settled();
    expect((await app.work()).board.join("/")).toMatch(/^(?=.*O)([XO]{9}\/?){7}$/);
  }).toPass();
  await app.button("Clear").click();
  await app.shows(Array(7).fill("XXXXXXXXX"));
  await app.open("calendar", [" #L", "..."]);
  await app.button("Clear").click();
  await expect.poll(async () => (await app.work()).board).toEqual([" ..", "..."]);
});

test("an error in the rules is shown in its place, and mending it solves again", async ({
  app,
  page,
}) => {
  await app.open("plain-dominoes", ["..."], { tab: "Rules" });
  const editor = page.getByLabel("Rule file");
  const source = gridsolve(["rules", "plain-dominoes"]);
  await expect(editor).toHaveValue(source);
  await editor.fill(source.replace("blocked =", "bloked ="));
  await expect(page.getByRole("alert")).toContainText("did you mean `blocked`?");
  await page.getByRole("button", { name: "Go to line" }).click();
  expect(await editor.evaluate((own) => own.value.slice(own.selectionStart))).toMatch(/^bloked/);
  await editor.fill(source.replace('"##"', '"###"'));
  await app.shows(["DDD"]);
});

test("a cell, an impossible board and a packing are explained", async ({ app, page }) => {
  await app.open("trail", ["...."]);
  await app.cell(1, 2).click();
  await expect(app.panel).toContainText("From (1,2) the first player wins");
  await page.getByLabel("More puzzles").selectOption("plain-dominoes");
  await expect(app.panel).toContainText("32 dark cells and 30 light");
  await page.getByLabel("More puzzles").selectOption("A packing");
  await expect(app.panel).toContainText(/covers one of (these|the) \d+ marked cells/i);
  expect(await app.download("Download this picture")).toMatch(/^<svg/);
});

test("a tile's color is explained, as in the manual's picture", async ({ app, page }) => {
  await page.setViewportSize({ width: 1280, height: 790 });
  await page.goto("./");
  await app.button("ABCD Tiles").click();
  await expect(app.summary).toHaveText("A tiling with 13 tiles.");
  await app.cell(4, 6).click();
  await expect(app.panel).toContainText("Not B: the tile at (1,8) is B");
  if (process.env.RENEW_PICTURES) await page.screenshot({ path: `${ROOT}/docs/page.png` });
});
