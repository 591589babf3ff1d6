// Writes dist/: the engine as WebAssembly, and the page around it.

import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, rmSync } from "node:fs";
import { build } from "esbuild";

const TARGET = "wasm32-unknown-unknown";

function run(command, ...words) {
  return execFileSync(command, words, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
}

if (!existsSync(run("rustc", "--print", "target-libdir", "--target", TARGET).trim())) {
  run("rustup", "target", "add", TARGET);
}
const cargo = ["--locked", "--target-dir", "target"];
// The stack is as large as that of a program's main thread.
const stack = "-Clink-arg=-zstack-size=8388608";
run("cargo", "rustc", ...cargo, "--release", "--target", TARGET, "--", stack);
const module = `target/${TARGET}/release/gridsolve_web.wasm`;
run("cargo", "run", ...cargo, "--package", "glue", "--", module, "generated");

rmSync("dist", { recursive: true, force: true });
await build({
  entryPoints: ["src/main.tsx", "src/worker.ts", "src/style.css", "src/index.html", "src/icon.svg"],
  loader: { ".html": "copy", ".svg": "copy" },
  outdir: "dist",
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome111", "firefox121", "safari16.4"],
});
copyFileSync("generated/gridsolve_bg.wasm", "dist/gridsolve.wasm");
