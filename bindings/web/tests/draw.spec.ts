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
    await expect.poll(async () => (await app.work()).rules).toEqual({ builtin: name });
    await app.tab("Why");
    const { board, map } = await app.work();
    const rows = map ? board.map((row, index) => `${map[index]} | ${row}`) : board;
    const [size, text] = [`${board.length} ${board[0].length}`, `${rows.join("\n")}\n`];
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
    const symbols = async () => (await app.work()).board.join("").replace(/[ .]/g, "");
    await expect.poll(symbols).toBe(given.toUpperCase());
  });
}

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

for (const [name, board] of [
  ["trail", ["X..X", ".X..", "..XX"]],
  ["tetrahexes", ["# . I", " . # .", "  . . #"]],
  ["hexiamonds", ["  #..I", " .#..", "..##"]],
  ["soma", ["#. .L", ".# ..", ".. ##"]],
]) {
  test(`shrinking a board and growing it again loses no cell: ${name}`, async ({ app, page }) => {
    await app.open(name, board);
    await app.settled();
    const fields = await page.locator(".board-pane").getByRole("spinbutton").all();
    const sides = await Promise.all(fields.map((field) => field.inputValue()));
    for (const field of fields) {
      await field.fill("1");
      await app.settled();
    }
    await expect(app.board.getByRole("gridcell")).toHaveCount(name === "hexiamonds" ? 2 : 1);
    await app.press(1, 1);
    await page.keyboard.press(".");
    await page.reload();
    for (const [index, field] of fields.entries()) await field.fill(sides[index]);
    await app.holds([board[0].replace(/[X#]/, "."), ...board.slice(1)]);
  });
}

test("a resize keeps the cells that lie left of the first one", async ({ app, page }) => {
  await app.open("calendar", [" L", "P."]);
  await page.getByLabel("Columns").fill("3");
  await app.holds(["#L.", "P.."]);
});

test("a size that cannot be had is named, and the board stays", async ({ app, page }) => {
  await app.open("trail", ["X."]);
  await app.settled();
  for (const [typed, message] of [
    ["0", "Rows must be a whole number"],
    ["", "Rows must be"],
    ["101", "at most 100x100"],
  ]) {
    await page.getByLabel("Rows").fill(typed);
    await expect(page.getByRole("alert")).toContainText(message);
    await app.shows(["XB"]);
  }
});

test("a Clear that a faulty size has refused does not wipe the board later", async ({
  app,
  page,
}) => {
  await app.open("trail", ["X."]);
  await page.getByLabel("Rows").fill("101");
  await app.button("Clear").click();
  await page.getByLabel("Rows").fill("2");
  await app.holds(["X.", ".."]);
});

test("the first digit of a size can be replaced", async ({ app, page }) => {
  await app.open("trail", openBoard(1, 100));
  await app.settled();
  for (const key of ["Home", "Delete", "1"])
    await page.getByLabel("Columns").press(key, { delay: 80 });
  await app.settled();
  await expect(page.getByLabel("Columns")).toHaveValue("100");
});

test("the board keeps the keyboard when Undo changes its size", async ({ app, page }) => {
  await app.open("trail", [".."]);
  await page.getByLabel("Rows").fill("2");
  await app.holds(["..", ".."]);
  await page.reload();
  await app.settled();
  const release = await app.holdBack("geometry");
  await app.board.press("Control+z");
  await page.waitForTimeout(200);
  await release();
  await app.settled();
  await page.keyboard.press("x");
  await app.holds(["X."]);
});

test("the board is rewritten when a symbol of its rules changes", async ({ app, page }) => {
  await app.open("trail", ["X..", "..X"], { tab: "Rules" });
  const [editor, source] = [page.getByLabel("Rule file"), gridsolve(["rules", "trail"])];
  await page.getByLabel("Rows").fill("1");
  await app.holds(["X.."]);
  await editor.fill(source.replace('blocked = "X"', 'blocked = ""'));
  await expect(page.getByRole("alert")).toBeVisible();
  await page.reload();
  await editor.fill(
    source.replace('blocked = "X"', 'blocked = "."').replace('open = "."', 'open = "o"'),
  );
  await app.shows([".AA"]);
  await page.getByLabel("Rows").fill("2");
  await app.holds([".oo", "oo."]);
});

test("rules without a blocked symbol have no wall brush, and walls outlast its absence", async ({
  app,
  page,
}) => {
  await app.open("trail", ["X.."], { tab: "Rules" });
  const [editor, source] = [page.getByLabel("Rule file"), gridsolve(["rules", "trail"])];
  await app.settled();
  await editor.fill(source.replace('blocked = "X"', ""));
  await expect(page.getByRole("alert")).toContainText("unknown symbol `X`");
  await expect(page.getByRole("radio")).toHaveCount(2);
  await app.brush(".");
  await app.press(1, 2);
  await app.press(1, 1);
  await app.shows(["BAB"]);
  await app.button("Undo").click();
  await editor.fill(source.replace('blocked = "X"', 'blocked = "#"'));
  await app.shows(["#AA"]);
});

test("a brush has the color of its piece", async ({ app, page }) => {
  await app.open("soma", Array(3).fill("... ... ..."));
  await expect(app.summary).toContainText("7 tiles");
  for (const name of "VLTZABP") {
    const cell = app.board.getByRole("gridcell", { name: new RegExp(`: ${name}$`) }).first();
    const [row, col] = (await cell.getAttribute("id")).match(/\d+/g).map(Number);
    const sign = page.getByTitle(`Paint ${name},`).locator("rect").first();
    await expect.poll(() => app.color(row, col)).toBe(await sign.getAttribute("fill"));
  }
});

test("Undo leaves the open tab open", async ({ app }) => {
  await app.open("plain-dominoes", openBoard(2, 4));
  await app.brush("#");
  await app.cell(1, 1).click();
  await app.tab("Count");
  await app.button("Undo").click();
  await expect(app.panel).toContainText("5 tilings");
});

test("a start moves when it is painted, and leaves the walls that it crosses", async ({
  app,
  page,
}) => {
  const rules = gridsolve(["rules", "trail"]).replace("[geography]", '[geography]\nstart = "S"');
  await app.open(rules, ["..."]);
  await expect(page.getByRole("alert")).toContainText("no start `S`");
  await app.brush("S");
  await app.cell(1, 1).click();
  await expect(app.summary).toContainText("second player wins");
  await app.cell(1, 2).click();
  await expect(app.summary).toContainText("first player wins");
  await app.holds([".S."]);
  await app.open(rules, ["S.XX.", "....."]);
  await app.brush("S");
  await app.drag([
    [1, 1],
    [1, 5],
  ]);
  await app.holds(["..XXS", "....."]);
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
  await editor.fill(source.replace("rotate = true", "rotate = yes"));
  await expect(page.getByRole("alert")).toContainText("true or false");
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
