// A text that is pasted, or opened from a file.

import type { JSX } from "preact";
import { Button, Problem } from "./widgets";
import type { Desk } from "./work/desk";
import type { SOURCES, Source } from "./work/work";

/** Whether it was a file or a very long text, and a reload has left only its name. */
export const isLost = (source: Source): boolean => !!source.name && !source.file;

export function TextSource(props: {
  label: string;
  desk: Desk;
  part: (typeof SOURCES)[number];
}): JSX.Element {
  const { label, desk, part } = props;
  const source = desk.work[part];
  const open = (file?: File) =>
    file && desk.commit({ [part]: { text: "", file, name: file.name } });
  return (
    <fieldset class="source">
      <legend>{label}</legend>
      {source.file ? (
        <p class="row">
          <span>{source.name}</span>
          <Button onClick={() => desk.commit({ [part]: { text: "" } })}>Close the file</Button>
        </p>
      ) : (
        <>
          {isLost(source) && (
            <Problem
              message={`“${source.name}” was not kept by the reload. Open or paste it again.`}
            />
          )}
          <textarea
            aria-label={label}
            rows={7}
            wrap="off"
            spellcheck={false}
            autocapitalize="off"
            value={source.text}
            onInput={(event) => desk.commit({ [part]: { text: event.currentTarget.value } }, part)}
          />
          <input
            type="file"
            aria-label={`Open a file: ${label}`}
            onChange={(event) => open(event.currentTarget.files?.[0])}
          />
        </>
      )}
    </fieldset>
  );
}
