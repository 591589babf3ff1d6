import { expect } from "@playwright/test";
import { openBoard, test } from "./support";

test.use({
  launchOptions: async ({ launchOptions }, use) => {
    const args = [...launchOptions.args, "--js-flags=--wasm-max-mem-pages=1000"];
    await use({ ...launchOptions, args });
  },
});

test("running out of memory is a message, and the work stays", async ({ app, page }) => {
  await app.open("plain-dominoes", openBoard(40, 40), { tab: "Count" });
  await expect(page.getByRole("alert").first()).toContainText("run out of memory");
  await expect(app.summary).toHaveText("A tiling with 800 tiles.");
  await page.getByLabel("Rows").fill("2");
  await page.getByLabel("Rows").blur();
  await expect(page.locator(".count")).toHaveText("165,580,141 tilings");
});
