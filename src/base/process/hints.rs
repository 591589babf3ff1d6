//! Says why a program does not start, where the system's own words mislead.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::base::error::Error;

/// What `env` exits with when it does not find the interpreter.
pub(super) const NOT_FOUND: i32 = 127;

pub(super) fn unstartable(program: &OsStr, cause: &io::Error) -> Error {
    let name = program.to_string_lossy();
    let is_source = |start: Vec<u8>| !start.starts_with(b"#!") && !start.contains(&0);
    let hint = match cause.kind() {
        io::ErrorKind::NotFound if let Some(error) = faulty_script(program) => return error,
        io::ErrorKind::NotFound if is_bare(program) && Path::new(program).exists() => {
            format!("; for the file in this folder, write `.{}{name}`", std::path::MAIN_SEPARATOR)
        }
        io::ErrorKind::NotFound if name.contains(' ') => {
            "; give the program and its arguments as separate words, without quotes".into()
        }
        _ if start_of(program).is_some_and(is_source) => {
            "; it is text: compile it, or put its interpreter before it, as in `python3 a.py`"
                .into()
        }
        io::ErrorKind::PermissionDenied if cfg!(unix) && locate(program).is_some() => {
            "; `chmod +x` makes a file executable".into()
        }
        _ => String::new(),
    };
    Error::input(format!("cannot start `{name}`: {cause}{hint}"))
}

/// The error, if `program` is a script whose first line names no interpreter that exists.
pub(super) fn faulty_script(program: &OsStr) -> Option<Error> {
    let start = start_of(program)?;
    let line = String::from_utf8_lossy(start.strip_prefix(b"#!")?);
    let line = line.split('\n').next()?;
    let mut words = line.split([' ', '\t']).filter(|word| !word.is_empty());
    let first = words.next()?;
    let is_env = first.ends_with("/env") && locate(first.as_ref()).is_some();
    let interpreter = match is_env {
        true => words.find(|word| !word.starts_with('-') && !word.contains('='))?,
        false => first,
    };
    let cause = match locate(interpreter.as_ref()) {
        Some(_) => return None,
        None if interpreter.ends_with('\r') => {
            "it has Windows line ends (CRLF), which spoil its `#!` line; save it with LF".into()
        }
        None => format!("its `#!` line names the interpreter `{interpreter}`, which is missing"),
    };
    Some(Error::input(format!("cannot start `{}`: {cause}", program.display())))
}

fn is_bare(program: &OsStr) -> bool {
    !program.to_string_lossy().contains(std::path::is_separator)
}

/// The file that the system would run.
fn locate(program: &OsStr) -> Option<PathBuf> {
    if !is_bare(program) {
        return Some(PathBuf::from(program)).filter(|path| path.is_file());
    }
    let folders = std::env::var_os("PATH")?;
    std::env::split_paths(&folders).map(|folder| folder.join(program)).find(|path| path.is_file())
}

/// As much of a program as the system reads to find its interpreter.
fn start_of(program: &OsStr) -> Option<Vec<u8>> {
    let mut start = Vec::new();
    File::open(locate(program)?).ok()?.take(256).read_to_end(&mut start).ok()?;
    Some(start)
}
