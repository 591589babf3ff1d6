// What lies over a board's canvas: its rulers, the marks on its cells, and the cells for a screen reader.

import type { JSX } from "preact";
import type { Cell, Coloring, Place } from "../protocol";
import { pathOf, type Spot } from "./cells";
import type { View } from "./view";

/** Of a board with more cells, only the cursor's row is there for a screen reader. */
const HEARD_CELLS = 500;
/** The pixels that the number of a row needs, and that of a column. */
const LABEL_ROOM = [17, 13] as const;

export const idOf = (board: string, cell: Cell): string => `${board}-${cell.join("-")}`;

/** Every nth of a ruler's `labels`, where n is the least round number at which they do not collide. */
function thinned(labels: [number, Place][], axis: 0 | 1, view: View): [number, Place][] {
  const [one, other] = labels;
  if (!one || !other) return labels;
  const pitch = ((other[1][axis] - one[1][axis]) / (other[0] - one[0])) * view.scale;
  const step = [1, 2, 5, 10, 20].find((step) => step * pitch >= LABEL_ROOM[axis]) ?? 50;
  return labels.filter(([number]) => number % step === 0);
}

/** They stay at the edge of the frame when the board is moved beyond it. */
export function Rulers({ view }: { view: View }): JSX.Element {
  const { geometry, rulers, size } = view;
  const [left, top] = rulers;
  const inPixels = <T,>(labels: [T, Place][]) =>
    labels.map(([text, place]) => ({ text, at: view.pixel(place) }));
  const columns = inPixels(thinned(geometry.columns, 0, view));
  // A folded board has a ruler for each line. At the edge stands that of the first line in view.
  const firstLine = Math.max(...columns.map(({ at }) => at[1]).filter((y) => y <= top));
  return (
    <g class="rulers">
      {inPixels(thinned(geometry.rows, 1, view))
        .filter(({ at }) => at[1] > top && at[1] < size[1])
        .map(({ text, at }) => (
          <text x={Math.max(at[0], left) - 6} y={at[1] + 4} text-anchor="end">
            {text}
          </text>
        ))}
      {columns
        .filter(({ at }) => at[0] > left && at[0] < size[0] && at[1] >= firstLine)
        .map(({ text, at }) => (
          <text x={Math.min(at[0], size[0] - 10)} y={Math.max(at[1], top) - 4}>
            {text}
          </text>
        ))}
      {inPixels(geometry.layers).map(({ text, at }) => (
        <text x={at[0]} y={Math.max(at[1], top) - 22}>
          {text}
        </text>
      ))}
    </g>
  );
}

/** A clear shape over each cell, with its name and what it shows. */
export function Cells(props: {
  name: string;
  covered?: Cell[];
  view: View;
  coloring: Coloring;
  cursor: Spot;
}): JSX.Element {
  const { geometry } = props.view;
  const { looks, cells } = props.coloring;
  const rows = new Map<number, JSX.Element[]>();
  const covered = new Set(props.covered?.map(String));
  const isWhole = geometry.cells.length <= HEARD_CELLS;
  geometry.cells.forEach((spot, index) => {
    if (!isWhole && spot[0][0] !== props.cursor[0][0]) return;
    const [row, col] = spot[0];
    const { text, label } = looks[cells[index] ?? -1] ?? {};
    const own = rows.get(row) ?? [];
    rows.set(row, own);
    own.push(
      // biome-ignore lint/a11y/useSemanticElements: a table cannot hold hexagons.
      <path
        role="gridcell"
        id={idOf(props.name, spot[0])}
        aria-label={`row ${row}, column ${col}${covered.has(String(spot[0])) ? ", covered" : ""}${label ? `, ${label}` : ""}: ${text?.trim() || "empty"}`}
        d={pathOf(geometry, [spot])}
      />,
    );
  });
  return (
    <>
      {Array.from(rows, ([row, own]) => (
        // biome-ignore lint/a11y/useSemanticElements: a table cannot hold hexagons.
        <g role="row" aria-rowindex={row}>
          {own}
        </g>
      ))}
    </>
  );
}
