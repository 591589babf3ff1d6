// Keeps a person's work across a reload. The address follows it, as a link. The tab's storage gets
// all of it, with its history, whenever the page may be about to go.

import { toHash } from "./link";
import { BLANK, type History, SOURCES, type Source, type Work } from "./work";

/** WebKit throws if the address changes 100 times within 30 seconds. */
const ADDRESS_INTERVAL_MS = 400;
/** A longer text would not fit in the tab's storage, and more steps in all would not either. */
const STORED_TEXT = 500_000;
const STORED_HISTORY = 2_000_000;
/** Rename it if a part of `Work` changes its meaning. */
const KEY = "desk";

/** Steps share most of their parts, so each part is stored once, and a step has the indices of its own. */
interface Stored {
  hash: string;
  parts: unknown[];
  past: Record<string, number>[];
  work: Record<string, number>;
  future: Record<string, number>[];
}

/** A browser may forbid storage altogether, or refuse a change of address. The page works on without. */
function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

function storable(source: Source): Source {
  const name = source.name ?? (source.text.length > STORED_TEXT ? "A very long text" : undefined);
  return name ? { text: "", name } : source;
}

function store(history: History): void {
  const [indices, parts] = [new Map<unknown, number>(), [] as unknown[]];
  let size = 0;
  const pack = (work: Work) => {
    const entries = Object.entries(work).map(([name, part]) => {
      if (!indices.has(part)) {
        const isSource = SOURCES.some((source) => source === name);
        indices.set(part, parts.push(isSource ? storable(part) : part) - 1);
        size += JSON.stringify(parts.at(-1)).length;
      }
      size += name.length + 8;
      return [name, indices.get(part)];
    });
    return Object.fromEntries(entries);
  };
  const nearest = (steps: Work[]) =>
    steps
      .toReversed()
      .flatMap((step) => (size < STORED_HISTORY ? [pack(step)] : []))
      .reverse();
  const [work, past, future] = [pack(history.work), nearest(history.past), nearest(history.future)];
  const stored: Stored = { hash: location.hash, parts, past, work, future };
  attempt(() => sessionStorage.setItem(KEY, JSON.stringify(stored)));
}

/** What this tab has stored, and whether the page goes on with that, and has not been sent to another link. */
export function restore(): { history: History; goesOn: boolean } | undefined {
  return attempt(() => {
    const { hash, parts, past, work, future }: Stored = JSON.parse(
      sessionStorage.getItem(KEY) ?? "",
    );
    const unpack = (step: Stored["work"]): Work => ({
      ...BLANK,
      ...Object.fromEntries(Object.entries(step).map(([name, index]) => [name, parts[index]])),
    });
    const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    return {
      history: { past: past.map(unpack), work: unpack(work), future: future.map(unpack) },
      goesOn: hash === location.hash || visit?.type === "reload",
    };
  });
}

/**
 * Starts to keep the `present` history. The address is left alone while the work's link is the one
 * that is `written`. The returned function is to be called after each change.
 */
export function keep(present: () => History, written: string): () => void {
  let isWaiting = false;
  const write = () => {
    // After a crash, the address is newer than anything that was stored.
    attempt(() => sessionStorage.removeItem(KEY));
    if (document.hidden) store(present());
    const hash = toHash(present().work);
    isWaiting = hash !== written;
    if (!isWaiting) return;
    attempt(() => {
      history.replaceState(null, "", hash);
      written = hash;
    });
    setTimeout(write, ADDRESS_INTERVAL_MS);
  };
  addEventListener("pagehide", () => store(present()));
  document.addEventListener("visibilitychange", () => document.hidden && store(present()));
  return () => isWaiting || write();
}
