//! A program and all that it starts: a process group on Unix, and a job object on Windows.
//!
//! The crate `process-wrap` makes the same calls, but on Windows it fails where job objects are
//! refused, and does not keep a crashed program from waiting for someone to close a dialog.

use std::io;
use std::process::{Child, Command};

/// Dropping it kills them all.
pub(super) struct ProcessGroup {
    pub leader: Child,
    members: system::Members,
}

impl ProcessGroup {
    pub(super) fn spawn(command: &mut Command) -> io::Result<Self> {
        system::spawn(command).map(|(leader, members)| Self { leader, members })
    }

    pub(super) fn kill(&mut self) {
        self.members.kill();
        // This fails only if there is nothing left to kill.
        let _ = self.leader.kill();
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        self.kill();
        let _ = self.leader.wait();
    }
}

#[cfg(unix)]
mod system {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};

    use rustix::process::{Pid, Signal, kill_process_group};

    use crate::base::process::leftovers::{Leftover, Registered};

    pub(super) type Members = Registered<Pid>;

    pub(super) fn spawn(command: &mut Command) -> io::Result<(Child, Members)> {
        let leader = command.process_group(0).spawn()?;
        let members =
            Registered::create(|| Ok(Pid::from_child(&leader)), |&id| Leftover::Group(id))?;
        Ok((leader, members))
    }

    impl Members {
        pub(super) fn kill(&self) {
            let _ = kill_process_group(self.item, Signal::KILL);
        }
    }
}

#[cfg(windows)]
#[expect(unsafe_code, reason = "the standard library has no job objects")]
mod system {
    use std::io;
    use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle, RawHandle};
    use std::os::windows::process::CommandExt;
    use std::process::{Child, Command};
    use std::ptr::null;

    use windows_sys::Win32::System::JobObjects::{
        AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
        JobObjectExtendedLimitInformation, SetInformationJobObject, TerminateJobObject,
    };
    use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED};

    // `ResumeThread` needs the handle of the first thread, which `Child` does not give.
    #[link(name = "ntdll")]
    unsafe extern "system" {
        fn NtResumeProcess(process: RawHandle) -> i32;
    }

    /// The system kills the job when this handle closes, however gridsolve ends.
    pub(super) struct Members(OwnedHandle);

    pub(super) fn spawn(command: &mut Command) -> io::Result<(Child, Members)> {
        let members = Members::new()?;
        // It is suspended until it is in the job, so that it starts nothing outside. In a group of
        // its own it does not get our Ctrl-C, which would look like a crash.
        let mut leader =
            command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP).spawn()?;
        // SAFETY: Both handles are open.
        let resumed = unsafe {
            // Where jobs are refused, the program itself can still be run and killed.
            AssignProcessToJobObject(members.0.as_raw_handle(), leader.as_raw_handle());
            NtResumeProcess(leader.as_raw_handle())
        };
        if resumed < 0 {
            let _ = leader.kill();
            return Err(io::Error::other(format!("it cannot be resumed ({resumed:#x})")));
        }
        Ok((leader, members))
    }

    impl Members {
        fn new() -> io::Result<Self> {
            // SAFETY: Both arguments are optional. The result is null, or a handle that is ours.
            let job = unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(null(), null())) };
            let job = OwnedHandle::try_from(job).map_err(|_| io::Error::last_os_error())?;
            let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
            // Without the second flag, a crash waits for someone to close a dialog.
            limits.BasicLimitInformation.LimitFlags =
                JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
            // SAFETY: The handle is open, and `limits` has the type and size that are named.
            let is_set = unsafe {
                SetInformationJobObject(
                    job.as_raw_handle(),
                    JobObjectExtendedLimitInformation,
                    (&raw const limits).cast(),
                    size_of_val(&limits) as u32,
                )
            };
            if is_set == 0 { Err(io::Error::last_os_error()) } else { Ok(Self(job)) }
        }

        pub(super) fn kill(&self) {
            // SAFETY: The handle is open.
            unsafe { TerminateJobObject(self.0.as_raw_handle(), 1) };
        }
    }
}

#[cfg(not(any(unix, windows)))]
mod system {
    use std::process::{Child, Command};

    pub(super) struct Members;

    pub(super) fn spawn(command: &mut Command) -> std::io::Result<(Child, Members)> {
        Ok((command.spawn()?, Members))
    }

    impl Members {
        pub(super) fn kill(&self) {}
    }
}
