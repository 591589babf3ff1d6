// The controls that replace the whole board: its size, Random, Clear and Undo.

import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { useChange, useTask } from "./jobs";
import { Button, Progress, randomSeed } from "./widgets";
import type { Desk } from "./work";

/** `names` and `sides` are those of the lengths in the board's size. */
export function BoardControls(props: {
  desk: Desk;
  names: string[];
  sides?: number[];
}): JSX.Element {
  const { desk, names, sides } = props;
  const { puzzle } = desk;
  const task = useTask<"resize" | "random" | "clear">();
  useChange(puzzle, task.clear);
  const replace = (board: string[]) => desk.commit({ board });
  const form = useRef<HTMLDivElement>(null);
  const inputs = () => Array.from(form.current?.querySelectorAll("input") ?? []);
  // The inputs keep what is typed into them until the board's size changes, or a resize fails.
  // One that is still being typed in keeps it even then.
  const unsent = useRef<EventTarget | null>(null);
  useChange([sides, names, task.error], () => {
    for (const [index, input] of inputs().entries())
      if (input !== unsent.current) input.value = String(sides?.[index] ?? "");
  });
  // Random and Clear send the typed size too, since its resize may not have finished.
  const sized = () => {
    const typed = inputs().map((input) => input.valueAsNumber);
    const isNew = String(typed) !== String(sides) && inputs().every((one) => one.checkValidity());
    return { ...puzzle, sides: isNew ? typed : null };
  };
  const resize = () => {
    unsent.current = null;
    if (inputs().every((input) => input.reportValidity()))
      task.start({ ask: "resize", ...sized() }, replace);
  };
  const random = () => task.start({ ask: "random", ...sized(), seed: randomSeed() }, replace);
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
              max={9999}
              onInput={(event) => {
                unsent.current = event.target;
              }}
              onBlur={() => {
                unsent.current = null;
              }}
              onChange={resize}
            />
          </label>
        ))}
        <span class="actions">
          <Button onClick={random}>Random</Button>
          <Button onClick={() => task.start({ ask: "clear", ...sized() }, replace)}>Clear</Button>
          <Button disabled={!desk.undo} onClick={desk.undo}>
            Undo
          </Button>
        </span>
      </div>
      <Progress job={task} doing="Making a board" />
    </>
  );
}
