//! Lines to and from an engine. Nothing that the engine does can block the referee or fill its
//! memory: each pipe has a thread of its own, and what is read is bounded.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::contestant::Contestant;
use super::fault::Fault;
use super::process_group::ProcessGroup;

const MAX_LINE_BYTES: usize = 1 << 18;
const MAX_ANSWER_BYTES: usize = 1 << 25;
const MAX_ANSWER_LINES: usize = 200_000;
const QUEUED_LINES: usize = 256;
/// How often a wait looks up to see whether the engine has died or the tournament is stopping.
const GLANCE: Duration = Duration::from_millis(50);
const TIME_TO_QUIT: Duration = Duration::from_secs(1);

/// What all of a tournament's connections share.
#[derive(Default)]
pub(crate) struct Switchboard {
    stopping: AtomicBool,
    opened: AtomicUsize,
    /// When the tournament began, if the traffic is to be shown.
    debug_since: Option<Instant>,
}

impl Switchboard {
    pub(crate) fn new(debug: bool) -> Self {
        Self { debug_since: debug.then(Instant::now), ..Self::default() }
    }

    pub(crate) fn stop(&self) {
        self.stopping.store(true, Ordering::Relaxed);
    }

    pub(crate) fn is_stopping(&self) -> bool {
        self.stopping.load(Ordering::Relaxed)
    }
}

pub(crate) struct Line {
    pub(crate) text: String,
    /// Taken as the line is read, so an engine is not charged for the referee's delays.
    pub(crate) at: Instant,
}

pub(crate) struct Connection {
    group: ProcessGroup,
    input: Sender<String>,
    output: Receiver<Result<Line, Fault>>,
    switchboard: Arc<Switchboard>,
    label: String,
    pub(crate) patience: Duration,
    answer_bytes: usize,
    answer_lines: usize,
}

impl Connection {
    pub(crate) fn open(engine: &Contestant, switchboard: &Arc<Switchboard>) -> io::Result<Self> {
        let mut group = ProcessGroup::spawn(&mut command_for(engine)?)?;
        let pipes = group.child.stdin.take().zip(group.child.stdout.take());
        let (mut stdin, stdout) = pipes.expect("both were asked for");
        let (input, commands) = mpsc::channel::<String>();
        let (lines, output) = mpsc::sync_channel(QUEUED_LINES);
        thread::Builder::new()
            .spawn(move || commands.iter().try_for_each(|text| stdin.write_all(text.as_bytes())))?;
        thread::Builder::new().spawn(move || read_lines(stdout, &lines))?;
        let number = switchboard.opened.fetch_add(1, Ordering::Relaxed);
        Ok(Self {
            group,
            input,
            output,
            switchboard: Arc::clone(switchboard),
            label: format!("{}({number})", engine.label()),
            patience: engine.patience(),
            answer_bytes: 0,
            answer_lines: 0,
        })
    }

    /// Sends one or more lines. If the engine has died, the next read says so.
    pub(crate) fn send(&self, commands: &str) {
        self.show('>', commands);
        let _ = self.input.send(format!("{commands}\n"));
    }

    /// Sends a question, whose answer has a fresh allowance of output.
    pub(crate) fn ask(&mut self, commands: &str) {
        (self.answer_bytes, self.answer_lines) = (0, 0);
        self.send(commands);
    }

    /// Asks, and returns the lines that come before the one that `ends` the answer.
    pub(crate) fn exchange(
        &mut self,
        commands: &str,
        ends: impl Fn(&str) -> bool,
    ) -> Result<Vec<String>, Fault> {
        self.ask(commands);
        let deadline = Instant::now() + self.patience;
        let mut lines = Vec::new();
        loop {
            let line = self.next_line(deadline)?.ok_or(Fault::Hung)?;
            if ends(&line.text) {
                return Ok(lines);
            }
            lines.push(line.text);
        }
    }

    /// The next line, unless none came by `deadline`.
    pub(crate) fn next_line(&mut self, deadline: Instant) -> Result<Option<Line>, Fault> {
        // A child of the engine can hold the pipe open after the engine itself has died.
        let mut has_exited = false;
        loop {
            if self.switchboard.is_stopping() {
                return Err(Fault::Interrupted);
            }
            let left = deadline.saturating_duration_since(Instant::now());
            match self.output.recv_timeout(left.min(GLANCE)) {
                Ok(line) => return self.admit(line?).map(|l| (l.at <= deadline).then_some(l)),
                Err(RecvTimeoutError::Disconnected) => return Err(self.crash()),
                Err(RecvTimeoutError::Timeout) if has_exited => return Err(self.crash()),
                Err(RecvTimeoutError::Timeout) if left <= GLANCE => return Ok(None),
                Err(RecvTimeoutError::Timeout) => {
                    has_exited = self.exit_status(Duration::ZERO).is_some()
                }
            }
        }
    }

    /// Gives the engine a moment to end by itself.
    pub(crate) fn close(mut self) {
        self.send("quit");
        self.exit_status(TIME_TO_QUIT);
    }

    fn admit(&mut self, line: Line) -> Result<Line, Fault> {
        self.show('<', &line.text);
        self.answer_bytes += line.text.len();
        self.answer_lines += 1;
        let floods = self.answer_bytes > MAX_ANSWER_BYTES || self.answer_lines > MAX_ANSWER_LINES;
        if floods { Err(Fault::Flooded) } else { Ok(line) }
    }

    fn crash(&mut self) -> Fault {
        let status = self.exit_status(TIME_TO_QUIT);
        Fault::Crashed(status.unwrap_or_else(|| "it closed its output".to_owned()))
    }

    fn exit_status(&mut self, wait: Duration) -> Option<String> {
        let deadline = Instant::now() + wait;
        loop {
            match self.group.child.try_wait().ok()? {
                Some(status) => return Some(status.to_string()),
                None if Instant::now() >= deadline => return None,
                None => thread::sleep(Duration::from_millis(1)),
            }
        }
    }

    fn show(&self, direction: char, text: &str) {
        let Some(since) = self.switchboard.debug_since else { return };
        let (time, mut out) = (since.elapsed().as_millis(), io::stdout().lock());
        for line in text.lines() {
            // The next result to be printed reports a closed output.
            let _ = writeln!(out, "{time} {direction}{}: {line}", self.label);
        }
    }
}

fn read_lines(output: impl Read, lines: &SyncSender<Result<Line, Fault>>) {
    let (mut output, mut bytes) = (BufReader::new(output), Vec::new());
    loop {
        bytes.clear();
        let line = match output.by_ref().take(MAX_LINE_BYTES as u64).read_until(b'\n', &mut bytes) {
            Ok(0) | Err(_) => return,
            Ok(MAX_LINE_BYTES) => Err(Fault::Flooded),
            Ok(_) => {
                let at = Instant::now();
                Ok(Line { text: String::from_utf8_lossy(&bytes).trim().to_owned(), at })
            }
        };
        if lines.send(line).is_err() {
            return;
        }
    }
}

fn command_for(engine: &Contestant) -> io::Result<Command> {
    let directory = engine.directory.as_deref();
    if let Some(missing) = directory.filter(|directory| !directory.is_dir()) {
        return Err(io::Error::other(format!("{} is not a directory", missing.display())));
    }
    // The command is a path, which may hold spaces, or else a program with its arguments.
    let words = match locate(&engine.command, directory) {
        Some(_) => vec![engine.command.clone()],
        None => shlex::split(&engine.command).unwrap_or_default(),
    };
    let (program, arguments) =
        words.split_first().ok_or_else(|| io::Error::other("its command cannot be read"))?;
    let mut command = Command::new(locate(program, directory).unwrap_or_else(|| program.into()));
    command.args(arguments).args(&engine.arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
    command.stderr(match &engine.stderr {
        Some(path) => (File::options().create(true).append(true).open(path))
            .map_err(|error| io::Error::other(format!("{}: {error}", path.display())))?
            .into(),
        None => Stdio::null(),
    });
    if let Some(directory) = directory {
        command.current_dir(directory);
    }
    Ok(command)
}

/// The file that `program` names, from the engine's directory or else from ours.
fn locate(program: &str, directory: Option<&Path>) -> Option<PathBuf> {
    let as_path = program.contains(std::path::is_separator).then(|| PathBuf::from(program));
    let mut places = directory.map(|directory| directory.join(program)).into_iter().chain(as_path);
    std::path::absolute(places.find(|path| path.is_file())?).ok()
}
