// Small parts that several tabs use.

import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { type Status, useChange, useLasting } from "./jobs";
import type { Parts, Svg } from "./protocol";

/** Shorter work shows no progress, which would only flicker. */
const SLOW_MS = 250;

/** A figure shrinks to this part of its width, if that lets it stand beside another. */
const SQUEEZE = 0.75;

const widthOf = (svg: Svg): number => Number(svg.match(/ width="(\d+)"/)?.[1]);

/** The one place where markup enters the page. */
export function Drawing({
  svg,
  ...rest
}: { svg: Svg } & JSX.IntrinsicElements["div"]): JSX.Element {
  return <div {...rest} dangerouslySetInnerHTML={{ __html: svg }} />;
}

export function Story({ sentences }: { sentences: string[] }): JSX.Element {
  return (
    <>
      {sentences.map((sentence) => (
        <p>{sentence}</p>
      ))}
    </>
  );
}

/** A picture without its title. */
export function Picture({ parts }: { parts: Parts }): JSX.Element {
  return (
    <div class="picture">
      <Story sentences={parts.story} />
      {parts.figures.map((row) => (
        <div class="figures">
          {row.map((figure) => (
            <Drawing svg={figure} style={{ flexBasis: `${SQUEEZE * widthOf(figure)}px` }} />
          ))}
        </div>
      ))}
      {parts.legend.length > 0 && (
        <ul class="legend" aria-label="Legend">
          {parts.legend.map(([sign, meaning]) => (
            <li>
              <Drawing class="sign" svg={sign} />
              {meaning}
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}

export function Problem({ message }: { message?: string | null }): JSX.Element | null {
  return message ? (
    <p class="problem" role="alert">
      {message[0]?.toUpperCase() + message.slice(1)}
    </p>
  ) : null;
}

/** Progress and a Stop button while `job` is slow, and its error if it has failed. */
export function Progress({ job, doing }: { job: Status; doing: string }): JSX.Element {
  const isSlow = useLasting(job.isBusy, SLOW_MS);
  return (
    <div class="progress" aria-busy={job.isBusy}>
      {isSlow && (
        <>
          <span>{doing}…</span>
          <progress aria-label={doing} {...(job.fraction && { value: job.fraction })} />
          <Button onClick={job.stop}>Stop</Button>
        </>
      )}
      <Problem message={job.error?.message} />
      {job.retry && <Button onClick={job.retry}>Start again</Button>}
    </div>
  );
}

/** Dims what is about to be replaced. */
export function Fading(props: { isStale: boolean; children: ComponentChildren }): JSX.Element {
  return <div class={props.isStale ? "stale" : ""}>{props.children}</div>;
}

export function Button(props: JSX.IntrinsicElements["button"]): JSX.Element {
  return <button type="button" {...props} />;
}

export function Checkbox(props: {
  isOn: boolean;
  onChange(isOn: boolean): void;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <label class="checkbox">
      <input type="checkbox" checked={props.isOn} onChange={() => props.onChange(!props.isOn)} />
      {props.children}
    </label>
  );
}

export const randomSeed = (): number => Math.floor(Math.random() * 2 ** 32);

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // The browser may still be reading it for a while.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export interface Pages {
  /** How many items come before this page. */
  skip: number;
  back?(): void;
  forward(skip: number): void;
}

/** Leafs through a list, and starts over when the `subject` of the list changes. */
export function usePages(subject: unknown): Pages {
  const [starts, setStarts] = useState<number[]>([]);
  useChange(subject, () => setStarts([]));
  return {
    skip: starts.at(-1) ?? 0,
    back: starts.length > 0 ? () => setStarts(starts.slice(0, -1)) : undefined,
    forward: (skip) => setStarts([...starts, skip]),
  };
}

export function Pager({ pages, next }: { pages: Pages; next?: number | null }): JSX.Element | null {
  if (!pages.back && !next) return null;
  return (
    <div class="row">
      <Button disabled={!pages.back} onClick={pages.back}>
        Previous
      </Button>
      <Button disabled={!next} onClick={() => next && pages.forward(next)}>
        Next
      </Button>
    </div>
  );
}
