//! A folder of output files, each of which is whole or absent.

use std::io::Write;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::watchdog;
use crate::Options;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::process::{Leftover, Registered};
use crate::base::work::Budget;

pub(super) struct OutDir {
    path: PathBuf,
    budget: Budget,
}

/// A file that is complete, but does not have its name yet. Dropping it deletes it.
pub(super) struct Draft {
    file: Registered<NamedTempFile>,
    path: PathBuf,
}

impl OutDir {
    pub(super) fn create(path: &Path, options: &Options) -> Result<Self> {
        watchdog::trap_signals(options);
        std::fs::create_dir_all(path)
            .map_err(|cause| Error::writing(cause).in_file(path.display()))?;
        Ok(Self { path: path.to_owned(), budget: options.budget() })
    }

    pub(super) fn draft(
        &self,
        name: &str,
        write: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<Draft> {
        let path = self.path.join(name);
        let mut builder = tempfile::Builder::new();
        builder.prefix(".gridsolve-");
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let created = Registered::create(
            || builder.tempfile_in(&self.path),
            |file| Leftover::File(file.path().to_owned()),
        );
        let written = created
            .map_err(Error::writing)
            .and_then(|file| self.budget.write(file.item.as_file(), write).map(|()| file));
        match written {
            Ok(file) => Ok(Draft { file, path }),
            Err(error) if error.kind() == ErrorKind::Write => Err(error.in_file(path.display())),
            Err(error) => Err(error),
        }
    }

    pub(super) fn draft_bytes(&self, name: &str, bytes: &[u8]) -> Result<Draft> {
        self.draft(name, |output| output.write_all(bytes).map_err(Error::writing))
    }
}

impl Draft {
    pub(super) fn publish(self) -> Result<()> {
        let Self { file, path } = self;
        file.item
            .persist(&path)
            .map(drop)
            .map_err(|failure| Error::writing(failure.error).in_file(path.display()))
    }
}
