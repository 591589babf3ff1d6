// The board, with its tools above it and its answer below. All that comes and goes stands below
// it, so that it never moves under the pointer.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Cell, Description } from "../protocol";
import type { Solution } from "../solution";
import { type Game, GameTools, News } from "../tabs/Play";
import { Progress } from "../widgets";
import type { Desk } from "../work/desk";
import type { Setting } from "../work/setting";
import { Board, useViewing, ZoomButtons } from "./Board";
import { Brushes, Controls } from "./Controls";
import { apply, type Tool } from "./gestures";
import { bare, beginStroke } from "./painting";

/** With fewer of its pixels on the screen, the tab counts as out of sight. */
const LEAST_SEEN = 150;

interface Props {
  desk: Desk;
  rules: Description;
  setting: Setting;
  solution: Solution;
  /** While there is one, the board is for playing. */
  game?: Game;
  marked: Cell[];
}

export function BoardPane({ desk, rules, setting, solution, game, marked }: Props): JSX.Element {
  const { geometry, hasError, making } = setting;
  const { board } = desk.work;
  const viewing = useViewing(geometry);
  const answer = game ? game.position?.coloring : solution.value?.coloring;
  const coloring = useMemo(
    () => answer ?? (geometry && bare(geometry, board, rules)),
    [answer, geometry, board, rules],
  );

  const known = (wanted: string | null) =>
    rules.brushes.find((one) => one.symbol === wanted)?.symbol;
  const brush = known(desk.work.brush);
  const ask = (at: Cell, byPointer: boolean) => {
    desk.amend({ at, tab: "Why" });
    // On a narrow screen the tab lies below the board, where the answer to a tap would go unseen.
    const panel = document.getElementById("panel");
    if (byPointer && panel && panel.getBoundingClientRect().top > innerHeight - LEAST_SEEN)
      panel.scrollIntoView({ behavior: "smooth" });
  };
  const tool: Tool =
    game ?? (brush ? { begin: () => beginStroke(desk, rules, brush) } : { press: ask });
  const onSymbol = (cell: Cell, key: string): boolean => {
    const typed = known(key) ?? known(key.toUpperCase());
    if (game) return false;
    if (typed) apply({ begin: () => beginStroke(desk, rules, typed, false) }, cell);
    else if (key === "?") ask(cell, false);
    return !!typed || key === "?";
  };
  const help = brush
    ? "Click or drag to paint; a second click erases."
    : "Click a cell to ask why, or choose a symbol to paint.";

  return (
    <section
      class={`card board-pane ${hasError ? "dimmed" : ""}`}
      inert={hasError}
      aria-label="The board and its answer"
    >
      <Controls desk={desk} rules={rules} present={geometry?.sides} />
      <div class="tools">
        {game ? (
          <GameTools desk={desk} game={game} />
        ) : (
          <Brushes desk={desk} rules={rules} chosen={brush} />
        )}
        <ZoomButtons viewing={viewing} />
      </div>
      <Board {...{ viewing, coloring, marked, tool, onSymbol }} />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which the keyboard must be able to do. */}
      <section class="below" tabIndex={0} aria-label="The answer">
        <Progress job={making} doing="Making a board" />
        {game ? <News game={game} /> : <Summary solution={solution} />}
        <p class="note" id="board-help">
          {game ? "Click a cell to move." : help} The arrow keys and Enter do the same.
          {!game && " Typing a symbol paints it."} Pinch or Ctrl and the wheel zoom.
        </p>
      </section>
    </section>
  );
}

function Summary({ solution }: { solution: Solution }): JSX.Element {
  return (
    <>
      <Progress job={solution} doing={solution.isAny ? "Looking for the smallest" : "Solving"} />
      <p class="summary" role="status">
        {solution.value?.summary}
        {solution.isAny && " It may not be the smallest."}
      </p>
    </>
  );
}
