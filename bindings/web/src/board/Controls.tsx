// The controls above the board: its size, Random, Clear, Undo and Redo, and the brushes.

import type { ComponentChildren, JSX } from "preact";
import type { Description, Sides } from "../protocol";
import { Button, Drawing, NumberField, randomSeed } from "../widgets";
import type { Desk } from "../work/desk";
import { LONGEST_SIDE } from "../work/setting";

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
        <Button disabled={!desk.canUndo} onClick={() => desk.undo()}>
          Undo
        </Button>
        <Button disabled={!desk.canRedo} onClick={() => desk.redo()}>
          Redo
        </Button>
      </span>
    </div>
  );
}

export function Brushes(props: { desk: Desk; rules: Description; chosen?: string }): JSX.Element {
  const { desk, rules, chosen } = props;
  return (
    <fieldset class="brushes">
      <legend class="unseen">What a click does</legend>
      <Choice isChosen={!chosen} choose={() => desk.amend({ brush: null })}>
        Ask why
      </Choice>
      {rules.brushes.map(({ symbol, meaning, sign }) => (
        <Choice
          name={`Paint ${symbol}, ${meaning}`}
          isChosen={symbol === chosen}
          choose={() => desk.amend({ brush: symbol })}
        >
          <Drawing class="sign" svg={sign} />
          {meaning !== "given" && meaning}
        </Choice>
      ))}
    </fieldset>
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
