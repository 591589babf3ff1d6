// Draws a board on a canvas, as `src/render/svg/cells.rs` of the crate draws it in a picture. Ten
// thousand cells take a few milliseconds so, and would take a second as elements.

import type { Coloring, Look } from "../protocol";
import { corners, REACH, type Spot } from "./cells";
import { BLEED, type View } from "./view";

const INK = "#1c2128";
const FAINT = "#59626d";
const POINTER = "#b3261e";
/** For a symbol that has been written in. */
const PEN = "#12408f";
const WIDEST_TEXT = 28;
const FONT = 'Helvetica, Arial, "Liberation Sans", sans-serif';
/** Below this scale, at which a square is 10 pixels wide, a symbol could not be read. */
const LEGIBLE_SCALE = 0.31;

type Pen = CanvasRenderingContext2D;
/** The cells in view that have one look. */
type Batch = { look: Look; spots: Spot[] };

/** Without its symbol, a blocked cell must stand out by its color, and lines would wash out a tint. */
function wordless(look: Look): Look {
  const fill = look.isBlocked ? FAINT : look.fill;
  return { ...look, fill, stroke: fill === "#ffffff" ? look.stroke : fill };
}

export function draw(canvas: HTMLCanvasElement, view: View, coloring: Coloring): void {
  const density = devicePixelRatio;
  const [width, height] = [Math.round(view.size[0] * density), Math.round(view.size[1] * density)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = canvas.getContext("2d");
  if (!pen) return;
  const isLegible = view.scale >= LEGIBLE_SCALE;
  const looks = isLegible ? coloring.looks : coloring.looks.map(wordless);
  const batches = looks.map((look): Batch => ({ look, spots: [] }));
  view.geometry.cells.forEach((spot, index) => {
    if (view.shows(spot[1], REACH)) batches[coloring.cells[index] ?? -1]?.spots.push(spot);
  });

  pen.save();
  pen.clearRect(0, 0, width, height);
  const scale = view.scale * density;
  const areSquares = view.geometry.shapes.every((shape) => shape.length === 4);
  if (areSquares) squares(pen, view, batches);
  pen.setTransform(scale, 0, 0, scale, view.origin[0] * density, view.origin[1] * density);
  if (!areSquares) polygons(pen, view, batches);
  Object.assign(pen, { strokeStyle: `${INK}40`, lineWidth: 0.8 });
  pen.stroke(new Path2D(coloring.seams));
  Object.assign(pen, {
    strokeStyle: INK,
    lineWidth: 2.5,
    lineCap: areSquares ? "square" : "round",
  });
  pen.stroke(new Path2D(coloring.outlines));
  for (const batch of batches) {
    marks(pen, batch, view.scale);
    if (isLegible) symbols(pen, batch);
  }
  pen.restore();
  pen.clearRect(0, 0, (view.rulers[0] - BLEED) * density, height);
  pen.clearRect(0, 0, width, (view.rulers[1] - BLEED) * density);
}

/** On whole pixels, which is sharp and quick: first the lines between them, and then their insides. */
function squares(pen: Pen, view: View, batches: Batch[]): void {
  const [scale, half] = [
    view.scale * devicePixelRatio,
    Math.abs(view.geometry.shapes[0]?.[0]?.[0] ?? 0),
  ];
  const [originX, originY] = [view.origin[0] * devicePixelRatio, view.origin[1] * devicePixelRatio];
  const line = half * scale < 1.5 ? 0 : Math.max(1, Math.floor(scale));
  for (const inset of [0, line]) {
    for (const { look, spots } of batches) {
      pen.fillStyle = inset < line ? look.stroke : look.fill;
      for (const { 1: at } of spots) {
        const left = Math.round(originX + (at[0] - half) * scale) + inset;
        const top = Math.round(originY + (at[1] - half) * scale) + inset;
        const right = Math.round(originX + (at[0] + half) * scale) + line - inset;
        const bottom = Math.round(originY + (at[1] + half) * scale) + line - inset;
        pen.fillRect(left, top, right - left, bottom - top);
      }
    }
  }
}

function polygons(pen: Pen, view: View, batches: Batch[]): void {
  for (const { look, spots } of batches) {
    Object.assign(pen, { fillStyle: look.fill, strokeStyle: look.stroke });
    for (const spot of spots) {
      pen.beginPath();
      for (const [x, y] of corners(view.geometry, spot)) pen.lineTo(x, y);
      pen.closePath();
      pen.fill();
      pen.stroke();
    }
  }
}

const RING = { side: 24, rounding: 3, fillStyle: "#0000", strokeStyle: POINTER, lineWidth: 2.5 };
const MARKS = {
  pointed: RING,
  framed: RING,
  given: { side: 20, rounding: 5, fillStyle: "#fff9", strokeStyle: INK, lineWidth: 1.2 },
  asked: { side: 24, rounding: 12, fillStyle: "#fff", strokeStyle: INK, lineWidth: 2.5 },
};

function marks(pen: Pen, { look, spots }: Batch, scale: number): void {
  if (look.mark === "none" || (look.mark === "given" && look.isForWriting)) return;
  const { side, rounding, lineWidth, ...colors } = MARKS[look.mark];
  Object.assign(pen, colors, { lineWidth: Math.max(lineWidth, 1 / scale) });
  for (const [, [x, y]] of spots) {
    pen.beginPath();
    pen.roundRect(x - side / 2, y - side / 2, side, side, rounding);
    pen.fill();
    pen.stroke();
  }
}

/** The font and the color of a look's text, and how far below the center its baseline lies. */
function lettering({
  text,
  label,
  isForWriting,
  isBlocked,
  isDark,
  mark,
}: Look): [string, string, number] {
  const ink = isDark && mark === "none" ? "#fff" : INK;
  if (isForWriting && !isBlocked)
    return mark === "given" ? ["bold 19px", ink, 7] : ["19px", text === "×" ? FAINT : PEN, 7];
  if (label && !isForWriting) return [isBlocked ? "bold 13px" : "12px", ink, 4];
  if (isBlocked) return ["11px", FAINT, 4];
  return text.length > 1 ? ["bold 12px", ink, 4] : ["bold 15px", ink, 5];
}

function symbols(pen: Pen, { look, spots }: Batch): void {
  const [font, fillStyle, baseline] = lettering(look);
  // An asterisk is small, and stands high.
  const text = look.isForWriting ? look.text.replace("*", "★") : (look.label ?? look.text);
  Object.assign(pen, { font: `${font} ${FONT}`, fillStyle, textAlign: "center" });
  for (const [, [x, y]] of spots) {
    pen.fillText(text, x, y + baseline, WIDEST_TEXT);
    if (look.goesUp) pen.fill(new Path2D(`M${x + 5} ${y - 6}h8l-4 -7z`));
  }
  if (!look.isForWriting || !look.label) return;
  Object.assign(pen, { font: `8px ${FONT}`, fillStyle: INK, textAlign: "left" });
  for (const [, [x, y]] of spots) pen.fillText(look.label, x - 13, y - 7, WIDEST_TEXT);
}
