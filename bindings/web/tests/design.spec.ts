// A person designs a puzzle: its pieces, its regions, and the calendar's date.

import { expect } from "@playwright/test";
import { ask, gridsolve, lines, openBoard, PHONE, test } from "./support";

const frameCell = (page, row, col) => page.locator(`#Piece-${row}-${col}`);
const figures = (page) => page.locator(".areas dd");
const ruleText = async (app) => (await app.work()).rules.text;

test("a new puzzle is drawn piece by piece, and its count and areas follow", async ({
  app,
  page,
}) => {
  await page.goto("./");
  await app.button("New puzzle").click();
  await expect(figures(page)).toHaveText(["20 cells", "1 cell", "0"]);
  await page.getByLabel("Rows").fill("2");
  await page.getByLabel("Columns").fill("3");
  await frameCell(page, 3, 4).click();
  await page.getByLabel("Count", { exact: true }).and(page.locator("input")).fill("3");
  await expect(figures(page)).toHaveText(["6 cells", "6 cells", "3"]);
  await page.getByLabel("May turn").uncheck();
  await expect(figures(page)).toHaveText(["6 cells", "6 cells", "0"]);
  await page.getByLabel("Count", { exact: true }).and(page.locator("input")).fill("2");
  await app.button("Add a piece").click();
  await page.getByRole("grid", { name: "Piece" }).focus();
  for (const key of ["ArrowDown", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
  await expect(figures(page)).toHaveText(["6 cells", "6 cells", "2"]);
  await app.shows(["AAB", "AAB"]);
  await expect
    .poll(() => ruleText(app))
    .toContain(`  { name = "A", count = 2, reflect = true, shape = ["##"] },
  { name = "B", count = 1, reflect = true, shape = ["#", "#"] },
]`);
  await app.button("Remove this piece").click();
  await expect(figures(page)).toHaveText(["6 cells", "4 cells", "0"]);
  await app.button("Undo").click();
  await app.shows(["AAB", "AAB"]);
});

test("pieces are drawn on every grid, and one that reaches the edge gets more room", async ({
  app,
  page,
}) => {
  await page.goto("./");
  await app.button("New puzzle").click();
  const cells = page.getByRole("grid", { name: "Piece" }).getByRole("gridcell");
  for (const grid of ["hexagons", "triangles", "cubes"]) {
    await app.button(`On ${grid}`).click();
    await expect(figures(page).nth(1)).toHaveText("1 cell");
    await app.settled();
    const before = await cells.count();
    for (const cell of [cells.first(), cells.last()]) await cell.click();
    await expect(figures(page).nth(1)).toHaveText("3 cells");
    await app.button("More room").click();
    await expect.poll(() => cells.count()).toBeGreaterThan(before);
    await expect(cells.and(page.getByLabel(": #"))).toHaveCount(3);
  }
});

test("rewriting keeps every comment, in each way to write the tiles", () => {
  const head = '# head\nschema = 1\n[tiling] # table\nopen = "."\n';
  const [a, b] = [
    'name = "A", count = 1, shape = ["#"]',
    'shape = ["##"], rotate = true, name = "B", count = [1, 2]',
  ];
  const sources = [
    `${head}tiles = [{ ${a} }, { ${b} }] # tail`,
    `${head}tiles = [ # list\n  { ${a} }, # first\n  # between\n  { ${b} } # second\n]\n`,
    `${head}tiles = [{ name = "A", count = 1, shape = [ # above\n"##", # top\n"#." # bottom\n] }, { ${b} }]`,
    `${head}tiles = [\r\n  { ${a} },\r\n  { ${b} },\r\n]\r\n`,
    `${head}[[tiling.tiles]] # first\n${a.replaceAll(", ", " # key\n")}\n# between\n[[tiling.tiles]]\n${b.replace(/, (?=[a-z])/g, "\n")}`,
  ];
  const added = {
    origin: null,
    name: "C",
    frame: ["##", "#."],
    count: 2,
    rotate: true,
    reflect: false,
  };
  const edits = [
    (pieces) => pieces,
    (pieces) => pieces.slice(1),
    (pieces) => [pieces[0], added],
    () => [added, { ...added, name: "D" }],
    (pieces) => [...pieces, added, { ...added, name: "D" }],
    (pieces) => pieces.map((piece) => ({ ...piece, count: null, rotate: false })),
    (pieces) =>
      pieces.map((piece) => ({
        ...piece,
        frame: ["#.", "##"],
        count: 3,
        rotate: !piece.rotate,
        reflect: true,
      })),
  ];
  const read = (text) => ask({ ask: "pieces", rules: { text } }).value.pieces;
  const essence = ({ origin: _, frame, ...piece }) => ({
    ...piece,
    area: frame.join("").split("#").length,
  });
  const comments = (text) => text.match(/# \w+/g);
  for (const text of sources) {
    for (const edit of edits) {
      const pieces = edit(read(text));
      const { value, error } = ask({ ask: "rewrite", rules: { text }, pieces });
      expect(error, `${edit}\n${text}`).toBeUndefined();
      expect(read(value).map(essence)).toEqual(pieces.map(essence));
      // Those within a tile go with it.
      const isWhole = !text.includes("# above") || pieces[0].origin === 0;
      if (isWhole) expect(comments(value)).toEqual(comments(text));
      if (edit === edits[0]) expect(value).toBe(text.replaceAll("\r", ""));
    }
  }
});

test("a piece in its frame is written back as the same piece, on every grid", () => {
  for (const builtin of ["tetrominoes", "tetrahexes", "hexiamonds", "soma"]) {
    const rules = { builtin };
    const before = ask({ ask: "pieces", rules }).value;
    const pieces = before.pieces.map((piece) => ({ ...piece, origin: null }));
    const text = ask({ ask: "rewrite", rules, pieces }).value;
    expect(ask({ ask: "pieces", rules: { text } }).value.figures, builtin).toEqual(before.figures);
  }
});

test("regions are painted and typed, and follow the board's size", async ({ app, page }) => {
  await app.open("star-battle", openBoard(4, 4));
  const map = () => app.work().then((work) => work.map);
  await expect.poll(map).toEqual(["AAAA", "BBBB", "CCCC", "DDDD"]);
  await page.getByLabel("Paint region A").check();
  await app.drag([
    [1, 1],
    [2, 1],
  ]);
  await app.board.focus();
  for (const key of ["ArrowDown", "ArrowDown", "c"]) await page.keyboard.press(key);
  const painted = ["AAAA", "ABBB", "CCCC", "CDDD"];
  await expect.poll(map).toEqual(painted);
  await app.shows(lines(gridsolve(["solve", "star-battle"], painted.join("\n"))));
  await expect(app.cell(4, 1)).toHaveAccessibleName(/^row 4, column 1, C: /);
  await page.getByLabel("Columns").fill("5");
  const wide = ["AAAAA", "ABBBB", "CCCCC", "CDDDD"];
  await expect.poll(map).toEqual(wide);
  await page.getByLabel("Rows").fill("2");
  await expect.poll(map).toEqual(wide.slice(0, 2));
  await page.getByLabel("Rows").fill("4");
  await expect.poll(map).toEqual(wide);
});

test("a challenge keeps the regions of a Jigsaw Sudoku, and is a new map for Star Battle", () => {
  const mapOf = (builtin, map) =>
    ask({
      ask: "challenge",
      rules: { builtin },
      board: openBoard(9, 9),
      map,
      seed: 1,
      level: "easy",
    }).value.map;
  const rows = Array.from("ABCDEFGHI", (name) => name.repeat(9));
  expect(mapOf("jigsaw-sudoku", rows)).toEqual(rows);
  expect(mapOf("star-battle", rows)).not.toEqual(rows);
});

test("the calendar opens on today, is set by two clicks, and keeps its outline", async ({
  app,
  page,
}) => {
  await page.clock.setFixedTime(new Date(2031, 2, 9, 12));
  await page.goto("./");
  await page.getByLabel("More puzzles").selectOption("calendar");
  const free = async () => {
    const names = await app.board
      .getByRole("gridcell", { name: ": #" })
      .evaluateAll((all) => all.map((cell) => cell.ariaLabel));
    return names.map((name) => name.match(/(\w+): #/)?.[1]).join(" ");
  };
  await expect.poll(free).toBe("Mar 9");
  await app.settled();
  for (const name of ["Dec:", ", 25:"]) await app.board.getByRole("gridcell", { name }).click();
  await expect.poll(free).toBe("Dec 25");
  await expect(app.summary).toHaveText("A tiling with 8 tiles.");
  await app.button("Clear").click();
  await app.holds([...openBoard(2, 6), ...openBoard(4, 7), "..."]);
  await app.button("Random").click();
  await expect.poll(free).toMatch(/^[A-Z][a-z]{2} \d+$/);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("New puzzle brings the frame into view, with the number of solutions", async ({
    app,
    page,
  }) => {
    await page.goto("./");
    await app.button("New puzzle").click();
    await expect(page.getByRole("grid", { name: "Piece" })).toBeInViewport({ ratio: 0.9 });
    await expect(page.locator(".areas")).toBeInViewport({ ratio: 1 });
  });

  test("the rules wrap, and their keys are at hand", async ({ app, page }) => {
    await app.open("pentominoes", openBoard(3, 20), { tab: "Rules" });
    const editor = page.getByLabel("Rule file");
    await expect(editor).toHaveValue(/tiles/);
    expect(
      await editor.evaluate((own) => [
        own.scrollWidth - own.clientWidth,
        own.scrollHeight - own.clientHeight,
      ]),
    ).toEqual([0, 0]);
    await page.getByText("Keys of a tile").click();
    await expect(
      page.locator("dt:text-is('rotate') + dd, dt:has(:text-is('rotate')) + dd"),
    ).toContainText("all turns of the grid");
  });
});
