// A result belongs to the question on the screen, or is not shown.

import { expect } from "@playwright/test";
import { openBoard, test } from "./support";

const CUBE = Array(3).fill("... ... ...");

for (const [question, rest, results] of [
  ["tilings", { tab: "Count" }, ".thumbnail"],
  ["count", { tab: "Count" }, ".count:not(:empty)"],
  ["queries", { tab: "Model", group: "queries" }, ".line"],
  ["clauses", { tab: "Model" }, ".line"],
  ["explain", { tab: "Why" }, ".picture"],
]) {
  test(`another board or puzzle shows no earlier answer, even after Stop: ${question}`, async ({
    app,
    page,
  }) => {
    await app.open("tetrominoes", openBoard(4, 4), rest);
    await page.locator(results).first().waitFor();
    await app.holdBack(question);
    await page.getByLabel("Rows").fill("2");
    await expect(app.board.getByRole("row")).toHaveCount(2);
    await expect(page.locator(results)).toHaveCount(0);
    await page.getByLabel("More puzzles").selectOption("plain-dominoes");
    if (question === "queries") await app.button("queries").click();
    await expect(page.locator("[aria-busy=true]")).toHaveCount(1);
    await app.panel.getByRole("button", { name: "Stop" }).click();
    await expect(app.panel.getByRole("alert")).toHaveText("Stopped.");
    await expect(page.locator(results)).toHaveCount(0);
  });
}

test("Play says that you can win only of the game on the board, and only while that holds", async ({
  app,
  page,
}) => {
  await app.open("trail", ["...."], { tab: "Play", moves: [[1, 2]] });
  await expect(app.panel).toContainText("can win.");
  await app.press(1, 3);
  await expect(app.summary).toContainText(/The engine wins.*by you, threw the game away/);
  await expect(app.panel).not.toContainText("can win.");
  await app.button("Take back").click();
  await expect(app.panel).toContainText("can win.");
  await app.holdBack("play");
  await app.button("Triviador").click();
  await app.button("Stop").click();
  await expect(page.getByRole("alert")).toHaveText("Stopped.");
  await expect(app.panel).not.toContainText("can win.");
  await expect(app.summary).toBeEmpty();
});

test("a distinct count says which tilings count as one", async ({ app, page }) => {
  const rules = (tiles) => `schema = 1\n[tiling]\nopen = "."\nblocked = "#"\ntiles = [${tiles}]`;
  const domino = '{ name = "D", rotate = true, shape = ["##"] }';
  const oneSided = '{ name = "L", rotate = true, shape = ["###", "#.."] }';
  const painted = '{ shape = ["##"], paint = ["<>"] }, { shape = ["#", "#"], paint = ["^", "v"] }';
  // Dominoes tile 2x4 in five ways, of which two are each other's images. Two more cells below add a sixth.
  for (const [puzzle, board, count, sentence] of [
    ["soma", CUBE, "240", "Turns and mirror images count as one."],
    [rules(domino), openBoard(2, 4), "4", "Turns and mirror images count as one."],
    [rules(oneSided), openBoard(2, 4), "1", "Turns count as one. No mirror image"],
    [rules(domino), ["....", "....", "#..#"], "5", "Mirror images count as one. No turn"],
    [rules(painted), openBoard(2, 4), "5", "No turn or mirror image"],
  ]) {
    await app.open(puzzle, board, { tab: "Count", distinct: true });
    await expect(page.locator(".count")).toHaveText(new RegExp(`^${count} distinct`));
    await expect(app.panel).toContainText(sentence);
  }
});

test("the error about one case goes when another is chosen", async ({ app, page }) => {
  await app.open("trail", [".."], { tab: "Check" });
  await page.getByRole("textbox", { name: "The judge's input" }).fill("1 2\n..\n0 0\n");
  await page.getByLabel("Case").fill("5");
  await app.button("Put it on the board").click();
  await expect(page.getByRole("alert")).toContainText("no case 5");
  await page.getByLabel("Case").fill("1");
  await expect(page.getByRole("alert")).toHaveCount(0);
});
