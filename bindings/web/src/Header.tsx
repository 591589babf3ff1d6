// The choice of a puzzle, the link to share, and notices.

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { example, PACKING, TO_SOLVE } from "./examples";
import type { Answer } from "./protocol";
import { startPuzzle } from "./tabs/Pieces";
import { Button } from "./widgets";
import type { Desk } from "./work/desk";
import { toHash } from "./work/link";
import { changed, NEW_BOARD } from "./work/work";

/** The number of built-in puzzles that have a button. All are in a menu. */
const BUTTONS = 3;
/** Values of that menu that are no built-in's name. */
const PACKING_EXAMPLE = "*packing";
const OWN_RULES = "*own";
const NOTICE_MS = 4000;

export function Header(props: {
  desk: Desk;
  builtins: Answer<"builtins">;
  title?: string | null;
}): JSX.Element {
  const { desk, builtins, title } = props;
  const { rules } = desk.work;
  const current = "builtin" in rules ? rules.builtin : OWN_RULES;
  const pick = (name: string) => {
    const puzzle = name === PACKING_EXAMPLE ? PACKING : example(name);
    const isOther = changed(desk.work, puzzle) !== desk.work;
    const tab = TO_SOLVE.includes(name) ? "Solve" : desk.work.tab;
    if (isOther) desk.commit({ ...NEW_BOARD, brush: null, tab, ...puzzle });
  };
  const hasButton = builtins.slice(0, BUTTONS).some(([name]) => name === current);

  const share = async () => {
    // The address may be a moment behind the work.
    const link = new URL(toHash(desk.work), location.href).href;
    try {
      await navigator.clipboard.writeText(link);
      desk.notify({ text: "The link is copied." });
    } catch {
      desk.notify({ text: "Copy the page's address: it is the link." });
    }
  };

  return (
    <header>
      <h1>
        <img src={FILES.icon} alt="" width={26} height={26} /> gridsolve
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
          {builtins.map(([name, title]) => (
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
        <Button onClick={() => startPuzzle(desk, "square")}>New puzzle</Button>
        <Button onClick={share}>Copy link</Button>
      </span>
    </header>
  );
}

/** It floats over the page, so that its coming and going moves nothing. */
export function NoticeBox({ desk }: { desk: Desk }): JSX.Element {
  const { notice } = desk;
  useEffect(() => {
    const timer =
      notice && !notice.isProblem ? setTimeout(() => desk.notify(), NOTICE_MS) : undefined;
    return () => clearTimeout(timer);
  }, [notice]);
  return (
    <div class="notice" role="status">
      {notice && !notice.isProblem && <p>{notice.text}</p>}
      {notice?.isProblem && (
        <p class="problem" role="alert">
          {notice.text} <Button onClick={() => desk.notify()}>Close</Button>
        </p>
      )}
    </div>
  );
}
