// Solves a judge's input, or checks someone's output for it.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useChange, useTask } from "../jobs";
import type { Answer } from "../protocol";
import { content, TextSource, useSource } from "../TextSource";
import { Button, Checkbox, download, Picture, Problem, Progress } from "../widgets";
import type { Desk } from "../work";

/** Laying out a longer output would make the page stall. The download has all of it. */
const SHOWN_LENGTH = 50_000;

export function Check({ desk, isTiling }: { desk: Desk; isTiling: boolean }): JSX.Element {
  const [input, setInput] = useSource("input");
  const [output, setOutput] = useSource("output");
  const [ignoreWhitespace, setIgnoreWhitespace] = useState(false);
  const [any, setAny] = useState(false);
  const [number, setNumber] = useState(1);
  const [check, run, opening] = [useTask<"check">(), useTask<"run">(), useTask<"case">()];
  const clear = () => {
    for (const task of [check, run, opening]) task.clear();
  };
  useChange([desk.work.rules, input, output, ignoreWhitespace, any], clear);
  const files = () => [content(input), content(output)];
  const open = (number: number) =>
    opening.start(
      { ask: "case", ...desk.puzzle, number },
      (board) => desk.commit({ board }),
      files(),
    );
  const onCheck = () => {
    clear();
    check.start({ ask: "check", ...desk.puzzle, ignoreWhitespace, any }, undefined, files());
  };
  const onRun = () => {
    clear();
    run.start({ ask: "run", ...desk.puzzle, any }, undefined, files());
  };
  return (
    <>
      <div class="pair">
        <TextSource label="The judge's input" source={input} onChange={setInput} />
        <TextSource label="Your output" source={output} onChange={setOutput} />
      </div>
      <div class="row">
        <Checkbox isOn={ignoreWhitespace} onChange={setIgnoreWhitespace}>
          Ignore spaces and line breaks
        </Checkbox>
        {isTiling && (
          <Checkbox isOn={any} onChange={setAny}>
            Any tiling will do
          </Checkbox>
        )}
      </div>
      <div class="row">
        <Button class="chosen" onClick={onCheck}>
          Check the output
        </Button>
        <Button onClick={onRun}>Show the right output</Button>
        <span class="actions">
          <label class="field">
            Case
            <input
              type="number"
              min={1}
              value={number}
              onInput={(event) => setNumber(event.currentTarget.valueAsNumber)}
            />
          </label>
          <Button
            disabled={!(Number.isInteger(number) && number > 0 && number < 2 ** 32)}
            onClick={() => open(number)}
          >
            Put it on the board
          </Button>
        </span>
      </div>
      <Progress job={check} doing="Checking" />
      <Progress job={run} doing="Solving the input" />
      <Progress job={opening} doing="Reading the input" />
      <p class="news" role="status">
        {check.value && verdict(check.value)}
      </p>
      <Problem message={(check.value ?? run.value)?.failure} />
      {check.value?.mistakes.map((mistake) => (
        <article class="mistake">
          <div class="row">
            <h3>{mistake.picture.title}</h3>
            <span class="actions">
              <Button onClick={() => open(mistake.case)}>
                Put case {mistake.case} on the board
              </Button>
            </span>
          </div>
          <Picture parts={mistake.picture} />
          {mistake.lines && <pre>{mistake.lines}</pre>}
        </article>
      ))}
      {run.value && <RightOutput text={run.value.output} />}
    </>
  );
}

function verdict({ judged, wrong, mistakes, failure }: Answer<"check">): string {
  const all = `${judged} case${judged === 1 ? "" : "s"}${failure ? " before the error" : ""}`;
  const cut = mistakes.length < wrong ? ` The first ${mistakes.length} mistakes are shown.` : "";
  if (judged === 0) return failure ? "" : "The input has no case.";
  return wrong > 0
    ? `Wrong in ${wrong} of ${all}.${cut}`
    : `Right in ${judged > 1 ? "all " : ""}${all}.`;
}

function RightOutput({ text }: { text: string }): JSX.Element {
  return (
    <>
      <pre class="output">
        {text.length > SHOWN_LENGTH ? `${text.slice(0, SHOWN_LENGTH)}…` : text}
      </pre>
      <Button onClick={() => download("output.txt", text)}>Download the output</Button>
    </>
  );
}
