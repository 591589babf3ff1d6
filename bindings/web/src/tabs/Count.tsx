// Counts and shows the tilings.

import type { JSX } from "preact";
import { Thumbnail } from "../board/Board";
import { useAnswer } from "../jobs";
import { Checkbox, Pager, Progress } from "../widgets";
import type { Desk } from "../work/desk";
import type { Setting } from "../work/setting";
import { LAST_PAGE } from "../work/work";

export function Count({ desk, setting }: { desk: Desk; setting: Setting }): JSX.Element {
  const { puzzle, geometry } = setting;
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
    </>
  );
}
