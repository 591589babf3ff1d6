// Hooks by which a component asks the engine, and follows the work.

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { ask, STOPPED } from "./engine";
import type { Answer, Failure, Name, Question } from "./protocol";

/** How the work on a question stands. */
export interface Status {
  isBusy: boolean;
  /** How much is done, if the engine can tell. */
  fraction?: number;
  error?: Failure;
  stop(): void;
  /** Asks again, after a stop. */
  retry?(): void;
}

export interface Job<N extends Name> extends Status {
  value?: Answer<N>;
  /** The latest answer, which may be to an earlier question. Showing it meanwhile avoids flicker. */
  latest?: Answer<N>;
}

export interface Task<N extends Name> extends Job<N> {
  /** Drops the question before, if that is still at work. */
  start(question: Question<N>, then?: (value: Answer<N>) => void, files?: Blob[]): void;
  /** Drops the question, and what it has given. */
  clear(): void;
}

/** For questions that an action asks, such as a click. */
export function useTask<N extends Name>(): Task<N> {
  type State = Omit<Job<N>, "stop">;
  const [state, setState] = useState<State>({ isBusy: false });
  const controller = useRef(new AbortController());
  // Each question waits for the one before to end, so that quick changes do not pile up workers.
  const queue = useRef(Promise.resolve());
  const become = (next: State) => setState(({ latest }) => ({ latest, ...next }));
  const drop = (next: State) => {
    controller.current.abort();
    become(next);
  };
  useEffect(() => () => controller.current.abort(), []);

  const start: Task<N>["start"] = (question, then, files = []) => {
    drop({ isBusy: true });
    controller.current = new AbortController();
    const { signal } = controller.current;
    const onProgress = (fraction: number) => signal.aborted || become({ isBusy: true, fraction });
    queue.current = queue.current.then(async () => {
      const outcome = await ask(question, files, signal, onProgress);
      if (signal.aborted) return;
      setState({ isBusy: false, latest: outcome.value, ...outcome });
      if (!outcome.error) then?.(outcome.value);
    });
  };
  const stop = () => drop({ isBusy: false, ...STOPPED });
  return { ...state, start, stop, clear: () => drop({ isBusy: false }) };
}

/** Runs `effect` before the first paint, and again whenever `value` has other content. */
export function useChange(value: unknown, effect: () => void): void {
  useLayoutEffect(effect, [JSON.stringify(value)]);
}

/** The answer to `question`, which is asked again whenever it changes. Null asks nothing. */
export function useAnswer<N extends Name>(question: Question<N> | null): Job<N> {
  const task = useTask<N>();
  const key = JSON.stringify(question);
  const asked = useRef("");
  const start = () => (question ? task.start(question) : task.clear());
  useChange(question, () => {
    asked.current = key;
    start();
  });
  // In the render that first sees a new question, the task is still about the old one.
  if (asked.current !== key) return { isBusy: !!question, latest: task.latest, stop: task.stop };
  return { ...task, retry: task.error === STOPPED.error ? start : undefined };
}

/** Whether `condition` has held for `delay` milliseconds. */
export function useLasting(condition: boolean, delay: number): boolean {
  const [hasLasted, setHasLasted] = useState(false);
  useLayoutEffect(() => {
    setHasLasted(false);
    const timer = condition ? setTimeout(() => setHasLasted(true), delay) : undefined;
    return () => clearTimeout(timer);
  }, [condition, delay]);
  return condition && hasLasted;
}
