// Hooks by which a component asks the engine, and follows the work.
//
// An answer is kept with its question, and goes when that changes. So no component shows the
// answer to an earlier question, however its work has ended, unless it asks for that with `useLatest`.

import { useLayoutEffect, useMemo, useReducer, useRef, useState } from "preact/hooks";
import { ask, remembered, STOPPED } from "./engine";
import type { Answer, Failure, Name, Outcome, Question } from "./protocol";
import type { Source } from "./work/work";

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
}

/** One asking of one question. */
interface Run<N extends Name> {
  controller: AbortController;
  fraction?: number;
  outcome?: Outcome<N>;
}

/**
 * The answer to `question`, if there is one to ask. It is asked again when it or one of the texts
 * that it is about changes, and when `occasion` does.
 */
export function useAnswer<N extends Name>(
  question: Question<N> | false | null | undefined,
  sources: Source[] = [],
  occasion?: unknown,
): Job<N> {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const [attempt, retry] = useReducer<number, void>((count) => count + 1, 0);
  const run = useMemo<Run<N>>(
    () => ({
      controller: new AbortController(),
      outcome: question ? remembered(question) : undefined,
    }),
    [JSON.stringify(question), sources[0], sources[1], occasion, attempt],
  );
  // Each question waits for the one before to end, so that quick changes do not pile up workers.
  const queue = useRef(Promise.resolve());
  const update = (news: Partial<Run<N>>) => {
    if (run.controller.signal.aborted) return;
    Object.assign(run, news);
    redraw();
  };
  useLayoutEffect(() => {
    if (!question || run.outcome) return;
    const files = sources.map((source) => source.file ?? new Blob([source.text]));
    const onProgress = (fraction: number) => update({ fraction });
    queue.current = queue.current.then(async () =>
      update({ outcome: await ask(question, files, run.controller.signal, onProgress) }),
    );
    return () => run.controller.abort();
  }, [run]);

  return {
    ...run.outcome,
    isBusy: !!question && !run.outcome,
    fraction: run.fraction,
    stop() {
      update({ outcome: STOPPED });
      run.controller.abort();
    },
    retry: run.outcome === STOPPED ? () => retry() : undefined,
  };
}

export interface Task<N extends Name> extends Status {
  /** Drops the question before, if that is still at work. */
  start(question: Question<N>, then: (value: Answer<N>) => void, sources?: Source[]): void;
}

/** For a question whose answer is acted on once, such as a download. It is dropped if one of its `subjects` changes. */
export function useTask<N extends Name>(subjects: unknown[]): Task<N> {
  const subject = useMemo(() => ({}), subjects);
  const [last, setLast] = useState<{ subject: object; order: Parameters<Task<N>["start"]> }>();
  const order = last?.subject === subject ? last.order : undefined;
  const [question, then, sources] = order ?? [];
  const job = useAnswer(question, sources, order);
  useLayoutEffect(() => {
    if (job.value !== undefined) then?.(job.value);
  }, [order, job.value]);
  return { ...job, start: (...order) => setLast({ subject, order }) };
}

/** Whether `condition` has held for `delay` milliseconds, all that time for the same `subject`. */
export function useLasting(condition: boolean, delay: number, subject?: unknown): boolean {
  const spell = useMemo(() => ({}), [condition, subject]);
  const [lasted, setLasted] = useState<object>();
  useLayoutEffect(() => {
    const timer = condition ? setTimeout(() => setLasted(spell), delay) : undefined;
    return () => clearTimeout(timer);
  }, [spell]);
  return lasted === spell;
}

/** `value`, or while there is none, the last one for the same `subject`. That keeps a picture from flickering as it is redrawn. */
export function useLatest<T>(value: T | undefined, subject: unknown): T | undefined {
  const kept = useMemo<{ value?: T }>(() => ({}), [subject]);
  kept.value = value ?? kept.value;
  return kept.value;
}
