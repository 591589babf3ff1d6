//! What the tests share: running the binary, and making boards and rule files.

pub mod boards;
pub mod grids;
pub mod groups;
pub mod piece_sets;
pub mod programs;
pub mod puzzles;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_gridsolve");
pub const STRATEGIES: [&str; 2] = ["tuned", "textbook"];

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    /// The standard output of a run that must have succeeded.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.code, 0, "{self:?}");
        self.out
    }

    /// Asserts the exit code, and that standard error has all of `phrases`.
    #[track_caller]
    pub fn ends(self, code: i32, phrases: &[&str]) -> Self {
        assert_eq!(self.code, code, "{self:?}");
        for phrase in phrases {
            assert!(self.err.contains(phrase), "no {phrase:?} in {:?}", self.err);
        }
        self
    }

    /// A figure that `--stats` reported.
    #[track_caller]
    pub fn stat(&self, name: &str) -> usize {
        self.err
            .lines()
            .find_map(|line| line.strip_prefix(name)?.strip_prefix(": ")?.parse().ok())
            .unwrap_or(0)
    }
}

/// Runs `command` on `input`. A death by signal has the code -1.
pub fn feed(command: &mut Command, input: impl AsRef<[u8]>) -> Run {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    let output = std::thread::scope(|scope| {
        // A program may well stop reading early.
        scope.spawn(move || stdin.write_all(input).is_ok());
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        code: output.status.code().unwrap_or(-1),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

pub fn gridsolve(arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    feed(Command::new(BINARY).args(arguments).env_remove("CLICOLOR_FORCE"), input)
}

/// Runs `test` on all `cases` at once. It is for tests that mostly wait.
pub fn side_by_side<T: Send>(cases: impl IntoIterator<Item = T>, test: impl Fn(T) + Sync) {
    let test = &test;
    std::thread::scope(|scope| {
        for case in cases {
            scope.spawn(move || test(case));
        }
    });
}

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(root().join(&path))
        .unwrap_or_else(|error| panic!("{:?}: {error}", path.as_ref()))
}

pub fn sample(name: &str) -> String {
    read(format!("tests/samples/{name}"))
}

/// The text of a built-in rule file with `from` replaced by `to`.
#[track_caller]
pub fn edited(builtin: &str, from: &str, to: &str) -> String {
    let text = read(format!("encodings/{builtin}.toml"));
    assert!(text.contains(from), "{from:?} is not in {builtin}");
    text.replacen(from, to, 1)
}

/// A temporary folder.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().to_owned()
    }

    /// Writes a file and returns its path.
    pub fn file(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        std::fs::write(self.path(name), content).unwrap();
        self.path(name)
    }

    /// The names in a folder of this one, sorted.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = PathBuf::from(self.path(folder)).read_dir().unwrap();
        let mut names: Vec<String> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}

pub fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(unit).collect()
}

/// Puts each query of an incremental CNF file to `is_satisfiable`, as a plain CNF file, and asserts
/// that the verdict is the one in the comment above it. Returns those comments.
pub fn replay(file: &str, is_satisfiable: impl Fn(&str) -> bool) -> Vec<&str> {
    let variables = file.matches("c varname ").count();
    let (mut clauses, mut comments) = (Vec::new(), Vec::new());
    for line in file.split_once("\np inccnf\n").unwrap().1.lines() {
        match line.split_once(' ').unwrap() {
            ("c", comment) => comments.push(comment),
            ("a", literals) => {
                let units =
                    literals.split(' ').filter(|&word| word != "0").map(|word| format!("{word} 0"));
                let query: Vec<String> = clauses.iter().cloned().chain(units).collect();
                let verdict = is_satisfiable(&format!(
                    "p cnf {variables} {}\n{}\n",
                    query.len(),
                    query.join("\n")
                ));
                assert!(
                    comments.last().unwrap().ends_with(if verdict { "? yes" } else { "? no" }),
                    "{comments:?}"
                );
            }
            _ => clauses.push(line.to_owned()),
        }
    }
    comments
}
