// Runs the engine, one question at a time.

import init, { answer } from "../generated/gridsolve";
import type { Order, Report } from "./protocol";

/** WebAssembly never gives memory back, so a worker that has taken more is replaced. */
const KEPT_BYTES = 200 << 20;
const PROGRESS_INTERVAL_MS = 100;

let lastProgress = 0;
let panic: string | undefined;

function report(message: Report): void {
  postMessage(message);
}

// The engine calls these two.
Object.assign(globalThis, {
  reportProgress(fraction: number): void {
    if (performance.now() > lastProgress + PROGRESS_INTERVAL_MS) {
      lastProgress = performance.now();
      report({ fraction });
    }
  },
  reportPanic(message: string): void {
    panic = message;
  },
});

function describe(error: unknown): string {
  // A browser refuses to read a file that has changed since it was chosen.
  if (error instanceof DOMException && /NotReadable|NotFound/.test(error.name))
    return "The file has changed since it was opened. Close it, and open it again.";
  // Rust aborts by the instruction `unreachable`. Without a panic, a refused allocation is the cause.
  const isOutOfMemory = /unreachable/i.test(String(error)) && panic === undefined;
  return isOutOfMemory
    ? "The browser has run out of memory for this. Your work is kept."
    : `The engine has failed: ${panic ?? error}`;
}

self.onmessage = async ({ data: { module, question, files } }: MessageEvent<Order>) => {
  try {
    const { memory } = await init({ module_or_path: module });
    const bytes = async (file = new Blob()) => new Uint8Array(await file.arrayBuffer());
    const outcome = JSON.parse(answer(question, await bytes(files[0]), await bytes(files[1])));
    report({ outcome, isReusable: memory.buffer.byteLength <= KEPT_BYTES });
  } catch (error) {
    report({ outcome: { error: { message: describe(error) } }, isReusable: false });
  }
};
