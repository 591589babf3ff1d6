// Tells apart what pointers do on a board: a press, a stroke, or moving and pinching the view.

import type { Cell, Place } from "../protocol";
import type { View } from "./view";

/** A press may wander so many pixels. */
const SLOP = 10;
/** The second finger of a pinch comes within this time of the first, or before that has left its place. */
const PINCH_MS = 300;
const MIDDLE_BUTTON = 1;
/** The wheel doubles the magnification in so many pixels. A line of it counts as `LINE` pixels. */
const DOUBLING = 120;
const LINE = 30;

export interface Stroke {
  over(cells: Cell[]): void;
  end(): void;
  /** Takes back all that it has done. */
  cancel(): void;
}

/** What the board does with the cells that are touched: one at a time, or all that a drag meets. */
export type Tool = { press(cell: Cell, byPointer: boolean): void } | { begin(): Stroke };

/** The board as it is at the moment. */
export interface Surface {
  frame: HTMLElement;
  view: View;
  tool: Tool;
  show(view: View): void;
  setCursor(cell: Cell): void;
  setHovered(cell?: Cell): void;
}

const distance = (one: Place, other: Place): number =>
  Math.hypot(one[0] - other[0], one[1] - other[1]);

export function pixelIn(frame: HTMLElement, event: MouseEvent): Place {
  const { left, top } = frame.getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

/** The middle between the first two fingers, and how far apart they are. One alone has a constant span. */
function grip(fingers: Iterable<Place>): { middle: Place; span: number } {
  const [one = [0, 0], other = one] = fingers;
  return {
    middle: [(one[0] + other[0]) / 2, (one[1] + other[1]) / 2],
    span: Math.max(1, distance(one, other)),
  };
}

/** Listens to the pointers on the frame of a `surface`, until the returned function is called. */
export function listen(surface: () => Surface): () => void {
  const { frame } = surface();
  /** The pixel of each pointer that is down. */
  const pointers = new Map<number, Place>();
  /** The first of them, until it turns out to move the view. */
  let first: { start: Place; time: number; hasLeft: boolean; stroke?: Stroke } | undefined;

  const pixelOf = (event: MouseEvent): Place => pixelIn(frame, event);
  const paint = (from: Place, to: Place) => {
    const cells = surface().view.cellsAlong(from, to);
    // A point on the line between two cells lies in both.
    first?.stroke?.over(from === to ? cells.slice(0, 1) : cells);
  };

  const down = (event: PointerEvent) => {
    if (event.button > MIDDLE_BUTTON) return;
    const [{ tool, setHovered }, pixel] = [surface(), pixelOf(event)];
    frame.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pixel);
    setHovered(undefined);
    if (pointers.size > 1 || event.button === MIDDLE_BUTTON) {
      const wasMeant = first?.hasLeft && event.timeStamp > first.time + PINCH_MS;
      first?.stroke?.[wasMeant ? "end" : "cancel"]();
      first = undefined;
      event.preventDefault();
    } else {
      const stroke = "begin" in tool ? tool.begin() : undefined;
      first = { start: pixel, time: event.timeStamp, hasLeft: false, stroke };
      paint(pixel, pixel);
    }
  };

  const move = (event: PointerEvent) => {
    const [{ view, show, setHovered }, pixel] = [surface(), pixelOf(event)];
    let from = pointers.get(event.pointerId);
    if (!from) return setHovered(view.cellsAlong(pixel)[0]);
    // A context menu swallows the release of the button.
    if (event.buttons === 0) return up(event);
    if (first) first.hasLeft ||= distance(first.start, pixel) > SLOP;
    if (first?.stroke) {
      // A browser sends one event for each frame, which holds those that came between.
      for (const to of [...(event.getCoalescedEvents?.() ?? []).map(pixelOf), pixel]) {
        if (distance(from, to) > 0) paint(from, to);
        from = to;
      }
      pointers.set(event.pointerId, pixel);
    } else if (!first || first.hasLeft) {
      first = undefined;
      const before = grip(pointers.values());
      const after = grip(pointers.set(event.pointerId, pixel).values());
      show(view.moved(before.middle, after.middle, after.span / before.span));
    }
  };

  const up = (event: PointerEvent) => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    const [{ view, tool, setCursor }, isLifted] = [surface(), event.type === "pointerup"];
    if (isLifted && distance(last, pixelOf(event)) > 0) paint(last, pixelOf(event));
    pointers.delete(event.pointerId);
    first?.stroke?.end();
    const [cell] = first && isLifted ? view.cellsAlong(last) : [];
    first = undefined;
    if (cell) setCursor(cell);
    if (cell && "press" in tool) tool.press(cell, true);
  };

  // A pinch on a touchpad comes as a wheel with Ctrl.
  const wheel = (event: WheelEvent) => {
    const [{ view, show }, pixel] = [surface(), pixelOf(event)];
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : LINE;
    const [right, down] = [event.deltaX * unit, event.deltaY * unit];
    const zooms = event.ctrlKey || event.metaKey;
    if (!zooms && view.zoom.factor === 1) return;
    event.preventDefault();
    if (zooms) show(view.moved(pixel, pixel, 2 ** (-down / DOUBLING)));
    else if (event.shiftKey) show(view.moved([right + down, 0], [0, 0]));
    else show(view.moved([right, down], [0, 0]));
  };

  const listening = new AbortController();
  const options = { signal: listening.signal, passive: false };
  frame.addEventListener("pointerdown", down, options);
  frame.addEventListener("pointermove", move, options);
  frame.addEventListener("pointerup", up, options);
  frame.addEventListener("pointercancel", up, options);
  frame.addEventListener("pointerleave", () => surface().setHovered(undefined), options);
  frame.addEventListener("wheel", wheel, options);
  return () => {
    listening.abort();
    first?.stroke?.end();
  };
}

/** Uses `tool` on one cell, for a key. */
export function apply(tool: Tool, cell: Cell): void {
  if ("press" in tool) {
    tool.press(cell, false);
  } else {
    const stroke = tool.begin();
    stroke.over([cell]);
    stroke.end();
  }
}
