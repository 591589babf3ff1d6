// Small parts that several tabs use.

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Status, useLasting } from "./jobs";
import type { Html, Parts, Svg } from "./protocol";
import { LAST_PAGE } from "./work/work";

/** Shorter work shows no progress, which would only flicker. */
const SLOW_MS = 250;

/** A figure shrinks to this part of its width, if that lets it stand beside another. */
const SQUEEZE = 0.68;

/** So many characters of markup are laid out in one frame, which then takes a few milliseconds. */
const MARKUP_AT_ONCE = 50_000;

const widthOf = (svg: Svg): number => Number(svg.match(/ width="(\d+)"/)?.[1]);

/** The one place where markup enters the page. */
export function Drawing({
  svg,
  ...rest
}: { svg: Svg | Html } & JSX.IntrinsicElements["div"]): JSX.Element {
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

/**
 * How many of the items of a `list` to show by now, given the length of each one's markup. They
 * come over several frames, so that many large ones do not stall the page.
 */
export function useGradually(list: unknown, sizes: number[]): number {
  const [shown, setShown] = useState({ list, count: 0 });
  let [count, size] = [shown.list === list ? shown.count : 0, 0];
  while (count < sizes.length && size < MARKUP_AT_ONCE) size += sizes[count++] ?? 0;
  useEffect(() => {
    if (count < sizes.length) setShown({ list, count });
  }, [list, count]);
  return count;
}

/** A picture without its title. */
export function Picture({ parts }: { parts: Parts }): JSX.Element {
  const sizes = parts.figures.flat().map((figure) => figure.length);
  const count = useGradually(parts, sizes);
  let number = 0;
  const rows = parts.figures.map((row) => row.filter(() => number++ < count));
  return (
    <div class="picture" aria-busy={count < sizes.length}>
      <Story sentences={parts.story} />
      {rows.map((row) => (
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

/** Lines of which the last may end in a caret. They keep their columns, and are scrolled to show the caret. */
export function Excerpt({ text }: { text: string }): JSX.Element {
  const [box, caret] = [useRef<HTMLPreElement>(null), useRef<HTMLElement>(null)];
  const [, before = text, sign] = text.match(/^(.*\n[ |]*)(\^)\n?$/s) ?? [];
  useLayoutEffect(() => {
    if (box.current && caret.current)
      box.current.scrollLeft = caret.current.offsetLeft - box.current.clientWidth / 2;
  }, [text]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which the keyboard must be able to do.
    <pre ref={box} tabIndex={0}>
      {before}
      {sign && <b ref={caret}>{sign}</b>}
    </pre>
  );
}

/** An error's sentence, and below it the line that it points into, if it has one. */
export function Problem({
  message,
  id,
}: {
  message?: string | null;
  id?: string;
}): JSX.Element | null {
  const [head = "", ...rest] = message?.split("\n") ?? [];
  return message ? (
    <div class="problem" role="alert" id={id}>
      {head.charAt(0).toUpperCase() + head.slice(1)}
      {rest.length > 0 && <Excerpt text={rest.join("\n")} />}
    </div>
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

export function Button(props: JSX.IntrinsicElements["button"]): JSX.Element {
  return <button type="button" {...props} />;
}

/** A button whose result comes below it, at the end of its tab. It scrolls the room for that into view. */
export function AskButton(props: {
  class?: string;
  disabled?: boolean;
  ask(): void;
  children: ComponentChildren;
}): JSX.Element {
  const { ask, ...rest } = props;
  return (
    <Button
      {...rest}
      data-asks
      onClick={({ currentTarget: button }) => {
        ask();
        button.scrollIntoView({ block: "nearest" });
      }}
    />
  );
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

/** An empty field is null. */
export function NumberField(props: {
  label: string;
  value: number | null;
  most?: number;
  placeholder?: string;
  onChange(value: number | null): void;
}): JSX.Element {
  // What is typed stays as it is while it means the value: "00" may be on its way to "100".
  const typed = useRef<HTMLInputElement>(null);
  const isTyped = typed.current?.valueAsNumber === props.value;
  return (
    <label class="field">
      {props.label}
      <input
        type="number"
        min={1}
        max={props.most}
        placeholder={props.placeholder}
        ref={typed}
        value={isTyped ? typed.current?.value : (props.value ?? "")}
        onInput={({ currentTarget: field }) =>
          props.onChange(field.value ? field.valueAsNumber : null)
        }
      />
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

/** Leafs through a list. `page` counts from 0, and `pages` is their number, if that is known. */
export function Pager(props: {
  page: number;
  pages?: number;
  hasMore?: boolean;
  turn(page: number): void;
}): JSX.Element | null {
  const { page, pages, turn } = props;
  const hasMore = props.hasMore ?? page + 1 < (pages ?? 0);
  // The field keeps what is being typed into it until the page is turned.
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (field.current) field.current.valueAsNumber = page + 1;
  }, [page]);
  if (page === 0 && !hasMore) return null;
  return (
    <div class="row">
      <Button disabled={page === 0} onClick={() => turn(page - 1)}>
        Previous
      </Button>
      <Button disabled={!hasMore} onClick={() => turn(page + 1)}>
        Next
      </Button>
      <label class="field">
        Page
        <input
          type="number"
          class="page"
          min={1}
          max={pages}
          ref={field}
          defaultValue={page + 1}
          onChange={({ currentTarget: field }) => {
            const wanted = Math.max(
              1,
              Math.min(Math.floor(field.valueAsNumber) || 1, pages ?? LAST_PAGE, LAST_PAGE),
            );
            field.valueAsNumber = wanted;
            turn(wanted - 1);
          }}
        />
        {pages !== undefined && `of ${pages.toLocaleString("en-US")}`}
      </label>
    </div>
  );
}
