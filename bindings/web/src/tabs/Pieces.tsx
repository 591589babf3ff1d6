// Draws the pieces of a puzzle. The engine writes them into the rule file.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Board, useViewing } from "../board/Board";
import { bare, beginStroke, painted, symbolAt } from "../board/painting";
import { GRIDS, newPuzzle } from "../examples";
import { useAnswer, useLatest } from "../jobs";
import type { Brush, Description, Tile } from "../protocol";
import { showPanel } from "../scrolling";
import { Button, Checkbox, Drawing, NumberField, Progress } from "../widgets";
import type { Desk } from "../work/desk";
import { type Setting, useGeometry } from "../work/setting";
import { NEW_BOARD, type Work } from "../work/work";

const [GAP, CELL] = [".", "#"];
const MOST_COPIES = 9999;

export function startPuzzle(desk: Desk, grid: keyof typeof GRIDS): void {
  desk.commit({ ...NEW_BOARD, ...newPuzzle(grid), brush: null, tab: "Pieces" });
  showPanel("instant");
}

export function Pieces(props: { desk: Desk; rules: Description; setting: Setting }): JSX.Element {
  const { desk, rules, setting } = props;
  const { puzzle, rewriting } = setting;
  const { draft } = desk.work;
  const base = draft?.base ?? desk.work.rules;
  const reading = useAnswer(puzzle && { ask: "pieces", ...puzzle });
  const counting = useAnswer(puzzle && { ask: "count", ...puzzle, distinct: false });
  const read = useLatest(reading.value, JSON.stringify(base));
  const pieces = draft?.pieces ?? read?.pieces ?? [];
  const index = Math.min(desk.work.piece, pieces.length - 1);
  const piece = pieces[index];
  if (!read || !piece) return <Progress job={reading} doing="Reading the pieces" />;

  const redrawn = (pieces: Tile[]): Partial<Work> => ({ draft: { base, pieces } });
  const changed = (change: Partial<Tile>) => redrawn(pieces.with(index, { ...piece, ...change }));
  const spareName = read.names.find((name) => pieces.every((other) => other.name !== name)) ?? null;
  const add = () => {
    const frame = read.newFrame;
    const added = {
      ...piece,
      origin: null,
      name: spareName,
      frame,
      count: piece.count === null ? null : 1,
    };
    desk.commit({ ...redrawn([...pieces, added]), piece: pieces.length });
  };
  const setCount = (count: number | null) => {
    if (count === null || (Number.isInteger(count) && count >= 0 && count <= MOST_COPIES))
      desk.commit(changed({ count, name: piece.name ?? spareName }), "count");
  };
  const count = counting.value?.count;
  return (
    <>
      <fieldset class="tray" aria-label="Pieces">
        {pieces.map(({ name }, number) => (
          <Button
            aria-label={`Piece ${name ?? number + 1}`}
            aria-pressed={number === index}
            onClick={() => desk.amend({ piece: number })}
          >
            {read.figures[number] && <Drawing svg={read.figures[number]} aria-hidden />}
          </Button>
        ))}
      </fieldset>
      <div class="row">
        <Button disabled={!spareName} onClick={add}>
          Add a piece
        </Button>
        <Button
          disabled={pieces.length === 1}
          onClick={() => desk.commit(redrawn(pieces.toSpliced(index, 1)))}
        >
          Remove this piece
        </Button>
      </div>
      <div class="row">
        <NumberField
          label="Count"
          most={MOST_COPIES}
          value={Array.isArray(piece.count) ? null : piece.count}
          placeholder={Array.isArray(piece.count) ? piece.count.join("–") : "any"}
          onChange={setCount}
        />
        <Checkbox isOn={piece.rotate} onChange={(rotate) => desk.commit(changed({ rotate }))}>
          May turn
        </Checkbox>
        <Checkbox isOn={piece.reflect} onChange={(reflect) => desk.commit(changed({ reflect }))}>
          May flip
        </Checkbox>
      </div>
      <dl class="areas" aria-live="polite">
        <div>
          <dt>Board</dt>
          <dd>{read.boardArea}</dd>
        </div>
        <div>
          <dt>Pieces</dt>
          <dd>{read.pieceArea}</dd>
        </div>
        <div>
          <dt>Solutions</dt>
          <dd>{count ? BigInt(count).toLocaleString("en-US") : "…"}</dd>
        </div>
      </dl>
      {piece.frame ? (
        <Frame
          {...{ desk, changed }}
          grid={rules.grid}
          frame={piece.frame}
          brushes={read.brushes}
        />
      ) : (
        <p class="note">
          This piece has paint or several forms, so its shape is changed in the tab Rules.
        </p>
      )}
      <Progress job={rewriting} doing="Writing the rules" />
      <Progress job={reading} doing="Reading the pieces" />
      <Progress job={counting} doing="Counting" />
      <h2>Start a new puzzle</h2>
      <div class="row">
        {Object.entries(GRIDS).map(([grid, [cells]]) => (
          <Button onClick={() => startPuzzle(desk, grid as keyof typeof GRIDS)}>On {cells}</Button>
        ))}
      </div>
    </>
  );
}

function Frame(props: {
  desk: Desk;
  grid: string;
  frame: string[];
  brushes: Brush[];
  changed(change: Partial<Tile>): Partial<Work>;
}): JSX.Element {
  const { desk, grid, frame, brushes, changed } = props;
  const { value: geometry } = useGeometry(grid, frame);
  const viewing = useViewing(geometry);
  const coloring = useMemo(
    () => geometry && bare(geometry, frame, brushes),
    [geometry, frame, brushes],
  );
  const begin = () => {
    let drawn = frame;
    return beginStroke(desk, (cells, first) => {
      const next = painted(drawn, cells, symbolAt(frame, first) === CELL ? GAP : CELL);
      // A piece keeps at least one cell.
      if (next.join("").includes(CELL)) drawn = next;
      return changed({ frame: drawn });
    });
  };
  return (
    <div class="frame">
      <Board
        name="Piece"
        help="piece-help"
        marked={[]}
        tool={{ begin }}
        onKey={() => false}
        {...{ viewing, coloring }}
      />
      <p class="note" id="piece-help">
        Click or drag to add cells, or to take them away. The arrow keys and Enter do the same.{" "}
        <Button disabled={!desk.work.draft} onClick={() => desk.amend({ draft: null })}>
          More room
        </Button>
      </p>
    </div>
  );
}
