// The page in Firefox and in WebKitGTK. Playwright drives only its own builds of those, so this speaks WebDriver.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { expect, test } from "@playwright/test";
import { linkTo, openBoard } from "./support";

const BROWSERS = {
  Firefox: {
    command: ["geckodriver", "--websocket-port=0"],
    capabilities: { "moz:firefoxOptions": { args: ["-headless"] } },
  },
  // Its MiniBrowser needs a display.
  WebKit: {
    command: [
      "xvfb-run",
      "--auto-servernum",
      "--server-args=-screen 0 1400x900x24",
      "WebKitWebDriver",
    ],
    capabilities: {},
  },
};

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Runs `use` with a function that sends a command to a new session of a browser. */
async function withSession({ command: [program, ...words], capabilities }, use) {
  const port = await freePort();
  const driver = spawn(program, [...words, `--port=${port}`], { detached: true, stdio: "ignore" });
  await once(driver, "spawn");
  const send = async (path, body, method = "POST") => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method,
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    expect(response.ok, JSON.stringify(value)).toBe(true);
    return value;
  };
  try {
    await expect(() => send("/status", undefined, "GET")).toPass();
    const { sessionId } = await send("/session", { capabilities: { alwaysMatch: capabilities } });
    await use((path, body = {}) => send(`/session/${sessionId}${path}`, body));
    await send(`/session/${sessionId}`, undefined, "DELETE");
  } finally {
    // The driver leads a process group, which has its browser and its display.
    process.kill(-driver.pid);
  }
}

for (const [name, browser] of Object.entries(BROWSERS)) {
  test(`${name} draws, solves and reloads`, async ({ baseURL }) => {
    test.slow();
    await withSession(browser, async (send) => {
      const run = (script) => send("/execute/sync", { script: `return ${script}`, args: [] });
      const shows = (rows) =>
        expect
          .poll(
            () =>
              run(
                `[...document.querySelectorAll("[role=gridcell]")].map((cell) => cell.getAttribute("aria-label").at(-1)).join("")`,
              ),
            { timeout: 90_000 },
          )
          .toBe(rows.join(""));
      const moveTo = async (selector, duration) => {
        const box = await run(
          `document.querySelector('${selector}').getBoundingClientRect().toJSON()`,
        );
        const [x, y] = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
        return { type: "pointerMove", x, y, duration };
      };
      const drag = async (from, to) => {
        const actions = [
          await moveTo(from, 0),
          { type: "pointerDown", button: 0 },
          await moveTo(to, 300),
          { type: "pointerUp", button: 0 },
        ];
        await send("/actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
      };

      const link = linkTo({ rules: { builtin: "plain-dominoes" }, board: openBoard(3, 6) });
      await send("/url", { url: `${baseURL}#${link}` });
      await shows(["DDDDDD", "DDDDDD", "DDDDDD"]);
      await drag('[title^="Paint #"]', '[title^="Paint #"]');
      await drag("#Board-1-1", "#Board-1-4");
      await shows(["####DD", "DDDDDD", "DDDDDD"]);

      // WebKit lets the address change 100 times. These 121 steps open and block the stroke's last cell in turn.
      const keys = Array.from({ length: 121 }, (_, step) => ".#"[step % 2]).flatMap((value) =>
        ["keyDown", "keyUp"].map((type) => ({ type, value })),
      );
      await send("/actions", { actions: [{ type: "key", id: "keyboard", actions: keys }] });
      await drag("#Board-1-3", "#Board-1-3");
      await shows(["##DDDD", "DDDDDD", "DDDDDD"]);
      await send("/refresh");
      await shows(["##DDDD", "DDDDDD", "DDDDDD"]);
      const color = `document.querySelector("canvas").getContext("2d").getImageData(0, 0, 2000, 2000).data.includes(0xe4)`;
      await expect.poll(() => run(color)).toBe(true);
    });
  });
}
