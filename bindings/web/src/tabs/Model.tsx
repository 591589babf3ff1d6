// The board's model: a tiling's clauses and queries, or a game's graph.

import type { JSX } from "preact";
import { useAnswer, useTask } from "../jobs";
import type { Cell, FileFormat, Line, Puzzle } from "../protocol";
import { isLost, TextSource } from "../TextSource";
import { AskButton, Button, Drawing, download, Pager, Picture, Progress, Story } from "../widgets";
import type { Desk } from "../work/desk";

type Mark = (cells: Cell[]) => void;

/** The clauses or queries on one page. */
const LINES = 50;
const FORMULA_FILES: [FileFormat, string][] = [
  ["cnf", "Annotated CNF"],
  ["icnf", "CNF with queries"],
  ["svg", "Picture"],
];
const GRAPH_FILES: [FileFormat, string][] = [
  ["edge", "DIMACS graph"],
  ["dot", "Graphviz"],
  ["svg", "Picture"],
];

/** The texts that can be judged: what is asked, the parts of the work that hold the text and the asking, and what to call them. */
const TEXTS = [
  {
    ask: "grade",
    part: "formula",
    sent: "graded",
    label: "Your own CNF for this board",
    verb: "Grade",
    doing: "Grading",
  },
  {
    ask: "decode",
    part: "result",
    sent: "decoded",
    label: "A SAT solver's result for our CNF",
    verb: "Decode",
    doing: "Decoding",
  },
] as const;

interface Props {
  desk: Desk;
  puzzle?: Puzzle;
  mark: Mark;
}

export function Model(props: Props & { isTiling: boolean; isAny: boolean }): JSX.Element {
  const { puzzle, isTiling, isAny } = props;
  const file = useTask<"file">([puzzle]);
  const save = (format: FileFormat) =>
    puzzle &&
    file.start({ ask: "file", ...puzzle, format, any: isAny }, (text) =>
      download(`board.${format}`, text),
    );
  return (
    <>
      {isTiling ? <Formula {...props} /> : <Graph {...props} />}
      <h2>Download</h2>
      <div class="row">
        {(isTiling ? FORMULA_FILES : GRAPH_FILES).map(([format, name]) => (
          <Button onClick={() => save(format)}>{name}</Button>
        ))}
      </div>
      {isTiling && (
        <p class="note">
          The annotated CNF has each clause in words, as comments, which SAT solvers pass over.
        </p>
      )}
      <Progress job={file} doing="Writing the file" />
      {isTiling && TEXTS.map((text) => <Judged key={text.ask} {...props} text={text} />)}
    </>
  );
}

function Formula({ desk, puzzle, mark }: Props): JSX.Element {
  const formula = useAnswer(puzzle && { ask: "formula", ...puzzle });
  const { header, groups = [] } = formula.value ?? {};
  const { group: wanted, linePage: page } = desk.work;
  // Another board may have fewer groups.
  const group = wanted === "queries" || groups[wanted] ? wanted : 0;
  const [skip, subject] = [page * LINES, formula.value && puzzle];
  const queries = useAnswer(group === "queries" && subject && { ask: "queries", ...subject });
  const clauses = useAnswer(
    group !== "queries" && subject && { ask: "clauses", ...subject, group, skip, take: LINES },
  );
  const lines = queries.value?.slice(skip, skip + LINES) ?? clauses.value;
  const total = group === "queries" ? queries.value?.length : groups[group]?.size;
  return (
    <>
      <Progress job={formula} doing="Encoding" />
      {header && (
        <>
          <p>
            <code>{header}</code> <span class="note">Point at a line to see its cells.</span>
          </p>
          <div class="row">
            {groups.map(({ name, size }, index) => (
              <Button aria-pressed={group === index} onClick={() => desk.amend({ group: index })}>
                {name} <small>{size}</small>
              </Button>
            ))}
            <Button
              aria-pressed={group === "queries"}
              onClick={() => desk.amend({ group: "queries" })}
            >
              queries
            </Button>
          </div>
          <p>
            {group === "queries"
              ? "The textbook strategy asks these in order, and keeps each one that succeeds as a unit clause."
              : `The rule: ${groups[group]?.rule ?? "none"}.`}
          </p>
          <Pager
            page={page}
            pages={total && Math.ceil(total / LINES)}
            turn={(linePage) => desk.amend({ linePage })}
          />
        </>
      )}
      <Progress job={clauses} doing="Encoding" />
      <Progress job={queries} doing="Asking the SAT solver" />
      <div class="lines">
        {lines && <Lines key={`${group} ${page}`} lines={lines} mark={mark} />}
      </div>
    </>
  );
}

function Lines({ lines, mark }: { lines: Line[]; mark: Mark }): JSX.Element {
  return (
    <ol aria-label="Clauses or queries" onMouseLeave={() => mark([])}>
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

function Graph({ puzzle, mark }: Props): JSX.Element {
  const job = useAnswer(puzzle && { ask: "graph", ...puzzle });
  const point = ({ target }: Event) => {
    const node =
      target instanceof Element && target.closest("[data-node]")?.getAttribute("data-node");
    mark((node && job.value?.nodes[Number(node)]) || []);
  };
  return (
    <>
      <Progress job={job} doing="Drawing the graph" />
      {job.value && (
        <>
          <Story sentences={job.value.story} />
          <Drawing
            class="figures"
            svg={job.value.graph}
            onPointerOver={point}
            onMouseLeave={point}
          />
        </>
      )}
    </>
  );
}

function Judged({ desk, puzzle, text }: Props & { text: (typeof TEXTS)[number] }): JSX.Element {
  const { ask, part, sent, label, verb, doing } = text;
  const [source, time] = [desk.work[part], desk.work[sent]];
  const job = useAnswer(!!time && !isLost(source) && puzzle && { ask, ...puzzle }, [source], time);
  return (
    <>
      <h2>{verb}</h2>
      <TextSource {...{ label, desk, part }} />
      <AskButton disabled={isLost(source)} ask={() => desk.amend({ [sent]: Date.now() })}>
        {verb}
      </AskButton>
      <Progress job={job} doing={doing} />
      <div role="status">{job.value && <h3>{job.value.title}</h3>}</div>
      {job.value && <Picture parts={job.value} />}
    </>
  );
}
