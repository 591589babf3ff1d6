// Why the board, or one cell of it, has its answer.

import type { JSX } from "preact";
import { useAnswer, useChange } from "../jobs";
import type { Solution } from "../solution";
import { Button, download, Fading, Picture, Progress } from "../widgets";
import type { Desk } from "../work";

/** With fewer of its pixels on the screen, the tab counts as out of sight. */
const LEAST_SEEN = 100;

export function Why({ desk, solution }: { desk: Desk; solution: Solution }): JSX.Element {
  const { at } = desk.work;
  // Explaining solves the board again, so it waits until that is known to end.
  const job = useAnswer(
    solution.value ? { ask: "explain", ...desk.puzzle, at, any: solution.isAny } : null,
  );
  const shown = solution.error && !solution.value ? undefined : job.latest;
  // On a narrow screen this tab lies below the board, where the answer to a click would go unseen.
  useChange(job.value && at, () => {
    const panel = document.getElementById("panel");
    const isUnseen = panel && panel.getBoundingClientRect().top > innerHeight - LEAST_SEEN;
    if (job.value && at && isUnseen) panel.scrollIntoView({ behavior: "smooth" });
  });
  return (
    <>
      <Progress job={job} doing="Explaining" />
      {shown && (
        <Fading isStale={!job.value}>
          <Picture parts={shown.picture} />
        </Fading>
      )}
      <div class="row">
        {at ? (
          <Button onClick={() => desk.amend({ at: null })}>Explain the whole board</Button>
        ) : (
          <span class="note">For one cell, click it with “Ask why”.</span>
        )}
        <span class="actions">
          <Button
            disabled={!job.value}
            onClick={() => job.value && download("why.svg", job.value.file)}
          >
            Download this picture
          </Button>
        </span>
      </div>
    </>
  );
}
