//! What a move does, for those who show it.

use super::Piece;
use crate::board::{self, Square};
use crate::position::{IllegalMove, Move, Position};

/// What a legal move does.
///
/// ```
/// # use gorgon_core::*;
/// # let position = Position::start(&Variant::built_in("chess")?);
/// let details = position.describe(position.parse_move("Nf3")?)?;
/// assert_eq!((details.from, details.captured), (Some("g1".parse()?), None));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveDetails {
    /// The piece that moves or is dropped; `None` for a pass.
    pub piece: Option<Piece>,
    /// The square that it leaves; `None` for a drop or a pass.
    pub from: Option<Square>,
    /// Where it lands, in castling too; `None` for a pass.
    pub to: Option<Square>,
    /// What it turns into, by promotion or demotion.
    pub promotion: Option<Piece>,
    /// The piece that it captures, or that a slung piece does.
    pub captured: Option<Piece>,
    /// The piece that it pushes, slings, pulls or swaps.
    pub push: Option<Push>,
    /// The piece that it brings in from the hand behind it, as in Seirawan Chess.
    pub gated: Option<(Square, Piece)>,
    /// What a capture blows up besides its victim, on the squares where they stood before the move.
    pub exploded: Vec<(Square, Piece)>,
    /// Where it puts the duck or a wall.
    pub wall: Option<Square>,
    /// Whether it is castling.
    pub is_castling: bool,
    /// Whether it captures en passant.
    pub is_en_passant: bool,
}

/// The journey of a piece that is pushed, slung, pulled or swapped.
///
/// ```
/// # use gorgon_core::*;
/// let position = Position::from_fen(&Variant::built_in("stheno")?, "5k4/*8*/*8*/*2n5*/*8*/*8*/*8*/3S1K4 w")?;
/// let Push { to, .. } = position.describe(position.parse_move("Sd3")?)?.push.unwrap();
/// assert_eq!(to.to_string(), "d8");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Push {
    /// The piece.
    pub piece: Piece,
    /// Where it stood.
    pub from: Square,
    /// Where it stops.
    pub to: Square,
    /// What it turns into there.
    pub promotion: Option<Piece>,
}

impl Position {
    /// Says what a move does, without playing it.
    ///
    /// ```
    /// # use gorgon_core::*;
    ///
    /// let stheno = Variant::built_in("stheno")?;
    /// let position = Position::from_fen(&stheno, "5k4/*8*/*8*/*2n5*/*8*/*8*/*8*/3S1K4 w")?;
    /// let push = position.describe(position.parse_move("Sd3")?)?.push.unwrap();
    /// assert_eq!(format!("{} {} {}", push.piece, push.from, push.to), "n d5 d8");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn describe(&self, mv: Move) -> Result<MoveDetails, IllegalMove> {
        if !self.allows(mv) {
            return Err(IllegalMove);
        }
        let public = |piece| Piece::of(piece, self.rules());
        let promotion = |old: board::Piece, new| (old != new).then(|| public(new));
        let change = self.change_of(mv);
        let mover = change.has_mover().then_some(change.mover);
        let entering = change.entering.map(|(piece, square)| (square, public(piece)));
        let (dropped, gated) = if mover.is_some() { (None, entering) } else { (entering, None) };
        let mut exploded = Vec::new();
        change.for_each_lost(|piece, square| {
            if Some((piece, square)) != change.captured {
                exploded.push((square, public(piece)));
            }
        });
        Ok(MoveDetails {
            piece: mover.map(|mover| public(mover.from.0)).or(dropped.map(|dropped| dropped.1)),
            from: mover.map(|mover| mover.from.1),
            to: mover.map(|mover| mover.to.1).or(dropped.map(|dropped| dropped.0)),
            promotion: mover.and_then(|mover| promotion(mover.from.0, mover.to.0)),
            captured: change.captured.map(|(piece, _)| public(piece)),
            push: self.displaced_by(mv).map(|push| Push {
                piece: public(push.piece),
                from: push.from,
                to: push.to,
                promotion: promotion(push.piece, push.becomes),
            }),
            gated,
            exploded,
            wall: change.wall,
            is_castling: mv.is_castling(),
            is_en_passant: mv.is_en_passant(),
        })
    }
}
