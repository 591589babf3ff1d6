// Nothing that a person has done is lost: not by Undo, a reload, a link or a change of tab.

import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { gridsolve, linkTo, openBoard, sample, test } from "./support";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

test("120 steps are copied, reloaded, undone and redone, though the address refuses to change", async ({
  app,
  page,
}) => {
  await page.addInitScript(() => {
    history.pushState = history.replaceState = () => {
      throw new DOMException("too often", "SecurityError");
    };
  });
  await app.open("trail", openBoard(1, 100).concat(openBoard(1, 100)));
  await app.settled();
  await app.board.focus();
  const press = async (times, ...keys) => {
    for (let time = 0; time < times; time++) for (const key of keys) await page.keyboard.press(key);
  };
  await press(60, "x", "ArrowDown", "x", "ArrowUp", "ArrowRight");
  const walls = app.board.getByRole("gridcell", { name: /: X$/ });
  const { board } = JSON.parse(Buffer.from((await app.copiedLink()).slice(1), "base64url"));
  expect(board).toEqual(Array(2).fill("X".repeat(60) + ".".repeat(40)));
  await page.reload();
  await expect(walls).toHaveCount(120);
  await press(120, "Control+z");
  await expect(walls).toHaveCount(0);
  await expect(app.button("Undo")).toBeDisabled();
  await press(118, "Control+Shift+Z");
  await press(1, "Control+y");
  await app.button("Redo").click();
  await expect(walls).toHaveCount(120);
  await expect(app.button("Redo")).toBeDisabled();
});

test("edited rules outlast a reload, and are undone after it", async ({ app, page }) => {
  await app.open("plain-dominoes", ["...."], { tab: "Rules" });
  const source = gridsolve(["rules", "plain-dominoes"])
    .replace('"D"', '"Q"')
    .replace("Plain", "Süße");
  await app.settled();
  await page.getByLabel("Rule file").fill(source);
  await app.brush("#");
  await app.press(1, 1);
  await page.reload();
  await app.shows(["#..."]);
  await expect(page.getByLabel("Rule file")).toHaveValue(source);
  for (const [button, rows] of [
    ["Undo", "QQQQ"],
    ["Undo", "DDDD"],
    ["Redo", "QQQQ"],
  ]) {
    await app.button(button).click();
    await app.shows([rows]);
  }
});

test("choosing the puzzle that is there already is no step", async ({ app }) => {
  await app.follow("");
  await app.settled();
  await app.button("Racing Car Trail").click();
  await app.settled();
  await expect(app.button("Undo")).toBeDisabled();
});

test("a link that is opened in the same tab is a step", async ({ app, page }) => {
  await app.open("trail", ["X.."]);
  await page.evaluate(
    (link) => location.assign(link),
    `#${linkTo({ rules: { builtin: "triviador" }, board: ["XO"] })}`,
  );
  await app.shows(["XO"]);
  await app.button("Undo").click();
  await app.shows(["XAA"]);
});

test("the distinct tick and the page of tilings outlast a tab, a reload and a link", async ({
  app,
  page,
  newTab,
}) => {
  await app.open("pentominoes", openBoard(6, 10), { tab: "Count" });
  await page.getByLabel("only distinct").check();
  await app.button("Next").click();
  await app.tab("Rules");
  await app.tab("Count");
  await page.reload();
  const other = await newTab(await app.copiedLink());
  for (const { panel } of [app, other]) {
    await expect(panel).toContainText("2,339 distinct tilings");
    await expect(panel.getByRole("img").first()).toHaveAccessibleName("Tiling 13");
  }
});

test("Check keeps its results and options through a click, a stroke and a reload", async ({
  app,
  page,
}) => {
  await app.open("trail", [".."], { tab: "Check" });
  await page.getByRole("textbox", { name: "The judge's input" }).fill("1 2\n..\n0 0\n");
  await page.getByRole("textbox", { name: "Your output" }).fill("A A");
  await page.getByLabel("Ignore spaces").check();
  await app.button("Check the output").click();
  await app.press(1, 1);
  await expect(app.panel).toContainText("From (1,1)");
  await page.keyboard.press("x");
  await app.tab("Check");
  await expect(page.locator(".news")).toHaveText("Right in 1 case.");
  await page.reload();
  await expect(page.locator(".news")).toHaveText("Right in 1 case.");
  await page.getByLabel("Ignore spaces").uncheck();
  await expect(page.locator(".news")).toHaveText("Wrong in 1 of 1 case.");
  await page.getByRole("textbox", { name: "Your output" }).fill("AA\n\n");
  await expect(page.locator(".news")).toBeEmpty();
});

test("after a reload, an older paste does not stand in for a file", async ({ app, page }) => {
  await app.open("triviador", ["X"], { tab: "Check" });
  await page.getByLabel("Open a file: The judge's input").setInputFiles(sample("triviador.in"));
  await page
    .getByRole("textbox", { name: "Your output" })
    .fill(readFileSync(sample("triviador.out"), "utf8"));
  const file = { name: "mine.txt", mimeType: "text/plain", buffer: Buffer.from("?") };
  await page.getByLabel("Open a file: Your output").setInputFiles(file);
  await app.button("Check the output").click();
  await expect(page.locator(".news")).toContainText("Wrong");
  await page.reload();
  await page.getByLabel("Open a file: The judge's input").setInputFiles(sample("triviador.in"));
  await expect(page.getByRole("alert")).toContainText("“mine.txt” was not kept");
  await expect(page.getByRole("textbox", { name: "Your output" })).toBeEmpty();
  await expect(app.button("Check the output")).toBeDisabled();
});

// The page of commit 87f55c0 made these links, and showed what stands with each. They are only ever added to.
const RELEASED = JSON.parse(readFileSync(new URL("released-links.json", import.meta.url), "utf8"));
for (const [name, { link, tab, shown, card }] of Object.entries(RELEASED)) {
  test(`a released link opens whole: ${name}`, async ({ app, page }) => {
    const { seed: _, ...held } = JSON.parse(Buffer.from(link.slice(1), "base64url"));
    await app.follow(link);
    await expect(page.getByRole("tab", { selected: true })).toHaveText(card ? "Solve" : tab);
    // A challenge now opens unsolved. The board that it was made on is solved in the other tabs.
    if (card) await app.shows(card).then(() => app.tab(tab));
    await app.shows(shown);
    await app.settled();
    const copied = JSON.parse(Buffer.from((await app.copiedLink()).slice(1), "base64url"));
    const blank = { tab: "Why", at: null, moves: [], movesFirst: null };
    expect({ ...blank, ...copied }).toMatchObject({
      ...held,
      ...(card && { card: { board: card } }),
    });
  });
}
