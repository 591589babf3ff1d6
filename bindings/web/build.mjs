// Writes dist/: the engine as WebAssembly, and the page around it.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { build } from "esbuild";

const TARGET = "wasm32-unknown-unknown";
const BUILD_FOLDER = process.env.CARGO_TARGET_DIR ?? "../../target";

function run(command, ...words) {
  return execFileSync(command, words, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
}

if (!existsSync(run("rustc", "--print", "target-libdir", "--target", TARGET).trim())) {
  run("rustup", "target", "add", TARGET);
}
const cargo = ["--locked", "--target-dir", BUILD_FOLDER];
// The stack is as large as that of a program's main thread.
const stack = "-Clink-arg=-zstack-size=8388608";
run("cargo", "rustc", ...cargo, "--profile=web", "--target", TARGET, "--", stack);
const module = `${BUILD_FOLDER}/${TARGET}/web/gridsolve_web.wasm`;
run("cargo", "run", ...cargo, "--profile=plain", "--package=glue", "--", module, "generated");

/** Builds one file, and returns its name. That changes with its content, so that a cache cannot mix releases. */
async function emit(source, define = {}) {
  const { metafile } = await build({
    entryPoints: [source],
    entryNames: "[name]-[hash]",
    loader: { ".svg": "copy", ".wasm": "copy", ".md": "text" },
    outdir: "dist",
    bundle: true,
    minify: true,
    metafile: true,
    format: "esm",
    target: ["chrome111", "firefox121", "safari16.4"],
    define,
  });
  return basename(Object.keys(metafile.outputs)[0]);
}

rmSync("dist", { recursive: true, force: true });
const files = {
  engine: await emit("generated/gridsolve_bg.wasm"),
  worker: await emit("src/worker.ts"),
  icon: await emit("src/icon.svg"),
  style: await emit("src/style.css"),
};
files.main = await emit("src/main.tsx", { FILES: JSON.stringify(files) });
const page = readFileSync("src/index.html", "utf8");
writeFileSync(
  "dist/index.html",
  page.replace(/\{(\w+)\}/g, (_, name) => files[name]),
);
