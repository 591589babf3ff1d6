// Finds cells in the geometry that the engine has handed over. It knows no grid: a cell is a convex polygon.

import type { Cell, Geometry, Place } from "../protocol";

/** A cell, its center, and the index of its shape. */
export type Spot = Geometry["cells"][number];

/** No corner of a cell is farther from its center. */
export const REACH = 32;

export const spotOf = (geometry: Geometry, cell?: Cell | null): Spot | undefined =>
  cell ? geometry.cells.find(([[row, col]]) => row === cell[0] && col === cell[1]) : undefined;

export const hasCell = (cells: Cell[], [row, col]: Cell): boolean =>
  cells.some((cell) => cell[0] === row && cell[1] === col);

export function corners(geometry: Geometry, [, [x, y], shape]: Spot): Place[] {
  return (geometry.shapes[shape] ?? []).map(([right, down]) => [x + right, y + down]);
}

/** The data of an SVG path around the `spots`. */
export const pathOf = (geometry: Geometry, spots: Spot[]): string =>
  spots.map((spot) => `M${corners(geometry, spot).join("L")}z`).join("");

/**
 * How far along the line from `from` to `to`, between 0 and 1, it enters a convex polygon, if it
 * does. Touching a corner is not entering. This is Cyrus and Beck's clipping.
 */
function entry(polygon: Place[], center: Place, from: Place, to: Place): number | undefined {
  let [first, last] = [0, 1];
  for (const [index, [x, y]] of polygon.entries()) {
    const [nextX, nextY] = polygon[(index + 1) % polygon.length] ?? [x, y];
    const side = (at: Place) => (nextX - x) * (at[1] - y) - (nextY - y) * (at[0] - x);
    const [start, end] = [side(from) / side(center), side(to) / side(center)];
    if (start < 0 && end < 0) return undefined;
    if (start < 0) first = Math.max(first, start / (start - end));
    if (end < 0) last = Math.min(last, start / (start - end));
  }
  return last - first > 1e-6 ? first : undefined;
}

/** All cells that the line from `from` to `to` passes through, in that order. */
export function along(geometry: Geometry, from: Place, to: Place): Spot[] {
  const [left, right] = [Math.min(from[0], to[0]) - REACH, Math.max(from[0], to[0]) + REACH];
  const [top, bottom] = [Math.min(from[1], to[1]) - REACH, Math.max(from[1], to[1]) + REACH];
  return geometry.cells
    .filter(({ 1: at }) => at[0] > left && at[0] < right && at[1] > top && at[1] < bottom)
    .flatMap((spot) => {
      const part = entry(corners(geometry, spot), spot[1], from, to);
      return part === undefined ? [] : [{ spot, part }];
    })
    .sort((one, other) => one.part - other.part)
    .map(({ spot }) => spot);
}

/** The next cell in the row, or the nearest one in the next row. */
export function neighbor(
  geometry: Geometry,
  [row, col]: Cell,
  [down, right]: Cell,
): Spot | undefined {
  const distance = ([[, other]]: Spot) => Math.abs(other - col);
  return geometry.cells
    .filter(([[r, c]]) => r === row + down && (!right || (c - col) * right > 0))
    .sort((one, other) => distance(one) - distance(other))[0];
}
