//! Runs another program without a shell, so that nothing it does can hang or exhaust the caller.

mod group;
mod hints;
mod leftovers;
pub(crate) mod words;

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use crate::base::error::{Error, Result};
use crate::base::work::Budget;
use group::ProcessGroup;
pub(crate) use leftovers::remove_leftovers;
pub(crate) use leftovers::{Leftover, Registered};

const POLL: Duration = Duration::from_millis(5);
/// How long output is awaited after the program has ended, in case a stray child holds the pipe.
const GRACE: Duration = Duration::from_millis(100);
/// Bytes kept of the end of standard error.
const STDERR_KEPT: usize = 16 << 10;
/// Bytes of standard error that count as a flood.
const STDERR_FLOOD: usize = 256 << 20;

pub(crate) struct Runner<'a> {
    pub budget: &'a Budget,
    pub timeout: Option<Duration>,
    /// More bytes than this, on standard output or in `result_file`, are a flood.
    pub most_output: usize,
    pub result_file: Option<&'a Path>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Exited(ExitStatus),
    TimedOut,
    Flooded,
}

pub(crate) struct Finished {
    pub end: End,
    /// From its start until it ended or was stopped.
    pub time: Duration,
    pub stdout: Vec<u8>,
    /// Only its end.
    pub stderr: Vec<u8>,
}

enum PipeData {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
}

impl Runner<'_> {
    /// Runs `words`, a program and its arguments, and closes its input after writing `input`.
    /// An error of the kind `Input` means that it could not be started.
    pub(crate) fn run(&self, words: &[OsString], input: Vec<u8>) -> Result<Finished> {
        let mut command = Command::new(&words[0]);
        command
            .args(&words[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let name = words[0].display();
        let mut group = ProcessGroup::spawn(&mut command)
            .map_err(|cause| hints::unstartable(&words[0], &cause))?;
        let failed =
            |cause: io::Error| Error::solver(format!("cannot attend to `{name}`: {cause}"));
        let chunks = connect(&mut group.leader, input).map_err(failed)?;

        let start = Instant::now();
        let (mut stdout, mut stderr, mut stderr_total) = (Vec::new(), Vec::new(), 0);
        let mut exit: Option<(ExitStatus, Instant)> = None;
        let end = loop {
            self.budget.check()?;
            let received = chunks.recv_timeout(POLL);
            match &received {
                Ok(PipeData::Stdout(bytes)) => stdout.extend(bytes),
                Ok(PipeData::Stderr(bytes)) => {
                    stderr_total += bytes.len();
                    stderr.extend(bytes);
                    stderr.drain(..stderr.len().saturating_sub(STDERR_KEPT));
                }
                Err(_) => {}
            }
            let in_file =
                self.result_file.and_then(|path| path.metadata().ok()).map_or(0, |file| file.len());
            if in_file.max(stdout.len() as u64) > self.most_output as u64
                || stderr_total > STDERR_FLOOD
            {
                break End::Flooded;
            }
            if exit.is_none()
                && let Some(status) = group.leader.try_wait().map_err(failed)?
            {
                group.kill();
                exit = Some((status, Instant::now()));
            }
            match (exit, received) {
                (Some((status, _)), Err(RecvTimeoutError::Disconnected)) => {
                    break End::Exited(status);
                }
                (Some((status, since)), Err(_)) if since.elapsed() > GRACE => {
                    break End::Exited(status);
                }
                (Some((status, since)), _) if since.elapsed() > 20 * GRACE => {
                    break End::Exited(status);
                }
                (None, _) if self.timeout.is_some_and(|limit| start.elapsed() > limit) => {
                    break End::TimedOut;
                }
                // It has closed its output, so it is most likely about to exit.
                (None, Err(RecvTimeoutError::Disconnected)) => {
                    thread::sleep(POLL.min(start.elapsed() / 16))
                }
                _ => {}
            }
        };
        if matches!(end, End::Exited(status) if status.code() == Some(hints::NOT_FOUND))
            && let Some(error) = hints::faulty_script(&words[0])
        {
            return Err(error);
        }
        let time = exit.map_or_else(Instant::now, |(_, when)| when) - start;
        Ok(Finished { end, time, stdout, stderr })
    }
}

/// Whether a program that ended with `status` was struck down, and did not choose its exit code.
pub(crate) fn is_crash(status: ExitStatus) -> bool {
    match status.code() {
        None => true,
        // A shell, such as that of a wrapper script, reports a signal as 128 and its number.
        Some(129..=159) => true,
        // Windows has no signals. An exception is a code such as 0xC0000005, and C's `abort` is 3.
        Some(code) => cfg!(windows) && (code == 3 || !(0..=255).contains(&code)),
    }
}

/// Serves each pipe from a thread. Nobody waits for those, which end when their pipe does.
fn connect(child: &mut Child, input: Vec<u8>) -> io::Result<Receiver<PipeData>> {
    let (sender, receiver) = sync_channel(16);
    if let Some(mut stdin) = child.stdin.take().filter(|_| !input.is_empty()) {
        // A program is free not to read its input.
        thread::Builder::new().spawn(move || stdin.write_all(&input))?;
    }
    child.stdout.take().map_or(Ok(()), |pipe| forward(pipe, PipeData::Stdout, sender.clone()))?;
    child.stderr.take().map_or(Ok(()), |pipe| forward(pipe, PipeData::Stderr, sender))?;
    Ok(receiver)
}

fn forward(
    mut pipe: impl Read + Send + 'static,
    wrap: fn(Vec<u8>) -> PipeData,
    sender: SyncSender<PipeData>,
) -> io::Result<()> {
    let pump = move || {
        let mut buffer = [0; 16 << 10];
        while let Ok(read @ 1..) = pipe.read(&mut buffer)
            && sender.send(wrap(buffer[..read].to_vec())).is_ok()
        {}
    };
    thread::Builder::new().spawn(pump).map(drop)
}

impl Finished {
    /// The last lines of standard error that are not blank, at most `count`. A Rust program's
    /// backtrace is left out, since the cause stands before it.
    pub(crate) fn stderr_tail(&self, count: usize) -> Vec<String> {
        let text = String::from_utf8_lossy(&self.stderr);
        let said = text.lines().take_while(|&line| line != "stack backtrace:");
        let lines: Vec<&str> = said.filter(|line| !line.trim().is_empty()).collect();
        lines[lines.len().saturating_sub(count)..]
            .iter()
            .map(|line| line.chars().take(200).collect())
            .collect()
    }
}
