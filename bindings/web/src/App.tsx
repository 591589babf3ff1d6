// The whole page: the choice of a puzzle, the board, and the tabs beside it.

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { TABS, type Tab } from "./address";
import { BoardPane } from "./BoardPane";
import { Header } from "./Header";
import { type Job, useAnswer, useChange } from "./jobs";
import type { Cell, Description, Puzzle } from "./protocol";
import { useSolution } from "./solution";
import { Check } from "./tabs/Check";
import { Count } from "./tabs/Count";
import { Model } from "./tabs/Model";
import { Play, useGame } from "./tabs/Play";
import { Rules } from "./tabs/Rules";
import { Why } from "./tabs/Why";
import { Problem } from "./widgets";
import { useDesk } from "./work";

interface Valid {
  rules?: Description;
  puzzle: Puzzle;
  isOutdated: boolean;
}

/**
 * The rules as the engine describes them, and the puzzle to show. While the rule file has an error,
 * both are the last that had none, and `isOutdated`.
 */
function useValid(described: Job<"describe">, puzzle: Puzzle): Valid {
  const last = useRef<Valid>({ puzzle, isOutdated: false }).current;
  if (described.value) Object.assign(last, { rules: described.value, puzzle });
  if (!described.isBusy) last.isOutdated = !!described.error;
  return last.isOutdated ? last : { ...last, puzzle };
}

export function App(): JSX.Element {
  const desk = useDesk();
  const described = useAnswer({ ask: "describe", rules: desk.work.rules, board: [] });
  const { rules, puzzle, isOutdated } = useValid(described, desk.puzzle);
  const isTiling = rules?.family === "tiling";

  const tabs = TABS.filter((one) => one !== (isTiling ? "Play" : "Count"));
  const tab = isOutdated ? "Rules" : (tabs.find((one) => one === desk.work.tab) ?? "Why");
  const isPlaying = tab === "Play";
  const solution = useSolution(isPlaying ? null : puzzle);
  const game = useGame(desk, isPlaying && !!described.value);
  const [marked, setMarked] = useState<Cell[]>([]);
  useChange([tab, desk.puzzle], () => setMarked([]));

  useEffect(() => {
    document.title = rules?.title ? `${rules.title} · gridsolve` : "gridsolve";
    document.onkeydown = (event) => {
      const isTyping =
        event.target instanceof Element && event.target.matches("textarea, [type=number]");
      const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key === "z";
      if (isUndo && !isTyping) desk.undo?.();
    };
  });

  return (
    <>
      <Header desk={desk} title={rules?.title} />
      <Problem
        message={
          desk.isDamaged
            ? "This link is damaged or cut short, so it cannot be opened. Ask for it again."
            : null
        }
      />
      <main class={tab}>
        {rules && (
          <BoardPane
            {...{ rules, solution, marked }}
            desk={{ ...desk, puzzle }}
            game={isPlaying ? game : undefined}
            isOutdated={isOutdated}
          />
        )}
        {(rules || isOutdated) && (
          <section class="card" aria-label="More about the puzzle">
            <TabList
              tabs={isOutdated ? [tab] : tabs}
              chosen={tab}
              choose={(chosen) => desk.amend({ tab: chosen })}
            />
            <div id="panel" role="tabpanel" aria-labelledby={`tab-${tab}`}>
              {tab === "Why" && <Why desk={desk} solution={solution} />}
              {tab === "Rules" && <Rules desk={desk} described={described} />}
              {tab === "Count" && <Count desk={desk} hasGivens={!!rules?.hasGivens} />}
              {tab === "Model" && (
                <Model {...{ desk, isTiling }} isAny={solution.isAny} mark={setMarked} />
              )}
              {tab === "Play" && <Play desk={desk} game={game} />}
              {tab === "Check" && <Check desk={desk} isTiling={isTiling} />}
            </div>
          </section>
        )}
      </main>
    </>
  );
}

function TabList(props: { tabs: Tab[]; chosen: Tab; choose(tab: Tab): void }): JSX.Element {
  const { tabs, chosen, choose } = props;
  const onKeyDown = (event: KeyboardEvent) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const next = step && tabs.at((tabs.indexOf(chosen) + step) % tabs.length);
    if (!next) return;
    choose(next);
    document.getElementById(`tab-${next}`)?.focus();
  };
  return (
    <div role="tablist" aria-label="Views" onKeyDown={onKeyDown}>
      {tabs.map((tab) => (
        <button
          type="button"
          role="tab"
          key={tab}
          id={`tab-${tab}`}
          aria-controls="panel"
          aria-selected={tab === chosen}
          tabIndex={tab === chosen ? 0 : -1}
          onClick={() => choose(tab)}
        >
          {tab}
        </button>
      ))}
    </div>
  );
}
