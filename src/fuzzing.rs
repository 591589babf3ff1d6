//! Properties of the four parsers, for the targets in `fuzz/` and for seeded tests.
//!
//! Each function takes any bytes, and panics only if its property fails.

use std::io::Read;
use std::sync::LazyLock;

use crate::base::meter::Meter;
use crate::base::text::read_text;
use crate::family::{Method, Pick, Solver, Strategy};
use crate::grid::Board;
use crate::judge::Reader;
use crate::model::sat::Reply;
use crate::render::mistake::describe;
use crate::rules::Rules;
use crate::tools::batch::Cases;
use crate::tools::check::{Checker, Solved, WHITESPACE, input_of, output_of};
use crate::tools::generate::Generator;

/// The work that one board may take: a few milliseconds.
const EFFORT: usize = 30;

/// The built-ins, and variants with the other framings, digits for symbols and odd output texts.
static PUZZLES: LazyLock<Vec<(Rules, Vec<Solved>)>> = LazyLock::new(|| {
    let edited = |name, from, to| Rules::builtin(name).unwrap().source.replace(from, to);
    let variants = [
        edited("trail", "until-zeros", "until-end"),
        edited("trail", "\"X\"", "\"0\""),
        edited("triviador", "counted", "until-zeros").replace("{winner}\\n", "{winner} "),
        edited("abcd", "Case {case}:\\n{grid}\\n", "\\n{grid}{case}{grid}"),
    ];
    let builtins = Rules::builtin_names().map(|name| Rules::builtin(name).unwrap());
    let all = builtins.chain(variants.iter().map(|text| Rules::from_toml(text).unwrap()));
    all.map(|rules| (rules.clone(), small_cases(&rules, 1))).collect()
});

/// A few generated boards with their answers, less any that is not solved soon.
fn small_cases(rules: &Rules, seed: u64) -> Vec<Solved> {
    let mut generator = Generator::new(rules, seed);
    let kinds = rules.family.kinds();
    let case = |meter: &mut Meter, generator: &mut Generator<'_>, kind| {
        let size = generator.size(1, 5, meter)?;
        let board = generator.board(kind, size, meter)?;
        checker(rules).solve(board, meter)
    };
    let picked = [0, 2, seed as usize % kinds.len()].map(|index| kinds[index]);
    picked
        .into_iter()
        .take(rules.bounds.max_cases)
        .filter_map(|kind| {
            Meter::default().attempt(EFFORT, |meter| case(meter, &mut generator, kind)).unwrap()
        })
        .collect()
}

fn checker(rules: &Rules) -> Checker<'_> {
    Checker { rules, ignore_whitespace: false, pick: Pick::Smallest }
}

fn verdicts(rules: &Rules, cases: &[Solved], output: &[u8]) -> Vec<&'static str> {
    let (input, mut verdicts) = (input_of(cases, rules), Vec::new());
    let cases = &mut Cases::new(Reader::new(&input[..], rules.input));
    let checked = checker(rules).check(cases, (output, ""), &mut Meter::default(), |_, mistake| {
        verdicts.extend(mistake.map(|mistake| {
            assert!(describe(&mistake, rules).contains(mistake.verdict));
            mistake.verdict
        }));
        Ok(())
    });
    checked.unwrap();
    verdicts
}

/// Hands out its bytes one at a time.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

/// The first byte picks the puzzle. The fast path and the careful one read the rest alike, and what
/// they read survives being written strictly and read again.
pub fn judge_input(data: &[u8]) {
    let Some((&choice, text)) = data.split_first() else { return };
    let rules = &PUZZLES[usize::from(choice) % PUZZLES.len()].0;
    let read = |source: &mut dyn Read| -> Vec<_> {
        rules.read(source).map(|board| board.map_err(|error| error.to_string())).collect()
    };
    let whole = read(&mut &*text);
    assert_eq!(whole, read(&mut Trickle(text)));
    let boards: Vec<Board> = whole.into_iter().flatten().collect();
    if !boards.is_empty() {
        assert_eq!(
            read(&mut &rules.input.write_all(boards.iter())[..]),
            boards.into_iter().map(Ok).collect::<Vec<_>>()
        );
    }
}

/// Under rules that validate, both strategies agree on generated boards, their output passes the
/// checker, and a tiling has an explanation.
pub fn rule_file(data: &[u8]) {
    let rules = match Rules::from_file(data) {
        Ok(rules) => rules,
        Err(error) => return assert!(error.to_string().lines().count() <= 3),
    };
    let cases = small_cases(&rules, data.len() as u64);
    for Solved { board, solution } in &cases {
        let outcome = Meter::default().attempt(EFFORT, |meter| {
            let method = Method {
                strategy: Strategy::Textbook,
                goal: rules.goal(Pick::Smallest),
                ..Method::default()
            };
            let textbook = Solver::new(&rules.family, &method).solve(board, meter)?;
            assert_eq!(rules.text(1, board, solution), rules.text(1, board, &textbook));
            rules.family.explain(board, board.set_cells().last(), true, meter).map(drop)
        });
        outcome.unwrap();
    }
    assert!(cases.is_empty() || verdicts(&rules, &cases, &output_of(&cases, &rules)).is_empty());
}

/// Nothing is read as a verdict that the text does not spell out.
pub fn solver_result(data: &[u8]) {
    let text = String::from_utf8_lossy(&read_text(data, usize::MAX).unwrap()).to_uppercase();
    let says = |word: &str| text.contains(word);
    match Reply::read(data, 20) {
        Ok(Reply::Unsatisfiable) => assert!(says("UNSAT")),
        // Every whole model of 20 variables has a 0. Words that only look like a status are passed over.
        Ok(Reply::Satisfiable(_)) => {
            let denies =
                |line: &str| matches!(line.trim(), "UNSAT" | "UNSATISFIABLE" | "S UNSATISFIABLE");
            assert!((says("0") || says("]")) && !String::from_utf8_lossy(data).lines().any(denies));
        }
        Ok(Reply::Unknown) => assert!(says("UNKNOWN") || says("INDET") || says("TIMEOUT")),
        Err(error) => assert!(error.to_string().lines().count() <= 3),
    }
}

/// The first byte picks the puzzle. An output passes exactly when it is the right text, and has
/// only whitespace verdicts only if its visible characters are right.
pub fn checked_output(data: &[u8]) {
    let Some((&choice, output)) = data.split_first() else { return };
    let (rules, cases) = &PUZZLES[usize::from(choice) % PUZZLES.len()];
    let text = String::from_utf8_lossy(&read_text(output, usize::MAX).unwrap()).into_owned();
    let (text, right) = (
        text.strip_suffix('\x1a').unwrap_or(&text),
        String::from_utf8(output_of(cases, rules)).unwrap(),
    );
    let verdicts = verdicts(rules, cases, output);
    assert_eq!(verdicts.is_empty(), text == right, "{verdicts:?}");
    if verdicts.iter().all(|&verdict| verdict == WHITESPACE) {
        let visible = |text: &str| text.split_ascii_whitespace().collect::<String>();
        assert_eq!(visible(text), visible(&right));
    }
}

/// Well-formed inputs for a target to start from, by its name.
pub fn seeds(target: &str) -> Vec<Vec<u8>> {
    let of_puzzle = |((rules, cases), choice): (&(Rules, Vec<Solved>), u8)| match target {
        "judge_input" => [vec![choice], input_of(cases, rules)].concat(),
        "checked_output" => [vec![choice], output_of(cases, rules)].concat(),
        _ => rules
            .source
            .lines()
            .filter(|line| !line.starts_with('#'))
            .flat_map(|line| [line, "\n"])
            .collect::<String>()
            .into(),
    };
    match target {
        "solver_result" => [
            "c hi\ns SATISFIABLE\nv 1 -2\nv 20 0\n",
            "SAT\n-1 2 0\n",
            "s UNSATISFIABLE\n",
            "UNSAT\n",
            "c UNKNOWN\nINDET\n",
        ]
        .map(Into::into)
        .into(),
        _ => PUZZLES.iter().zip(0..).map(of_puzzle).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Random;

    const SNIPPETS: [&str; 16] = [
        "\n",
        "\r",
        " ",
        "0",
        "1",
        "-",
        "99999999999999999999",
        "\u{a0}",
        "\u{feff}",
        "\x1a",
        "…",
        "\"",
        "#",
        "{",
        "]",
        "\0",
    ];

    /// Runs `property` on the seeds of `target`, each with a few bytes inserted, dropped or moved.
    fn mutate(target: &str, rounds: usize, property: fn(&[u8])) {
        let (seeds, mut random) = (seeds(target), Random::new(7));
        for round in 0..rounds {
            let mut data = seeds[round % seeds.len()].clone();
            for _ in 0..random.below(4) {
                let (at, other) = (random.below(data.len()), random.below(data.len()));
                match random.below(5) {
                    _ if data.is_empty() => {}
                    0 => data.drain(at..data.len().min(at + 1 + other % 8)).for_each(drop),
                    1 => data.swap(at, other),
                    2 => data[at] = random.below(256) as u8,
                    _ => data
                        .splice(at..at, SNIPPETS[random.below(SNIPPETS.len())].bytes())
                        .for_each(drop),
                }
            }
            let outcome = std::panic::catch_unwind(|| property(&data));
            assert!(outcome.is_ok(), "{target} fails on b\"{}\"", data.escape_ascii());
        }
    }

    #[test]
    fn mutated_judge_input() {
        mutate("judge_input", 5000, judge_input);
    }

    #[test]
    fn mutated_rule_files() {
        mutate("rule_file", 800, rule_file);
    }

    #[test]
    fn mutated_solver_results() {
        mutate("solver_result", 5000, solver_result);
    }

    #[test]
    fn mutated_outputs() {
        mutate("checked_output", 5000, checked_output);
    }
}
