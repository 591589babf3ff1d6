// What the tests share: the command, and ways to use the page.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { test as base, expect } from "@playwright/test";
import { answer, initSync } from "../generated/gridsolve.js";

export const ROOT = resolve(import.meta.dirname, "../../..");
export const sample = (name) => resolve(ROOT, "tests/samples", name);

/** The output of the command, which `cargo build` has made. */
export function gridsolve(words, input = "") {
  const folder = process.env.CARGO_TARGET_DIR ?? "target";
  const binary = resolve(ROOT, folder, "debug/gridsolve");
  return execFileSync(binary, words, {
    input,
    encoding: "utf8",
    stdio: "pipe",
    maxBuffer: 1 << 26,
  });
}

/** Puts a question to the built engine, without a page. */
export function ask(question, first = "", second = "") {
  Object.assign(globalThis, { reportProgress() {}, reportPanic: console.error });
  initSync({ module: readFileSync(`${ROOT}/bindings/web/generated/gridsolve_bg.wasm`) });
  return JSON.parse(answer(JSON.stringify(question), Buffer.from(first), Buffer.from(second)));
}

/** The part of a link after its `#`. */
export const linkTo = (work) => Buffer.from(JSON.stringify(work)).toString("base64url");

const PRESS_MS = 80;
const FRAME_MS = 16;
export const SHORT_WINDOW = { viewport: { width: 1366, height: 650 } };
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

export const between = (from, to, steps) =>
  Array.from({ length: steps }, (_, step) => ({
    x: from.x + ((to.x - from.x) * (step + 1)) / steps,
    y: from.y + ((to.y - from.y) * (step + 1)) / steps,
  }));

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
    await this.follow(`#${linkTo({ rules: file, board, ...rest })}`);
  }

  /** Comes to the page from another one. */
  async follow(link) {
    await this.page.goto("about:blank");
    await this.page.goto(`./${link}`);
    await this.panel.waitFor();
  }

  /** The work that the address holds. */
  work() {
    return this.page
      .evaluate(() => location.hash.slice(1))
      .then((link) => link && JSON.parse(Buffer.from(link, "base64url").toString()));
  }

  cell(row, col) {
    return this.board.locator(`#Board-${row}-${col}`);
  }

  /** The pixel in the middle of a cell. A large board has no element for it, and must be of squares. */
  async center(row, col) {
    await this.settled();
    return this.board.locator(".cells").evaluate(
      (cells, [row, col]) => {
        const box = cells.querySelector(`#Board-${row}-${col}`)?.getBBox();
        const [x, y] = box
          ? [box.x + box.width / 2, box.y + box.height / 2]
          : [32 * col - 16, 32 * row - 16];
        const pixel = new DOMPoint(x, y).matrixTransform(cells.getScreenCTM());
        return { x: pixel.x, y: pixel.y };
      },
      [row, col],
    );
  }

  /** Holds the button down for as long as a hand does. */
  async press(row, col) {
    const { x, y } = await this.center(row, col);
    await this.page.mouse.click(x, y, { delay: PRESS_MS });
  }

  /** Drags through the `cells`, with `steps` moves to each, a frame apart. The button stays down if it is to `hold`. */
  async drag(cells, { steps = 8, hold = false } = {}) {
    const pixels = [];
    for (const cell of cells) pixels.push(await this.center(...cell));
    await this.page.mouse.move(pixels[0].x, pixels[0].y);
    await this.page.mouse.down();
    for (const [index, to] of pixels.slice(1).entries()) {
      for (const { x, y } of between(pixels[index], to, steps)) {
        await this.page.mouse.move(x, y);
        await this.page.waitForTimeout(FRAME_MS);
      }
    }
    if (!hold) await this.page.mouse.up();
  }

  /** Puts fingers down one after the other, moves them together from the first to the second of their pixels, and lifts them. */
  async touch(...fingers) {
    const browser = await this.page.context().newCDPSession(this.page);
    const send = async (type, pixels) => {
      const touchPoints = pixels.map((pixel, id) => ({ ...pixel, id }));
      await browser.send("Input.dispatchTouchEvent", { type, touchPoints });
      await this.page.waitForTimeout(FRAME_MS);
    };
    for (const index of fingers.keys())
      await send(
        "touchStart",
        fingers.slice(0, index + 1).map(([from]) => from),
      );
    const paths = fingers.map(([from, to]) => between(from, to, 10));
    for (const step of paths[0].keys())
      await send(
        "touchMove",
        paths.map((path) => path[step]),
      );
    await send("touchEnd", []);
  }

  /** The color of the canvas at a place within a square that is 32 wide. By default no symbol is there. */
  async color(row, col, [right, down] = [8, 8]) {
    const matrix = await this.board.locator(".cells").getAttribute("transform");
    const [left, top, scale] = matrix.match(/-?[\d.]+(e-?\d+)?/g).map(Number);
    const pixel = [
      left + (32 * (col - 1) + right) * scale,
      top + (32 * (row - 1) + down) * scale,
    ].map(Math.ceil);
    return this.board.locator("canvas").evaluate((canvas, [x, y]) => {
      const channels = canvas.getContext("2d").getImageData(x, y, 1, 1).data.slice(0, 3);
      return `#${Array.from(channels, (one) => one.toString(16).padStart(2, "0")).join("")}`;
    }, pixel);
  }

  /** The cells that are marked, as "ROW,COL". */
  marked() {
    return this.board.evaluate((board) => {
      const marks = board.querySelector(".marked").getAttribute("d") ?? "";
      const cells = Array.from(board.querySelectorAll("[role=gridcell]"));
      return cells
        .filter((cell) => marks.includes(cell.getAttribute("d")))
        .map((cell) => cell.id.slice(6).replace("-", ","));
    });
  }

  /** Holds back the questions of that name, until the returned function is called. */
  async holdBack(name) {
    await this.page.evaluate((name) => {
      const [post, held] = [Worker.prototype.postMessage, []];
      Worker.prototype.postMessage = function (order) {
        if (JSON.parse(order.question).ask === name) held.push(() => post.call(this, order));
        else post.call(this, order);
      };
      globalThis.release = () => {
        Worker.prototype.postMessage = post;
        for (const send of held) send();
      };
    }, name);
    return () => this.page.evaluate(() => release());
  }

  /** Waits until the address has this board. */
  async holds(rows) {
    await expect.poll(async () => (await this.work()).board).toEqual(rows);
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
    await this.board.getByRole("row").first().waitFor();
    await expect(this.page.locator("[aria-busy=true]")).toHaveCount(0);
  }

  /** The board's rows, as a screen reader hears them. */
  heard() {
    return this.board
      .getByRole("row")
      .evaluateAll((all) =>
        all.map((row) =>
          [...row.children]
            .map((cell) => cell.ariaLabel.split(": ")[1].replace("empty", "."))
            .join(""),
        ),
      );
  }

  /** Waits until the board shows these rows. Spaces do not count. */
  async shows(rows) {
    await expect.poll(() => this.heard()).toEqual(rows.map((row) => row.replaceAll(" ", "")));
  }

  async copiedLink() {
    await this.button("Copy link").click();
    await this.page.getByText("The link is copied.").waitFor();
    return new URL(await this.page.evaluate(() => navigator.clipboard.readText())).hash;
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
  app: async ({ page, context, baseURL }, use) => {
    const faults = [];
    context.on("weberror", (error) => faults.push(String(error.error())));
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on(
      "request",
      (request) => request.url().startsWith(baseURL) || faults.push(request.url()),
    );
    await use(new Page(page));
    expect(faults).toEqual([]);
  },
  /** Opens a link in a tab that knows nothing else of the work. */
  newTab: ({ context }, use) =>
    use(async (link) => {
      const app = new Page(await context.newPage());
      await app.follow(link);
      return app;
    }),
});

export const openBoard = (rows, cols) => Array(rows).fill(".".repeat(cols));
export const lines = (text) => text.trimEnd().split("\n");
