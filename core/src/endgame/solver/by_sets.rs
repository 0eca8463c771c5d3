//! Surveys a row under the rules of chess, for all the squares of Black's king at once.

use super::Setting;
use super::mover::{Range, line_of_push};
use super::plane::Row;
use crate::board::{Bitboard, Color, Piece, Square};
use crate::endgame::ending::{Man, Metric, Scene};
use crate::endgame::geometry::{each, ring};
use crate::endgame::pace::Halt;
use crate::endgame::value::Value;

impl Setting<'_> {
    fn is_column_man(&self, man: &Man) -> bool {
        man.piece == Piece::new(Color::Black, self.model.rules().king)
    }

    fn range(&self, man: &Man, captures: bool) -> Range<'_> {
        Range::new(self.model.kind(man.piece), (man.piece, man.at), man.is_unmoved, captures)
    }

    fn squares_of(&self, men: &[Man]) -> Bitboard {
        men.iter().filter(|man| !self.is_column_man(man)).map(|man| man.at).collect()
    }

    /// The squares of Black's king with which `color` is not in check. White's king is the first man.
    fn unchecked(&self, men: &[Man], color: Color) -> Bitboard {
        let (occupied, king) = (self.squares_of(men) | self.model.rules().holes, men[0].at);
        let mut columns = self.model.rules().squares & !occupied & !ring(Bitboard::of(king));
        for enemy in
            men[1..].iter().filter(|man| man.piece.color() != color && !self.is_column_man(man))
        {
            let range = self.range(enemy, true);
            let attacked = range.targets(occupied);
            if color == Color::Black {
                columns &= !attacked;
            } else if attacked.contains(king) {
                columns &= range.way_to(king, occupied);
            }
        }
        columns
    }

    /// `None` if the row has a move that is beyond this survey.
    pub(super) fn survey_by_sets(&self, scene: &Scene) -> Result<Option<Row>, Halt> {
        let (rules, men, side) = (self.model.rules(), &scene.men, scene.side);
        let mut row = Row::new();
        let can_stand = |man: &Man| rules.pawn_squares[man.piece.color().index()].contains(man.at);
        if !men.iter().filter(|man| self.model.kind(man.piece).pawn).all(can_stand) {
            return Ok(Some(row));
        }
        row.legal = self.unchecked(men, !side);
        let occupied = self.squares_of(men) | rules.holes;
        let victims =
            men.iter().filter(|m| m.piece.color() != side && !self.model.kind(m.piece).royal);
        let victims = Bitboard::from_iter(victims.map(|man| man.at));
        for (place, man) in men.iter().enumerate().filter(|(_, man)| man.piece.color() == side) {
            if self.is_column_man(man) {
                for victim in victims {
                    self.add_capture_by_column_man(scene, place, victim, &mut row)?;
                }
                continue;
            }
            let (kind, mut captures, mut exits) =
                (self.model.kind(man.piece), victims, Bitboard::EMPTY);
            if victims.any() {
                captures &= self.range(man, true).targets(occupied);
            }
            if man.is_fixed || kind.pawn || kind.displacement.is_some() {
                let quiets = self.range(man, false).targets(occupied) & !occupied;
                let inner =
                    self.movers.get(place).map(|mover| mover.ways(self.model, man.at).inner);
                exits = quiets & !inner.unwrap_or_default();
                if kind.displacement.is_some()
                    && ((captures | exits).any() || self.may_push_out(men, man.at, quiets))
                    || exits.into_iter().any(|to| self.may_be_passing(men, man, to))
                {
                    return Ok(None);
                }
            }
            for to in captures | exits {
                let way = self.range(man, captures.contains(to)).way_to(to, occupied);
                self.add_move(scene, (place, to), row.legal & !way, &mut row)?;
            }
        }
        Ok(Some(row))
    }

    fn may_push_out(&self, men: &[Man], from: Square, targets: Bitboard) -> bool {
        let rules = self.model.rules();
        men.iter().filter(|man| man.is_fixed || self.model.kind(man.piece).pawn).any(|man| {
            targets.into_iter().map(|to| line_of_push(rules, from, to)).any(|line| {
                let zone = rules.promotion.zone[man.piece.color().index()];
                line.contains(man.at) && (man.is_fixed || (line & zone).any())
            })
        })
    }

    /// Whether a long step might be answered en passant.
    fn may_be_passing(&self, men: &[Man], pawn: &Man, to: Square) -> bool {
        let passed = crate::board::lines::between::<4>(pawn.at, to);
        let could_capture = |enemy: &Man| {
            enemy.piece.color() != pawn.piece.color()
                && self.model.kind(enemy.piece).captures_en_passant
                && (self.is_column_man(enemy)
                    || (self.range(enemy, true).targets(Bitboard::EMPTY) & passed).any())
        };
        self.model.kind(pawn.piece).pawn && passed.any() && men.iter().any(could_capture)
    }

    fn after(&self, scene: &Scene, place: usize, to: Square) -> (Scene, usize) {
        let (mut after, mut place) = (Scene { men: scene.men.clone(), side: !scene.side }, place);
        if let Some(victim) =
            scene.men.iter().position(|man| man.at == to && !self.is_column_man(man))
        {
            after.men.remove(victim);
            place -= usize::from(victim < place);
        }
        after.men[place] = Man::new(after.men[place].piece, to);
        (after, place)
    }

    fn add_capture_by_column_man(
        &self,
        scene: &Scene,
        place: usize,
        to: Square,
        row: &mut Row,
    ) -> Result<(), Halt> {
        let (after, _) = self.after(scene, place, to);
        let columns = row.legal & ring(Bitboard::of(to));
        if columns.any() && self.unchecked(&after.men, Color::Black).contains(to) {
            let mut value = Value::DRAW;
            self.visit_values(&after, true, Bitboard::of(to), |_, found| value = found)?;
            each(columns, |column| row.add_exit(column, value));
        }
        Ok(())
    }

    /// Adds a move with each of its promotions, for those of `columns` with which it is legal.
    fn add_move(
        &self,
        scene: &Scene,
        (place, to): (usize, Square),
        columns: Bitboard,
        row: &mut Row,
    ) -> Result<(), Halt> {
        let (promotion, man, side) = (&self.model.rules().promotion, scene.men[place], scene.side);
        let (kind, (mut after, place)) = (self.model.kind(man.piece), self.after(scene, place, to));
        let columns = columns & self.unchecked(&after.men, side);
        let is_open = |choice: &crate::board::Kind| {
            let (terms, family) =
                (&promotion.terms[choice.index()], self.model.rules().piece(*choice).family);
            let like = scene
                .men
                .iter()
                .filter(|m| m.piece.color() == side && family.contains(m.piece.kind()));
            terms.zone[side.index()].contains(to)
                && terms.limit.is_none_or(|most| (like.count() as u32) < most)
        };
        let promotes = kind.pawn && promotion.zone[side.index()].contains(to);
        let choices =
            promotion.choices[side.index()].iter().copied().filter(|c| promotes && is_open(c));
        let stays = promotion.terms[kind.kind.index()].resting[side.index()].contains(to);
        for arriving in choices.chain(stays.then_some(kind.kind)).filter(|_| columns.any()) {
            after.men[place].piece = Piece::new(side, arriving);
            let is_zeroing = after.men.len() < scene.men.len()
                || arriving != kind.kind
                || kind.pawn && kind.resets_clock(side, man.at, to);
            if !self.visit_values(&after, is_zeroing, columns, |column, value| {
                row.add_exit(column, value)
            })? {
                row.drawn |= columns;
            }
        }
        Ok(())
    }

    /// Visits the worth of a move to `after` with each column, unless its whole table is drawn.
    fn visit_values(
        &self,
        after: &Scene,
        is_zeroing: bool,
        columns: Bitboard,
        mut visit: impl FnMut(Square, Value),
    ) -> Result<bool, Halt> {
        let (mut spot, geometry, limit) =
            (after.spot(self.model), &self.model.geometry, self.probe.limit());
        let table = match self.metric {
            Metric::Zeroing if is_zeroing => self.probe.results(&spot.ending)?,
            metric => self.probe.table(&spot.ending, metric)?,
        };
        let Some(table) = table else { return Ok(false) };
        let mut slots = spot.order.iter();
        let slot = slots.position(|&place| self.is_column_man(&after.men[place])).unwrap_or(0);
        each(columns, |column| {
            spot.squares[slot] = geometry.image(spot.mirror, column);
            let value = table.value(geometry, &spot.squares, spot.side);
            visit(
                column,
                match self.metric {
                    Metric::Mate => value.before(),
                    Metric::Zeroing if is_zeroing => value.within(limit).zeroed().before(),
                    Metric::Zeroing => value.before().within(limit),
                },
            );
        });
        Ok(true)
    }
}
