// The board that the engine has drawn, and the pointer and the keys on it. It knows no grid: each
// cell is a shape in the drawing, with its row and column in `data-cell`.

import type { JSX, TargetedKeyboardEvent, TargetedPointerEvent } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Cell, Svg } from "./protocol";
import { Drawing } from "./widgets";

/** A quick drag is looked at this often, in pixels, so that it misses no cell. */
const SAMPLE_DISTANCE = 4;
const ARROWS: Partial<Record<string, Cell>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** What the board does with the cells that are touched. */
export interface Tool {
  /** For a click, and for Enter or Space. */
  press(cell: Cell): void;
  /** For dragging. Then `press` comes when the pointer goes down, and `over` for each cell that it meets. */
  stroke?: { over(cell: Cell): void; end(): void };
}

const idOf = (cell: Cell): string => `cell-${cell.join("-")}`;

export function cellOf(element: EventTarget | null): Cell | undefined {
  const name =
    element instanceof Element && element.closest("[data-cell]")?.getAttribute("data-cell");
  return name ? (name.split(",").map(Number) as Cell) : undefined;
}

/** The next cell in the row, or the nearest one in the next row. */
function neighbor(cells: Cell[], [row, col]: Cell, [down, right]: Cell): Cell | undefined {
  const ahead = cells.filter(([r, c]) => r === row + down && (!right || (c - col) * right > 0));
  return ahead.sort((one, other) => Math.abs(one[1] - col) - Math.abs(other[1] - col))[0];
}

export function Board(props: {
  svg: Svg;
  marked: Cell[];
  tool: Tool;
  /** For a key with a character. It returns whether it has used that. */
  onSymbol(cell: Cell, symbol: string): boolean;
}): JSX.Element {
  const { svg, marked, tool, onSymbol } = props;
  const frame = useRef<HTMLDivElement>(null);
  const [cursor, setCursor] = useState<Cell>();
  /** Where the pointer of a stroke last was. */
  const pointer = useRef<{ id: number; x: number; y: number } | undefined>(undefined);

  const shapes = () => Array.from(frame.current?.querySelectorAll("[data-cell]") ?? []);
  useLayoutEffect(() => {
    const shapeOf = (cell?: Cell) => cell && document.getElementById(idOf(cell));
    const changed = marked.map(shapeOf);
    const focused = shapeOf(cursor);
    for (const shape of changed) shape?.classList.add("marked");
    focused?.classList.add("cursor");
    const first = focused ? cursor : cellOf(shapes()[0] ?? null);
    if (String(first) !== String(cursor)) setCursor(first);
    return () => {
      for (const shape of [...changed, focused]) shape?.removeAttribute("class");
    };
  });

  const onPointerDown = (event: TargetedPointerEvent<HTMLDivElement>) => {
    const cell = cellOf(event.target);
    if (!cell || !tool.stroke || event.button !== 0 || pointer.current) return;
    // The drawing is replaced during the stroke, and the frame is not.
    event.currentTarget.setPointerCapture(event.pointerId);
    pointer.current = { id: event.pointerId, x: event.clientX, y: event.clientY };
    setCursor(cell);
    tool.press(cell);
  };
  const onPointerMove = ({ pointerId: id, clientX: x, clientY: y }: PointerEvent) => {
    const from = pointer.current;
    if (from?.id !== id) return;
    const samples = Math.ceil(Math.hypot(x - from.x, y - from.y) / SAMPLE_DISTANCE);
    for (let sample = 1; sample <= samples; sample++) {
      const part = sample / samples;
      const shape = document.elementFromPoint(
        from.x + (x - from.x) * part,
        from.y + (y - from.y) * part,
      );
      const cell = frame.current?.contains(shape) && cellOf(shape);
      if (cell) tool.stroke?.over(cell);
    }
    pointer.current = { id, x, y };
  };
  const onPointerEnd = (event: PointerEvent) => {
    if (pointer.current?.id !== event.pointerId) return;
    pointer.current = undefined;
    tool.stroke?.end();
  };
  const onClick = (event: MouseEvent) => {
    // If the drawing was replaced between press and release, the target is no cell.
    const cell =
      cellOf(event.target) ?? cellOf(document.elementFromPoint(event.clientX, event.clientY));
    if (!cell || tool.stroke) return;
    setCursor(cell);
    tool.press(cell);
  };
  const onKeyDown = (event: TargetedKeyboardEvent<HTMLDivElement>) => {
    const arrow = ARROWS[event.key];
    // Some keyboards need AltGr for a symbol, which counts as Ctrl and Alt together, or a Mac's Option.
    const isSymbolKey = event.altKey && (event.ctrlKey || navigator.platform.startsWith("Mac"));
    const isShortcut =
      event.metaKey || (isSymbolKey ? event.key.length > 1 : event.ctrlKey || event.altKey);
    if (!cursor || isShortcut) return;
    if (arrow) {
      const cells = shapes()
        .map(cellOf)
        .filter((cell) => !!cell);
      setCursor(neighbor(cells, cursor, arrow) ?? cursor);
    } else if (event.key === "Enter" || event.key === " ") {
      tool.press(cursor);
      tool.stroke?.end();
    } else if (event.key.length > 1 || !onSymbol(cursor, event.key)) {
      return;
    }
    event.preventDefault();
  };

  return (
    // biome-ignore lint/a11y/useSemanticElements: a table cannot hold hexagons.
    <div
      ref={frame}
      class={tool.stroke ? "board painting" : "board"}
      role="grid"
      tabIndex={0}
      aria-label="Board"
      aria-describedby="board-help"
      aria-activedescendant={cursor && idOf(cursor)}
      {...{ onPointerDown, onPointerMove, onClick, onKeyDown }}
      onPointerUp={onPointerEnd}
      onPointerCancel={onPointerEnd}
    >
      <Drawing svg={svg} />
    </div>
  );
}
