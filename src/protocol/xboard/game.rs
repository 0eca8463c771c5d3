//! The commands that choose a game and change its position.

use super::mouse::{self, Mouse};
use super::options::NORMAL;
use super::record::{Record, Refusal};
use super::{Mode, Xboard, setup};
use gorgon_core::board::{Color, Square};
use gorgon_core::catalog::DEFAULT_VARIANT;
use gorgon_core::notation::cecp::NULL_MOVES;
use gorgon_core::notation::{excerpt, xboard_fen};
use gorgon_core::position::Position;
use gorgon_core::variant::Variant;

/// Cute Chess plays this before it sets up a position with Black to move, and takes a refusal for
/// a false claim.
const DUMMY_MOVE: &str = "b2b3";

/// The game that the GUI asked for.
#[derive(Default)]
pub(super) struct Selection {
    /// `None` for the game that `new` returns to.
    name: Option<String>,
    /// `VariantRules`. They need not fit that game, since `variant` usually follows.
    rules: String,
    has_warned_of_legality_test: bool,
}

impl Xboard {
    pub(super) fn new_game(&mut self) {
        self.halt();
        self.session.engine.clear();
        self.time.new_game();
        (self.selection.name, self.opponent_is_engine, self.wants_draw) = (None, false, false);
        if self.mode != Mode::Analyze {
            self.mode = Mode::Play(Color::Black);
        }
        self.set_up(self.selected().map(|variant| Position::start(&variant)));
    }

    pub(super) fn select(&mut self, name: &str) -> Result<(), String> {
        self.selection.name = Some(name.to_owned()).filter(|name| name != NORMAL);
        let variant = self.selected();
        self.set_up(variant.as_ref().map(Position::start).map_err(String::clone));
        self.define(&variant.inspect_err(|cause| self.tell_error(cause))?);
        Ok(())
    }

    /// The rules apply from the next game, or at once if this one has not begun.
    pub(super) fn set_rules(&mut self, rules: &str) {
        self.selection.rules = rules.to_owned();
        if self.is_at_start() && !self.is_thinking() {
            let variant = self.selected();
            self.set_up(variant.as_ref().map(Position::start).map_err(String::clone));
            variant.iter().for_each(|variant| self.define(variant));
        }
    }

    fn selected(&self) -> Result<Variant, String> {
        let name = self.selection.name.as_deref().unwrap_or(DEFAULT_VARIANT);
        let variant = self.session.catalog().get(name);
        variant.and_then(|v| v.with_rules(&self.selection.rules)).map_err(|error| error.to_string())
    }

    fn define(&mut self, variant: &Variant) {
        self.say_all(setup::definition(variant));
        // Whoever sets the option, as our launcher does, has read what it needs.
        let is_unprepared = self.legs.forced.is_none() && self.legs.uses_legs();
        let is_misjudged = !setup::xboard_can_judge(variant.name(), variant.rules());
        let (rules, title) = (variant.rules(), variant.title());
        let refused = if setup::has_pushes(rules) { "every push" } else { "legal moves" };
        if is_unprepared
            && (setup::has_pushes(rules) || rules.traits.general && is_misjudged)
            && !std::mem::replace(&mut self.selection.has_warned_of_legality_test, true)
        {
            self.say(format!(
                "telluser For {title}, turn off Test Legality under Options > General, or XBoard \
                 will refuse {refused}."
            ));
        }
        if self.legs.uses_legs()
            && let Some(fault) = setup::beyond_xboard(variant)
        {
            self.say(format!("telluser In {title}, XBoard cannot show {fault}; gorgon serve can."));
        }
    }

    pub(super) fn update_legs(&mut self) {
        self.record.uses_legs = self.legs.uses_legs();
    }

    pub(super) fn set_board(&mut self, fen: &str) {
        let plies = self.record.plies();
        if self.refusal.is_none() && self.record.recognise(fen) {
            let was_a_pass = self.record.plies() > plies;
            return if was_a_pass { self.answer_move() } else { self.position_changed() };
        }
        // `selected` compiles the rules anew, and the search keeps what it knows only for one copy.
        let variant = match self.refusal {
            Some(_) => self.selected(),
            None => Ok(self.record.position().variant().clone()),
        };
        let position =
            variant.and_then(|v| xboard_fen::read(&v, fen).map_err(|error| error.to_string()));
        self.set_up(position.inspect_err(|c| self.tell_error(format!("Illegal position: {c}"))));
    }

    pub(super) fn set_up(&mut self, start: Result<Position, String>) {
        self.halt();
        self.refusal = start.as_ref().err().cloned();
        if let Ok(start) = start {
            self.session.engine.prepare(start.variant());
            self.record = Record::new(start, self.legs.uses_legs());
            self.time.new_position();
        }
        self.position_changed();
    }

    pub(super) fn user_move(&mut self, text: &str) {
        let mouse = std::mem::take(&mut self.mouse);
        let received = match &self.refusal {
            Some(cause) => {
                self.tell_error(cause);
                Err(" (no position)")
            }
            None if self.is_thinking() => Err(" (not your turn)"),
            None => self.receive(text, mouse.promotion),
        };
        match received {
            Ok(()) => {
                // The rest of a push is on its way if an engine made it or a game is being replayed.
                if mouse.has_put_a_piece() || self.plays_a_person() {
                    self.finish_push();
                }
                self.answer_move();
            }
            Err(_) if self.is_dummy(text) => {}
            Err(reason) => self.say(format!("Illegal move{reason}: {}", excerpt(text))),
        }
    }

    fn is_dummy(&self, text: &str) -> bool {
        let awaits_position = self.mode == Mode::Force && self.is_at_start();
        text == DUMMY_MOVE && awaits_position && !self.record.uses_legs
    }

    fn is_at_start(&self) -> bool {
        let position = self.record.position();
        position.fen() == Position::start(position.variant()).fen()
    }

    fn receive(&mut self, text: &str, promotion: Option<char>) -> Result<(), &'static str> {
        // In a game against the engine a null move is against the rules. In a push it is a pass.
        let may_skip = !matches!(self.mode, Mode::Play(_)) && !self.record.is_mid_push();
        let received = match may_skip && NULL_MOVES.contains(&text) {
            true => self.record.play_null_move(),
            false => self.record.receive(text, promotion),
        };
        received.map_err(|refusal| match refusal {
            Refusal::Illegal => "",
            Refusal::NeedsLegs => {
                self.say(
                    "telluser Lift the piece, click the cyan square, then click where it goes.",
                );
                " (needs two legs)"
            }
        })
    }

    pub(super) fn plays_a_person(&self) -> bool {
        matches!(self.mode, Mode::Play(_)) && !self.opponent_is_engine
    }

    pub(super) fn finish_push(&mut self) {
        let plies = self.record.finish_push();
        self.send_plies(&plies);
    }

    pub(super) fn send_plies(&self, plies: &[String]) {
        self.say_all(plies.iter().map(|ply| format!("move {ply}")));
    }

    pub(super) fn take_back(&mut self, plies: usize) -> Result<(), String> {
        if self.refusal.is_some() || self.record.plies() < plies {
            return Err("nothing to take back".to_owned());
        }
        for _ in 0..plies {
            self.record.undo();
        }
        self.position_changed();
        if self.record.is_mid_push() && self.plays_a_person() {
            self.say("telluser A push counts as three half-moves. Retract once more.");
        }
        Ok(())
    }

    pub(super) fn end_game(&mut self) {
        log::info!("final position {}", self.record.position().fen());
        self.set_mode(Mode::Force);
    }

    pub(super) fn lift(&mut self, square: &str) -> Result<(), &'static str> {
        match mouse::lift_from_hand(self.record.position(), square) {
            Some(line) => {
                self.mouse = Mouse::default();
                self.say(line);
                Ok(())
            }
            None => self.click(square, Mouse::lift),
        }
    }

    pub(super) fn click(
        &mut self,
        square: &str,
        action: fn(&mut Mouse, &Record, Square) -> Vec<String>,
    ) -> Result<(), &'static str> {
        let square = Square::parse(&self.record.position().rules().with_usual_ranks(square));
        let lines = action(&mut self.mouse, &self.record, square.ok_or("not a square")?);
        self.say_all(lines);
        Ok(())
    }
}
