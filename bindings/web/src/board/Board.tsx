// A board in its frame, with the pointer and the keys on it.

import type { JSX, RefObject } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Cell, Coloring, Geometry, Place } from "../protocol";
import { Button } from "../widgets";
import { neighbor, pathOf, type Spot, spotOf } from "./cells";
import { draw } from "./draw";
import { apply, listen, type Surface, type Tool } from "./gestures";
import { Cells, idOf, Rulers } from "./Overlay";
import { BLEED, heightFor, View, type Zoom } from "./view";

const ARROWS: Partial<Record<string, Cell>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};
const ZOOM_KEYS: Partial<Record<string, number>> = { "+": 2, "=": 2, "-": 0.5 };

export interface Viewing {
  frame: RefObject<HTMLDivElement | null>;
  /** The height that the frame should have. It depends on nothing but the board's shape and the frame's width. */
  height: number;
  view?: View;
  show(view: View): void;
  /** The cell that the keys act on. */
  cursor?: Spot;
  setCursor(cell: Cell): void;
}

/** Follows the size of a board's frame, and the person's zoom. Another board starts with all of it in view. */
export function useViewing(geometry?: Geometry): Viewing {
  const frame = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState<Place>([0, 0]);
  const [chosen, setChosen] = useState<{ geometry: Geometry; zoom: Zoom }>();
  const height = useRef(0);
  if (geometry) height.current = heightFor(geometry, size[0]);
  const measure = () => {
    const { clientWidth = 0, clientHeight = 0 } = frame.current ?? {};
    setSize((old) =>
      old[0] === clientWidth && old[1] === clientHeight ? old : [clientWidth, clientHeight],
    );
  };
  useLayoutEffect(measure, [height.current]);
  useLayoutEffect(() => {
    // The frame's height follows its width, and must not do so within the observer's own call.
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, []);
  const zoom = chosen?.geometry === geometry ? chosen?.zoom : undefined;
  const view = useMemo(() => geometry && new View(geometry, size, zoom), [geometry, size, zoom]);
  const [cursorCell, setCursor] = useState<Cell>();
  const cursor = geometry && (spotOf(geometry, cursorCell) ?? geometry.cells[0]);
  return { frame, height: height.current, view, show: setChosen, cursor, setCursor };
}

export function ZoomButtons({ viewing: { view, show } }: { viewing: Viewing }): JSX.Element {
  const grow = (growth: number) => () => view && show(view.moved(view.middle, view.middle, growth));
  const isFitted = !view || view.zoom.factor === 1;
  return (
    <span class="actions">
      <Button aria-label="Zoom out" disabled={isFitted} onClick={grow(0.5)}>
        −
      </Button>
      <Button aria-label="Zoom in" disabled={!view || view.isLargest} onClick={grow(2)}>
        +
      </Button>
      <Button disabled={isFitted} onClick={grow(0)}>
        Fit
      </Button>
    </span>
  );
}

function Canvas({ view, coloring }: { view: View; coloring: Coloring }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    // Several changes within one frame are drawn once.
    const request = requestAnimationFrame(
      () => canvas.current && draw(canvas.current, view, coloring),
    );
    return () => cancelAnimationFrame(request);
  }, [view, coloring]);
  return <canvas ref={canvas} />;
}

/** A small picture of a board, to look at only. */
export function Thumbnail(props: {
  geometry: Geometry;
  coloring: Coloring;
  caption: string;
}): JSX.Element {
  const { geometry, coloring, caption } = props;
  const view = useMemo(() => {
    const scale = Math.min(0.7, 600 / Math.max(...geometry.extent));
    const size = geometry.extent.map((length) => Math.ceil(length * scale) + 2 * BLEED) as Place;
    return new View(geometry, size, undefined, [BLEED, BLEED]);
  }, [geometry]);
  return (
    <div class="thumbnail" role="img" aria-label={caption} style={{ width: `${view.size[0]}px` }}>
      {caption}
      <div style={{ aspectRatio: view.size.join("/") }}>
        <Canvas view={view} coloring={coloring} />
      </div>
    </div>
  );
}

interface Props {
  name: string;
  /** The id of the words that say how to use it. */
  help: string;
  viewing: Viewing;
  coloring?: Coloring;
  marked: Cell[];
  tool: Tool;
  /** For a key other than those that move and press. It returns whether it has used that. */
  onKey(cell: Cell, key: string): boolean;
  /** What a press on a cell would cover, and the cell that a drag is on. */
  reach?(cell: Cell): { cells: Cell[]; refusal: string | null } | undefined;
  aimed?: Cell;
  /** The cells that pieces lie on. Where the board has a pattern, a screen reader could not tell. */
  covered?: Cell[];
}

export function Board(props: Props): JSX.Element {
  const { name, viewing, coloring, marked, tool, onKey, reach, aimed } = props;
  const { frame, view, cursor, setCursor } = viewing;
  const [hovered, setHovered] = useState<Cell>();
  const geometry = view?.geometry;

  // Events can come faster than the page is drawn, so each must see the view that the last has left.
  const surface = useRef<Surface | undefined>(undefined);
  const show = (next: View) => {
    if (surface.current) surface.current.view = next;
    viewing.show(next);
  };
  useLayoutEffect(() => {
    if (view && frame.current)
      surface.current = { frame: frame.current, view, tool, show, setCursor, setHovered };
  });
  useLayoutEffect(() => geometry && listen(() => surface.current as Surface), [geometry]);

  const cursorMark = useRef<SVGPathElement>(null);
  const [keys, setKeys] = useState(0);
  useLayoutEffect(() => {
    if (keys > 0) cursorMark.current?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [keys]);
  const onKeyDown = (event: KeyboardEvent) => {
    // Some keyboards need AltGr for a symbol, which counts as Ctrl and Alt together, or a Mac's Option.
    const isSymbolKey = event.altKey && (event.ctrlKey || navigator.platform.startsWith("Mac"));
    const isShortcut =
      event.metaKey || (isSymbolKey ? event.key.length > 1 : event.ctrlKey || event.altKey);
    if (!view || !cursor || isShortcut) return;
    const [arrow, growth] = [ARROWS[event.key], ZOOM_KEYS[event.key]];
    let [spot, next] = [cursor, view];
    if (arrow) {
      spot = neighbor(view.geometry, cursor[0], arrow) ?? cursor;
    } else if (event.key === "Enter" || event.key === " ") {
      apply(tool, cursor[0]);
    } else if (!onKey(cursor[0], event.key)) {
      if (!growth) return;
      next = view.moved(view.pixel(cursor[1]), view.pixel(cursor[1]), growth);
    }
    event.preventDefault();
    setCursor(spot[0]);
    setKeys(keys + 1);
    if (next.zoom.factor > 1 || next !== view) show(next.showing(spot[1]));
  };

  const around = (cells: Cell[]) => {
    const names = new Set(cells.map(String));
    const isAmong = (spot: Spot) => names.has(String(spot[0]));
    return geometry && names.size > 0 ? pathOf(geometry, geometry.cells.filter(isAmong)) : "";
  };
  const markedPath = useMemo(() => around(marked), [geometry, String(marked)]);
  const pointed = aimed ?? hovered;
  const ghost = pointed ? reach?.(pointed) : cursor && reach?.(cursor[0]);
  const hoveredSpot = geometry && spotOf(geometry, hovered);
  const transform = view && `translate(${view.origin}) scale(${view.scale})`;
  const cells = useMemo(
    () =>
      view &&
      coloring &&
      cursor && <Cells covered={props.covered} {...{ name, view, coloring, cursor }} />,
    [geometry, coloring, cursor],
  );
  return (
    // biome-ignore lint/a11y/useSemanticElements: a table cannot hold hexagons.
    <div
      ref={frame}
      class={`board ${"begin" in tool ? "painting" : ""} ${view && view.zoom.factor > 1 ? "zoomed" : ""}`}
      style={{ height: `${viewing.height}px` }}
      role="grid"
      tabIndex={0}
      aria-label={name}
      aria-describedby={props.help}
      aria-rowcount={geometry?.sides[0]}
      aria-activedescendant={cursor && idOf(name, cursor[0])}
      onKeyDown={onKeyDown}
    >
      {view && coloring && cursor && (
        <>
          <div aria-hidden="true">
            <Canvas view={view} coloring={coloring} />
            <svg aria-hidden="true">
              <g transform={transform}>
                <path class="hovered" d={pathOf(view.geometry, hoveredSpot ? [hoveredSpot] : [])} />
                <path class="halo" d={markedPath} />
                <path class="marked" d={markedPath} />
                {ghost && (
                  <path
                    class={`ghost ${pointed ? "pointed" : ""} ${ghost.refusal ? "refused" : ""}`}
                    d={around(ghost.cells)}
                  />
                )}
                <path class="cursor" ref={cursorMark} d={pathOf(view.geometry, [cursor])} />
              </g>
              <Rulers view={view} />
            </svg>
          </div>
          {/* biome-ignore lint/a11y/useSemanticElements: a table cannot hold hexagons. */}
          <svg role="rowgroup">
            <g class="cells" transform={transform}>
              {cells}
            </g>
          </svg>
        </>
      )}
    </div>
  );
}
