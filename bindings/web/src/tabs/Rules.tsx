// The rule file, to read and to edit.

import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import manual from "../../../../docs/rules.md";
import type { Job } from "../jobs";
import { Button, download, Problem } from "../widgets";
import type { Desk } from "../work/desk";

/** The tables of the manual's page on rule files, each with the heading above it. */
const TABLES = manual.split(/^#+ /m).flatMap((section) =>
  Array.from(section.matchAll(/(?:^\|.*\n)+/gm), ([table]) => {
    const [[head] = [], , ...rows] = table
      .trimEnd()
      .split("\n")
      .map((row) =>
        row
          .split("|")
          .slice(1, -1)
          .map((cell) => cell.trim()),
      );
    return { title: head === "Key" ? section.split("\n")[0] : head, rows };
  }),
);

/** Markdown's code spans as elements, and its links as plain text. */
const withCode = (text: string) =>
  text
    .replace(/\[([^\]`]+)\]\([^)]+\)/g, "$1")
    .split("`")
    .map((part, index) => (index % 2 ? <code>{part}</code> : part));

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
  const band = useRef<HTMLElement>(null);
  const edit = (text: string) => desk.commit({ rules: { text }, tab: "Rules" }, "rules");
  const { error } = described;
  const lines = text.split("\n");
  const line = error?.line ? error.line - 1 : lines.length;
  const before = lines.slice(0, line).join("\n") + (line > 0 ? "\n" : "");
  const goToError = () => {
    const place = before.length + (error?.column ?? 1) - 1;
    editor.current?.setSelectionRange(place, place);
    editor.current?.focus({ preventScroll: true });
    // Browsers do not scroll to a caret that a script has set.
    band.current?.scrollIntoView({ block: "nearest" });
  };
  return (
    <>
      <div class="rules">
        {/* This copy wraps as the text does. It gives that its height, and a band behind the line of an error. */}
        <pre aria-hidden="true">
          {before}
          {line < lines.length && <mark ref={band}>{lines[line]} </mark>}
          {lines.slice(line + 1).join("\n")}{" "}
        </pre>
        <textarea
          ref={editor}
          aria-label="Rule file"
          aria-invalid={!!error}
          aria-describedby={error && "rule-error"}
          spellcheck={false}
          autocapitalize="off"
          value={text}
          onInput={(event) => edit(event.currentTarget.value)}
        />
      </div>
      <Problem id="rule-error" message={error?.message} />
      <div class="row">
        {error?.line && <Button onClick={goToError}>Go to line {error.line}</Button>}
        {error && desk.canUndo && <Button onClick={() => desk.undo()}>Undo</Button>}
        <span class="actions">
          <Button onClick={() => download("rules.toml", text)}>Download the rules</Button>
        </span>
      </div>
      <h2>The keys</h2>
      {TABLES.map(({ title, rows }) => (
        <details>
          <summary>{title}</summary>
          <dl class="keys">
            {rows.map(([key = "", meaning = "", usual]) => (
              <>
                <dt>{withCode(key)}</dt>
                <dd>{withCode(usual ? `${meaning} (${usual})` : meaning)}</dd>
              </>
            ))}
          </dl>
        </details>
      ))}
    </>
  );
}
