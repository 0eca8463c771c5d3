//! A child process that takes all its own children with it when it ends.

use std::io;
use std::process::{Child, Command};

pub(crate) struct ProcessGroup {
    pub(crate) child: Child,
    /// Leads the group, and kills it if the referee dies with no chance to.
    #[cfg(unix)]
    guard: Child,
    #[cfg(windows)]
    _job: super::job::Job,
}

impl ProcessGroup {
    /// The group is not the terminal's, so Ctrl-C does not look like a crash of the engine.
    #[cfg(unix)]
    pub(crate) fn spawn(command: &mut Command) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        // `read` returns only when the referee's end of the pipe closes.
        let mut guard = Command::new("/bin/sh")
            .args(["-c", "trap '' HUP INT TERM; read -r never; kill -s KILL 0"])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        let group = guard.id() as i32;
        // Under QEMU, `spawn` may return before the guard has made its group. If it has, this fails.
        // SAFETY: the call takes no pointer, and names a child that has not been waited for.
        unsafe { libc::setpgid(group, group) };
        match command.process_group(group).spawn() {
            Ok(child) => Ok(Self { child, guard }),
            Err(error) => guard.wait().and(Err(error)),
        }
    }

    #[cfg(windows)]
    pub(crate) fn spawn(command: &mut Command) -> io::Result<Self> {
        use std::os::windows::io::AsRawHandle;
        use std::os::windows::process::CommandExt;
        use std::sync::OnceLock;

        use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, GetCurrentProcess};

        use super::job::Job;

        // An engine runs for a moment before it joins its own job. The referee's job has it, and
        // what it starts then, from the first.
        static REFEREES_JOB: OnceLock<io::Result<Job>> = OnceLock::new();
        REFEREES_JOB.get_or_init(|| {
            // SAFETY: the call only returns a constant.
            Job::new().and_then(|job| job.add(unsafe { GetCurrentProcess() }).map(|()| job))
        });
        let (job, child) = (Job::new()?, command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?);
        let joined = job.add(child.as_raw_handle());
        let mut group = Self { child, _job: job };
        match joined {
            // An engine that has ended already is reported as a crash.
            Err(error) if group.child.try_wait()?.is_none() => Err(error),
            _ => Ok(group),
        }
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        #[cfg(unix)]
        {
            // SAFETY: the call touches no memory. The guard has not been waited for, so its id
            // still names our own group.
            unsafe { libc::killpg(self.guard.id() as i32, libc::SIGKILL) };
            let _ = self.guard.wait();
        }
        // These fail only if the child is gone already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
