// The choice of a puzzle, and the link to share.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { BOARDS, OPENING, PACKING } from "./examples";
import { useAnswer, useChange } from "./jobs";
import { Button } from "./widgets";
import type { Desk } from "./work";

/** The number of built-in puzzles that have a button. The others are in a menu. */
const BUTTONS = 3;
/** Values of that menu that are no built-in's name. */
const PACKING_EXAMPLE = "*packing";
const OWN_RULES = "*own";

export function Header({ desk, title }: { desk: Desk; title?: string | null }): JSX.Element {
  const builtins = useAnswer({ ask: "builtins", ...OPENING }).value ?? [];
  const { rules } = desk.work;
  const current = "builtin" in rules ? rules.builtin : OWN_RULES;
  const pick = (name: string) =>
    desk.commit(
      name === PACKING_EXAMPLE ? PACKING : { rules: { builtin: name }, board: BOARDS[name] ?? [] },
    );
  const hasButton = builtins.slice(0, BUTTONS).some(([name]) => name === current);

  const [sharing, setSharing] = useState("");
  useChange(desk.work, () => setSharing(""));
  const share = async () => {
    desk.amend({});
    try {
      await navigator.clipboard.writeText(location.href);
      setSharing("Copied.");
    } catch {
      setSharing("Copy the page's address: it is the link.");
    }
  };

  return (
    <header>
      <h1>
        <img src="icon.svg" alt="" width={26} height={26} /> gridsolve
      </h1>
      <nav class="row" aria-label="Puzzles">
        {builtins.slice(0, BUTTONS).map(([name, title]) => (
          <Button aria-pressed={name === current} onClick={() => pick(name)}>
            {title}
          </Button>
        ))}
        <select
          aria-label="More puzzles"
          class={hasButton ? "" : "chosen"}
          value={hasButton ? "" : current}
          onChange={(event) => pick(event.currentTarget.value)}
        >
          <option value="" disabled>
            More puzzles
          </option>
          {builtins.slice(BUTTONS).map(([name, title]) => (
            <option value={name}>{title}</option>
          ))}
          <option value={PACKING_EXAMPLE}>A packing</option>
          {current === OWN_RULES && (
            <option value={OWN_RULES} disabled>
              {title ?? "Your rules"}
            </option>
          )}
        </select>
      </nav>
      <span class="actions">
        <span class="note" role="status">
          {sharing}
        </span>
        <Button onClick={share}>Copy link</Button>
      </span>
    </header>
  );
}
