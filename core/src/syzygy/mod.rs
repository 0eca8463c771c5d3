//! Syzygy endgame tables, for chess.
//!
//! Two crates decode them, since none with a permissive licence builds everywhere. Fathom's C needs
//! `<stdatomic.h>`, which Microsoft's compiler gives only under a flag that a dependent crate cannot
//! pass. Its Rust translation takes `char` to be signed, and so does not compile for Linux on ARM.

#[cfg(all(feature = "cli", not(windows)))]
mod fathom;
#[cfg(feature = "cli")]
mod folders;
#[cfg(feature = "cli")]
mod integrity;
mod men;
#[cfg(all(feature = "cli", windows))]
mod pyrrhic;
mod rounding;

use std::collections::HashSet;

use crate::board::Color;
use crate::position::{Move, Position};
use crate::variant::Variant;
#[cfg(feature = "cli")]
pub use folders::Folders;
use men::{Material, Men};

/// The result with best play, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Wdl {
    Loss,
    /// Lost but for the fifty-move rule.
    BlessedLoss,
    Draw,
    /// Won but for the fifty-move rule.
    CursedWin,
    Win,
}

impl Wdl {
    /// In the order in which the decoders number them.
    const ALL: [Self; 5] = [Self::Loss, Self::BlessedLoss, Self::Draw, Self::CursedWin, Self::Win];

    fn for_the_opponent(self) -> Self {
        Self::ALL[Self::Win as usize - self as usize]
    }
}

/// What a move leads to, for the side that makes it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RootProbe {
    pub(crate) wdl: Wdl,
    /// The half-moves to the next capture, pawn move or mate, if the tables have them.
    pub(crate) dtz: Option<u32>,
}

/// A move as the decoders give it: from, to, and the new piece's letter.
type Squares = (u8, u8, Option<char>);

trait Decoder: Send + Sync {
    /// The result if the fifty-move count is 0.
    fn wdl(&self, men: &Men) -> Option<Wdl>;

    /// Every legal move. No other probe may run meanwhile.
    fn moves(&mut self, men: &Men, clock: u32) -> Option<Vec<(Squares, RootProbe)>>;
}

/// The tables in use. A process has one set at a time.
pub struct Tablebases {
    decoder: Box<dyn Decoder>,
    chess: Variant,
    /// The endings whose table is there, with those of all that they can turn into.
    with_wdl: HashSet<Material>,
    with_dtz: HashSet<Material>,
    most_pieces: u32,
}

impl Tablebases {
    /// Whether a game is chess once castling is over, as Chess960 is.
    pub(crate) fn apply_to(&self, variant: &Variant) -> bool {
        fn rules(variant: &Variant) -> impl Iterator<Item = (&str, &str)> {
            variant.definition().settings().filter(|(key, _)| {
                !["title", "description", "start"].contains(key) && !key.starts_with("castling.")
            })
        }
        // The start position decides these.
        let board = |variant: &Variant| {
            let rules = variant.rules();
            let first_moves = rules.pieces.iter().filter_map(|piece| piece.first_moves.as_ref());
            let zones: Vec<_> = first_moves.map(|first_moves| first_moves.zone).collect();
            (rules.files, rules.ranks, rules.squares, zones)
        };
        rules(variant).eq(rules(&self.chess)) && board(variant) == board(&self.chess)
    }

    #[inline(always)]
    pub(crate) fn may_have(&self, position: &Position) -> bool {
        let [white, black] = Color::each(|color| position.colored::<2>(color));
        (white | black).count() <= self.most_pieces
    }

    /// The result if the fifty-move count were 0, in a game that the tables [apply to](Self::apply_to).
    pub(crate) fn wdl(&self, position: &Position) -> Option<Wdl> {
        self.decoder.wdl(&self.men(position, &self.with_wdl)?)
    }

    /// What each of `moves` leads to.
    pub(crate) fn probe_root(
        &mut self,
        position: &Position,
        moves: &[Move],
    ) -> Option<Vec<RootProbe>> {
        self.men(position, &self.with_wdl)?;
        if let Some(mut root_probes) = self.probe_root_rounded(position, moves) {
            self.settle(position, moves, &mut root_probes);
            return Some(root_probes);
        }
        let root_probe = |&mv: &Move| {
            Some(RootProbe { wdl: self.wdl(&position.after(mv))?.for_the_opponent(), dtz: None })
        };
        moves.iter().map(root_probe).collect()
    }

    fn probe_root_rounded(
        &mut self,
        position: &Position,
        moves: &[Move],
    ) -> Option<Vec<RootProbe>> {
        let men = self.men(position, &self.with_dtz)?;
        // The decoders keep the count in a byte.
        let known = self.decoder.moves(&men, position.halfmove_clock().min(100))?;
        let root_probe = |&mv: &Move| {
            let promotion = mv.promotion().map(|kind| position.rules().piece(kind).letter);
            let squares = (men::index(mv.from()), men::index(mv.to()), promotion);
            known.iter().find(|(known, _)| *known == squares).map(|&(_, root_probe)| root_probe)
        };
        moves.iter().map(root_probe).collect()
    }

    fn men(&self, position: &Position, endings: &HashSet<Material>) -> Option<Men> {
        let men = self.may_have(position).then(|| Men::of(position))??;
        endings.contains(&men.material()).then_some(men)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct NoTables;

    impl Decoder for NoTables {
        fn wdl(&self, _: &Men) -> Option<Wdl> {
            None
        }

        fn moves(&mut self, _: &Men, _: u32) -> Option<Vec<(Squares, RootProbe)>> {
            None
        }
    }

    #[test]
    fn the_tables_apply_only_to_games_that_end_as_chess_does() {
        let chess = Variant::built_in("chess").unwrap();
        let (decoder, (with_wdl, with_dtz)) = (Box::new(NoTables), Default::default());
        let tables =
            Tablebases { decoder, chess: chess.clone(), with_wdl, with_dtz, most_pieces: 3 };
        let others = ["stheno", "almost", "3check", "kingofthehill", "atomic", "crazyhouse"];
        for name in ["chess", "chess960", "fischerandom"].into_iter().chain(others) {
            let applies = tables.apply_to(&Variant::built_in(name).unwrap());
            assert_eq!(applies, !others.contains(&name), "{name}");
        }
        for (rules, applies) in [
            ("castling.enabled=false", true),
            ("start=rbnqknbr/pppppppp/8/8/8/8/PPPPPPPP/RBNQKNBR", true),
            ("start=rnbqkbnr/pppppppp/8/3*4/8/8/PPPPPPPP/RNBQKBNR", false),
            ("start=rnbqkbnr/8/pppppppp/8/8/PPPPPPPP/8/RNBQKBNR", false),
            ("draws.move-limit=20", false),
            ("promotion.pieces=R", false),
        ] {
            assert_eq!(tables.apply_to(&chess.with_rules(rules).unwrap()), applies, "{rules}");
        }
    }
}
