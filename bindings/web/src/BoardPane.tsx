// The board, with its tools above it and its answer below.

import type { ComponentChildren, JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { Board, type Tool } from "./Board";
import { useAnswer, useChange, useLasting, useTask } from "./jobs";
import { painted, usePainting } from "./painting";
import type { Cell, Description, Svg } from "./protocol";
import type { Solution } from "./solution";
import type { Game } from "./tabs/Play";
import { Button, Drawing, Progress, randomSeed } from "./widgets";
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
}

export function BoardPane({ desk, rules, solution, game, marked }: Props): JSX.Element {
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
  const bare = job.isBusy && (!isSlow || game?.latest) ? undefined : sketch.value?.board;
  shown.current = sketch.error ? undefined : (job.value?.board ?? bare ?? shown.current);
  const summary = useRef("");
  summary.current = solution.value?.summary ?? (solution.isBusy && !isSlow ? summary.current : "");
  const { at, tab } = desk.work;

  return (
    <section class="card board-pane" aria-label="The board and its answer">
      <Resizing desk={desk} names={rules.sides} sides={sketch.latest?.sides} />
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

/** The controls that replace the whole board. `names` and `sides` are those of its size. */
function Resizing({
  desk,
  names,
  sides,
}: {
  desk: Desk;
  names: string[];
  sides?: number[];
}): JSX.Element {
  const task = useTask<"resize" | "random">();
  useChange(desk.puzzle, task.clear);
  const replace = (board: string[]) => desk.commit({ board });
  const form = useRef<HTMLDivElement>(null);
  const inputs = () => Array.from(form.current?.querySelectorAll("input") ?? []);
  // The inputs keep what is typed into them until the board changes.
  useChange([sides, names], () => {
    for (const [index, input] of inputs().entries()) input.value = String(sides?.[index] ?? "");
  });
  const resize = (board: string[]) => {
    if (inputs().every((input) => input.reportValidity())) {
      task.start(
        {
          ask: "resize",
          ...desk.puzzle,
          board,
          sides: inputs().map((input) => input.valueAsNumber),
        },
        replace,
      );
    }
  };
  return (
    <>
      <div class="row" ref={form}>
        {names.map((name) => (
          <label class="field" key={name}>
            {name}
            <input
              type="number"
              required
              min={1}
              max={100}
              onChange={() => resize(desk.work.board)}
            />
          </label>
        ))}
        <span class="actions">
          <Button
            onClick={() =>
              task.start({ ask: "random", ...desk.puzzle, seed: randomSeed() }, replace)
            }
          >
            Random
          </Button>
          <Button onClick={() => resize([])}>Clear</Button>
          <Button disabled={!desk.undo} onClick={desk.undo}>
            Undo
          </Button>
        </span>
      </div>
      <Progress job={task} doing="Making a board" />
    </>
  );
}
