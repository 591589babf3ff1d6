// The board, with its tools above it and its answer below. All that comes and goes stands below
// it, so that it never moves under the pointer.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { useAnswer, useLatest } from "../jobs";
import type { Answer, Brush, Cell, Description } from "../protocol";
import { showPanel } from "../scrolling";
import type { Solution } from "../solution";
import { type Game, GameTools, News } from "../tabs/Play";
import { Progress } from "../widgets";
import type { Desk } from "../work/desk";
import type { Setting } from "../work/setting";
import { Board, useViewing, ZoomButtons } from "./Board";
import { Brushes, type Choice, Controls } from "./Controls";
import { apply } from "./gestures";
import { bare, choose, paintRegion, paintSymbol } from "./painting";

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
  const { rules: file, board, map } = desk.work;
  const viewing = useViewing(geometry);
  // Unlike the answer, this follows a stroke as it goes on.
  const grounding = useAnswer(rules.hasGround && { ask: "ground", rules: file, board, map });
  const ground = useLatest(
    grounding.value,
    useMemo(() => ({}), [geometry, rules]),
  );
  const answer = game ? game.position?.coloring : solution.value?.coloring;
  const drawn = grounding.error ? undefined : ground?.coloring;
  const coloring = useMemo(
    () => answer ?? drawn ?? (geometry && bare(geometry, board, rules.brushes)),
    [answer, drawn, geometry, board, rules],
  );

  const ask = (at: Cell, byPointer: boolean) => {
    desk.amend({ at, tab: "Why" });
    if (byPointer) showPanel("smooth");
  };
  const asking: Choice = {
    brush: "ask",
    text: "Ask why",
    tool: { press: ask },
    help: "Click a cell to ask why, or choose a symbol to paint.",
  };
  const choices = [...choosing(desk, rules, ground), asking, ...painting(desk, rules, ground)];
  const chosen = choices.find(({ brush }) => brush === desk.work.brush) ?? choices[0] ?? asking;
  const onKey = (cell: Cell, key: string): boolean => {
    const find = (brushes: Brush[] = []) =>
      [key, key.toUpperCase()].find((typed) => brushes.some(({ symbol }) => symbol === typed));
    const [symbol, region] = [find(rules.brushes), find(ground?.regions)];
    if (game) return false;
    if (symbol) apply({ begin: () => paintSymbol(desk, rules, symbol, false) }, cell);
    else if (region) apply({ begin: () => paintRegion(desk, region) }, cell);
    else if (key === "?") ask(cell, false);
    return !!(symbol ?? region) || key === "?";
  };

  return (
    <section
      class={`card board-pane ${hasError ? "dimmed" : ""}`}
      inert={hasError}
      aria-label="The board and its answer"
    >
      <Controls desk={desk} rules={rules} present={geometry?.sides} />
      <div class="tools">
        {game ? <GameTools desk={desk} game={game} /> : <Brushes {...{ desk, choices, chosen }} />}
        <ZoomButtons viewing={viewing} />
      </div>
      <Board
        name="Board"
        help="board-help"
        tool={game ?? chosen.tool}
        {...{ viewing, coloring, marked, onKey }}
      />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which the keyboard must be able to do. */}
      <section class="below" tabIndex={0} aria-label="The answer">
        <Progress job={making} doing="Making a board" />
        {game ? <News game={game} /> : <Summary solution={solution} />}
        <p class="note" id="board-help">
          {game ? "Click a cell to move." : chosen.help} The arrow keys and Enter do the same.
          {!game && " Typing a symbol paints it."} Pinch or Ctrl and the wheel zoom.
        </p>
      </section>
    </section>
  );
}

function choosing(desk: Desk, rules: Description, ground?: Answer<"ground">): Choice[] {
  if (!ground?.choices.length) return [];
  const begin = () => choose(desk, rules, ground.choices);
  const help = "Click a word or a number to leave it free, in place of the one before.";
  return [{ brush: "choose", text: "Leave free", tool: { begin }, help }];
}

function painting(desk: Desk, rules: Description, ground?: Answer<"ground">): Choice[] {
  const symbols = rules.brushes.map(({ symbol, meaning, sign }) => ({
    brush: symbol,
    sign,
    name: `Paint ${symbol}, ${meaning}`,
    text: meaning === "given" ? undefined : meaning,
    tool: { begin: () => paintSymbol(desk, rules, symbol) },
    help: "Click or drag to paint; a second click erases.",
  }));
  const regions = (ground?.regions ?? []).map(({ symbol, sign }) => ({
    brush: `region ${symbol}`,
    sign,
    name: `Paint region ${symbol}`,
    tool: { begin: () => paintRegion(desk, symbol) },
    help: `Click or drag to give cells to region ${symbol}.`,
  }));
  return [...symbols, ...regions];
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
