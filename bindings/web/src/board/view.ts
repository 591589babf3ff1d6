// Which part of a board its frame shows, and how large.

import type { Cell, Geometry, Place } from "../protocol";
import { along, REACH } from "./cells";

/** A square is at most 64 pixels wide. */
const LARGEST_SCALE = 2;
/** Room for outlines, in pixels. */
export const BLEED = 3;

/** What the person has chosen: a magnification of the fitted board, and the place in the frame's middle. */
export interface Zoom {
  factor: number;
  center: Place;
}

const clamp = (value: number, least: number, most: number): number =>
  Math.max(least, Math.min(value, most));

/** The room that the rulers take at the left and at the top, in pixels. */
const rulersOf = (geometry: Geometry): Place => [26, geometry.layers.length > 0 ? 34 : 18];

/** The height of a frame of this `width` that the board fills. */
export function heightFor(geometry: Geometry, width: number): number {
  const [[left, top], [across, down]] = [rulersOf(geometry), geometry.extent];
  return Math.ceil(top + BLEED + down * Math.min((width - left - BLEED) / across, LARGEST_SCALE));
}

/** Maps between places on a board and pixels in its frame. */
export class View {
  /** Pixels for each unit of the geometry. */
  readonly scale: number;
  /** The pixel of the board's top left corner. */
  readonly origin: Place;
  /** The choice, as far as it can be met: no more of the frame is empty than must be. */
  readonly zoom: Zoom;
  readonly isLargest: boolean;
  /** The pixel in the middle of the part of the frame that shows cells. */
  readonly middle: Place;

  constructor(
    readonly geometry: Geometry,
    readonly size: Place,
    wanted?: Zoom,
    readonly rulers: Place = rulersOf(geometry),
  ) {
    const both = (of: (axis: 0 | 1) => number): Place => [of(0), of(1)];
    const { extent } = geometry;
    const room = both((axis) => Math.max(1, size[axis] - rulers[axis] - BLEED));
    const fitted = Math.min(room[0] / extent[0], room[1] / extent[1], LARGEST_SCALE);
    const factor = clamp(wanted?.factor ?? 1, 1, LARGEST_SCALE / fitted);
    this.scale = fitted * factor;
    this.isLargest = factor === LARGEST_SCALE / fitted;
    const center = both((axis) => {
      const reach = Math.min(room[axis] / this.scale, extent[axis]) / 2;
      return clamp(wanted?.center[axis] ?? 0, reach, extent[axis] - reach);
    });
    this.zoom = { factor, center };
    this.middle = both((axis) => rulers[axis] + room[axis] / 2);
    this.origin = both((axis) => this.middle[axis] - center[axis] * this.scale);
  }

  pixel([x, y]: Place): Place {
    return [this.origin[0] + x * this.scale, this.origin[1] + y * this.scale];
  }

  place([x, y]: Place): Place {
    return [(x - this.origin[0]) / this.scale, (y - this.origin[1]) / this.scale];
  }

  /** Whether `place` is in the frame, or at most `margin` units outside. */
  shows(place: Place, margin: number): boolean {
    const [x, y] = this.pixel(place);
    const slack = margin * this.scale;
    const [[left, top], [width, height]] = [this.rulers, this.size];
    return x >= left - slack && x <= width + slack && y >= top - slack && y <= height + slack;
  }

  /** The cells in the frame that the line between two pixels passes through, in that order. */
  cellsAlong(from: Place, to: Place = from): Cell[] {
    const spots = along(this.geometry, this.place(from), this.place(to));
    return spots.filter((spot) => this.shows(spot[1], REACH / 2)).map((spot) => spot[0]);
  }

  /** The view in which what is at the pixel `from` is at `to`, and larger by `growth`. */
  moved(from: Place, to: Place, growth = 1): View {
    const { geometry, size, zoom, middle } = this;
    const { scale, zoom: grown } = new View(geometry, size, {
      ...zoom,
      factor: zoom.factor * growth,
    });
    const [x, y] = this.place(from);
    const center: Place = [x + (middle[0] - to[0]) / scale, y + (middle[1] - to[1]) / scale];
    return new View(geometry, size, { factor: grown.factor, center });
  }

  /** The nearest view that shows all of the cell around `place`. */
  showing(place: Place): View {
    const [from, slack] = [this.pixel(place), REACH * this.scale];
    const inside = (axis: 0 | 1) =>
      clamp(from[axis], this.rulers[axis] + slack, this.size[axis] - slack);
    return this.moved(from, [inside(0), inside(1)]);
  }
}
