// A game against the engine, on the board beside this tab.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Tool } from "../Board";
import { type Job, type Status, useAnswer, useChange, useTask } from "../jobs";
import type { Cell, Help } from "../protocol";
import { Button, Picture, Progress, Story } from "../widgets";
import type { Desk } from "../work";

export interface Game extends Job<"play">, Tool {
  /** The engine's look at the move that was just clicked. A move is kept only if that succeeds. */
  attempt: Status;
  setHelp(help: Help): void;
}

export function useGame(desk: Desk, isOn: boolean): Game {
  const { moves, movesFirst } = desk.work;
  const [help, setHelp] = useState<Help | null>(null);
  const question = { ask: "play", ...desk.puzzle, cells: moves, movesFirst, help: null } as const;
  const job = useAnswer<"play">(isOn ? { ...question, help } : null);
  const attempt = useTask<"play">();
  useChange([question, isOn], () => {
    setHelp(null);
    attempt.clear();
  });
  const press = (cell: Cell) => {
    const cells = [...moves, cell];
    attempt.start({ ...question, cells }, () => desk.commit({ moves: cells }));
  };
  return { ...job, attempt, press, setHelp };
}

/** What has just happened in the game. It stands under the board, where a phone shows it too. */
export function News({ game }: { game: Game }): JSX.Element {
  const position = game.latest;
  return (
    <>
      <p class="summary" role="status">
        {position === null ? "Click the cell that the game starts from." : position?.news.join(" ")}
      </p>
      <Progress job={game} doing="Thinking" />
      <Progress job={game.attempt} doing="Thinking" />
    </>
  );
}

const SIDES: [string, boolean | null][] = [
  ["The side that can win", null],
  ["First", true],
  ["Second", false],
];

export function Play({ desk, game }: { desk: Desk; game: Game }): JSX.Element {
  const { moves, movesFirst } = desk.work;
  const position = game.latest;
  const isOn = !!position && !position.isOver;
  return (
    <>
      {position && <Story sentences={position.introduction} />}
      <div class="row">
        <Button disabled={!isOn} onClick={() => game.setHelp("hint")}>
          Hint
        </Button>
        <Button disabled={!position} onClick={() => game.setHelp("why")}>
          Why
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
        <label class="field">
          You play
          <select
            value={SIDES.findIndex(([, side]) => side === movesFirst)}
            onChange={(event) =>
              desk.commit({ movesFirst: SIDES[event.currentTarget.selectedIndex]?.[1], moves: [] })
            }
          >
            {SIDES.map(([name], index) => (
              <option value={index}>{name}</option>
            ))}
          </select>
        </label>
      </div>
      {position && <Picture parts={position.picture} />}
    </>
  );
}
