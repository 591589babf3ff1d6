// The controls above the board: its size, Random, Clear, Undo and Redo, and the brushes.

import type { JSX } from "preact";
import type { Description, Sides, Svg } from "../protocol";
import { Button, Drawing, NumberField, randomSeed } from "../widgets";
import type { Desk } from "../work/desk";
import { LONGEST_SIDE } from "../work/setting";
import type { Tool } from "./gestures";

/** What the other sides are when one is typed for a board that cannot be drawn. */
const PLAIN_SIDES = [5, 5, 5];

/** `present` is the size of the board that is there. */
export function Controls(props: { desk: Desk; rules: Description; present?: Sides }): JSX.Element {
  const { desk, rules, present } = props;
  const sides = desk.work.sides ?? present;
  const resize = (axis: number, length: number | null) => {
    const typed: (number | null)[] = desk.work.sides ?? present ?? PLAIN_SIDES;
    desk.commit({ sides: typed.with(axis, length), wish: "keep" }, `side ${axis}`);
  };
  return (
    <div class="row">
      {rules.sides.map(
        (name, axis) =>
          name && (
            <NumberField
              key={name}
              label={name}
              most={LONGEST_SIDE}
              value={sides?.[axis] ?? null}
              onChange={(length) => resize(axis, length)}
            />
          ),
      )}
      <span class="actions">
        <Button onClick={() => desk.commit({ wish: { random: randomSeed() } })}>Random</Button>
        <Button onClick={() => desk.commit({ wish: "clear" })}>Clear</Button>
        <UndoButtons desk={desk} />
      </span>
    </div>
  );
}

export function UndoButtons({ desk }: { desk: Desk }): JSX.Element {
  return (
    <>
      <Button disabled={!desk.canUndo} onClick={() => desk.undo()}>
        Undo
      </Button>
      <Button disabled={!desk.canRedo} onClick={() => desk.redo()}>
        Redo
      </Button>
    </>
  );
}

/** Something that a click can do. */
export interface Choice {
  /** What the work calls it. */
  brush: string;
  tool: Tool;
  help: string;
  text?: string;
  /** A picture, and what a screen reader calls the choice then. */
  sign?: Svg;
  name?: string;
}

export function Brushes(props: { desk: Desk; choices: Choice[]; chosen?: Choice }): JSX.Element {
  const { desk, choices, chosen } = props;
  return (
    <fieldset class="brushes">
      <legend class="unseen">What a click does</legend>
      {choices.map(({ brush, text, sign, name }) => (
        <label key={brush} title={name}>
          <input
            type="radio"
            name="brush"
            aria-label={name}
            checked={brush === chosen?.brush}
            onChange={() => desk.amend({ brush })}
          />
          {sign && <Drawing class="sign" svg={sign} />}
          {text}
        </label>
      ))}
    </fieldset>
  );
}
