//! Runs a tournament: one thread for each concurrent game, and the caller's to record the results.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread;

use anyhow::{Context, Result, bail};

use super::knockout::{Bracket, Results};
use super::plan::plan;
use super::referee::{Ending, Played, Referee};
use super::roll_call::meet_engines;
use super::schedule::{Fixture, Format};
use super::scoreboard::Scoreboard;
use super::{affinity, identity};
use crate::arena::dialect::Dialect;
use crate::arena::engines::connection::Switchboard;
use crate::arena::engines::fault::Fault;
use crate::arena::log::{self, Level, warn};
use crate::arena::settings::Settings;
use crate::arena::statistics::standings::Finished;
use crate::arena::storage::Archive;
use crate::arena::storage::book::{Book, BookSettings};
use crate::arena::storage::record::to_pgn;
use gorgon_core::position::Position;
use gorgon_core::search::THREAD_STACK;
use gorgon_core::self_play::openings::{DEFAULT_PLIES, OpeningMaker, no_opening};

/// One long search may be chance.
const MOVES_TO_JUDGE_NODES: u64 = 4;

/// `read` gives the settings that the command has in a dialect, and it is written in `dialect`.
pub(crate) fn run(dialect: Dialect, read: impl Fn(Dialect) -> Result<Settings>) -> Result<()> {
    let settings = read(dialect)?;
    settings.log.as_ref().map(log::open).transpose()?;
    prepare_and_play(settings, read)
        .inspect_err(|error| log::note(Level::Error, &format!("{error:#}")))
}

fn prepare_and_play(settings: Settings, read: impl Fn(Dialect) -> Result<Settings>) -> Result<()> {
    let load = |source: &BookSettings| {
        Book::load(source, &settings.variant).with_context(|| source.path.display().to_string())
    };
    let mut book = settings.book.as_ref().map(load).transpose()?;
    let new_order = identity::orders(&settings)[0];
    let (mut settings, order) =
        identity::resumed(&settings, book.as_ref(), read).unwrap_or((settings, new_order));
    if let Some(book) = &mut book {
        book.arrange(order, settings.seed);
        warn_of_short_book(&mut settings, book);
    }
    let switchboard = Arc::new(Switchboard::new(settings.debug));
    let on_ctrl_c = Arc::clone(&switchboard);
    ctrlc::set_handler(move || on_ctrl_c.stop())?;
    meet_engines(&mut settings, &switchboard)?;

    let (id, has_begun) = (identity::id(&settings, book.as_ref(), order), AtomicBool::new(false));
    let (archive, earlier) = Archive::open(&settings, &id)?;
    settings.warnings.iter().for_each(|warning| warn(warning));
    let mut ledger = Ledger {
        archive,
        scoreboard: Scoreboard::new(&settings, earlier.values()),
        results: earlier.iter().map(|(&number, game)| (number, game.winner)).collect(),
    };
    let tournament = Tournament { settings: &settings, book, switchboard, id, has_begun };
    let is_complete = tournament.play(&mut ledger)?;
    ledger.scoreboard.finish()?;
    if let Some(bracket) = tournament.bracket(&ledger.results) {
        let names: Vec<&str> = settings.engines.iter().map(|engine| engine.name.as_str()).collect();
        write!(io::stdout(), "\n{}", bracket.report(&names))?;
    }
    match (is_complete, &settings.pgn) {
        (true, _) => Ok(()),
        (false, Some(_)) if !settings.resume => {
            bail!("interrupted; add -resume to the same command to carry on")
        }
        (false, Some(_)) => bail!("interrupted; the same command carries on"),
        (false, None) => bail!("interrupted"),
    }
}

fn warn_of_short_book(settings: &mut Settings, book: &Book) {
    let (Some(source), count) = (&settings.book, book.len()) else { return };
    if settings.fixtures().any(|fixture| fixture.opening >= count) {
        let path = source.path.display();
        let warning = format!("{path} runs out after opening {count} and then starts again");
        settings.warnings.push(warning);
    }
}

struct Tournament<'a> {
    settings: &'a Settings,
    book: Option<Book>,
    switchboard: Arc<Switchboard>,
    id: String,
    /// Whether a game has ended, after which `-wait` holds.
    has_begun: AtomicBool,
}

/// Where each result goes.
struct Ledger<'a> {
    archive: Archive,
    scoreboard: Scoreboard<'a>,
    results: Results,
}

type Report = Result<(Fixture, Played)>;

impl Tournament<'_> {
    /// Says whether it was played to its end.
    fn play(&self, ledger: &mut Ledger) -> Result<bool> {
        while let Some(Bracket { unplayed, .. }) = self.bracket(&ledger.results) {
            if unplayed.is_empty() || ledger.scoreboard.is_decided() {
                return Ok(true);
            } else if !self.play_games(unplayed.len(), unplayed.into_iter(), ledger)? {
                return Ok(false);
            }
        }
        let earlier = ledger.results.clone();
        let unplayed =
            || self.settings.fixtures().filter(|game| !earlier.contains_key(&game.number));
        self.play_games(unplayed().count(), unplayed(), ledger)
    }

    fn bracket(&self, results: &Results) -> Option<Bracket> {
        let Settings { schedule, engines, seed, .. } = self.settings;
        (schedule.format == Format::Knockout)
            .then(|| Bracket::new(schedule, engines.len(), *seed, results))
    }

    /// Says whether all were played, or as many as the SPRT needed.
    fn play_games(
        &self,
        count: usize,
        fixtures: impl Iterator<Item = Fixture> + Send,
        ledger: &mut Ledger,
    ) -> Result<bool> {
        ledger.scoreboard.expect(count as u64);
        let tables = if ledger.scoreboard.is_decided() { 0 } else { self.settings.concurrency };
        if count > 0 && tables > 0 && !self.has_begun.load(Ordering::Relaxed) {
            ledger.scoreboard.say(&plan(
                self.settings,
                self.book.as_ref(),
                ledger.results.len(),
            ))?;
        }
        let queue = Mutex::new(fixtures);
        thread::scope(|scope| {
            let (sender, reports) = mpsc::channel();
            let next_fixture = || queue.lock().ok()?.next();
            let open_table = |(table, sender)| {
                let referee = move || self.referee(table, next_fixture, sender);
                // It searches too, to judge openings.
                thread::Builder::new()
                    .stack_size(THREAD_STACK)
                    .spawn_scoped(scope, referee)
                    .map(drop)
            };
            let opened = (std::iter::repeat_n(sender, tables.min(count)).enumerate())
                .try_for_each(open_table)
                .context("cannot start a game");
            let recorded = opened.and_then(|()| self.record(reports, ledger));
            if !recorded.as_ref().is_ok_and(|&recorded| recorded == count) {
                self.switchboard.stop();
            }
            Ok(recorded? == count || ledger.scoreboard.is_decided())
        })
    }

    /// Plays one game after another until the schedule runs out or the tournament stops.
    fn referee(&self, table: usize, next: impl Fn() -> Option<Fixture>, reports: Sender<Report>) {
        if let Some(Err(error)) = self.settings.cpus.get(table).map(|cpus| affinity::bind(cpus)) {
            return drop(reports.send(Err(error)));
        }
        let mut referee = Referee::new(self.settings, &self.switchboard);
        let start = Position::start(&self.settings.variant);
        let mut maker = None;
        while let Some(fixture) = next() {
            if self.has_begun.load(Ordering::Relaxed) {
                self.switchboard.pause(self.settings.wait);
            }
            let opening = match &self.book {
                Some(book) => book.opening(fixture.opening),
                None if self.settings.from_start => {
                    no_opening(&start, self.settings.seed, fixture.opening)
                }
                None => maker
                    .get_or_insert_with(|| OpeningMaker::new(self.settings.seed, DEFAULT_PLIES))
                    .opening(&start, fixture.opening),
            };
            let played = referee.play(fixture.seats, opening);
            self.has_begun.store(true, Ordering::Relaxed);
            if played.was_interrupted() || reports.send(Ok((fixture, played))).is_err() {
                break;
            }
        }
        referee.dismiss_players();
    }

    /// Saves and shows each game as it ends, and returns how many there were.
    fn record(&self, reports: Receiver<Report>, ledger: &mut Ledger) -> Result<usize> {
        let mut recorded = 0;
        for report in reports {
            let (fixture, played) = report?;
            // A lack of processes or a missing file says nothing of an engine's play.
            if let Ending::Forfeit(side, fault @ Fault::Unstartable(_)) = &played.ending {
                let engine = &self.settings.engines[fixture.seats[side.index()]];
                bail!("engine {:?} {fault}", engine.name);
            }
            let pgn = to_pgn(&played, fixture, &self.id, self.settings);
            ledger.archive.add(&pgn, played.game.position())?;
            // Read from the tags, so that a report made later from the file is the same.
            let game = Finished::read(&pgn.tags, pgn.result, [])?;
            let game = game.context("a game has no result")?;
            ledger.results.insert(fixture.number, game.winner);
            ledger.scoreboard.add(fixture.number, &game, &played.ending.announcement())?;
            recorded += 1;
            fixture
                .seats
                .iter()
                .try_for_each(|&seat| self.check_nodes(seat, &ledger.scoreboard))?;
            if ledger.scoreboard.is_decided() {
                break;
            }
        }
        Ok(recorded)
    }

    /// An engine may keep its limit in the one position of the roll call, and not in a game.
    fn check_nodes(&self, seat: usize, scoreboard: &Scoreboard) -> Result<()> {
        let (engine, nodes) = (&self.settings.engines[seat], scoreboard.spending(seat).nodes);
        // What it searches in its opponent's time is beyond the limit.
        let Some(limit) = engine.nodes.filter(|_| !engine.ponders) else { return Ok(()) };
        match nodes.mean().filter(|_| nodes.moves >= MOVES_TO_JUDGE_NODES) {
            Some(mean) if mean > engine.most_nodes_for(limit) as f64 => {
                let evidence = format!("asked for {limit}, it searched {mean:.0} a move");
                bail!("engine {:?} {}", engine.name, Fault::IgnoresNodes(evidence))
            }
            _ => Ok(()),
        }
    }
}
