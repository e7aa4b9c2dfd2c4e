//! A process group for each engine, so that whatever the engine starts ends with it.
//!
//! The group also keeps the terminal's Ctrl-C from the engine, whose death would look like a crash.

pub use platform::ProcessGroup;

#[cfg(unix)]
mod platform {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};

    /// A shell stands guard, and kills the group when its own input closes. That happens when this
    /// value is dropped, and also when the runner is killed and can run no code of its own.
    pub struct ProcessGroup {
        guard: Child,
    }

    impl ProcessGroup {
        /// Has `command` start a group of its own.
        pub fn prepare(command: &mut Command) {
            command.process_group(0);
        }

        /// The guard joins the group, whose number can thus go to no other process meanwhile.
        pub fn guard(leader: &Child) -> io::Result<Self> {
            let guard = Command::new("/bin/sh")
                .args(["-c", "trap '' HUP INT TERM; read -r _; kill -s KILL 0"])
                .process_group(leader.id().cast_signed())
                .stdin(Stdio::piped())
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()?;
            Ok(Self { guard })
        }
    }

    impl Drop for ProcessGroup {
        fn drop(&mut self) {
            // `wait` closes the guard's input first.
            self.guard.wait().ok();
        }
    }
}

#[cfg(windows)]
mod platform {
    use std::io;
    use std::os::windows::io::AsRawHandle;
    use std::os::windows::process::CommandExt;
    use std::process::{Child, Command};

    use win32job::{ExtendedLimitInfo, Job};

    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

    /// A job, whose processes Windows ends when its handle is closed, also by the runner's death.
    pub struct ProcessGroup {
        _job: Job,
    }

    impl ProcessGroup {
        /// Has `command` start a group of its own.
        pub fn prepare(command: &mut Command) {
            command.creation_flags(CREATE_NEW_PROCESS_GROUP);
        }

        pub fn guard(leader: &Child) -> io::Result<Self> {
            let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
            job.assign_process(leader.as_raw_handle() as isize)?;
            Ok(Self { _job: job })
        }
    }
}
