// `npm run bench` prints the longest task of the page's own thread for each action on the judge's
// largest trail. It is processor time from Chromium's trace, so other load on the machine hardly counts.

import { between, openBoard, SHORT_WINDOW, test } from "./support";

const ROUNDS = 5;

test.use(SHORT_WINDOW);

test("the longest tasks on 100x100", async ({ app, page, browser }) => {
  test.slow();
  const times = {};
  const measure = async (name, action) => {
    await browser.startTracing(page, { categories: ["toplevel", "__metadata"] });
    await action();
    await page.waitForTimeout(100);
    await page.waitForFunction(
      () => document.querySelector(".cells") && !document.querySelector("[aria-busy=true]"),
    );
    await page.waitForTimeout(300);
    const { traceEvents: events } = JSON.parse(await browser.stopTracing());
    const threads = events
      .filter(({ args }) => args?.name === "CrRendererMain")
      .map(({ tid }) => tid);
    const tasks = events.filter(({ tid, tdur }) => tdur && threads.includes(tid));
    times[name] = [...(times[name] ?? []), Math.max(...tasks.map(({ tdur }) => tdur)) / 1000];
  };
  /** A stroke in one go, or in `parts`, after each of which it rests until its answer is there. */
  const line = async (from, to, parts = 1) => {
    const [start, end] = [await app.center(...from), await app.center(...to)];
    return async () => {
      await page.mouse.move(start.x, start.y);
      await page.mouse.down();
      for (const { x, y } of between(start, end, parts)) {
        await page.mouse.move(x, y, { steps: 30 / parts });
        if (parts > 1) await page.waitForTimeout(500);
      }
      await page.mouse.up();
    };
  };
  // Playwright's own search for an element is a task of the page, so it is done before the trace.
  const click = async (target) => {
    const { x, y, width, height } = await target.boundingBox();
    return () => page.mouse.click(x + width / 2, y + height / 2);
  };
  for (let round = 0; round < ROUNDS; round++) {
    await measure("open a link", () => app.open("trail", openBoard(100, 100)));
    await measure("Random", await click(app.button("Random")));
    await measure("Clear", await click(app.button("Clear")));
    await app.brush("X");
    await measure("a stroke over 90 cells, and its answer", await line([50, 6], [50, 95]));
    await measure("a stroke that rests", await line([10, 6], [10, 95], 5));
    await measure("Undo", await click(app.button("Undo")));
    await page.getByLabel("Ask why").check();
    await measure("ask why", await line([50, 50], [50, 50]));
    for (const _ of [1, 2]) await measure("zoom", await click(app.button("Zoom in")));
    await measure("pan", await line([50, 50], [55, 60]));
    await measure("open Play", await click(page.getByRole("tab", { name: "Play" })));
    await measure("place the car", await line([55, 50], [55, 50]));
  }
  const summary = (all) => ({
    "median ms": Math.round(all.sort((one, other) => one - other)[all.length >> 1]),
    "longest ms": Math.round(all.at(-1)),
  });
  console.table(
    Object.fromEntries(Object.entries(times).map(([name, all]) => [name, summary(all)])),
  );
});
