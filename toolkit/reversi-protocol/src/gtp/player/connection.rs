//! A running program: asking it with a deadline, and ending it for certain.

use std::{
    io,
    process::{Child, Command, ExitStatus, Stdio},
    sync::mpsc::RecvTimeoutError,
    time::{Duration, Instant},
};

use reversi_search::{Cancel, player::PlayerError};

use super::pipes::{Pipes, Reply};

const POLL: Duration = Duration::from_millis(10);
/// How long a program that is ending may take to tidy up, or to get its last words out.
const GRACE: Duration = Duration::from_millis(500);

/// The messages quote a program's words, so that these cannot pass for ours or steer a terminal.
#[derive(Debug, thiserror::Error)]
pub(super) enum GtpError {
    #[error("cannot start \"{program}\": {cause}")]
    Spawn { program: String, cause: io::Error },
    #[error("ended at `{command}` ({exit_message})")]
    Ended { command: String, exit_message: String },
    #[error("did not answer `{command}` within {timeout:.1?}")]
    Hung { command: String, timeout: Duration },
    #[error("wrote without end after `{command}`")]
    Flood { command: String },
    #[error("refused `{command}`: {reply:?}")]
    Refused { command: String, reply: String },
    #[error("answered {reply:?}, which is no square")]
    NoSquare { reply: String },
    #[error("passed although it has a move")]
    UnforcedPass,
    #[error("GTP cannot set up a position, so an opening must begin at the start position")]
    SetUpPosition,
    #[error("resigned")]
    Resigned,
    #[error("was cancelled")]
    Cancelled,
}

impl From<GtpError> for PlayerError {
    fn from(mut error: GtpError) -> PlayerError {
        if let GtpError::Refused { reply, .. } | GtpError::NoSquare { reply } = &mut error {
            *reply = excerpt(reply);
        }
        match error {
            GtpError::Resigned => PlayerError::Resigned,
            GtpError::Cancelled => PlayerError::Cancelled,
            _ => PlayerError::failed(error),
        }
    }
}

#[derive(Debug)]
pub(super) struct Connection {
    child: Child,
    pipes: Pipes,
    /// Whether the last command was answered, so that the program will hear the next.
    listening: bool,
    killed: bool,
}

impl Connection {
    pub(super) fn open(command: &mut Command) -> Result<Connection, GtpError> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // In a group of its own it can be killed with its children, and a
        // Ctrl-C at the terminal does not reach it and look like a crash.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);

        let opened = command.spawn().and_then(|mut child| match Pipes::attach(&mut child) {
            Ok(pipes) => Ok(Connection { child, pipes, listening: true, killed: false }),
            Err(error) => kill(&mut child).and(Err(error)),
        });
        opened.map_err(|cause| GtpError::Spawn {
            program: command.get_program().to_string_lossy().into(),
            cause,
        })
    }

    pub(super) fn ask(
        &mut self,
        command: &str,
        timeout: Duration,
        cancel: &Cancel,
    ) -> Result<String, GtpError> {
        let start = Instant::now();
        self.listening = false;
        self.pipes.send(command);
        let command = command.to_owned();
        loop {
            let reply = self.pipes.replies.recv_timeout(POLL);
            self.listening = matches!(reply, Ok(Reply::Success(_) | Reply::Failure(_)));
            return match reply {
                Ok(Reply::Success(reply)) => Ok(reply),
                Ok(Reply::Failure(reply)) => Err(GtpError::Refused { command, reply }),
                Ok(Reply::Flood) => Err(GtpError::Flood { command }),
                _ if cancel.is_cancelled() => Err(GtpError::Cancelled),
                // A crashed program's children can hold its pipes open.
                Err(RecvTimeoutError::Timeout) if matches!(self.child.try_wait(), Ok(None)) => {
                    if start.elapsed() < timeout {
                        continue;
                    }
                    Err(GtpError::Hung { command, timeout })
                }
                _ => Err(GtpError::Ended { command, exit_message: self.exit_message() }),
            };
        }
    }

    fn exit_message(&mut self) -> String {
        self.killed = true;
        let status =
            kill(&mut self.child).map_or_else(|error| error.to_string(), |s| s.to_string());
        match self.pipes.last_complaint.recv_timeout(GRACE) {
            Ok(line) if !line.is_empty() => format!("{status}, after writing {:?}", excerpt(&line)),
            _ => status,
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        if self.listening {
            self.pipes.send("quit");
            self.pipes.close(GRACE);
        }
        if !self.killed {
            // There is nobody left to tell, and nothing more to try.
            let _ = kill(&mut self.child);
        }
    }
}

/// Kills a program and its process group, and collects its status.
fn kill(child: &mut Child) -> io::Result<ExitStatus> {
    #[cfg(unix)]
    {
        use rustix::process::{Pid, Signal, kill_process_group};
        // It fails if the group has already gone.
        let _ = kill_process_group(Pid::from_child(child), Signal::KILL);
    }
    child.kill()?;
    child.wait()
}

fn excerpt(text: &str) -> String {
    text.chars().take(200).collect()
}
