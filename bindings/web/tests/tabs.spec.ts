import { readFileSync, utimesSync, writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { gridsolve, openBoard, sample, test } from "./support";

test("tilings are counted and browsed", async ({ app, page }) => {
  await app.open("pentominoes", openBoard(6, 10), { tab: "Count" });
  await expect(app.panel).toContainText("9,356 tilings");
  await page.getByLabel("only distinct").check();
  await expect(app.panel).toContainText("2,339 distinct tilings");
  await app.open("plain-dominoes", openBoard(2, 6), { tab: "Count" });
  await expect(app.panel.getByRole("img")).toHaveCount(12);
  await app.button("Next").click();
  await expect(app.panel.getByRole("img")).toHaveCount(1);
  await expect(app.panel.getByRole("img")).toHaveAccessibleName("Tiling 13");
  await expect(app.button("Next")).toBeDisabled();
  await expect(app.panel).toContainText("of 2");
});

test("clauses and queries mark their cells, and the files are the command's", async ({
  app,
  page,
}) => {
  const input = "1\n\n3\nA.A\n...\nA.A\n";
  const marked = () => app.marked();
  await app.open("abcd", ["A.A", "...", "A.A"], { tab: "Model" });
  const cnf = gridsolve(["encode", "abcd", "--annotate"], input);
  expect(await app.download("Annotated CNF")).toBe(cnf);
  await expect(app.panel).toContainText(cnf.match(/^p cnf.*/m)[0]);
  for (const [, name, first] of cnf.matchAll(/^c group (\S+): clauses (\d+)/gm)) {
    await page.getByRole("button", { name: new RegExp(`^${name} \\d+$`) }).click();
    await expect(page.locator(".line code").first()).toHaveText(
      cnf.match(/^[-\d ]+0$/gm)[first - 1],
    );
  }
  await page.getByRole("button", { name: /^cover \d+$/ }).click();
  await page.locator(".line", { hasText: "shape 1 starts" }).first().hover();
  await expect.poll(marked).toEqual(["1,2", "2,1", "2,2", "2,3", "3,2"]);
  await app.button("queries").click();
  await page.locator(".line", { hasText: "can (2,3) be B? yes" }).focus();
  await expect.poll(marked).toEqual(["2,3"]);
  expect(await app.download("Picture")).toMatch(/^<svg/);
});

test("the clauses have pages with numbers", async ({ app, page }) => {
  await app.open("pentominoes", openBoard(3, 20), { tab: "Model" });
  const cnf = gridsolve(["encode", "pentominoes", "--annotate", "--size=3x20"]);
  const [first, last] = cnf
    .match(/^c group overlap: clauses (\d+)\D+(\d+)/m)
    .slice(1)
    .map(Number);
  await page.getByRole("button", { name: /^overlap \d+$/ }).click();
  await expect(app.panel).toContainText(`of ${Math.ceil((last - first + 1) / 50)}`);
  await page.getByLabel("Page").fill("70");
  await page.keyboard.press("Enter");
  await app.button("Next").click();
  await page.reload();
  await expect(page.getByLabel("Page")).toHaveValue("71");
  await expect(page.locator(".line code").first()).toHaveText(
    cnf.match(/^[-\d ]+0$/gm)[first - 1 + 70 * 50],
  );
});

test("a solver's result is decoded, or rejected with its reason", async ({ app, page }) => {
  await app.open("plain-dominoes", [".."], { tab: "Model" });
  for (const [result, verdict] of [
    ["s SATISFIABLE\nv 1 0\n", "Accepted: the tiling is valid"],
    ["s SATISFIABLE\nv -1 0\n", "Rejected: the model breaks the rule"],
    ["UNSAT", "Rejected: the solver says UNSAT"],
  ]) {
    await page.getByRole("textbox", { name: "result" }).fill(result);
    await app.button("Decode").click();
    await expect(app.panel).toContainText(verdict);
  }
});

test("a formula is graded, pasted or opened", async ({ app, page }) => {
  await app.open("queens", openBoard(4, 4), { tab: "Model" });
  const encode = (...words) => gridsolve(["encode", "queens", "--size=4", ...words]);
  for (const [formula, said] of [
    [encode(), "The formula is right"],
    [encode("--without=diagonal"), "at most one Q in the diagonal"],
    [`${encode()}-2 0\n`, "it is not so that (1,2) is Q"],
    ["1 <b> 0", "expected a literal, found `<b>`"],
  ]) {
    await page.getByRole("textbox", { name: "Your own CNF" }).fill(formula);
    await app.button("Grade").click();
    await expect(app.panel).toContainText(said);
  }
  const file = { name: "mine.cnf", mimeType: "text/plain", buffer: Buffer.from("p cnf 16 0") };
  await page.getByLabel("Open a file: Your own CNF").setInputFiles(file);
  await app.button("Grade").click();
  await expect(app.panel).toContainText("The formula is too weak");
});

test("the games show their graphs", async ({ app }) => {
  await app.open("trail", ["..", ".X"], { tab: "Model" });
  await expect(app.panel.getByRole("img")).toHaveAccessibleName("A graph with 3 nodes and 2 edges");
  await app.open("triviador", ["XXOXO"], { tab: "Model" });
  await expect(app.panel.getByRole("img")).toHaveAccessibleName("A graph with 4 nodes and 3 edges");
  await app.panel.locator('[data-node="0"]').hover();
  await expect.poll(() => app.marked()).toEqual(["1,1", "1,2"]);
  expect(await app.download("Graphviz")).toBe(
    gridsolve(["encode", "triviador", "--format=dot"], "XXOXO"),
  );
  await app.open("trail", openBoard(60, 60), { tab: "Model" });
  await expect(app.panel.getByRole("alert")).toContainText("download it instead");
});

test("a game of trail, with a blunder that is taken back", async ({ app, page }) => {
  await app.open("trail", ["...."], { tab: "Play" });
  await expect(app.summary).toContainText("Click the cell that the game starts from");
  await app.cell(1, 2).click();
  await expect(app.panel).toContainText("You move first, and can win");
  await app.cell(1, 4).click();
  await expect(page.getByRole("alert")).toContainText("(1,4) is not one move from (1,2)");
  await app.cell(1, 3).click();
  await expect(app.summary).toContainText(
    /the engine plays \(1,4\). The engine wins.*\(1,1\) would have won/,
  );
  await page.reload();
  await app.shows([".01@"]);
  await app.button("Take back").click();
  await app.button("Hint").click();
  await expect(app.summary).toContainText("Only (1,1) wins");
  await app.cell(1, 1).click();
  await expect(app.summary).toContainText("You win");
});

test("the engine's move is shown after the person's, and marked", async ({ app, page }) => {
  await page.clock.install();
  await app.open("triviador", ["XOXOXO"], { tab: "Play" });
  await expect(app.panel).toContainText("You are X, move first, and can win");
  await page.clock.pauseAt(Date.now() + 3_600_000);
  await app.press(1, 2);
  await expect(app.summary).toHaveText("Move 1: you play (1,2).");
  await app.shows(["XXXOXO"]);
  await page.clock.resume();
  await expect(app.summary).toContainText("Move 2: the engine plays (1,1). Your move.");
  await app.shows(["OOOOXO"]);
  const rings = () => Promise.all([1, 2, 3, 4, 5, 6].map((col) => app.color(1, col, [16, 3.5])));
  await expect
    .poll(async () => (await rings()).map((color) => color === "#b3261e"))
    .toEqual([true, true, true, false, false, false]);
});

test("following the hints wins Triviador, and the other side loses", async ({ app, page }) => {
  await app.open("triviador", ["XOXOXOXO"], { tab: "Play" });
  const news = app.summary;
  await expect(news).toHaveText("Your move.");
  for (let moves = 1; moves <= 4; moves++) {
    await app.button("Hint").click();
    await expect(news).toContainText("Only");
    await app.cell(1, (await news.textContent()).match(/Only \(1,(\d)/)[1]).click();
    await expect(news).toHaveText(/Your move.$|You win.$/);
  }
  await expect(news).toContainText("You win.");
  await page.getByLabel("You play").selectOption("Second, as O");
  await expect(app.panel).toContainText("will lose against best play");
  await app.button("Why").click();
  await expect(app.panel).toContainText("They form a tree");
});

for (const name of ["trail", "abcd", "abcd.hard", "abcd.traps", "triviador", "twokings"]) {
  test(`the sample ${name} has the command's output`, async ({ app, page }) => {
    const puzzle = name.split(".")[0];
    await app.open(puzzle, [puzzle.match(/trail|abcd/) ? "." : "X"], { tab: "Check" });
    await page.getByLabel("Open a file: The judge's input").setInputFiles(sample(`${name}.in`));
    await app.button("Show the right output").click();
    expect(await app.download("Download the output")).toBe(
      gridsolve(["solve", puzzle, sample(`${name}.in`)]),
    );
    // As PowerShell saves it.
    const text = `\ufeff${readFileSync(sample(`${name}.out`), "utf8").replaceAll("\n", "\r\n")}`;
    const file = { name: "out.txt", mimeType: "text/plain", buffer: Buffer.from(text, "utf16le") };
    await page.getByLabel("Open a file: Your output").setInputFiles(file);
    await app.button("Check the output").click();
    await expect(page.locator(".news")).toContainText("Right in all");
  });
}

test("a file that has changed since it was opened is to be opened again", async ({
  app,
  page,
}, info) => {
  const path = info.outputPath("case.in");
  writeFileSync(path, "1 1 X");
  await app.open("triviador", ["X"], { tab: "Check" });
  await page.getByLabel("Open a file: The judge's input").setInputFiles(path);
  await app.button("Show the right output").click();
  await app.button("Download the output").waitFor();
  writeFileSync(path, "1 3 OXO");
  utimesSync(path, 0, 1);
  await app.button("Show the right output").click();
  await expect(page.getByRole("alert")).toContainText("The file has changed");
});

test("each mistake is shown on its board, also before an error in the input", async ({
  app,
  page,
}) => {
  await app.open("trail", ["."], { tab: "Check" });
  await page
    .getByRole("textbox", { name: "The judge's input" })
    .fill("1 2\n..\n1 3\n...\n1 1\n?\n");
  await page.getByRole("textbox", { name: "Your output" }).fill("AA\n\nAAB\n\nB\n\n");
  await page.reload();
  await app.button("Check the output").click();
  await expect(page.locator(".news")).toHaveText("Wrong in 1 of 2 cases before the error.");
  await expect(page.getByRole("alert")).toContainText(
    "The judge's input:6:1: case 3: unknown symbol `?`",
  );
  await expect(page.getByRole("article").getByRole("img")).toHaveCount(2);
  await app.button("Put case 2 on the board").click();
  await app.shows(["BAB"]);
});
