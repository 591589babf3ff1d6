// The board, with its tools above it and its answer below.

import type { ComponentChildren, JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { Board } from "./Board";
import { BoardControls } from "./BoardControls";
import { type Job, useAnswer, useLasting } from "./jobs";
import { painted, usePainting } from "./painting";
import type { Cell, Description, Svg } from "./protocol";
import type { Solution } from "./solution";
import { type Game, News } from "./tabs/Play";
import { Drawing, Progress } from "./widgets";
import type { Desk } from "./work";

/** How long the previous answer stays, before the unsolved board is shown in its place. */
const BARE_AFTER_MS = 60;

interface Props {
  desk: Desk;
  rules: Description;
  solution: Solution;
  /** While there is one, the board is for playing. */
  game?: Game;
  /** Cells that a tab points at. */
  marked: Cell[];
  /** Whether it only shows how things were before the rule file got an error. */
  isOutdated: boolean;
}

/**
 * The drawing to show: the board of `job`, or else the `bare` one. It keeps the previous drawing
 * during a short wait, and while the engine thinks about a move.
 */
function useDrawing(
  job: Solution | Game,
  bare: Job<"sketch">,
  isPlaying: boolean,
): Svg | undefined {
  const isSlow = useLasting(job.isBusy && !job.value, BARE_AFTER_MS);
  const isUndrawable = useLasting(!!bare.error, BARE_AFTER_MS);
  const isWaiting = job.isBusy && (!isSlow || (isPlaying && !!job.latest));
  const shown = useRef<Svg | undefined>(undefined);
  const next = job.value?.board ?? (isWaiting ? undefined : bare.value?.board);
  shown.current = isUndrawable ? undefined : (next ?? shown.current);
  return shown.current;
}

export function BoardPane(props: Props): JSX.Element {
  const { desk, rules, solution, game, marked, isOutdated } = props;
  const { brushes } = rules;
  // Without a brush, a click asks why.
  const [symbol, setSymbol] = useState<string>();
  const brushOf = (wanted?: string) => brushes.find((one) => one.symbol === wanted);
  const brush = brushOf(symbol);
  const [painting, pending] = usePainting(desk, rules, brush);
  const ask = (at: Cell) => desk.amend({ at, tab: "Why" });
  const onSymbol = (cell: Cell, key: string): boolean => {
    const typed = brushOf(key) ?? brushOf(key.toUpperCase());
    if (game) return false;
    if (typed) desk.commit({ board: painted(desk.current().board, cell, typed, rules.open) });
    else if (key === "?") ask(cell);
    return !!typed || key === "?";
  };

  const sketch = useAnswer({ ask: "sketch", ...desk.puzzle });
  const svg = useDrawing(game ?? solution, sketch, !!game);
  const { at, tab } = desk.work;
  const pointed = at && tab === "Why" ? [at] : marked;
  const help = brush
    ? "Click or drag to paint; a second click erases."
    : "Click a cell to ask why, or choose a symbol to paint.";

  return (
    <section
      class={`card board-pane ${isOutdated ? "stale" : ""}`}
      inert={isOutdated}
      aria-label="The board and its answer"
    >
      {rules.about && <p class="about">{rules.about}</p>}
      <BoardControls desk={desk} names={rules.sides} sides={sketch.latest?.sides} />
      {!game && (
        <fieldset class="brushes">
          <legend class="unseen">What a click does</legend>
          <Choice isChosen={!brush} choose={() => setSymbol(undefined)}>
            Ask why
          </Choice>
          {brushes.map((one) => (
            <Choice
              name={`Paint ${one.symbol}, ${one.meaning}`}
              isChosen={one === brush}
              choose={() => setSymbol(one.symbol)}
            >
              <Drawing class="sign" svg={one.sign} />
              {one.meaning !== "given" && one.meaning}
            </Choice>
          ))}
        </fieldset>
      )}
      {svg && (
        <Board
          svg={svg}
          marked={[...pointed, ...pending]}
          tool={game ?? painting ?? { press: ask }}
          onSymbol={onSymbol}
        />
      )}
      {game ? <News game={game} /> : <Summary solution={solution} />}
      <p class="note" id="board-help">
        {game ? "Click a cell to move." : help} The arrow keys and Enter do the same.
        {!game && " Typing a symbol paints it."}
      </p>
      {!game && solution.value && !solution.isAny && (
        <details>
          <summary>The judge's output</summary>
          <pre>{solution.value.output}</pre>
        </details>
      )}
    </section>
  );
}

function Summary({ solution }: { solution: Solution }): JSX.Element {
  const isSlow = useLasting(solution.isBusy, BARE_AFTER_MS);
  const shown = solution.value ?? (solution.isBusy && !isSlow ? solution.latest : undefined);
  return (
    <>
      <p class="summary" role="status">
        {shown?.summary}
        {solution.isAny && " It may not be the smallest."}
      </p>
      <Progress job={solution} doing={solution.isAny ? "Looking for the smallest" : "Solving"} />
    </>
  );
}

function Choice(props: {
  name?: string;
  isChosen: boolean;
  choose(): void;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <label title={props.name}>
      <input
        type="radio"
        name="brush"
        aria-label={props.name}
        checked={props.isChosen}
        onChange={props.choose}
      />
      {props.children}
    </label>
  );
}
