//! Runs a tournament: one thread for each concurrent game, and the caller's to record the results.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread;

use anyhow::{Context, Result, bail};

use super::affinity;
use super::knockout::{Bracket, Results};
use super::referee::{Ending, Played, Referee};
use super::roll_call::meet_engines;
use super::schedule::{Fixture, Format};
use super::scoreboard::Scoreboard;
use crate::arena::engines::connection::Switchboard;
use crate::arena::engines::fault::Fault;
use crate::arena::log::{self, Level, warn};
use crate::arena::settings::Settings;
use crate::arena::statistics::standings::Finished;
use crate::arena::storage::Archive;
use crate::arena::storage::book::{Book, Order};
use crate::arena::storage::record::to_pgn;
use crate::position::Position;
use crate::self_play::openings::{DEFAULT_PLIES, OpeningMaker};
use crate::self_play::stable_hash;

pub(crate) fn run(settings: Settings) -> Result<()> {
    settings.log.as_ref().map(log::open).transpose()?;
    prepare_and_play(settings).inspect_err(|error| log::note(Level::Error, &format!("{error:#}")))
}

fn prepare_and_play(mut settings: Settings) -> Result<()> {
    let mut book = load_book(&mut settings)?;
    let switchboard = Arc::new(Switchboard::new(settings.debug));
    let on_ctrl_c = Arc::clone(&switchboard);
    ctrlc::set_handler(move || on_ctrl_c.stop())?;
    meet_engines(&mut settings, &switchboard)?;

    // A tournament that was begun with the book in the former order carries on in it.
    let orders = settings.book.as_ref().map_or(&[Order::AsWritten][..], |book| book.orders());
    let ids: Vec<String> =
        orders.iter().map(|&order| id(&settings, book.as_ref(), order)).collect();
    let (archive, earlier) = Archive::open(&settings, &ids)?;
    if let Some(book) = &mut book {
        book.arrange(orders[earlier.id_index], settings.seed);
    }
    settings.warnings.iter().for_each(|warning| warn(warning));

    let (id, has_begun) = (ids[earlier.id_index].clone(), AtomicBool::new(false));
    let mut ledger = Ledger {
        archive,
        scoreboard: Scoreboard::new(&settings, earlier.games.values()),
        results: earlier.games.iter().map(|(&number, game)| (number, game.winner)).collect(),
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
        (false, Some(_)) => bail!("interrupted; add -resume to the same command to carry on"),
        (false, None) => bail!("interrupted"),
    }
}

fn load_book(settings: &mut Settings) -> Result<Option<Book>> {
    let Some(source) = &settings.book else { return Ok(None) };
    let path = source.path.display();
    let book = Book::load(source, &settings.variant).context(path.to_string())?;
    if settings.fixtures().any(|fixture| fixture.opening >= book.len()) {
        let warning = format!("{path} runs out after opening {} and then starts again", book.len());
        settings.warnings.push(warning);
    }
    Ok(Some(book))
}

/// A hash of all that decides how the games go.
fn id(settings: &Settings, book: Option<&Book>, order: Order) -> String {
    let book_hash = book.map_or(0, |book| book.content_hash);
    let mark = if order == Order::Shuffled { " shuffled" } else { "" };
    let identity =
        format!("{} {book_hash} {}{mark}", settings.variant.start_fen(), settings.identity);
    format!("{:016x}", stable_hash(identity.as_bytes()))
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
        let queue = Mutex::new(fixtures);
        thread::scope(|scope| {
            let (sender, reports) = mpsc::channel();
            let next_fixture = || queue.lock().ok()?.next();
            let open_table = |(table, sender)| {
                let referee = move || self.referee(table, next_fixture, sender);
                thread::Builder::new().spawn_scoped(scope, referee).map(drop)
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
            let game = Finished::read(&pgn.tags, pgn.result)?.context("a game has no result")?;
            ledger.results.insert(fixture.number, game.winner);
            ledger.scoreboard.add(fixture.number, &game, &played.ending.announcement())?;
            recorded += 1;
            if ledger.scoreboard.is_decided() {
                break;
            }
        }
        Ok(recorded)
    }
}
