// The board's model: a tiling's clauses and queries, or a game's graph.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { cellOf } from "../Board";
import { useAnswer, useChange, useTask } from "../jobs";
import type { Cell, FileFormat, Line, Puzzle } from "../protocol";
import { content, TextSource, useSource } from "../TextSource";
import {
  Button,
  Drawing,
  download,
  Fading,
  Pager,
  Picture,
  Progress,
  Story,
  usePages,
} from "../widgets";
import type { Desk } from "../work";

type Mark = (cells: Cell[]) => void;

/** The clauses or queries on one page. */
const LINES = 50;
const FORMULA_FILES: [FileFormat, string][] = [
  ["cnf", "CNF"],
  ["icnf", "CNF with queries"],
  ["svg", "Picture"],
];
const GRAPH_FILES: [FileFormat, string][] = [
  ["edge", "DIMACS graph"],
  ["dot", "Graphviz"],
  ["svg", "Picture"],
];

export function Model(props: {
  desk: Desk;
  isTiling: boolean;
  isAny: boolean;
  mark: Mark;
}): JSX.Element {
  const { desk, isTiling, isAny, mark } = props;
  const { puzzle } = desk;
  const file = useTask<"file">();
  useChange(puzzle, file.clear);
  const save = (format: FileFormat) =>
    file.start({ ask: "file", ...puzzle, format, any: isAny }, (text) =>
      download(`board.${format}`, text),
    );
  return (
    <>
      {isTiling ? <Formula puzzle={puzzle} mark={mark} /> : <Graph puzzle={puzzle} mark={mark} />}
      <h2>Download</h2>
      <div class="row">
        {(isTiling ? FORMULA_FILES : GRAPH_FILES).map(([format, name]) => (
          <Button onClick={() => save(format)}>{name}</Button>
        ))}
      </div>
      <Progress job={file} doing="Writing the file" />
      {isTiling && <Decode puzzle={puzzle} />}
    </>
  );
}

function Formula({ puzzle, mark }: { puzzle: Puzzle; mark: Mark }): JSX.Element {
  const [chosen, setChosen] = useState<number | "queries">(0);
  useChange(puzzle.rules, () => setChosen(0));
  const pages = usePages([puzzle, chosen]);
  const { skip } = pages;
  const place = chosen === "queries" ? { group: 0, skip: 0 } : { group: chosen, skip };
  const clauses = useAnswer({ ask: "clauses", ...puzzle, ...place, take: LINES });
  const queries = useAnswer(chosen === "queries" ? { ask: "queries", ...puzzle } : null);
  const formula = clauses.latest;
  const [lines, total = 0] =
    chosen === "queries"
      ? [queries.latest?.slice(skip, skip + LINES), queries.latest?.length]
      : [formula?.lines, formula?.groups[chosen]?.size];
  return (
    <>
      <Progress job={clauses} doing="Encoding" />
      {formula && (
        <>
          <p>
            <code>{formula.header}</code>{" "}
            <span class="note">Point at a line to see its cells.</span>
          </p>
          <div class="row">
            {formula.groups.map(({ name, size }, index) => (
              <Button aria-pressed={chosen === index} onClick={() => setChosen(index)}>
                {name} <small>{size}</small>
              </Button>
            ))}
            <Button aria-pressed={chosen === "queries"} onClick={() => setChosen("queries")}>
              queries
            </Button>
          </div>
          <p>
            {chosen === "queries"
              ? "The textbook strategy asks these in order, and keeps each one that succeeds as a unit clause."
              : `The rule: ${formula.groups[chosen]?.rule ?? "none"}.`}
          </p>
        </>
      )}
      <Progress job={queries} doing="Asking the SAT solver" />
      {lines && (
        <Fading isStale={!(chosen === "queries" ? queries : clauses).value}>
          <Lines key={`${chosen} ${skip}`} lines={lines} mark={mark} />
          <Pager pages={pages} next={skip + LINES < total ? skip + LINES : null} />
        </Fading>
      )}
    </>
  );
}

function Lines({ lines, mark }: { lines: Line[]; mark: Mark }): JSX.Element {
  return (
    <ol class="lines" aria-label="Clauses or queries" onMouseLeave={() => mark([])}>
      {lines.map(({ text, words, names, cells }) => (
        <li>
          <Button
            class="line"
            onMouseEnter={() => mark(cells)}
            onFocus={() => mark(cells)}
            onBlur={() => mark([])}
            onClick={() => mark(cells)}
          >
            <code>{text}</code>
            <span>{words}</span>
            <small>{names.join(", ")}</small>
          </Button>
        </li>
      ))}
    </ol>
  );
}

function Graph({ puzzle, mark }: { puzzle: Puzzle; mark: Mark }): JSX.Element {
  const job = useAnswer({ ask: "graph", ...puzzle });
  const point = (event: Event) => mark([cellOf(event.target)].filter((cell) => !!cell));
  return (
    <>
      <Progress job={job} doing="Drawing the graph" />
      {job.latest && (
        <Fading isStale={!job.value}>
          <Story sentences={job.latest.story} />
          <Drawing
            class="figures"
            svg={job.latest.graph}
            onPointerOver={point}
            onMouseLeave={point}
          />
        </Fading>
      )}
    </>
  );
}

function Decode({ puzzle }: { puzzle: Puzzle }): JSX.Element {
  const [result, setResult] = useSource("result");
  const task = useTask<"decode">();
  useChange([puzzle, result], task.clear);
  return (
    <>
      <h2>Decode</h2>
      <TextSource label="A SAT solver's result for this CNF" source={result} onChange={setResult} />
      <Button
        onClick={() => task.start({ ask: "decode", ...puzzle }, undefined, [content(result)])}
      >
        Decode
      </Button>
      <Progress job={task} doing="Decoding" />
      <div role="status">{task.value && <h3>{task.value.title}</h3>}</div>
      {task.value && <Picture parts={task.value} />}
    </>
  );
}
