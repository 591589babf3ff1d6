import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const ORIGIN = "127.0.0.1:8123";
const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));

export default defineConfig({
  testDir: "tests",
  projects: [{ name: "tests" }, { name: "bench", testMatch: "*.bench.ts" }],
  timeout: 120_000,
  expect: { timeout: 30_000 },
  fullyParallel: true,
  workers: 2,
  reporter: "list",
  use: {
    // In a folder, and not at the root of its host.
    baseURL: `http://${ORIGIN}/dist/`,
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
      args: ["--disable-quic"],
    },
  },
  webServer: {
    command: `esbuild --servedir=. --serve=${ORIGIN} --watch=forever --log-level=warning`,
    url: `http://${ORIGIN}/dist/`,
  },
});
