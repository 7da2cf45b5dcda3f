//! A program's three streams. Threads serve them, because any read or write can block for ever.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    process::Child,
    sync::mpsc::{self, Receiver, Sender},
    thread,
    time::{Duration, Instant},
};

/// The most that a program may write for one command.
const MAX_REPLY_BYTES: u64 = 1 << 20;

#[derive(Debug, PartialEq)]
pub(super) enum Reply {
    Success(String),
    Failure(String),
    Flood,
    Closed,
}

#[derive(Debug)]
pub(super) struct Pipes {
    commands: Option<Sender<String>>,
    /// Each command gets one reply.
    pub(super) replies: Receiver<Reply>,
    /// The last line on standard error, once that is closed.
    pub(super) last_complaint: Receiver<String>,
}

impl Pipes {
    pub(super) fn attach(child: &mut Child) -> io::Result<Pipes> {
        let streams = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (Some(stdin), Some(stdout), Some(stderr)) = streams else {
            return Err(io::Error::other("its streams are not piped"));
        };
        let (commands, commands_in) = mpsc::channel();
        let (replies_out, replies) = mpsc::channel();
        let (complaint_out, last_complaint) = mpsc::channel();
        thread::Builder::new().spawn(move || converse(stdin, stdout, commands_in, &replies_out))?;
        thread::Builder::new().spawn(move || complaint_out.send(last_line(stderr)))?;
        Ok(Pipes { commands: Some(commands), replies, last_complaint })
    }

    pub(super) fn send(&self, command: &str) {
        if let Some(commands) = &self.commands {
            // A failure shows as the lack of a reply.
            let _ = commands.send(format!("{command}\n"));
        }
    }

    /// Ends the program's input, and waits at most this long for its output to end.
    pub(super) fn close(&mut self, patience: Duration) {
        self.commands = None;
        let start = Instant::now();
        while self.replies.recv_timeout(patience.saturating_sub(start.elapsed())).is_ok() {}
    }
}

fn converse(
    mut stdin: impl Write,
    stdout: impl Read,
    commands: Receiver<String>,
    replies: &Sender<Reply>,
) -> io::Result<u64> {
    let mut stdout = BufReader::new(stdout);
    for command in commands {
        stdin.write_all(command.as_bytes())?;
        if replies.send(read_reply(&mut stdout)?).is_err() {
            break;
        }
    }
    drop(stdin);
    io::copy(&mut stdout.take(MAX_REPLY_BYTES), &mut io::sink())
}

/// Reads up to the empty line that ends a reply, skipping any banner or log before it.
fn read_reply(stdout: impl BufRead) -> io::Result<Reply> {
    let (mut stdout, mut reply) = (stdout.take(MAX_REPLY_BYTES), String::new());
    loop {
        let mut bytes = Vec::new();
        if stdout.read_until(b'\n', &mut bytes)? == 0 {
            return Ok(if stdout.limit() == 0 { Reply::Flood } else { Reply::Closed });
        }
        let line = String::from_utf8_lossy(&bytes);
        if reply.is_empty() && !starts_reply(&line) {
            continue;
        }
        if line.trim().is_empty() {
            let text = reply[1..].trim().into();
            return Ok(if reply.starts_with('=') {
                Reply::Success(text)
            } else {
                Reply::Failure(text)
            });
        }
        reply += &line;
    }
}

/// A banner's rule of `=====` is no reply.
fn starts_reply(line: &str) -> bool {
    line.strip_prefix(['=', '?']).is_some_and(|rest| !rest.starts_with(['=', '?']))
}

fn last_line(stream: impl Read) -> String {
    let (mut stream, mut line, mut last) = (BufReader::new(stream), Vec::new(), Vec::new());
    while (&mut stream).take(MAX_REPLY_BYTES).read_until(b'\n', &mut line).is_ok_and(|n| n > 0) {
        if !line.trim_ascii().is_empty() {
            last.clone_from(&line);
        }
        line.clear();
    }
    String::from_utf8_lossy(last.trim_ascii()).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn replies_are_found_among_banners_and_line_endings() {
        let mut output = &b"=====\nEngine \xff 1.0\n\n= F5\r\n\r\n=\n\n= a\nb\n\n? no\n\n= cut"[..];
        for text in ["F5", "", "a\nb"] {
            assert_eq!(read_reply(&mut output).unwrap(), Reply::Success(text.into()));
        }
        assert_eq!(read_reply(&mut output).unwrap(), Reply::Failure("no".into()));
        assert_eq!(read_reply(&mut output).unwrap(), Reply::Closed);
        assert_eq!(read_reply(BufReader::new(io::repeat(b'x'))).unwrap(), Reply::Flood);
    }
}
