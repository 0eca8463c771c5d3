//! Lines to and from an engine. Nothing that the engine does can block the referee or fill its
//! memory: each pipe has a thread of its own, and what is read is bounded.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::contestant::Contestant;
use super::fault::Fault;
use super::launch::command_for;
use super::process_group::ProcessGroup;
use crate::arena::log::{self, Level};
use gorgon_core::files::text::{decode, printable};

const MAX_LINE_BYTES: usize = 1 << 18;
const MAX_ANSWER_BYTES: usize = 1 << 25;
const MAX_ANSWER_LINES: usize = 200_000;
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

    /// Sleeps, but not past the tournament's stop.
    pub(crate) fn pause(&self, time: Duration) {
        let end = Instant::now() + time;
        while !self.is_stopping() && Instant::now() < end {
            thread::sleep(end.saturating_duration_since(Instant::now()).min(GLANCE));
        }
    }
}

/// How much an engine has said since it was last asked. It is counted as it is read, so that a
/// pondering engine, to which nobody listens yet, is never held up by a full pipe.
#[derive(Default)]
struct Allowance {
    bytes: AtomicUsize,
    lines: AtomicUsize,
}

impl Allowance {
    fn renew(&self) {
        self.bytes.store(0, Ordering::Relaxed);
        self.lines.store(0, Ordering::Relaxed);
    }

    fn admits(&self, line_bytes: usize) -> bool {
        line_bytes < MAX_LINE_BYTES
            && self.bytes.fetch_add(line_bytes, Ordering::Relaxed) < MAX_ANSWER_BYTES
            && self.lines.fetch_add(1, Ordering::Relaxed) < MAX_ANSWER_LINES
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
    allowance: Arc<Allowance>,
}

impl Connection {
    pub(crate) fn open(engine: &Contestant, switchboard: &Arc<Switchboard>) -> io::Result<Self> {
        let mut group = ProcessGroup::spawn(&mut command_for(engine)?)?;
        let pipes = group.child.stdin.take().zip(group.child.stdout.take());
        let (mut stdin, stdout) = pipes.expect("both were asked for");
        let (input, commands) = mpsc::channel::<String>();
        let (lines, output) = mpsc::channel();
        let allowance = Arc::<Allowance>::default();
        let counted = Arc::clone(&allowance);
        thread::Builder::new()
            .spawn(move || commands.iter().try_for_each(|text| stdin.write_all(text.as_bytes())))?;
        thread::Builder::new().spawn(move || read_lines(stdout, &lines, &counted))?;
        let number = switchboard.opened.fetch_add(1, Ordering::Relaxed);
        Ok(Self {
            group,
            input,
            output,
            switchboard: Arc::clone(switchboard),
            label: format!("{}({number})", engine.label()),
            patience: engine.patience(),
            allowance,
        })
    }

    /// Sends one or more lines. If the engine has died, the next read says so.
    pub(crate) fn send(&self, commands: &str) {
        self.show('>', commands);
        let _ = self.input.send(format!("{commands}\n"));
    }

    /// Sends a question, whose answer has a fresh allowance of output.
    pub(crate) fn ask(&mut self, commands: &str) {
        self.allowance.renew();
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
                Ok(line) => {
                    let line = line?;
                    self.show('<', &line.text);
                    return Ok((line.at <= deadline).then_some(line));
                }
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
        if self.switchboard.debug_since.is_none() && !log::keeps(Level::Trace) {
            return;
        }
        for line in text.lines() {
            let line = format!("{direction}{}: {}", self.label, printable(line));
            log::note(Level::Trace, &line);
            if let Some(since) = self.switchboard.debug_since {
                // The next result to be printed reports a closed output.
                let _ = writeln!(io::stdout(), "{} {line}", since.elapsed().as_millis());
            }
        }
    }
}

fn read_lines(output: impl Read, lines: &Sender<Result<Line, Fault>>, allowance: &Allowance) {
    let (mut output, mut bytes) = (BufReader::new(output), Vec::new());
    loop {
        bytes.clear();
        let line = match output.by_ref().take(MAX_LINE_BYTES as u64).read_until(b'\n', &mut bytes) {
            Ok(0) | Err(_) => return,
            Ok(length) if allowance.admits(length) => {
                let at = Instant::now();
                Ok(Line { text: decode(&bytes).trim().to_owned(), at })
            }
            Ok(_) => Err(Fault::Flooded),
        };
        let is_last = line.is_err();
        if lines.send(line).is_err() || is_last {
            return;
        }
    }
}
