// A game against the engine, on the board beside this tab.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Status, useAnswer, useLasting, useTask } from "../jobs";
import type { Cell, Description, Position, Puzzle } from "../protocol";
import { Button, Picture, Progress, Story } from "../widgets";
import type { Desk } from "../work/desk";

/** The person's own move is shown for so long before the engine's reply. */
const REPLY_AFTER_MS = 700;

export interface Game {
  /** It is null while a start is to be chosen. */
  position?: Position | null;
  /** The engine's work on a click, on its reply, and on a call for help. If one fails, the position stays. */
  jobs: Status[];
  press(cell: Cell): void;
}

export function useGame(desk: Desk, puzzle?: Puzzle): Game {
  const { moves, movesFirst, help } = desk.work;
  const question = puzzle && ({ ask: "play", ...puzzle, moves, movesFirst } as const);
  const [lastMade, setLastMade] = useState<Cell[]>();
  const moved = useAnswer(lastMade === moves && question && { ...question, stage: "moved" });
  const replied = useAnswer(question && { ...question, stage: "replied" });
  const helped = useAnswer(help && question && { ...question, stage: help });
  const awaitsReply = !!moved.value && !moved.value.isYourTurn && !moved.value.isOver;
  const isPausing = !useLasting(awaitsReply, REPLY_AFTER_MS, moves) && awaitsReply;
  const hasReply = replied.value !== undefined && !isPausing;
  const position = hasReply ? (helped.value ?? replied.value) : moved.value;

  // A move joins the work only once it is known to be legal.
  const trial = useTask<"play">([puzzle, moves, movesFirst, help]);
  const press = (cell: Cell) => {
    const made = [...moves, cell];
    if (!question || !(hasReply || position?.isYourTurn)) return;
    trial.start({ ...question, moves: made, stage: "moved" }, () => {
      setLastMade(made);
      desk.commit({ moves: made });
    });
  };
  return { position, press, jobs: [trial, replied, helped] };
}

/** These act on the board, so they stand above it, where a phone shows both. */
export function GameTools({ desk, game: { position } }: { desk: Desk; game: Game }): JSX.Element {
  const { moves } = desk.work;
  return (
    <>
      <Button disabled={!position?.isYourTurn} onClick={() => desk.amend({ help: "hint" })}>
        Hint
      </Button>
      <Button
        disabled={moves.length === 0}
        onClick={() => desk.commit({ moves: moves.slice(0, -1) })}
      >
        Take back
      </Button>
      <Button disabled={moves.length === 0} onClick={() => desk.commit({ moves: [] })}>
        New game
      </Button>
    </>
  );
}

/** What has just happened in the game. It stands under the board, where a phone shows it too. */
export function News({ game: { position, jobs } }: { game: Game }): JSX.Element {
  const awaitsReply = !!position && !position.isYourTurn && !position.isOver;
  return (
    <>
      {jobs.map((job) => (
        <Progress job={job} doing="Thinking" />
      ))}
      <p class="summary" role="status" aria-busy={awaitsReply}>
        {position === null ? "Click the cell that the game starts from." : position?.news.join(" ")}
      </p>
    </>
  );
}

export function Play(props: { desk: Desk; rules: Description; game: Game }): JSX.Element {
  const { desk, rules } = props;
  const { position } = props.game;
  const { movesFirst } = desk.work;
  const owner = (symbol: string | null) => (rules.family === "conquest" ? `, as ${symbol}` : "");
  const sides: [string, boolean | null][] = [
    ["The side that can win", null],
    [`First${owner(rules.symbols.open)}`, true],
    [`Second${owner(rules.symbols.blocked)}`, false],
  ];
  return (
    <>
      <div class="row">
        <Button
          disabled={!position?.isYourTurn && !position?.isOver}
          onClick={() => desk.amend({ help: "why" })}
        >
          Why
        </Button>
        <label class="field">
          You play
          <select
            value={sides.findIndex(([, side]) => side === movesFirst)}
            onChange={(event) =>
              desk.commit({ movesFirst: sides[event.currentTarget.selectedIndex]?.[1] ?? null })
            }
          >
            {sides.map(([name], index) => (
              <option value={index}>{name}</option>
            ))}
          </select>
        </label>
      </div>
      {position === null && <p>The game begins when you choose its start on the board.</p>}
      {position && <Story sentences={position.introduction} />}
      {position && <Picture parts={position.picture} />}
    </>
  );
}
