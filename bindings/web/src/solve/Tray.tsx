// What a person has to solve with: the pieces that are left, or the symbols to write.

import type { JSX } from "preact";
import type { Viewing } from "../board/Board";
import { pixelIn } from "../board/gestures";
import type { Answer, Cell, Piece } from "../protocol";
import { Button, Drawing } from "../widgets";
import type { Desk } from "../work/desk";
import { HANDLINGS, type Moves } from "./moves";

/** With more pieces than this, the tray scrolls. */
const MOST_IN_VIEW = 14;

interface Props {
  desk: Desk;
  standing: Answer<"attempt">;
  moves: Moves;
  viewing: Viewing;
}

function cellUnder({ frame, view }: Viewing, event: PointerEvent): Cell | undefined {
  return frame.current ? view?.cellsAlong(pixelIn(frame.current, event))[0] : undefined;
}

/** The piece in hand is shown as it is held. */
export function PieceTray({ desk, standing: { tray, hand }, moves, viewing }: Props): JSX.Element {
  const handlings = viewing.view?.geometry.layers.length
    ? HANDLINGS
    : HANDLINGS.filter(([way]) => way !== "tip");
  return (
    <>
      <fieldset
        class={`tray ${tray.length > MOST_IN_VIEW ? "long" : ""}`}
        aria-label="Pieces"
        disabled={desk.work.showsSolution}
      >
        {tray.map((own, index) => {
          const isHeld = index === hand?.entry;
          const { words, figure } = isHeld ? hand : own;
          const pick = () => isHeld || desk.amend({ hand: own.piece });
          return (
            own.left !== 0 && (
              <Button
                key={index}
                aria-label={`Piece ${words}${own.left && own.left > 1 ? `, ${own.left} left` : ""}`}
                aria-pressed={isHeld}
                onClick={pick}
                onPointerDown={(event) => {
                  event.currentTarget.setPointerCapture(event.pointerId);
                  pick();
                }}
                onPointerMove={(event) =>
                  event.currentTarget.hasPointerCapture(event.pointerId) &&
                  moves.aim(cellUnder(viewing, event))
                }
                onPointerUp={(event) => {
                  const cell =
                    event.currentTarget.hasPointerCapture(event.pointerId) &&
                    cellUnder(viewing, event);
                  if (cell) moves.drop(cell);
                }}
                onLostPointerCapture={() => moves.aim(undefined)}
              >
                <Drawing svg={figure} aria-hidden />
                {own.left !== null && own.left > 1 && <small>×{own.left}</small>}
              </Button>
            )
          );
        })}
      </fieldset>
      <div class="tools">
        {handlings.map(([way, name]) => (
          <Button disabled={!hand?.[way]} onClick={() => desk.amend({ hand: hand?.[way] })}>
            {name}
          </Button>
        ))}
        <span class="unseen" role="status">
          {hand && `In hand: ${hand.words}`}
        </span>
      </div>
    </>
  );
}

/** With a single symbol, the buttons say what a press on the board does. With several, they act on the cursor's cell. */
export function SymbolTray({
  desk,
  standing: { tray },
  moves,
  viewing: { cursor },
}: Props): JSX.Element {
  const isCrossing = desk.work.hand === "cross";
  const cell = tray.length > 1 ? cursor?.[0] : undefined;
  const write = (piece?: Piece) => (cell ? moves.write(cell, piece) : desk.amend({ hand: null }));
  const cross = () =>
    cell ? moves.toggleCross(cell) : desk.amend({ hand: isCrossing ? null : "cross" });
  return (
    <fieldset class="tools symbols" aria-label="Symbols" disabled={desk.work.showsSolution}>
      {tray.map(({ symbol, piece, left }) => (
        <Button
          class="writes"
          aria-label={`Write ${symbol}`}
          aria-pressed={tray.length === 1 ? !isCrossing : undefined}
          disabled={left === 0 && tray.length > 1}
          onClick={() => write(piece)}
        >
          {symbol.replace("*", "★")}
        </Button>
      ))}
      {tray.length > 1 && <Button onClick={() => write()}>Erase</Button>}
      <Button aria-pressed={tray.length === 1 ? isCrossing : undefined} onClick={cross}>
        Cross out
      </Button>
    </fieldset>
  );
}
