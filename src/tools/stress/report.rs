//! A failure in words.

use std::process::ExitStatus;
use std::time::Duration;

use super::trial::{Failure, Fault, PartialOutput};
use crate::base::error::{counted, one_line};
use crate::render::mistake::{self, Evidence};
use crate::rules::Rules;

/// A longer input is printed in part.
const LINES_SHOWN: usize = 40;
const COLUMNS_SHOWN: usize = 120;
/// A board of so many cells can make a recursion deep.
const DEEP: usize = 100;

/// A measured time, such as `0.042 s`.
pub(crate) fn seconds(time: Duration) -> String {
    format!("{:.3} s", time.as_secs_f64())
}

impl Failure {
    /// The size of its input, such as "1 case of 7x7".
    pub(crate) fn extent(&self) -> String {
        let boards = self.task.cases.iter().map(|case| &case.board);
        let largest = boards.max_by_key(|board| board.size().area());
        let largest = largest.map(|board| board.dimensions().to_string()).unwrap_or_default();
        let up_to = if self.task.cases.len() > 1 { "up to " } else { "" };
        format!("{} of {up_to}{largest}", counted(self.task.cases.len(), "case"))
    }

    /// The number of the case with the wrong answer, if the input has several.
    pub(crate) fn wrong_case(&self) -> Option<usize> {
        let Fault::Wrong(mistake) = &self.fault else { return None };
        (self.task.cases.len() > 1).then_some(mistake.case)
    }

    /// What went wrong, in one line.
    pub(crate) fn headline(&self, timeout: Duration) -> String {
        match &self.fault {
            Fault::Wrong(mistake) => match &mistake.evidence {
                Evidence::Answer { finding, .. } => {
                    format!("case {}: {}", mistake.case, finding.sentence)
                }
                Evidence::Text { .. } => {
                    format!(
                        "case {}: {}, from line {} of the output",
                        mistake.case, mistake.verdict, mistake.start.line
                    )
                }
            },
            Fault::Crash(status) => format!("crash: the program ended with {status}"),
            Fault::Flood => "extra output: the program prints without end".into(),
            &Fault::Timeout { has_ended, output } => {
                let (time, allowed) = (seconds(self.time), timeout.as_secs_f64());
                let how = if has_ended { "took" } else { "was stopped after" };
                let output = match output {
                    PartialOutput::Nothing => "It had printed no output",
                    PartialOutput::RightSoFar => "Its output was right so far",
                    PartialOutput::Unfinished => "Its output was unfinished",
                    PartialOutput::Right => "Its output was right",
                    PartialOutput::Wrong => "Its output was wrong",
                };
                format!(
                    "time-out: the program {how} {time}, and its limit is {allowed} s. {output}."
                )
            }
        }
    }

    /// The input and all that is known of the failure, as text with color codes.
    pub(crate) fn describe(&self, rules: &Rules, timeout: Duration) -> String {
        let input = excerpt(&String::from_utf8_lossy(&self.task.input));
        let mut text = format!("This input breaks the program:\n\n{input}\n");
        if let Fault::Wrong(mistake) = &self.fault {
            text += &mistake::describe(mistake, rules);
        } else {
            text += &(self.headline(timeout) + "\n");
            text.extend(self.stderr_tail.iter().map(|line| format!("  | {}\n", one_line(line))));
        }
        text.extend(self.hint(timeout).map(|hint| format!("\n{hint}\n")));
        if self.passes_apart {
            text += "\nEach case passes alone, so the program keeps state between cases, or goes wrong where \
                     one ends and the next begins.\n";
        }
        if self.is_flaky {
            text += "\nThe failure is flaky: the same input has also passed. Look for uninitialized \
                     memory, random numbers or a race.\n";
        }
        text
    }

    fn hint(&self, timeout: Duration) -> Option<String> {
        let said = |phrase| self.stderr_tail.iter().any(|line| line.contains(phrase));
        let is_deep = self.task.cases.iter().any(|case| case.board.size().area() >= DEEP);
        match self.fault {
            Fault::Timeout { .. } if self.time < timeout => Some(
                "Shrinking was cut short, so this input was not given the full time. The input \
                 that it came from was."
                    .into(),
            ),
            Fault::Crash(_) if said("RecursionError") => Some(
                "The recursion is deeper than Python allows. `sys.setrecursionlimit` raises that, \
                 up to the stack limit."
                    .into(),
            ),
            Fault::Crash(status)
                if is_deep && is_memory_fault(status)
                    || ["overflowed its stack", "stack overflow", "StackOverflow"]
                        .into_iter()
                        .any(said) =>
            {
                Some(format!(
                    "A deep recursion may have hit the stack limit, which judges usually raise. {}",
                    stack_advice()
                ))
            }
            _ => None,
        }
    }
}

/// Whether the program ended as one does that runs off its stack.
#[cfg(unix)]
fn is_memory_fault(status: ExitStatus) -> bool {
    use rustix::process::Signal;
    // A wrapper script reports a signal as 128 and its number.
    let signal = std::os::unix::process::ExitStatusExt::signal(&status)
        .or(status.code().map(|code| code - 128));
    [Signal::SEGV, Signal::BUS].iter().any(|fault| Some(fault.as_raw()) == signal)
}

#[cfg(not(unix))]
fn is_memory_fault(status: ExitStatus) -> bool {
    const ACCESS_VIOLATION: u32 = 0xC000_0005;
    const STACK_OVERFLOW: u32 = 0xC000_00FD;
    matches!(status.code().map(i32::cast_unsigned), Some(ACCESS_VIOLATION | STACK_OVERFLOW))
}

#[cfg(unix)]
fn stack_advice() -> String {
    match rustix::process::getrlimit(rustix::process::Resource::Stack).current {
        Some(bytes) => format!("It is {} KiB here; raise it with `ulimit -s`.", bytes >> 10),
        None => "Here only the program's own threads have one.".into(),
    }
}

#[cfg(not(unix))]
fn stack_advice() -> String {
    "The linker sets it, as in `g++ -Wl,--stack,268435456`.".into()
}

fn excerpt(input: &str) -> String {
    let cut = |line: &str| {
        let more = if line.chars().nth(COLUMNS_SHOWN).is_some() { " [...]" } else { "" };
        format!("{}{more}\n", one_line(&String::from_iter(line.chars().take(COLUMNS_SHOWN))))
    };
    let mut text: String = input.lines().take(LINES_SHOWN).map(cut).collect();
    if let hidden @ 1.. = input.lines().count().saturating_sub(LINES_SHOWN) {
        text += &format!("[... and {}]\n", counted(hidden, "more line"));
    }
    text
}
