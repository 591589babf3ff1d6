// What the tests share: the command, and ways to use the page.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { test as base, expect } from "@playwright/test";

export const ROOT = resolve(import.meta.dirname, "../../..");
export const sample = (name) => resolve(ROOT, "tests/samples", name);

/** The output of the command, which `cargo build` has made. */
export function gridsolve(words, input = "") {
  const folder = process.env.CARGO_TARGET_DIR ?? "target";
  const binary = resolve(ROOT, folder, "debug/gridsolve");
  return execFileSync(binary, words, { input, encoding: "utf8", stdio: "pipe" });
}

/** The part of a link after its `#`. */
export const linkTo = (work) => Buffer.from(JSON.stringify(work)).toString("base64url");

class Page {
  constructor(page) {
    this.page = page;
    this.board = page.getByRole("grid", { name: "Board" });
    this.panel = page.getByRole("tabpanel");
    this.summary = page.locator(".summary");
  }

  /** `rules` is the name of a built-in puzzle, or the text of a rule file. */
  async open(rules, board, rest = {}) {
    const file = rules.includes("=") ? { text: rules } : { builtin: rules };
    await this.page.goto("about:blank");
    await this.page.goto(`./#${linkTo({ rules: file, board, ...rest })}`);
    await this.panel.waitFor();
  }

  /** The work that the address holds. */
  work() {
    return this.page
      .evaluate(() => location.hash.slice(1))
      .then((link) => link && JSON.parse(Buffer.from(link, "base64url").toString()));
  }

  cell(row, col) {
    return this.board.locator(`[data-cell="${row},${col}"]`);
  }

  async center(row, col) {
    await this.settled();
    const { x, y, width, height } = await this.cell(row, col).boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  }

  brush(symbol) {
    return this.page.getByLabel(`Paint ${symbol},`).check();
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  tab(name) {
    return this.page.getByRole("tab", { name }).click();
  }

  async settled() {
    await this.board.waitFor();
    await expect(this.page.locator("[aria-busy=true]")).toHaveCount(0);
  }

  /** Waits until the board shows these rows, as a screen reader hears them. Spaces do not count. */
  async shows(rows) {
    const heard = () =>
      this.board
        .getByRole("row")
        .evaluateAll((all) =>
          all.map((row) => [...row.children].map((cell) => cell.ariaLabel.split(": ")[1]).join("")),
        );
    await expect.poll(heard).toEqual(rows.map((row) => row.replaceAll(" ", "")));
  }

  async download(name) {
    const [file] = await Promise.all([
      this.page.waitForEvent("download"),
      this.button(name).click(),
    ]);
    return readFileSync(await file.path(), "utf8");
  }
}

/** Every test also fails if the page throws, logs an error, or asks anything outside of its folder. */
export const test = base.extend({
  app: async ({ page, baseURL }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on(
      "request",
      (request) => request.url().startsWith(baseURL) || faults.push(request.url()),
    );
    await use(new Page(page));
    expect(faults).toEqual([]);
  },
});

export const openBoard = (rows, cols) => Array(rows).fill(".".repeat(cols));
export const lines = (text) => text.trimEnd().split("\n");
