//! Opens the files that a command reads.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::wait::Wait;
use crate::Options;
use crate::base::error::{Error, Result};
use crate::base::work::Budget;

/// A file or standard input. Reading it fails once the budget has ended, even while it waits.
pub(super) struct Input {
    pub name: String,
    /// `None` for standard input.
    file: Option<File>,
    budget: Budget,
}

impl Input {
    /// The path `-` is standard input.
    pub(super) fn open(path: &Path, options: &Options) -> Result<Self> {
        let budget = options.budget();
        if is_stdin(path) {
            return Ok(Self { name: "<stdin>".into(), file: None, budget });
        }
        let name = path.display().to_string();
        // Opening a FIFO waits for its writer.
        match Wait::Input.during(|| File::open(path)) {
            Ok(file) => Ok(Self { name, file: Some(file), budget }),
            Err(cause) => Err(Error::input(format!("cannot open: {cause}")).in_file(name)),
        }
    }
}

pub(super) fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

#[cfg(unix)]
impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        use std::os::fd::AsFd;

        use rustix::event::{PollFd, PollFlags, Timespec, poll};

        // This goes around the buffer of `Stdin`, whose content `poll` would not see.
        let stdin = io::stdin();
        let source = self.file.as_ref().map_or(stdin.as_fd(), File::as_fd);
        let pause = Timespec { tv_sec: 0, tv_nsec: 50_000_000 };
        loop {
            self.budget.check_silently().map_err(io::Error::other)?;
            if poll(&mut [PollFd::new(&source, PollFlags::IN)], Some(&pause))? > 0 {
                // On macOS, `poll` does not work for a terminal, so this may still wait.
                return Ok(Wait::Input.during(|| rustix::io::read(source, buffer))?);
            }
        }
    }
}

#[cfg(not(unix))]
impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.budget.check_silently().map_err(io::Error::other)?;
        Wait::Input.during(|| match &mut self.file {
            Some(file) => file.read(buffer),
            None => io::stdin().read(buffer),
        })
    }
}
