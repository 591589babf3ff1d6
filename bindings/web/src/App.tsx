// The whole page: the choice of a puzzle, the board, and the tabs beside it.

import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useReducer, useRef, useState } from "preact/hooks";
import { BoardPane } from "./board/BoardPane";
import { Header, NoticeBox } from "./Header";
import { useAnswer } from "./jobs";
import type { Cell } from "./protocol";
import { showBoard } from "./scrolling";
import { useSolution } from "./solution";
import { SolvePane } from "./solve/SolvePane";
import { useSolving } from "./solve/solving";
import { Check, useJudging } from "./tabs/Check";
import { Count } from "./tabs/Count";
import { Model } from "./tabs/Model";
import { Pieces } from "./tabs/Pieces";
import { Play, useGame } from "./tabs/Play";
import { Rules } from "./tabs/Rules";
import { Solve } from "./tabs/Solve";
import { Why } from "./tabs/Why";
import { Problem } from "./widgets";
import type { Desk } from "./work/desk";
import { useSetting } from "./work/setting";
import { hasAttempt, TABS, type Tab, type Work } from "./work/work";

const TILING_TABS: Tab[] = ["Solve", "Pieces", "Count"];

/** Ctrl+Z undoes, and Ctrl+Shift+Z or Ctrl+Y redoes. In a text box they are left to the browser. */
function onShortcut(desk: Desk, event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  const isTyping = event.target instanceof Element && event.target.matches("textarea");
  const isOurs =
    (event.ctrlKey && key === "y") || ((event.ctrlKey || event.metaKey) && key === "z");
  if (!isOurs || event.altKey || isTyping) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) desk.redo();
  else desk.undo();
}

export function App({ desk }: { desk: Desk }): JSX.Element {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  desk.onChange = redraw;
  const { work } = desk;
  const builtins = useAnswer({ ask: "builtins" });
  const setting = useSetting(desk);
  const { rules, puzzle, hasError } = setting;
  const isTiling = rules?.family === "tiling";

  const tabs = TABS.filter((one) => (isTiling ? one !== "Play" : !TILING_TABS.includes(one)));
  const tab = hasError ? "Rules" : (tabs.find((one) => one === work.tab) ?? "Why");
  const isPlaying = tab === "Play";
  // A look at the rules must not give the solution away.
  const wasSolving = useRef(false);
  const isSolving =
    tab === "Solve" || (tab === "Rules" && isTiling && (wasSolving.current || hasAttempt(work)));
  wasSolving.current = isSolving;
  const solution = useSolution(isPlaying || isSolving ? undefined : puzzle);
  const solving = useSolving(desk, isSolving ? puzzle : undefined);
  const game = useGame(desk, isPlaying ? puzzle : undefined);
  // This goes on in any tab, since a click on the board leaves that of Check.
  const judging = useJudging(work);
  const [pointed, setPointed] = useState<{ work: Work; cells: Cell[] }>();
  const asked = tab === "Why" && work.at ? [work.at] : [];
  const marked = pointed?.work === work ? pointed.cells : asked;
  const mark = (cells: Cell[]) => setPointed({ work, cells });

  useLayoutEffect(() => {
    document.onkeydown = (event) => onShortcut(desk, event);
  }, []);
  useEffect(() => {
    document.title = rules?.title ? `${rules.title} · gridsolve` : "gridsolve";
  }, [rules?.title]);

  if (builtins.error) return <Problem message={builtins.error.message} />;
  if (!builtins.value || !(rules || hasError)) {
    return (
      <p class="loading" role="status">
        Loading…
      </p>
    );
  }
  return (
    <>
      <Header desk={desk} builtins={builtins.value} title={rules?.title} />
      <main class={`${tab} ${rules?.grid ?? ""}`}>
        {rules && isSolving && <SolvePane {...{ desk, rules, setting, solving }} />}
        {rules && !isSolving && (
          <BoardPane
            {...{ desk, rules, setting, solution, marked }}
            game={isPlaying ? game : undefined}
          />
        )}
        <section class="card tab-pane" aria-label="More about the puzzle">
          {rules?.about && <p class="about">{rules.about}</p>}
          <TabList
            tabs={hasError ? [tab] : tabs}
            chosen={tab}
            choose={(chosen) => desk.amend({ tab: chosen })}
          />
          {work.card && !isSolving && (
            <p class="note">
              This is the board that your challenge was made from. The challenge waits in the tab
              Solve.
            </p>
          )}
          <div id="panel" role="tabpanel" aria-labelledby={`tab-${tab}`}>
            {tab === "Why" && <Why {...{ desk, puzzle, solution }} />}
            {tab === "Solve" && <Solve {...{ desk, puzzle, solving }} />}
            {tab === "Pieces" && rules && <Pieces {...{ desk, rules, setting }} />}
            {tab === "Rules" && <Rules desk={desk} described={setting.described} />}
            {tab === "Count" && <Count desk={desk} setting={setting} />}
            {tab === "Model" && (
              <Model {...{ desk, puzzle, isTiling, mark }} isAny={solution.isAny} />
            )}
            {tab === "Play" && rules && <Play {...{ desk, rules, game }} />}
            {tab === "Check" && <Check {...{ desk, isTiling, judging }} />}
          </div>
        </section>
        <NoticeBox desk={desk} />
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
          onClick={() => {
            choose(tab);
            if (tab === "Solve") showBoard();
          }}
        >
          {tab}
        </button>
      ))}
    </div>
  );
}
