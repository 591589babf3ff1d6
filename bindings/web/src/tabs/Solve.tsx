// Makes challenges, to solve on the board beside this tab or to print.

import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { useTask } from "../jobs";
import { type Card, type Html, LEVELS, type Puzzle } from "../protocol";
import { showBoard } from "../scrolling";
import { FRESH, newChallenge, type Solving } from "../solve/solving";
import {
  Button,
  Checkbox,
  Drawing,
  download,
  NumberField,
  Picture,
  Progress,
  randomSeed,
} from "../widgets";
import type { Desk } from "../work/desk";

const MOST_CARDS = 100;

export function Solve({
  desk,
  puzzle,
  solving,
}: {
  desk: Desk;
  puzzle?: Puzzle;
  solving: Solving;
}): JSX.Element {
  const { level, card, laid, crosses, hints, showsSolution } = desk.work;
  const { start, hint } = solving;
  const rating =
    start?.level === "search"
      ? "It takes trial and error."
      : start?.level && `It is ${start.level}.`;
  const onBoard = (act: () => void) => () => {
    act();
    showBoard();
  };
  return (
    <>
      {hint?.steps && hints >= hint.stages.length && (
        <>
          <h2>The steps to this move</h2>
          <Picture parts={hint.steps} />
        </>
      )}
      <p class="rating">
        {card ? "You are solving a challenge." : "You are solving the board as it is drawn."}{" "}
        {rating}
      </p>
      <div class="row">
        <Button
          disabled={laid.length + crosses.length === 0}
          onClick={onBoard(() => desk.commit(FRESH))}
        >
          Start over
        </Button>
        {card && (
          <Button onClick={onBoard(() => desk.commit({ card: null }))}>Leave the challenge</Button>
        )}
        <Checkbox
          isOn={showsSolution}
          onChange={(isOn) => onBoard(() => desk.amend({ showsSolution: isOn }))()}
        >
          Show the solution
        </Checkbox>
      </div>
      <h2>Make a challenge</h2>
      <div class="row">
        <label class="field">
          Level
          <select
            value={level ?? ""}
            onChange={(event) =>
              desk.amend({ level: LEVELS[event.currentTarget.selectedIndex] ?? null })
            }
          >
            {LEVELS.map((name) => (
              <option value={name}>{name}</option>
            ))}
            <option value="">few clues</option>
          </select>
        </label>
        <Button
          class="chosen"
          disabled={start?.hasChallenges === false}
          onClick={onBoard(() => newChallenge(desk))}
        >
          New challenge
        </Button>
      </div>
      <p class="note">
        {start?.hasChallenges === false
          ? "A challenge shows some tiles, so its rules need “givens = true”."
          : "It has exactly one solution. “Copy link” hands it out unsolved, and without your moves."}
      </p>
      <h2>Print a booklet</h2>
      <Booklet {...{ desk, puzzle }} first={solving.card} />
    </>
  );
}

function Booklet({
  desk,
  puzzle,
  first,
}: {
  desk: Desk;
  puzzle?: Puzzle;
  first: Card;
}): JSX.Element {
  const { level, card } = desk.work;
  const [cards, setCards] = useState<number | null>(6);
  const [printed, setPrinted] = useState<{ pages: Html }>();
  const task = useTask<"booklet">([puzzle, card, level, cards]);
  const isLegal = !!cards && Number.isInteger(cards) && cards > 0 && cards <= MOST_CARDS;
  const make = (then: (booklet: Html) => void) =>
    puzzle &&
    isLegal &&
    task.start({ ask: "booklet", ...puzzle, seed: randomSeed(), level, cards, first }, (made) => {
      if (made.shortfall) desk.notify({ text: made.shortfall, isProblem: true });
      then(made.html);
    });
  // The page's policy forbids a style within the markup. It has the booklet's among its own.
  const show = (booklet: Html) =>
    setPrinted({ pages: booklet.replace(/<head>.*?<\/head>/s, "") as Html });
  useLayoutEffect(() => setPrinted(undefined), [puzzle, card]);
  useLayoutEffect(() => {
    if (printed) print();
  }, [printed]);
  return (
    <>
      <div class="row">
        <NumberField label="Cards" most={MOST_CARDS} value={cards} onChange={setCards} />
        <Button disabled={!isLegal} onClick={() => make(show)}>
          Print
        </Button>
        <Button
          disabled={!isLegal}
          onClick={() => make((booklet) => download("booklet.html", booklet))}
        >
          Download
        </Button>
      </div>
      <p class="note">
        The puzzle on the board comes first, if it has one solution. New ones of the chosen level
        follow, and then the solutions.
      </p>
      <Progress job={task} doing="Making the booklet" />
      {printed && <Drawing class="booklet" svg={printed.pages} />}
    </>
  );
}
