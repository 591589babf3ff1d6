// The board, with its tools above it and its answer below.

import type { ComponentChildren, JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { Board, type Tool } from "./Board";
import { BoardControls } from "./BoardControls";
import { useAnswer, useLasting } from "./jobs";
import { painted, usePainting } from "./painting";
import type { Cell, Description, Svg } from "./protocol";
import type { Solution } from "./solution";
import type { Game } from "./tabs/Play";
import { Drawing, Progress } from "./widgets";
import type { Desk } from "./work";

/** An answer that comes sooner replaces the one before, without the bare board in between. */
const BARE_AFTER_MS = 60;
/** In place of a brush's symbol: a click asks why. */
const ASK = "ask";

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

export function BoardPane(props: Props): JSX.Element {
  const { desk, rules, solution, game, marked, isOutdated } = props;
  const { brushes } = rules;
  const [chosen, setChosen] = useState<string>();
  const brush = brushes.find(({ symbol }) => symbol === chosen) ?? brushes[0];
  const painting = usePainting(desk, brushes, brush);
  const asking: Tool = { press: (at) => desk.amend({ at, tab: "Why" }) };
  const onSymbol = (cell: Cell, key: string): boolean => {
    const typed = [key, key.toUpperCase()].flatMap((own) =>
      brushes.filter((one) => one.symbol === own),
    )[0];
    if (game) return false;
    if (typed) desk.commit({ board: painted(desk.current().board, cell, typed, brushes[1]) });
    else if (key === "?") asking.press(cell);
    return !!typed || key === "?";
  };

  const sketch = useAnswer({ ask: "sketch", ...desk.puzzle });
  const job = game ?? solution;
  const isSlow = useLasting(job.isBusy && !job.value, BARE_AFTER_MS);
  const shown = useRef<Svg | undefined>(undefined);
  const isUndrawable = useLasting(!!sketch.error, BARE_AFTER_MS);
  const bare = job.isBusy && (!isSlow || game?.latest) ? undefined : sketch.value?.board;
  shown.current = isUndrawable ? undefined : (job.value?.board ?? bare ?? shown.current);
  const summary = useRef("");
  summary.current = solution.value?.summary ?? (solution.isBusy && !isSlow ? summary.current : "");
  const { at, tab } = desk.work;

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
          <Choice isChosen={chosen === ASK} choose={() => setChosen(ASK)}>
            Ask why
          </Choice>
          {brushes.map((one) => (
            <Choice
              name={`Paint ${one.symbol}, ${one.meaning}`}
              isChosen={chosen !== ASK && one === brush}
              choose={() => setChosen(one.symbol)}
            >
              <Drawing class="sign" svg={one.sign} />
              {one.meaning !== "given" && one.meaning}
            </Choice>
          ))}
        </fieldset>
      )}
      {shown.current && (
        <Board
          svg={shown.current}
          marked={at && tab === "Why" ? [at] : marked}
          tool={game ?? (chosen === ASK ? asking : painting)}
          onSymbol={onSymbol}
        />
      )}
      <p class="summary" role="status" hidden={!!game}>
        {summary.current}
        {solution.isAny && " It may not be the smallest."}
      </p>
      {!game && (
        <Progress job={solution} doing={solution.isAny ? "Looking for the smallest" : "Solving"} />
      )}
      <p class="note" id="board-help">
        {game ? "Click a cell to move." : "Click or drag to paint; a second click erases."} The
        arrow keys and Enter do the same.{!game && " Typing a symbol paints it, and ? asks why."}
      </p>
      {!game && solution.value && (
        <details>
          <summary>The judge's output</summary>
          <pre>{solution.value.output}</pre>
        </details>
      )}
    </section>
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
