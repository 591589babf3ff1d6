// The board that a person solves, with their pieces and the news of their attempt below it.

import type { JSX } from "preact";
import { Board, useViewing, ZoomButtons } from "../board/Board";
import { UndoButtons } from "../board/Controls";
import { bare } from "../board/painting";
import type { Description, Remark } from "../protocol";
import { Button, Progress } from "../widgets";
import type { Desk } from "../work/desk";
import type { Setting } from "../work/setting";
import { replaced, useMoves } from "./moves";
import { newChallenge, type Solving } from "./solving";
import { PieceTray, SymbolTray } from "./Tray";

const HELP = {
  pieces:
    "Pick a piece, and tap or drag it onto the board. Tap a piece on the board to lift it. " +
    "Keys: N picks the next piece, R turns it, F flips it, T tips cubes over, and the arrows and Enter lay or lift it.",
  symbols:
    "Choose a cell, and tap or type its symbol. Keys: the arrows move, Delete erases, and X crosses out.",
  symbol:
    "Tap a cell to write or erase. Keys: the arrows and Enter do the same, and X crosses out.",
};

interface Props {
  desk: Desk;
  rules: Description;
  setting: Setting;
  solving: Solving;
}

const saying = (text: string): Remark => ({ text, cells: [] });

export function SolvePane({ desk, rules, setting: { geometry }, solving }: Props): JSX.Element {
  const { card, start, standing, isCurrent, hint, jobs } = solving;
  const { hints, showsSolution } = desk.work;
  const [viewing, moves] = [useViewing(geometry), useMoves(desk, rules, solving, geometry)];
  const coloring = standing?.coloring ?? (geometry && bare(geometry, card.board, rules.brushes));
  const isSolved = !!standing?.isSolved && !showsSolution;
  const stage = hint?.stages[Math.min(hints, hint.stages.length) - 1];
  const news =
    (showsSolution && saying("This is a solution. Your own moves are kept.")) ||
    (isSolved && saying("Solved!")) ||
    (moves.refusal ?? stage ?? standing?.fault);
  const kind = start?.isForWriting
    ? standing?.tray.length === 1
      ? "symbol"
      : "symbols"
    : "pieces";
  const Tray = kind === "pieces" ? PieceTray : SymbolTray;
  const more = () => desk.amend({ hints: hints + 1 });
  const level = start?.level === "search" ? null : (start?.level ?? undefined);
  return (
    <section
      class={`card board-pane ${kind} ${news === stage ? "hinting" : ""}`}
      aria-label="The puzzle to solve"
    >
      <div class="tools">
        <Button disabled={!standing || isSolved || showsSolution} onClick={more}>
          Hint
        </Button>
        <UndoButtons desk={desk} />
        <ZoomButtons viewing={viewing} />
      </div>
      <Board
        name="Board"
        help="board-help"
        marked={news?.cells ?? []}
        {...{ viewing, coloring }}
        {...moves}
      />
      {standing && <Tray {...{ desk, standing, moves, viewing }} />}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which the keyboard must be able to do. */}
      <section class="below" tabIndex={0} aria-label="How it stands">
        {jobs.map(([job, doing]) => (
          <Progress job={job} doing={doing} />
        ))}
        <div class="tools">
          <p class="summary" role="status">
            {news?.text}
          </p>
          {isSolved && (
            <Button class="chosen" onClick={() => newChallenge(desk, level)}>
              Next challenge
            </Button>
          )}
          {hint && news === stage && hints < hint.stages.length && (
            <Button onClick={more}>Show the move</Button>
          )}
          {hint && news === stage && hints >= hint.stages.length && isCurrent && (
            <Obey desk={desk} hint={hint} />
          )}
        </div>
        <p>{start?.story.join(" ")}</p>
        <p class="note" id="board-help">
          {start && `${HELP[kind]} The key ? gives a hint.`}
        </p>
      </section>
    </section>
  );
}

/** Does what a hint says. */
function Obey({
  desk,
  hint: { lay, takeBack },
}: {
  desk: Desk;
  hint: NonNullable<Solving["hint"]>;
}): JSX.Element | null {
  const cells = [...takeBack, ...lay.flatMap((move) => move.cells)];
  return cells.length === 0 ? null : (
    <Button onClick={() => desk.commit(replaced(desk.work, cells, lay))}>
      {lay.length > 0 ? "Make the move" : "Take back"}
    </Button>
  );
}
