//! When the engine searches, and what it says of that: its move, pondering and analysis.

use std::time::{Duration, Instant};

use super::mouse::Mouse;
use super::{Message, Mode, Xboard};
use gorgon_core::board::Color;
use gorgon_core::engine::{BestMove, Bound, Event, Limits, Line, Score};
use gorgon_core::notation::cecp::MATE_SCORE;
use gorgon_core::position::{Game, Move, Outcome, Position};

/// A draw is accepted at this score or below.
const DRAW_SCORE: i32 = -50;

const HINT_NODES: u64 = 20_000;

pub(super) struct Search {
    number: u64,
    purpose: Purpose,
    position: Position,
    latest: Option<Line>,
}

#[derive(Clone, Copy)]
enum Purpose {
    /// The engine's move, on a clock that has run since then.
    Move(Instant),
    /// The reply to the expected move, planned with so much time on the clock.
    Ponder(Move, Option<Duration>),
    Analysis,
}

impl Xboard {
    fn purpose(&self) -> Option<Purpose> {
        self.search.as_ref().map(|search| search.purpose)
    }

    pub(super) fn is_thinking(&self) -> bool {
        matches!(self.purpose(), Some(Purpose::Move(_)))
    }

    pub(super) fn ping(&mut self, tag: &str) {
        self.pending_pings.push(format!("pong {tag}"));
        if !self.is_thinking() {
            self.answer_pings();
        }
    }

    fn answer_pings(&mut self) {
        let pongs = std::mem::take(&mut self.pending_pings);
        self.say_all(pongs);
    }

    /// Abandons any search. What it has yet to report is recognised by its number and dropped.
    pub(super) fn halt(&mut self) {
        self.session.engine.stop();
        self.search = None;
        self.answer_pings();
    }

    pub(super) fn set_mode(&mut self, mode: Mode) {
        self.halt();
        self.mode = mode;
    }

    fn check_position(&self) -> Result<(), String> {
        self.refusal.clone().map_or(Ok(()), Err)
    }

    /// Told to move, the engine does so even where it could claim a draw.
    pub(super) fn go(&mut self) -> Result<(), String> {
        self.check_position()?;
        self.set_mode(Mode::Play(self.record.side_to_move()));
        if self.plays_a_person() {
            self.finish_push();
        }
        if self.is_on_move() {
            self.think();
        }
        Ok(())
    }

    fn is_on_move(&self) -> bool {
        self.mode == Mode::Play(self.record.side_to_move()) && !self.record.is_mid_push()
    }

    /// Goes on from a half-move that the GUI sent.
    pub(super) fn answer_move(&mut self) {
        if !matches!(self.mode, Mode::Play(_)) {
            self.position_changed();
        } else if self.record.is_mid_push() {
            // Pondering goes on until the whole move is known.
        } else if let Some(outcome) = self.record.game().outcome() {
            self.halt();
            self.say(result(self.record.position(), outcome));
        } else if !self.is_on_move() {
            self.halt();
        } else if !self.hit_ponder() {
            self.think();
        }
    }

    pub(super) fn position_changed(&mut self) {
        self.excluded.clear();
        self.mouse = Mouse::default();
        self.halt();
        self.restart_background_search();
    }

    /// Analysis starts again, and pondering is given up.
    pub(super) fn restart_background_search(&mut self) {
        if !self.is_thinking() {
            self.halt();
        }
        if self.mode == Mode::Analyze && self.refusal.is_none() && !self.record.is_mid_push() {
            let mut search_moves = self.record.position().legal_moves();
            search_moves.retain(|mv| !self.excluded.contains(mv));
            if !search_moves.is_empty() {
                let mut limits = Limits::default();
                (limits.search_moves, limits.infinite) = (search_moves, true);
                self.start(&self.record.game().clone(), limits, Purpose::Analysis);
            }
        }
    }

    pub(super) fn analyze(&mut self) -> Result<(), String> {
        self.set_mode(Mode::Analyze);
        self.restart_background_search();
        self.check_position()
    }

    pub(super) fn set_excluded(&mut self, text: &str, exclude: bool) -> Result<(), String> {
        let position = self.record.position();
        let moves = match text {
            "all" => position.legal_moves(),
            _ => moves_named(position, text).ok_or("illegal move")?,
        };
        self.excluded.retain(|mv| !moves.contains(mv));
        self.excluded.extend(moves.into_iter().filter(|_| exclude));
        self.restart_background_search();
        Ok(())
    }

    pub(super) fn set_pondering(&mut self, ponders: bool) {
        self.ponders = ponders;
        if !ponders && matches!(self.purpose(), Some(Purpose::Ponder(..))) {
            self.halt();
        }
    }

    pub(super) fn move_now(&self) {
        if self.is_thinking() {
            self.session.engine.stop();
        }
    }

    fn think(&mut self) {
        let limits = self.time.limits(self.record.plies());
        self.start(&self.record.game().clone(), limits, Purpose::Move(Instant::now()));
    }

    fn ponder(&mut self, expected: Move) {
        let mut game = self.record.game().clone();
        if game.play(expected).is_ok() && game.outcome().is_none() {
            self.say(format!("Hint: {}", self.record.position().cecp(expected)));
            let mut limits = self.time.limits(self.record.plies() + 1);
            limits.ponder = true;
            self.start(&game, limits, Purpose::Ponder(expected, self.time.remaining));
        }
    }

    /// Makes pondering the search for the move, if its guesses at the move and the clock held.
    fn hit_ponder(&mut self) -> bool {
        let Some(search) = &mut self.search else { return false };
        let Purpose::Ponder(expected, planned) = search.purpose else { return false };
        let has_time = self.time.remaining >= planned.map(|time| time - time / 8);
        let is_hit = has_time && self.record.game().moves().last() == Some(&expected);
        if is_hit {
            search.purpose = Purpose::Move(Instant::now());
            self.session.engine.ponder_hit();
        }
        is_hit
    }

    fn start(&mut self, game: &Game, limits: Limits, purpose: Purpose) {
        if let Some(news) = self.session.evaluation_news(game.position().variant()) {
            news.refusal.inspect(|cause| self.tell_error(cause));
            if self.takes_comments {
                self.say(format!("# {}", news.line));
            }
        }
        self.searches_begun += 1;
        let (number, inbox) = (self.searches_begun, self.inbox.clone());
        let position = game.position().clone();
        self.search = Some(Search { number, purpose, position, latest: None });
        // After `quit` nobody is listening.
        let listener = move |event| drop(inbox.send(Message::Search(number, event)));
        self.session.engine.go(game, limits, listener);
    }

    pub(super) fn follow_search(&mut self, number: u64, event: Event) {
        let Some(mut search) = self.search.take_if(|search| search.number == number) else {
            return;
        };
        match (event, search.purpose) {
            (Event::Line(line), _) => {
                if line.bound == Bound::Exact && (self.posts || self.mode == Mode::Analyze) {
                    self.say(self.thinking_line(&search.position, &line));
                }
                search.latest = Some(line).filter(|line| line.rank == 1).or(search.latest);
                self.search = Some(search);
            }
            (Event::Done(best), Purpose::Move(since)) => {
                self.make_move(&best, since.elapsed());
                self.answer_pings();
            }
            (Event::Done(_), _) => {}
            _ => self.search = Some(search),
        }
    }

    fn make_move(&mut self, best: &BestMove, elapsed: Duration) {
        if let Some(mv) = best.best {
            self.time.charge(self.time.cost(elapsed, best.nodes), self.record.plies());
            self.wants_draw = score_number(best.score) <= DRAW_SCORE;
            let plies = self.record.play(mv);
            // By the time of a claim after the move, the opponent may have moved on.
            if self.record.game().outcome().is_some_and(|outcome| outcome.winner().is_none()) {
                self.say("offer draw");
            }
            self.send_plies(&plies);
        }
        // XBoard knows no check where captures explode, and between engines it punishes a claim of
        // mate as false. It does accept the loser's word.
        let leaves_claim =
            self.opponent_is_engine && self.record.position().rules().captures.explode;
        match (self.record.game().outcome(), best.ponder) {
            (Some(Outcome::Checkmate { .. }), _) if leaves_claim => {}
            (Some(outcome), _) => self.say(result(self.record.position(), outcome)),
            (None, Some(expected)) if self.ponders => self.ponder(expected),
            _ => {}
        }
    }

    fn thinking_line(&self, position: &Position, line: &Line) -> String {
        let (score, time) = (score_number(line.score), self.centiseconds(line));
        let mut text = format!("{} {score} {time} {}", line.depth, line.nodes);
        let mut position = position.clone();
        for &mv in &line.moves {
            text += &format!(" {}", position.cecp(mv));
            position = position.after(mv);
        }
        text
    }

    fn centiseconds(&self, line: &Line) -> u128 {
        self.time.cost(line.time, line.nodes).as_millis() / 10
    }

    /// The search reports only whole depths, at which no move is left to try.
    pub(super) fn report_status(&self) {
        if let Some(Search { latest: Some(line), position, .. }) = &self.search {
            let (time, moves) = (self.centiseconds(line), position.legal_moves().len());
            self.say(format!("stat01: {time} {} {} 0 {moves}", line.nodes, line.depth));
        }
    }

    pub(super) fn hint(&mut self) {
        let hint = match &self.search {
            _ if self.refusal.is_some() || self.record.is_mid_push() => None,
            Some(Search { purpose: Purpose::Ponder(expected, _), .. }) => Some(*expected),
            Some(search) => search.latest.as_ref().and_then(|line| line.moves.first().copied()),
            None => self.session.engine.search(self.record.game(), &Limits::nodes(HINT_NODES)).best,
        };
        self.say_all(hint.map(|mv| format!("Hint: {}", self.record.position().cecp(mv))));
    }
}

fn score_number(score: Score) -> i32 {
    match score {
        Score::Centipawns(centipawns) => centipawns,
        Score::Mate(moves) if moves > 0 => MATE_SCORE + moves,
        Score::Mate(moves) => moves - MATE_SCORE,
    }
}

fn result(position: &Position, outcome: Outcome) -> String {
    let score = match outcome.winner() {
        Some(Color::White) => "1-0",
        Some(Color::Black) => "0-1",
        None => "1/2-1/2",
    };
    let words = position.outcome_in_words(outcome).replace('}', ")");
    format!("{score} {{{words}}}")
}

/// The moves that `exclude` means; with no promotion letter, all the choices. XBoard sends its
/// internal form: a rank is one character, so `:` is 10, and `;` and a turning point may follow.
fn moves_named(position: &Position, text: &str) -> Option<Vec<Move>> {
    let text = match text.as_bytes() {
        &[
            file @ b'a'..=b'p',
            rank @ b'0'..=b'@',
            to_file,
            to_rank @ b'0'..=b'@',
            ref rest @ ..,
        ] if !rest.first().is_some_and(u8::is_ascii_digit) => {
            let square = |file, rank: u8| format!("{}{}", char::from(file), rank - b'0');
            let letter = rest.last().copied().filter(u8::is_ascii_alphabetic).map(char::from);
            square(file, rank) + &square(to_file, to_rank) + &String::from_iter(letter)
        }
        _ => text.to_owned(),
    };
    if let Ok(mv) = position.parse_cecp(&text) {
        return Some(vec![mv]);
    }
    let mut promotions = position.legal_moves();
    promotions.retain(|&mv| position.cecp(mv).trim_end_matches(char::is_alphabetic) == text);
    Some(promotions).filter(|moves| !moves.is_empty())
}
