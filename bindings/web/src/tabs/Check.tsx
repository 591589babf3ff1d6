// Solves a judge's input, or checks someone's output for it.

import type { JSX } from "preact";
import { putOnBoard } from "../board/painting";
import { type Job, useAnswer, useTask } from "../jobs";
import type { Answer, Drawn } from "../protocol";
import { isLost, TextSource } from "../TextSource";
import {
  AskButton,
  Button,
  Checkbox,
  download,
  Excerpt,
  NumberField,
  Picture,
  Problem,
  Progress,
  useGradually,
} from "../widgets";
import type { Desk } from "../work/desk";
import type { Work } from "../work/work";

/** Laying out a longer output would make the page stall. The download has all of it. */
const SHOWN_LENGTH = 50_000;

export interface Judging {
  check: Job<"check">;
  run: Job<"run">;
}

export function useJudging(work: Work): Judging {
  const { rules, input, output, ignoreWhitespace, anyTiling: any, judged } = work;
  const ask = !isLost(input) && judged?.ask;
  const canCheck = ask === "check" && !isLost(output);
  return {
    check: useAnswer(canCheck && { ask, rules, ignoreWhitespace, any }, [input, output], judged),
    run: useAnswer(ask === "run" && { ask, rules, any }, [input], judged),
  };
}

export function Check(props: { desk: Desk; isTiling: boolean; judging: Judging }): JSX.Element {
  const { desk, isTiling } = props;
  const { check, run } = props.judging;
  const { rules, input, output, ignoreWhitespace, anyTiling, caseNumber } = desk.work;
  const judge = (ask: "check" | "run") => desk.amend({ judged: { ask, time: Date.now() } });
  const opening = useTask<"case">([rules, input, caseNumber]);
  const open = (number: number) => {
    const show = (drawn: Drawn) => putOnBoard(desk, drawn, `Case ${number}`);
    opening.start({ ask: "case", rules, number }, show, [input]);
  };
  const isCase =
    !!caseNumber && Number.isInteger(caseNumber) && caseNumber > 0 && caseNumber < 2 ** 32;
  return (
    <>
      <div class="pair">
        <TextSource label="The judge's input" desk={desk} part="input" />
        <TextSource label="Your output" desk={desk} part="output" />
      </div>
      <div class="row">
        <Checkbox
          isOn={ignoreWhitespace}
          onChange={(isOn) => desk.amend({ ignoreWhitespace: isOn })}
        >
          Ignore spaces and line breaks
        </Checkbox>
        {isTiling && (
          <Checkbox isOn={anyTiling} onChange={(isOn) => desk.amend({ anyTiling: isOn })}>
            Any tiling will do
          </Checkbox>
        )}
      </div>
      <div class="row">
        <AskButton
          class="chosen"
          disabled={isLost(input) || isLost(output)}
          ask={() => judge("check")}
        >
          Check the output
        </AskButton>
        <AskButton disabled={isLost(input)} ask={() => judge("run")}>
          Show the right output
        </AskButton>
        <span class="actions">
          <NumberField
            label="Case"
            value={caseNumber}
            onChange={(number) => desk.amend({ caseNumber: number })}
          />
          <Button disabled={!isCase || isLost(input)} onClick={() => isCase && open(caseNumber)}>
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
      {check.value && <Mistakes mistakes={check.value.mistakes} open={open} />}
      {run.value && <RightOutput text={run.value.output} />}
    </>
  );
}

function Mistakes(props: {
  mistakes: Answer<"check">["mistakes"];
  open(number: number): void;
}): JSX.Element {
  const { mistakes, open } = props;
  const sizes = mistakes.map(({ picture }) =>
    picture.figures.flat().reduce((sum, svg) => sum + svg.length, 0),
  );
  const count = useGradually(mistakes, sizes);
  return (
    <div aria-busy={count < mistakes.length}>
      {mistakes.slice(0, count).map((mistake) => (
        <article class="mistake">
          <div class="row">
            <h2>{mistake.picture.title}</h2>
            <span class="actions">
              <Button onClick={() => open(mistake.case)}>
                Put case {mistake.case} on the board
              </Button>
            </span>
          </div>
          <Picture parts={mistake.picture} />
          {mistake.lines && <Excerpt text={mistake.lines} />}
        </article>
      ))}
    </div>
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
      <Excerpt text={text.length > SHOWN_LENGTH ? `${text.slice(0, SHOWN_LENGTH)}…` : text} />
      <Button onClick={() => download("output.txt", text)}>Download the output</Button>
    </>
  );
}
