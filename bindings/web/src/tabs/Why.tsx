// Why the board, or one cell of it, has its answer.

import type { JSX } from "preact";
import { useAnswer, useTask } from "../jobs";
import type { Puzzle } from "../protocol";
import type { Solution } from "../solution";
import { Button, download, Excerpt, Picture, Progress } from "../widgets";
import type { Desk } from "../work/desk";

export function Why(props: { desk: Desk; puzzle?: Puzzle; solution: Solution }): JSX.Element {
  const { desk, puzzle, solution } = props;
  const { at } = desk.work;
  // Explaining solves the board again, so it waits until that is known to end.
  const subject = puzzle && solution.value && { ...puzzle, at, any: solution.isAny };
  const job = useAnswer(subject && { ask: "explain", ...subject });
  const file = useTask<"explainInFile">([puzzle, at]);
  const save = () =>
    subject && file.start({ ask: "explainInFile", ...subject }, (svg) => download("why.svg", svg));
  return (
    <>
      <Progress job={job} doing="Explaining" />
      {job.value && <Picture parts={job.value} />}
      <div class="row">
        {at ? (
          <Button onClick={() => desk.amend({ at: null })}>Explain the whole board</Button>
        ) : (
          <span class="note">For one cell, click it with “Ask why”.</span>
        )}
        <span class="actions">
          <Button disabled={!job.value} onClick={save}>
            Download this picture
          </Button>
        </span>
      </div>
      <Progress job={file} doing="Drawing the picture" />
      {solution.value && !solution.isAny && (
        <details>
          <summary>The judge's output</summary>
          <Excerpt text={solution.value.output} />
        </details>
      )}
    </>
  );
}
