// Holds a person's work, and is the only way to change it.

import { OPENING } from "../examples";
import { keep, restore } from "./keeping";
import { fromHash, toHash } from "./link";
import { BLANK, changed, type History, hasAttempt, NEW_BOARD, SETTINGS, type Work } from "./work";

/** After such a pause, typing begins a new step. */
const TYPING_PAUSE_MS = 1500;
const DAMAGED = "This link is damaged or cut short, so it cannot be opened. Ask for it again.";
const LEFT = "That ends what you were solving. Undo brings it back.";

/** What makes several changes one step: an object that stands for a stroke, or the name of a field that is typed in. */
export type Gesture = object | string;

export interface Notice {
  text: string;
  /** A problem stays until it is closed, or the person goes on. Other news fades. */
  isProblem?: boolean;
}

export class Desk {
  /** A word to the person that belongs to no part of the page. */
  notice?: Notice;
  /** Whether a stroke is going on. Until it ends, nothing else may change the board. */
  isDrawing = false;
  /** Called after every change. */
  onChange = (): void => {};

  #history: History;
  #last?: { gesture?: Gesture; time: number; before: History };
  #keep = (): void => {};

  /** Takes up the work of this tab, or else that of its address. */
  constructor() {
    const stored = restore();
    this.#history = stored?.history ?? { past: [], work: { ...BLANK, ...OPENING }, future: [] };
    const isDamaged = !!location.hash && !fromHash(location.hash);
    const goesOn = stored?.goesOn && !isDamaged;
    if (!goesOn) this.#open();
    if (!stored) this.#history.past = [];
    // Stored work may be ahead of the address.
    this.#keep = keep(() => this.#history, goesOn ? location.hash : toHash(this.work));
    this.#keep();
    addEventListener("hashchange", () => this.#open());
  }

  get work(): Work {
    return this.#history.work;
  }

  get canUndo(): boolean {
    return this.#history.past.length > 0;
  }

  get canRedo(): boolean {
    return this.#history.future.length > 0;
  }

  /** Makes a step that Undo takes back, or adds to the last one if that was made by the same `gesture`. */
  commit(change: Partial<Work>, gesture?: Gesture): void {
    const [before, last, time] = [this.#history, this.#last, performance.now()];
    const work = changed(before.work, change);
    if (work === before.work) return;
    const hasPaused = typeof gesture === "string" && time > (last?.time ?? 0) + TYPING_PAUSE_MS;
    const goesOn = !!gesture && last?.gesture === gesture && !hasPaused;
    this.#last = { gesture, time, before: goesOn ? last.before : before };
    if (this.notice?.isProblem) this.notice = undefined;
    this.#become({ past: goesOn ? before.past : [...before.past, before.work], work, future: [] });
  }

  /** Makes a change that is no step: of what is looked at, or to finish what the last step has asked for. */
  amend(change: Partial<Work>): void {
    const work = changed(this.work, change);
    if (work !== this.work) this.#become({ ...this.#history, work });
  }

  /** Takes back the last step if `gesture` has made it, as if that had never begun. */
  retract(gesture: Gesture): void {
    if (this.#last?.gesture !== gesture) return;
    this.#become(this.#last.before);
    this.#last = undefined;
  }

  undo(): void {
    const { past, work, future } = this.#history;
    this.#travel(past.at(-1), { past: past.slice(0, -1), future: [...future, work] });
  }

  redo(): void {
    const { past, work, future } = this.#history;
    this.#travel(future.at(-1), { past: [...past, work], future: future.slice(0, -1) });
  }

  setDrawing(isDrawing: boolean): void {
    this.isDrawing = isDrawing;
    this.onChange();
  }

  notify(notice?: Notice): void {
    this.notice = notice;
    this.onChange();
  }

  #open(): void {
    const change = location.hash ? fromHash(location.hash) : { ...NEW_BOARD, ...OPENING };
    if (change) this.commit(change);
    else this.notify({ text: DAMAGED, isProblem: true });
  }

  #travel(step: Work | undefined, steps: Omit<History, "work">): void {
    if (!step || this.isDrawing) return;
    const change: Partial<Work> = { ...step };
    for (const part of SETTINGS) delete change[part];
    this.#last = undefined;
    this.#become({ ...steps, work: changed(this.work, change) });
  }

  #become(history: History): void {
    const { work } = history;
    if (hasAttempt(this.work) && !hasAttempt(work) && work.tab !== "Solve")
      this.notice = { text: LEFT };
    this.#history = history;
    this.#keep();
    this.onChange();
  }
}
