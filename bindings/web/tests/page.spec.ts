import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { gridsolve, linkTo, openBoard, ROOT, test } from "./support";

test("the page is under 1.5 MB compressed", () => {
  const folder = `${ROOT}/bindings/web/dist`;
  const sizes = readdirSync(folder).map(
    (name) => gzipSync(readFileSync(`${folder}/${name}`)).length,
  );
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(1_500_000);
});

test("only index.html has a name that does not change with its content", async ({ page }) => {
  const names = readdirSync(`${ROOT}/bindings/web/dist`);
  expect(names.filter((name) => !/-[A-Z\d]{8}\.\w+$/.test(name))).toEqual(["index.html"]);
  const asked = new Set(["index.html"]);
  page.on("request", (request) => asked.add(request.url().split("/").at(-1) || "index.html"));
  await page.goto("./");
  await expect.poll(() => [...asked].sort()).toEqual(names.sort());
});

test("it says that it is loading until the engine is there, or that it cannot be had", async ({
  app,
  page,
}) => {
  const request = new Promise((resolve) => page.route("**/*.wasm", resolve, { times: 1 }));
  await page.goto("./");
  const route = await request;
  await expect(page.locator("#page")).toHaveText("Loading…");
  await route.continue();
  await expect(app.summary).toContainText("Who wins");
  await page.route("**/*.wasm", (route) => route.fulfill({ body: "no module" }));
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("The engine could not be loaded");
});

test("a damaged link gives a message, and a page that works", async ({ app, page }) => {
  await app.open("trail", ["...", "..."]);
  const wrong = [null, { rules: 1 }, { rules: { builtin: "trail" }, board: [1] }].map(linkTo);
  for (const link of [page.url().split("#")[1].slice(0, -6), "%", "ab", ...wrong]) {
    await page.goto("about:blank");
    await page.goto(`./#${link}`);
    await expect(page.getByRole("alert")).toContainText("This link is damaged");
    await expect(app.summary).toContainText("Who wins");
  }
  for (const [rules, board, message] of [
    ["trial", ["."], "did you mean `trail`"],
    ["trail", [], "at least one cell"],
    ["trail", ["..", "é."], "unknown symbol"],
    ["trail", ["..", "."], "expected 2 cells"],
    ["trail", openBoard(101, 2), "at most 100x100"],
  ]) {
    await app.open(rules, board);
    await expect(page.getByRole("alert").first()).toContainText(message);
  }
});

test("text from rules and links stays text", async ({ app, page }) => {
  const title = `<img src=x onerror=alert(1)>&amp;"'</svg>`;
  const rules = `schema = 1\ntitle = ${JSON.stringify(title)}\n[tiling]\nopen = "<"\nblocked = '"'\ngivens = true
tiles = [{ name = "&", shape = ["##"] }]`;
  await app.open(rules, ['<<"']);
  await app.shows(['&&"']);
  await expect(page).toHaveTitle(`${title} · gridsolve`);
  await app.tab("Solve");
  await app.button("Print").click();
  await expect(page.locator(".booklet h1").first()).toHaveText(title);
  await expect(page.locator("main img, select img")).toHaveCount(0);
});

test("long work shows progress, leaves the page usable, and stops", async ({ app, page }) => {
  const board = openBoard(20, 20);
  const rules = gridsolve(["rules", "hexominoes"]).replace("givens = true", 'cover = "some"');
  await app.open(rules, board, { tab: "Count" });
  const counting = page.locator(".progress", { hasText: /Counting|Stopped/ }).last();
  await expect(page.getByRole("progressbar", { name: "Counting" })).toBeVisible();
  await counting.getByRole("button", { name: "Stop" }).click();
  await expect(app.panel.getByRole("alert")).toHaveText("Stopped.");
  await app.button("Start again").click();
  await expect(page.getByRole("progressbar", { name: "Counting" })).toBeVisible();
  await page.getByLabel("More puzzles").selectOption("soma");
  await expect(app.panel).toContainText("11,520 tilings");
});

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 320],
]) {
  test(`every tab is accessible and fits: ${colorScheme}, ${width} pixels`, async ({
    app,
    page,
  }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    for (const [name, board] of [
      ["tetrominoes", openBoard(4, 4)],
      ["star-battle", openBoard(4, 4)],
      ["trail", openBoard(3, 9)],
    ]) {
      await app.open(name, board, { moves: [[1, 1]] });
      for (const tab of await page.getByRole("tab").all()) {
        await tab.click();
        await app.settled();
        expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
          width,
        );
      }
    }
  });
}
