// The rule file, to read and to edit.

import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Job } from "../jobs";
import { Button, download, Problem } from "../widgets";
import type { Desk } from "../work/desk";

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
  const edit = (text: string) => desk.commit({ rules: { text }, tab: "Rules" }, "rules");
  const { error } = described;
  const goToError = () => {
    const [box, line, column] = [editor.current, (error?.line ?? 1) - 1, (error?.column ?? 1) - 1];
    if (!box) return;
    const lines = text.split("\n");
    const place = lines.slice(0, line).join("").length + line + column;
    box.setSelectionRange(place, place);
    box.focus({ preventScroll: true });
    // Browsers do not scroll to a caret that a script has set. All characters are equally wide, and all lines equally high.
    const longest = lines.reduce((most, one) => Math.max(most, one.length), 1);
    const down = line * Number.parseFloat(getComputedStyle(box).lineHeight);
    box.scrollTo(
      (box.scrollWidth * column) / longest - box.clientWidth / 2,
      down - box.clientHeight / 2,
    );
    box.scrollIntoView({ block: "nearest" });
  };
  return (
    <>
      <textarea
        ref={editor}
        class="rules"
        aria-label="Rule file"
        aria-invalid={!!error}
        aria-describedby={error && "rule-error"}
        style={{ "--error-line": error?.line ?? -1 }}
        rows={24}
        wrap="off"
        spellcheck={false}
        autocapitalize="off"
        value={text}
        onInput={(event) => edit(event.currentTarget.value)}
      />
      <Problem id="rule-error" message={error?.message} />
      <div class="row">
        {error?.line && <Button onClick={goToError}>Go to line {error.line}</Button>}
        {error && desk.canUndo && <Button onClick={() => desk.undo()}>Undo</Button>}
        <span class="actions">
          <Button onClick={() => download("rules.toml", text)}>Download the rules</Button>
        </span>
      </div>
    </>
  );
}
