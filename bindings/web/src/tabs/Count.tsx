// Counts and shows the tilings, and makes a challenge of the board.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useAnswer } from "../jobs";
import {
  Button,
  Checkbox,
  Drawing,
  download,
  Fading,
  Pager,
  Picture,
  Progress,
  randomSeed,
  usePages,
} from "../widgets";
import type { Desk } from "../work";

export function Count({ desk, hasGivens }: { desk: Desk; hasGivens: boolean }): JSX.Element {
  const [distinct, setDistinct] = useState(false);
  const which = { ...desk.puzzle, distinct };
  const count = useAnswer({ ask: "count", ...which });
  const pages = usePages(which);
  const tilings = useAnswer({ ask: "tilings", ...which, skip: pages.skip });
  const noun = `${distinct ? "distinct " : ""}tiling${count.value === "1" ? "" : "s"}`;
  return (
    <>
      <p class="count" role="status">
        {count.value && `${BigInt(count.value).toLocaleString("en-US")} ${noun}`}
      </p>
      <Progress job={count} doing="Counting" />
      <Checkbox isOn={distinct} onChange={setDistinct}>
        Turns and mirror images count as one
      </Checkbox>
      <Progress job={tilings} doing="Listing tilings" />
      {tilings.latest && (
        <Fading isStale={!tilings.value}>
          <Picture parts={tilings.latest.picture} />
        </Fading>
      )}
      <Pager pages={pages} next={tilings.value?.next} />
      <h2>A challenge to print</h2>
      {hasGivens ? (
        <Challenge desk={desk} />
      ) : (
        <p class="note">
          A challenge shows some tiles, so its rules need <code>givens = true</code>.
        </p>
      )}
    </>
  );
}

function Challenge({ desk }: { desk: Desk }): JSX.Element {
  const { seed } = desk.work;
  const job = useAnswer(seed === null ? null : { ask: "challenge", ...desk.puzzle, seed });
  const [isSolved, setIsSolved] = useState(false);
  const made = job.value;
  const sheet = made && (isSolved ? made.solution : made.card);
  return (
    <>
      <div class="row">
        <Button onClick={() => desk.commit({ seed: randomSeed() })}>Make a challenge</Button>
        <span class="note">It shows a few tiles, and has exactly one solution.</span>
      </div>
      <Progress job={job} doing="Making a challenge" />
      {made && sheet && (
        <>
          <Drawing class="sheet" svg={sheet} />
          <div class="row">
            <Button onClick={() => print()}>Print</Button>
            <Button onClick={() => download("challenge.svg", sheet)}>Download</Button>
            <Button onClick={() => desk.commit({ board: made.rows })}>Put it on the board</Button>
            <Checkbox isOn={isSolved} onChange={setIsSolved}>
              Solved
            </Checkbox>
          </div>
        </>
      )}
    </>
  );
}
