//! Runs a tournament: one thread for each concurrent game, and the caller's to record the results.

use std::collections::{BTreeMap, HashSet};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread;

use anyhow::{Context, Result, anyhow, bail};

use super::referee::{Ending, Played, Referee};
use super::schedule::Fixture;
use super::scoreboard::Scoreboard;
use crate::arena::engines::connection::Switchboard;
use crate::arena::engines::fault::Fault;
use crate::arena::engines::player::Player;
use crate::arena::settings::Settings;
use crate::arena::statistics::standings::Finished;
use crate::arena::storage::book::Book;
use crate::arena::storage::journal::Journal;
use crate::arena::storage::record::to_pgn;
use crate::arena::warn;
use crate::position::{Game, Position};
use crate::self_play::openings::{DEFAULT_PLIES, OpeningMaker};
use crate::self_play::stable_hash;

pub(crate) fn run(mut settings: Settings) -> Result<()> {
    let book = load_book(&settings)?;
    let switchboard = Arc::new(Switchboard::new(settings.debug));
    let on_ctrl_c = Arc::clone(&switchboard);
    ctrlc::set_handler(move || on_ctrl_c.stop())?;
    meet_engines(&mut settings, &switchboard)?;

    let book_hash = book.as_ref().map_or(0, |book| book.content_hash);
    let identity = format!("{} {book_hash} {}", settings.variant.start_fen(), settings.identity);
    let id = format!("{:016x}", stable_hash(identity.as_bytes()));
    Tournament { settings, book, switchboard, id }.play()
}

fn load_book(settings: &Settings) -> Result<Option<Book>> {
    let Some(source) = &settings.book else { return Ok(None) };
    let path = source.path.display();
    let book = Book::load(source, &settings.variant, settings.seed).context(path.to_string())?;
    if settings.fixtures().any(|fixture| fixture.opening >= book.len()) {
        warn(&format!("{path} runs out after opening {} and then starts again", book.len()));
    }
    Ok(Some(book))
}

/// Starts each engine once, so that a mistake in its flags is an error and not a row of lost
/// games. Gives each engine a name of its own.
fn meet_engines(settings: &mut Settings, switchboard: &Arc<Switchboard>) -> Result<()> {
    let mut names = HashSet::new();
    let game = Game::new(Position::start(&settings.variant));
    for engine in &mut settings.engines {
        let ready = Player::start(engine, &settings.variant, switchboard)
            .and_then(|mut player| player.new_game(&game).map(|()| player));
        let player = ready.map_err(|fault| match fault {
            Fault::Hung => anyhow!("engine {:?} does not answer; is proto= right?", engine.label()),
            _ => anyhow!("engine {:?} {fault}", engine.label()),
        })?;
        let own_name = player.introduction.name.as_deref().unwrap_or_default();
        engine.name = unique_name([&engine.name, own_name, &engine.command], &mut names);
        for option in &player.introduction.skipped_options {
            warn(&format!("{} has no option {option:?}", engine.name));
        }
        player.quit();
    }
    Ok(())
}

/// The first of the candidates that PGN can hold as a name, numbered if it is taken.
fn unique_name(candidates: [&str; 3], taken: &mut HashSet<String>) -> String {
    let plain = candidates.map(|name| name.replace(char::is_control, " ").trim().to_owned());
    let base = plain.iter().find(|name| !matches!(name.as_str(), "" | "?" | "-"));
    let base = base.map_or("Engine", String::as_str);
    let (mut name, mut number) = (base.to_owned(), 1);
    while !taken.insert(name.clone()) {
        number += 1;
        name = format!("{base} #{number}");
    }
    name
}

struct Tournament {
    settings: Settings,
    book: Option<Book>,
    switchboard: Arc<Switchboard>,
    id: String,
}

impl Tournament {
    fn play(&self) -> Result<()> {
        let (journal, earlier) = self.open_journal()?;
        let numbers: HashSet<u64> = earlier.keys().copied().collect();
        let unplayed = || self.settings.fixtures().filter(|game| !numbers.contains(&game.number));
        let to_play = unplayed().count();
        let earlier: Vec<Finished> = earlier.into_values().collect();
        let mut scoreboard = Scoreboard::new(&self.settings, &earlier, to_play as u64);
        let tables = if scoreboard.is_decided() { 0 } else { self.settings.concurrency };
        let queue = Mutex::new(unplayed());
        let recorded = thread::scope(|scope| {
            let (sender, results) = mpsc::channel();
            let next_fixture = || queue.lock().ok()?.next();
            let open_table = |sender| {
                thread::Builder::new()
                    .spawn_scoped(scope, move || self.referee(next_fixture, sender))
            };
            let opened = std::iter::repeat_n(sender, tables.min(to_play))
                .try_for_each(|sender| open_table(sender).map(drop))
                .context("cannot start a game");
            let recorded = opened.and_then(|()| self.record(results, journal, &mut scoreboard));
            self.switchboard.stop();
            recorded
        })?;
        let is_complete = recorded == to_play || scoreboard.is_decided();
        scoreboard.finish()?;
        match (is_complete, &self.settings.pgn_path) {
            (true, _) => Ok(()),
            (false, Some(_)) => bail!("interrupted; add -resume to the same command to carry on"),
            (false, None) => bail!("interrupted"),
        }
    }

    fn open_journal(&self) -> Result<(Option<Journal>, BTreeMap<u64, Finished>)> {
        let Some(path) = &self.settings.pgn_path else { return Ok(Default::default()) };
        let (journal, earlier) = Journal::open(path, &self.id, self.settings.resume)
            .with_context(|| path.display().to_string())?;
        Ok((Some(journal), earlier.into_iter().collect()))
    }

    /// Plays one game after another until the schedule runs out or the tournament stops.
    fn referee(&self, next: impl Fn() -> Option<Fixture>, results: Sender<(Fixture, Played)>) {
        let mut referee = Referee::new(&self.settings, &self.switchboard);
        let start = Position::start(&self.settings.variant);
        let mut maker = None;
        while let Some(fixture) = next() {
            let opening = match &self.book {
                Some(book) => book.opening(fixture.opening),
                None => maker
                    .get_or_insert_with(|| OpeningMaker::new(self.settings.seed, DEFAULT_PLIES))
                    .opening(&start, fixture.opening),
            };
            let played = referee.play(fixture.seats, opening);
            if played.was_interrupted() || results.send((fixture, played)).is_err() {
                break;
            }
        }
        referee.dismiss_players();
    }

    /// Saves and shows each game as it ends, and returns how many there were.
    fn record(
        &self,
        results: Receiver<(Fixture, Played)>,
        mut journal: Option<Journal>,
        scoreboard: &mut Scoreboard,
    ) -> Result<usize> {
        let mut recorded = 0;
        for (fixture, played) in results {
            // A lack of processes or a missing file says nothing of an engine's play.
            if let Ending::Forfeit(side, fault @ Fault::Unstartable(_)) = &played.ending {
                bail!(
                    "engine {:?} {fault}",
                    self.settings.engines[fixture.seats[side.index()]].name
                );
            }
            let pgn = to_pgn(&played, fixture, &self.id, &self.settings);
            if let Some(journal) = &mut journal {
                journal.append(&pgn.to_string())?;
            }
            // Read from the tags, so that a report made later from the file is the same.
            let game = Finished::read(&pgn.tags, pgn.result)?.context("a game has no result")?;
            scoreboard.add(fixture.number, &game, &played.ending.announcement())?;
            recorded += 1;
            if scoreboard.is_decided() {
                break;
            }
        }
        Ok(recorded)
    }
}
