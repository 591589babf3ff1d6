// Counts and shows the tilings, and makes a challenge of the board.

import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { Thumbnail } from "../board/Board";
import { putOnBoard } from "../board/painting";
import { useAnswer } from "../jobs";
import type { Puzzle } from "../protocol";
import {
  AskButton,
  Button,
  Checkbox,
  Drawing,
  download,
  Pager,
  Progress,
  randomSeed,
} from "../widgets";
import type { Desk } from "../work/desk";
import type { Setting } from "../work/setting";
import { LAST_PAGE } from "../work/work";

export function Count({ desk, setting }: { desk: Desk; setting: Setting }): JSX.Element {
  const { puzzle, geometry, rules } = setting;
  const { distinct, tilingPage: page } = desk.work;
  const counting = useAnswer(puzzle && { ask: "count", ...puzzle, distinct });
  const listing = useAnswer(puzzle && { ask: "tilings", ...puzzle, distinct, page });
  const { count, sameness } = counting.value ?? {};
  const { tilings = [], perPage = 0, hasMore } = listing.value ?? {};
  const pages = Math.ceil(Number(count) / perPage);
  const noun = `${distinct ? "distinct " : ""}tiling${count === "1" ? "" : "s"}`;
  return (
    <>
      <Checkbox isOn={distinct} onChange={(isOn) => desk.amend({ distinct: isOn })}>
        Count only distinct tilings
      </Checkbox>
      <div role="status">
        <p class="count">{count && `${BigInt(count).toLocaleString("en-US")} ${noun}`}</p>
        {sameness && <p>{sameness}</p>}
      </div>
      <Progress job={counting} doing="Counting" />
      <Pager
        page={page}
        // Next must keep the keyboard's focus while its page is being listed.
        hasMore={listing.isBusy ? page > 0 : hasMore}
        pages={pages <= LAST_PAGE ? pages : undefined}
        turn={(tilingPage) => desk.amend({ tilingPage })}
      />
      <Progress job={listing} doing="Listing tilings" />
      <div class="figures">
        {geometry &&
          tilings.map((coloring, index) => (
            <Thumbnail
              {...{ geometry, coloring }}
              caption={`Tiling ${page * perPage + index + 1}`}
            />
          ))}
      </div>
      <h2>A challenge to print</h2>
      {rules?.hasGivens ? (
        <Challenge desk={desk} puzzle={puzzle} />
      ) : (
        <p class="note">
          A challenge shows some tiles, so its rules need <code>givens = true</code>.
        </p>
      )}
    </>
  );
}

function Challenge({ desk, puzzle }: { desk: Desk; puzzle?: Puzzle }): JSX.Element {
  const { seed, card, showsSolution } = desk.work;
  const making = useAnswer(seed !== null && puzzle && { ask: "challenge", ...puzzle, seed });
  useLayoutEffect(() => {
    if (making.value) desk.amend({ card: making.value, seed: null });
  });
  const drawing = useAnswer(card && puzzle && { ask: "card", ...puzzle, rows: card });
  const sheet = drawing.value?.[showsSolution ? "solved" : "unsolved"];
  return (
    <>
      <div class="row">
        <AskButton ask={() => desk.commit({ seed: randomSeed() })}>Make a challenge</AskButton>
        <span class="note">It shows a few tiles, and has exactly one solution.</span>
      </div>
      <Progress job={making} doing="Making a challenge" />
      <Progress job={drawing} doing="Drawing the challenge" />
      {card && sheet && (
        <>
          <Drawing class="sheet" svg={sheet} />
          <div class="row">
            <Button onClick={() => print()}>Print</Button>
            <Button onClick={() => download("challenge.svg", sheet)}>Download</Button>
            <Button onClick={() => putOnBoard(desk, card, "The challenge")}>
              Put it on the board
            </Button>
            <Checkbox isOn={showsSolution} onChange={(isOn) => desk.amend({ showsSolution: isOn })}>
              Solved
            </Checkbox>
          </div>
        </>
      )}
    </>
  );
}
