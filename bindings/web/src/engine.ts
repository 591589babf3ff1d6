// Puts questions to the engine, each in a worker of its own, so that the page never waits.

import type { Name, Order, Outcome, Question, Report } from "./protocol";

/** A worker that is no longer waited for gets this long to finish, which is cheaper than a new one. */
const GRACE_MS = 80;

const RECENT_ANSWERS = 24;

export const STOPPED = { error: { message: "Stopped." } };
export const UNLOADED = {
  error: { message: "The engine could not be loaded. Try reloading the page." },
};

const idle: Worker[] = [];
/** The latest answers to questions without files, oldest first. With them, Undo and a change of tab show at once. */
const recent = new Map<string, unknown>();
// Not `compileStreaming`: it needs the media type `application/wasm`, which some hosts do not send.
const compiled = fetch(new URL(FILES.engine, import.meta.url))
  .then((response) => response.arrayBuffer())
  .then(WebAssembly.compile)
  .catch(() => undefined);

export function remembered<N extends Name>(question: Question<N>): Outcome<N> | undefined {
  return recent.get(JSON.stringify(question)) as Outcome<N> | undefined;
}

function remember(question: string, outcome: unknown): void {
  recent.delete(question);
  recent.set(question, outcome);
  for (const old of [...recent.keys()].slice(0, -RECENT_ANSWERS)) recent.delete(old);
}

/** It never rejects. Once `signal` is aborted, the work ends within a moment. */
export async function ask<N extends Name>(
  question: Question<N>,
  files: Blob[],
  signal: AbortSignal,
  onProgress: (fraction: number) => void,
): Promise<Outcome<N>> {
  const module = await compiled;
  if (signal.aborted) return STOPPED;
  if (!module) return UNLOADED;
  const text = JSON.stringify(question);
  const worker =
    idle.pop() ?? new Worker(new URL(FILES.worker, import.meta.url), { type: "module" });
  return new Promise((resolve) => {
    let timer: number | undefined;
    const end = (outcome: Outcome<N>, isReusable: boolean) => {
      clearTimeout(timer);
      signal.onabort = worker.onmessage = worker.onerror = null;
      if (isReusable) idle.push(worker);
      else worker.terminate();
      if (files.length === 0 && !outcome.error) remember(text, outcome);
      resolve(outcome);
    };
    signal.onabort = () => {
      timer = setTimeout(() => end(STOPPED, false), GRACE_MS);
    };
    worker.onerror = () => end(UNLOADED, false);
    worker.onmessage = ({ data }: MessageEvent<Report>) => {
      if ("fraction" in data) onProgress(data.fraction);
      else end(data.outcome as Outcome<N>, data.isReusable);
    };
    worker.postMessage({ module, question: text, files } satisfies Order);
  });
}
