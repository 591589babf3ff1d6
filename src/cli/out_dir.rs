//! A folder of output files. Each is whole or absent, and none takes the place of a file that was read.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::NamedTempFile;

use super::input::is_stdin;
use super::{Console, Context, watchdog};
use crate::base::error::{Error, ErrorKind, Result, listing};
use crate::base::process::{Leftover, Registered};
use crate::base::work::Budget;

/// When it is dropped, a note names the earlier files that this run has not replaced.
pub(super) struct OutDir<'a> {
    pub path: PathBuf,
    /// The files that the command was given to read.
    given: Vec<Handle>,
    /// The files that were there before, and whose names could pass for results of this run.
    earlier: BTreeSet<String>,
    /// It is checked while a file is written.
    pub budget: Budget,
    console: &'a Console,
}

/// A file that is complete, but does not have its name yet. Dropping it deletes it.
pub(super) struct Draft {
    file: Registered<NamedTempFile>,
    name: String,
}

/// Whether `name` is one that `encode` or `prove` gives to the file of some case.
pub(super) fn is_case_file(name: &str) -> bool {
    let extension = name.strip_prefix("case-").and_then(|rest| rest.split_once('.'));
    matches!(extension, Some((_, "cnf" | "icnf" | "dlx" | "edge" | "dot" | "drat" | "out")))
}

/// What tells a regular file from all others, by whatever path or link it is reached.
fn identity(path: &Path) -> Option<Handle> {
    match is_stdin(path) {
        true => Handle::stdin().ok(),
        // Opening a FIFO would wait for its writer.
        false => path.is_file().then(|| Handle::from_path(path).ok())?,
    }
}

impl<'a> Context<'a> {
    /// Opens the folder of a command that reads its rules and the `inputs`. `is_result` knows the names of
    /// the command's files. The folder is made when its first file is.
    pub(super) fn out_dir(
        &self,
        path: &Path,
        inputs: &[&Path],
        is_result: fn(&str) -> bool,
    ) -> Result<OutDir<'a>> {
        watchdog::trap_signals(&self.options);
        if path.exists() && !path.is_dir() {
            return Err(Error::input("--out-dir is not a folder").in_file(path.display()));
        }
        let entries = path.read_dir().into_iter().flatten().flatten();
        let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        let earlier = BTreeSet::from_iter(names.filter(|name| is_result(name)));
        let given = inputs.iter().copied().chain([self.puzzle]).filter_map(identity).collect();
        let (path, budget) = (path.to_owned(), self.options.budget());
        let mut folder =
            OutDir { path, given, earlier: BTreeSet::new(), budget, console: self.console };
        earlier.iter().try_for_each(|name| folder.check(name))?;
        folder.earlier = earlier;
        Ok(folder)
    }
}

impl OutDir<'_> {
    /// Fails if the file called `name` is one that the command was given to read.
    pub(super) fn check(&self, name: &str) -> Result<()> {
        let path = self.path.join(name);
        if identity(&path).is_some_and(|file| self.given.contains(&file)) {
            let fault =
                "the command reads this file, and would write over it; choose another --out-dir";
            return Err(Error::input(fault).in_file(path.display()));
        }
        Ok(())
    }

    /// Frees the `names` by giving their files the first number that is free: `input.txt` becomes `input-1.txt`.
    pub(super) fn set_aside(&mut self, names: &[&str]) -> Result<()> {
        let exists = |name: &str| self.path.join(name).symlink_metadata().is_ok();
        let numbered = |name: &str, number: usize| name.replacen('.', &format!("-{number}."), 1);
        let is_free = |&number: &usize| !names.iter().any(|name| exists(&numbered(name, number)));
        let number = (1..).find(is_free).unwrap_or_default();
        for &name in names.iter().filter(|name| exists(name)) {
            let (old, new) = (self.path.join(name), numbered(name, number));
            std::fs::rename(&old, self.path.join(&new))
                .map_err(|cause| Error::writing(cause).in_file(old.display()))?;
            self.earlier.remove(name);
            self.console.note(format_args!("the earlier {} is now {new}", old.display()));
        }
        Ok(())
    }

    pub(super) fn draft(
        &self,
        name: &str,
        write: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<Draft> {
        self.check(name)?;
        let mut builder = tempfile::Builder::new();
        builder.prefix(".gridsolve-");
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let created = Registered::create(
            || std::fs::create_dir_all(&self.path).and_then(|()| builder.tempfile_in(&self.path)),
            |file| Leftover::File(file.path().to_owned()),
        );
        let written = created
            .map_err(Error::writing)
            .and_then(|file| self.budget.write(file.item.as_file(), write).map(|()| file));
        written.map(|file| Draft { file, name: name.into() }).map_err(|error| match error.kind() {
            ErrorKind::Write => error.in_file(self.path.join(name).display()),
            _ => error,
        })
    }

    pub(super) fn draft_bytes(&self, name: &str, bytes: &[u8]) -> Result<Draft> {
        self.draft(name, |output| output.write_all(bytes).map_err(Error::writing))
    }

    /// Gives files that belong together their names.
    pub(super) fn publish(&mut self, drafts: impl IntoIterator<Item = Draft>) -> Result<()> {
        for Draft { file, name } in drafts {
            let path = self.path.join(&name);
            let persisted = file.item.persist(&path);
            persisted.map_err(|failure| Error::writing(failure.error).in_file(path.display()))?;
            self.earlier.remove(&name);
        }
        Ok(())
    }
}

impl Drop for OutDir<'_> {
    fn drop(&mut self) {
        if !self.earlier.is_empty() {
            let (folder, names) = (self.path.display(), listing(self.earlier.iter()));
            self.console.say(
                "note",
                format_args!("{folder} has files that are not from this run: {names}"),
            );
        }
    }
}
