// A game against the engine, on the board beside this tab.

import type { JSX } from "preact";
import type { Tool } from "../Board";
import { type Job, type Status, useAnswer, useChange, useTask } from "../jobs";
import type { Cell, Help } from "../protocol";
import { Button, Picture, Progress, Story } from "../widgets";
import type { Desk } from "../work";

export interface Game extends Job<"play">, Tool {
  /** The engine's work on a click or a call for help. If it fails, the position stays as it is. */
  request: Status;
  askFor(help: Help): void;
}

export function useGame(desk: Desk, isOn: boolean): Game {
  const { moves, movesFirst } = desk.work;
  const question = { ask: "play", ...desk.puzzle, cells: moves, movesFirst, help: null } as const;
  const job = useAnswer<"play">(isOn ? question : null);
  const request = useTask<"play">();
  useChange([question, isOn], request.clear);
  const press = (cell: Cell) => {
    const cells = [...moves, cell];
    request.start({ ...question, cells }, () => desk.commit({ moves: cells }));
  };
  const askFor = (help: Help) => request.start({ ...question, help });
  const shown = request.value && job.value && { value: request.value, latest: request.value };
  return { ...job, ...shown, request, press, askFor };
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
      <Progress job={game.request} doing="Thinking" />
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
        <Button disabled={!isOn} onClick={() => game.askFor("hint")}>
          Hint
        </Button>
        <Button disabled={!position} onClick={() => game.askFor("why")}>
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
