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
    "Keys: N picks the next piece, R turns it, F flips it, and the arrows and Enter lay or lift it.",
  digits:
    "Choose a cell, and tap or type its symbol. Keys: the arrows move, Delete erases, and X crosses out.",
  stars: "Tap a cell to write or erase. Keys: the arrows and Enter do the same, and X crosses out.",
};

interface Props {
  desk: Desk;
  rules: Description;
  setting: Setting;
  solving: Solving;
}

const withoutCells = (text: string): Remark => ({ text, cells: [] });

export function SolvePane({ desk, rules, setting: { geometry }, solving }: Props): JSX.Element {
  const { card, start, standing, isCurrent, hint, jobs } = solving;
  const { hints, showsSolution } = desk.work;
  const [viewing, moves] = [useViewing(geometry), useMoves(desk, rules, solving, geometry)];
  const coloring = standing?.coloring ?? (geometry && bare(geometry, card.board, rules.brushes));
  const isSolved = !!standing?.isSolved && !showsSolution;
  const stage = hint?.stages[Math.min(hints, hint.stages.length) - 1];
  const news =
    (showsSolution && withoutCells("This is a solution. Your own moves are kept.")) ||
    (moves.refusal ?? (isSolved ? withoutCells("Solved!") : (stage ?? standing?.fault)));
  const symbols = standing?.tray.length === 1 ? "stars" : "digits";
  const kind = start?.isForWriting ? symbols : "pieces";
  const Tray = kind === "pieces" ? PieceTray : SymbolTray;
  const tipping = kind === "pieces" && geometry?.layers.length ? " T tips it over." : "";
  const more = () => desk.amend({ hints: hints + 1 });
  const level = start?.level === "search" ? null : (start?.level ?? undefined);
  const focusBoard = () => viewing.frame.current?.focus({ preventScroll: true });
  const thenBoard = (act: () => void) => () => {
    act();
    focusBoard();
  };
  /** What the button after the news offers. It is one button, so that it keeps the keyboard's focus. */
  const offer = (): [string, () => void] | undefined => {
    if (isSolved && start?.hasChallenges)
      return ["Next challenge", thenBoard(() => newChallenge(desk, level))];
    if (!hint || news !== stage || !isCurrent) return undefined;
    if (hints < hint.stages.length) return ["Show the move", more];
    const cells = [...hint.takeBack, ...hint.lay.flatMap((move) => move.cells)];
    const follow = thenBoard(() => desk.commit(replaced(desk.work, cells, hint.lay)));
    return cells.length > 0
      ? [hint.lay.length > 0 ? "Make the move" : "Take back", follow]
      : undefined;
  };
  const [offered, accept] = offer() ?? [];
  const covered = start?.isForWriting
    ? []
    : [...(start?.fixed ?? []), ...desk.work.laid].flatMap((move) => move.cells);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: after a pointer's click on a button, the keys go to the board.
    <section
      onClick={({ detail, target }) =>
        detail > 0 && (target as Element).closest("button") && focusBoard()
      }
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
        {...{ viewing, coloring, covered }}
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
          {offered && (
            <Button class="chosen" onClick={accept}>
              {offered}
            </Button>
          )}
        </div>
        <p>
          {moves.isChoosing &&
            "Tap a word or a number to leave it free, or pick a piece to begin. "}
          {start?.story.join(" ")}
        </p>
        <p class="note" id="board-help">
          {start && `${HELP[kind]}${tipping} The key ? gives a hint.`}
        </p>
      </section>
    </section>
  );
}
