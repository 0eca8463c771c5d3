//! The castling rights and gates that a FEN lists, and the pieces that they belong to.

use super::CastlingRight;
use crate::board::{Bitboard, Color, Square};
use crate::position::{Position, castling_bit};
use crate::variant::Wing;

impl Position {
    /// Whether the file of `color`'s castling `rook` would be taken for no more than a gate.
    pub(crate) fn needs_wing(&self, rook: Square, color: Color) -> bool {
        let rules = self.rules();
        rules.has_gating() && (!rules.is_chess960() || rules.relative_rank(color, rook.rank()) > 0)
    }

    /// The piece that would castle: the one at home, or else the first on that rank.
    #[doc(hidden)]
    pub fn castling_king(&self, color: Color) -> Option<Square> {
        let castling = self.rules().castling.as_ref()?;
        let home = castling.king_home[color.index()];
        let kings = self.pieces::<4>(color, castling.king) & Bitboard::rank(home.rank());
        kings.any().then(|| if kings.contains(home) { home } else { kings.lowest() })
    }

    /// The rook that a castling right refers to.
    #[doc(hidden)]
    pub fn rook_for(&self, color: Color, right: CastlingRight) -> Result<Square, &'static str> {
        let castling = self.rules().castling.as_ref().ok_or("this game has no castling")?;
        let king = self.castling_king(color).ok_or("its king has left its start rank")?;
        let (king_home, rooks) = (castling.king_home[color.index()], self.castling_partners(color));
        let rook = match right {
            CastlingRight::RookOnFile(file) => Some(Square::new(file, king.rank())),
            CastlingRight::GateOnly(_) => None,
            CastlingRight::Wing(wing) if castling.chess960 => wing.outermost(king, rooks),
            CastlingRight::Wing(_) if king != king_home => {
                return Err("its king is not on its start square, and Chess960 is off");
            }
            CastlingRight::Wing(wing) => castling.rook_home[color.index()][wing.index()],
        };
        let rook = rook
            .filter(|&rook| rook != king && rooks.contains(rook))
            .ok_or("no rook to castle with")?;
        castling.landing(color, Wing::of(king, rook)).map(|_| rook).ok_or("no room to castle")
    }

    fn castling_partners(&self, color: Color) -> Bitboard {
        let kinds = self.rules().castling.iter().flat_map(|rule| &rule.partners[color.index()]);
        self.pieces_of(color, kinds.copied().collect())
    }

    /// The rook that `gates` give a right to: a king and a rook that have theirs have not moved.
    fn rook_by_gates(&self, color: Color, wing: Wing, gates: Bitboard) -> Option<Square> {
        let king = self.castling_king(color).filter(|&king| gates.contains(king))?;
        let right = match self.rules().is_chess960() {
            true => {
                let rooks = self.castling_partners(color) & gates;
                CastlingRight::RookOnFile(wing.outermost(king, rooks)?.file())
            }
            false => CastlingRight::Wing(wing),
        };
        self.rook_for(color, right).ok().filter(|&rook| gates.contains(rook))
    }

    /// The gates that would be taken for a right to castle, which `color` does not have.
    pub(crate) fn gates_without_castling(&self, color: Color) -> Bitboard {
        let mut gates = self.gates(color);
        for wing in Wing::BOTH {
            while let Some(rook) = self.rook_by_gates(color, wing, gates)
                && Some(rook) != self.castling_rook(color, wing)
            {
                gates.toggle(rook);
            }
        }
        gates ^ self.gates(color)
    }

    /// Gives a side the castling rights and gates that a FEN lists for it.
    pub(super) fn grant_all(
        &mut self,
        color: Color,
        rights: impl Iterator<Item = CastlingRight>,
    ) -> Result<(), &'static str> {
        if let Some(castling) = self
            .rules()
            .castling
            .as_ref()
            .filter(|rule| rule.after_drops || rule.outlasts_displacement)
        {
            let (king, rooks) =
                (castling.king_home[color.index()], castling.rook_home[color.index()]);
            rooks.into_iter().flatten().for_each(|rook| self.bind_castling(color, king, rook));
        }
        let (first_rank, mut gates) = (self.rules().relative_rank(color, 0), Bitboard::EMPTY);
        let mut only_gates = Bitboard::EMPTY;
        for right in rights {
            match right {
                CastlingRight::GateOnly(file) => {
                    only_gates |= Bitboard::of(Square::new(file, first_rank));
                }
                CastlingRight::RookOnFile(file) if self.needs_gates(color) => {
                    gates |= Bitboard::of(Square::new(file, first_rank));
                }
                // Some programs go on listing gates after the last piece has entered.
                CastlingRight::RookOnFile(_)
                    if self.rules().has_gating() && !self.rules().is_chess960() => {}
                _ => gates |= self.grant(color, right)?,
            }
        }
        if self.needs_gates(color) {
            let own = self.colored(color) & Bitboard::rank(first_rank);
            self.toggle_gates(color, (gates | only_gates) & own);
            for wing in Wing::BOTH {
                let rook = self.rook_by_gates(color, wing, gates & own);
                if let Some(rook) = rook.filter(|_| self.castling_rook(color, wing).is_none()) {
                    self.grant(color, CastlingRight::RookOnFile(rook.file()))?;
                }
            }
        }
        Ok(())
    }

    /// In a game that lists its unmoved pieces, takes the first move from all others of a side.
    pub(super) fn keep_unmoved(
        &mut self,
        color: Color,
        rights: impl Iterator<Item = CastlingRight>,
    ) -> Result<(), &'static str> {
        let mut moved = self.unmoved(color);
        for right in rights {
            let CastlingRight::RookOnFile(file) = right else {
                return Err("this game has no castling");
            };
            moved &= !Bitboard::file(file);
        }
        moved.into_iter().for_each(|square| self.toggle_moved(square));
        Ok(())
    }

    /// Returns the squares of the king and the rook.
    fn grant(&mut self, color: Color, right: CastlingRight) -> Result<Bitboard, &'static str> {
        let rook = self.rook_for(color, right)?;
        let king = self.castling_king(color).unwrap_or(rook);
        let wing = Wing::of(king, rook);
        if self.castling_rook(color, wing).is_some_and(|other| other != rook) {
            return Err("another rook on that wing has one too");
        }
        self.state.castling_rights |= castling_bit(color, wing);
        self.bind_castling(color, king, rook);
        Ok(Bitboard::of(king) | Bitboard::of(rook))
    }

    /// Ties a wing's right, whenever it is held, to the pieces on these squares.
    fn bind_castling(&mut self, color: Color, king: Square, rook: Square) {
        let wing = Wing::of(king, rook);
        self.castling_kings[color.index()] = king;
        self.castling_rooks[color.index()][wing.index()] = rook;
        self.rights_lost_at[king.index()] |= castling_bit(color, wing);
        self.rights_lost_at[rook.index()] |= castling_bit(color, wing);
    }
}
