// A text that is pasted, or opened from a file.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "./widgets";

export interface Source {
  text: string;
  /** If there is one, it stands in for the text. The engine reads it, in any encoding that it knows. */
  file?: File;
}

/** Each source under its name, so that it outlasts a change of tabs. A text is also stored, for a reload. */
const sources = new Map<string, Source>();
/** A longer text would not fit in the tab's storage. */
const STORED_LENGTH = 500_000;

/** A browser may forbid storage altogether. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

export function useSource(name: string): [Source, (source: Source) => void] {
  const [source, setSource] = useState(
    () => sources.get(name) ?? { text: withStorage((storage) => storage.getItem(name)) ?? "" },
  );
  const change = (next: Source) => {
    sources.set(name, next);
    withStorage((storage) =>
      storage.setItem(name, next.text.length > STORED_LENGTH ? "" : next.text),
    );
    setSource(next);
  };
  return [source, change];
}

export const content = (source: Source): Blob => source.file ?? new Blob([source.text]);

export function TextSource(props: {
  label: string;
  source: Source;
  onChange(source: Source): void;
}): JSX.Element {
  const { label, source, onChange } = props;
  return (
    <fieldset class="source">
      <legend>{label}</legend>
      {source.file ? (
        <p class="row">
          <span>{source.file.name}</span>
          <Button onClick={() => onChange({ text: source.text })}>Close the file</Button>
        </p>
      ) : (
        <>
          <textarea
            aria-label={label}
            rows={7}
            wrap="off"
            spellcheck={false}
            autocapitalize="off"
            value={source.text}
            onInput={(event) => onChange({ text: event.currentTarget.value })}
          />
          <input
            type="file"
            aria-label={`Open a file: ${label}`}
            onChange={(event) => onChange({ ...source, file: event.currentTarget.files?.[0] })}
          />
        </>
      )}
    </fieldset>
  );
}
