//! A process group for each engine, so that whatever the engine starts ends with it.
//!
//! The group also keeps the terminal's Ctrl-C from the engine, whose death would look like a crash.

pub use platform::Group;

#[cfg(unix)]
mod platform {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};

    /// The group's leader is a shell that kills the group when its input closes. That happens when
    /// this value is dropped, and also when the runner is killed and can run no code of its own.
    pub struct Group {
        leader: Child,
    }

    impl Group {
        /// Makes a group, in which `command` will start.
        pub fn enclose(command: &mut Command) -> io::Result<Self> {
            let leader = Command::new("/bin/sh")
                .args(["-c", "trap '' HUP INT TERM; read -r _; kill -s KILL 0"])
                .process_group(0)
                .stdin(Stdio::piped())
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()?;
            command.process_group(leader.id().cast_signed());
            Ok(Self { leader })
        }
    }

    impl Drop for Group {
        fn drop(&mut self) {
            // `wait` closes the leader's input first.
            self.leader.wait().ok();
        }
    }
}

#[cfg(windows)]
mod platform {
    use std::io;
    use std::os::windows::process::CommandExt;
    use std::process::Command;

    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

    /// Here a group only shields the engine from Ctrl-C; the engine alone is killed.
    pub struct Group;

    impl Group {
        /// Makes a group, in which `command` will start.
        pub fn enclose(command: &mut Command) -> io::Result<Self> {
            command.creation_flags(CREATE_NEW_PROCESS_GROUP);
            Ok(Self)
        }
    }
}
