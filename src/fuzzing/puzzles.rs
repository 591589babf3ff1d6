//! The rules and cases that fuzzing starts from.

use std::sync::LazyLock;

use super::EFFORT;
use crate::base::work::Meter;
use crate::family::Pick;
use crate::rules::Rules;
use crate::tools::check::{Solved, input_of, output_of};
use crate::tools::generate::Generator;
use crate::{ModelFormat, Options};

/// Tables that between them use every key, every form of input, and digits as symbols.
const FURTHER_RULES: [&str; 11] = [
    r#"input = { size = [2, 3], also-open = "0", ignore = "|-" }
       [tiling]
       open = "."
       givens = true
       colors = "123"
       tiles = [{ shape = ['#'] }]
       groups = [{ cells = "rows", count = 1 }, { cells = ["ab.", "ab."], count = [0, 1], symbols = "12" }]"#,
    r#"input = { cases = "counted", size = "rows-cols" }
       [tiling]
       open = "."
       blocked = "X"
       optional = "?"
       givens = true
       cover = "some"
       conflicts = "edge"
       tiles = [{ name = "D", shape = ['##'], rotate = true }]
       groups = [{ cells = "regions", count = 2 }, { cells = "diagonals", count = [0, 2] }]"#,
    r#"input = { size = [2, 2] }
       tiling = { open = ".", givens = true, colors = "AB", tiles = [{ shape = ['#'] }], groups = [{ cells = "regions", count = 1 }] }"#,
    r#"input = { cases = "single", size = "cols-rows" }
       judge = { min-size = 2, max-rows = 3, max-cols = 4 }
       output = { answer = "{uncovered}\n{grid}\n" }
       [tiling]
       open = "."
       blocked = "X"
       givens = true
       cover = "most"
       tiles = [{ shape = ['##'], paint = ["12"] }, { name = "L", count = [0, 2], shape = ['#.', '##'], rotate = true }]"#,
    r#"input = { cases = "until-zeros", size = "rows-cols", cells = false }
       output = { answer = "{tiles} {count}\n", modulo = 7 }
       tiling = { open = ".", blocked = "X", tiles = [{ name = "D", shape = ['##'], rotate = true }] }"#,
    r#"input = { cases = "counted" }
       [tiling]
       open = "."
       blocked = "X"
       givens = true
       cover = "some"
       colors = "AB"
       stock-per-color = 2
       conflicts = [[0, 1], [1, 0]]
       tiles = [{ name = "I", count = 1, shape = ['##'], reflect = true }, { shape = ['#'] }]"#,
    r#"output = { first = "Alice", second = "Bob" }
       geography = { open = ".", blocked = "X", start = "K", first-wins = "A", second-wins = "B", moves = [[0, 1], [1, 1]] }"#,
    r#"input = { cases = "until-zeros", size = "rows-cols", listed = "col-row" }
       output = { ambiguous = "several\n" }
       tiling = { open = ".", blocked = "X", tiles = [{ name = "D", shapes = [['##'], ['#.#']], rotate = true }] }"#,
    r#"input = { cases = "counted", ragged = true }
       geography = { open = ".", blocked = "X", start = "K", first-wins = "A", second-wins = "B", moves = [[0, 1], [1, 0]] }"#,
    r##"[tiling]
       grid = "triangle"
       open = "."
       blocked = "X"
       optional = "?"
       colors = "AB"
       conflicts = "corner"
       tiles = [{ shape = ['.#'], reflect = true }, { shape = ['###'], rotate = true, fill = "#102030" }]"##,
    r#"judge = { max-size = 3 }
       [tiling]
       grid = "cube"
       open = "."
       blocked = "X"
       givens = true
       cover = "most"
       tiles = [{ shape = ['# #'], paint = ['b w'], rotate = true }]"#,
];

/// The built-ins, and variants with the other keys and odd output texts, each with a few cases.
pub(super) static PUZZLES: LazyLock<Vec<(Rules, Vec<Solved>)>> = LazyLock::new(|| {
    let edited = |name, from, to| Rules::builtin(name).unwrap().source().replace(from, to);
    let variants = [
        edited("trail", "until-zeros", "until-end"),
        edited("trail", "\"X\"", "\"0\""),
        edited("triviador", "counted", "until-zeros").replace("{winner}\\n", "{winner} "),
        edited("abcd", "Case {case}:\\n{grid}\\n", "\\n{grid}{case}{grid}"),
    ];
    let further =
        FURTHER_RULES.map(|tables| format!("schema = 1\n{}", tables.replace("\n       ", "\n")));
    let builtins = Rules::builtin_names().map(|name| Rules::builtin(name).unwrap());
    let all =
        builtins.chain(variants.iter().chain(&further).map(|text| Rules::from_toml(text).unwrap()));
    all.map(|rules| (rules.clone(), small_cases(&rules, 1))).collect()
});

/// A few generated boards with their answers, less any that is not solved soon.
pub(super) fn small_cases(rules: &Rules, seed: u64) -> Vec<Solved> {
    let (mut generator, kinds) = (Generator::new(rules, seed), rules.family.kinds());
    let mut case = |kind, meter: &mut Meter| {
        let size = generator.size(1, 5, meter)?;
        Solved::new(rules, generator.board(kind, size, meter)?, Pick::Smallest, meter)
    };
    let picked = [0, 2, seed as usize % kinds.len()].map(|index| kinds[index]);
    let solved = picked
        .into_iter()
        .filter_map(|kind| Meter::default().attempt(EFFORT, |meter| case(kind, meter)).unwrap());
    solved.take(rules.bounds.max_cases).collect()
}

/// Well-formed inputs for a target to start from, by its name.
pub fn seeds(target: &str) -> Vec<Vec<u8>> {
    let of_puzzle = |((rules, cases), choice): (&(Rules, Vec<Solved>), u8)| match target {
        "judge_input" => [vec![choice], input_of(cases, rules)].concat(),
        "checked_output" => [vec![choice], output_of(cases, rules)].concat(),
        _ => rules
            .source()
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
            "sat\n1 -2 20 0\n",
            "[1, -2, 20]\n",
            "-1 2 0\n",
        ]
        .map(Into::into)
        .into(),
        "formula" => {
            let (rules, mut ours) = (Rules::builtin("dominoes").unwrap(), Vec::new());
            let board = rules.board(&["..", ".."]).unwrap();
            rules.encode(&board, ModelFormat::Cnf, &Options::default(), &mut ours).unwrap();
            vec![ours, b"c unnamed\r\np cnf 12 3\n1 0 4\n0 -7 13 0\n%\n0\n".into()]
        }
        _ => PUZZLES.iter().zip(0..).map(of_puzzle).collect(),
    }
}
