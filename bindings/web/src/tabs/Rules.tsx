// The rule file, to read and to edit.

import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Job } from "../jobs";
import { Button, download } from "../widgets";
import type { Desk } from "../work";

/** After such a pause, typing begins a new step of Undo. */
const PAUSE_MS = 1500;
/** Within a step, the address changes only after such a pause, since browsers limit how often it may. */
const SAVING_PAUSE_MS = 300;

export function Rules({
  desk,
  described,
}: {
  desk: Desk;
  described: Job<"describe">;
}): JSX.Element {
  const { rules } = desk.work;
  const text = "text" in rules ? rules.text : (described.value?.source ?? "");
  const editor = useRef<HTMLTextAreaElement>(null);
  const lastTyped = useRef({ time: 0, rules: {} });
  const saving = useRef(0);
  const edit = (text: string) => {
    const [last, next] = [lastTyped.current, { time: performance.now(), rules: { text } }];
    const goesOn = last.rules === desk.current().rules && next.time < last.time + PAUSE_MS;
    lastTyped.current = next;
    (goesOn ? desk.preview : desk.commit)({ rules: next.rules, tab: "Rules" });
    clearTimeout(saving.current);
    if (goesOn) saving.current = setTimeout(() => desk.amend({}), SAVING_PAUSE_MS);
  };
  const { error } = described;
  const goToError = () => {
    const before = text.split("\n", (error?.line ?? 1) - 1);
    const place = before.join("").length + before.length + (error?.column ?? 1) - 1;
    editor.current?.setSelectionRange(place, place);
    editor.current?.focus();
  };
  return (
    <>
      <textarea
        ref={editor}
        class="rules"
        aria-label="Rule file"
        aria-invalid={!!error}
        aria-describedby="rule-error"
        style={{ "--error-line": error?.line ?? -1 }}
        rows={24}
        wrap="off"
        spellcheck={false}
        autocapitalize="off"
        value={text}
        onInput={(event) => edit(event.currentTarget.value)}
      />
      <pre id="rule-error" class="problem" role="alert" hidden={!error}>
        {error?.message}
      </pre>
      <div class="row">
        {error?.line && <Button onClick={goToError}>Go to line {error.line}</Button>}
        {error && desk.undo && <Button onClick={desk.undo}>Undo</Button>}
        <span class="actions">
          <Button onClick={() => download("rules.toml", text)}>Download the rules</Button>
        </span>
      </div>
    </>
  );
}
