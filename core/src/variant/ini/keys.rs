//! The keys of the INI format.

use std::collections::BTreeMap;

use once_cell::sync::Lazy;

use crate::board::Color;
use crate::order::inserted;
use crate::variant::problem::{Origin, Problem};
use crate::variant::spelling::{fold_key, listed_keys};
use crate::variant::unsupported;

/// A place for a kind of piece. Settings refer to the slot, whatever letter it is given later.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Slot(usize);

/// The key, name and moves of each named piece, in the order in which they claim their letters.
const NAMED_PIECES: &[(&str, &str, &str)] = &[
    ("pawn", "Pawn", "fmWfcFifmnD"),
    ("knight", "Knight", "N"),
    ("bishop", "Bishop", "B"),
    ("rook", "Rook", "R"),
    ("queen", "Queen", "Q"),
    ("fers", "Fers", "F"),
    ("alfil", "Alfil", "A"),
    ("fersAlfil", "Fers-alfil", "FA"),
    ("silver", "Silver general", "FfW"),
    ("aiwok", "Ai-wok", "RNF"),
    ("bers", "Bers", "RF"),
    ("archbishop", "Archbishop", "BN"),
    ("chancellor", "Chancellor", "RN"),
    ("amazon", "Amazon", "QN"),
    ("knibis", "Knibis", "mNcB"),
    ("biskni", "Biskni", "mBcN"),
    ("kniroo", "Kniroo", "mNcR"),
    ("rookni", "Rookni", "mRcN"),
    ("shogiPawn", "Shogi pawn", "fW"),
    ("lance", "Lance", "fR"),
    ("shogiKnight", "Shogi knight", "fN"),
    ("gold", "Gold general", "WfF"),
    ("dragonHorse", "Dragon horse", "BW"),
    ("clobber", "Clobber piece", "cW"),
    ("breakthrough", "Breakthrough piece", "fmWfF"),
    ("immobile", "Immobile piece", ""),
    ("cannon", "Cannon", "mRcpR"),
    ("janggiCannon", "Janggi cannon", "pR"),
    ("soldier", "Soldier", "fsW"),
    ("horse", "Horse", "nN"),
    ("elephant", "Elephant", "nA"),
    ("janggiElephant", "Janggi elephant", "nZ"),
    ("banner", "Banner", "RcpRnN"),
    ("wazir", "Wazir", "W"),
    ("commoner", "Commoner", "K"),
    ("centaur", "Centaur", "KN"),
];

const CUSTOM_PIECES: usize = 25;

impl Slot {
    pub(super) const PAWN: Self = Self(0);
    pub(super) const KNIGHT: Self = Self(1);
    pub(super) const BISHOP: Self = Self(2);
    pub(super) const ROOK: Self = Self(3);
    pub(super) const FERS: Self = Self(5);
    pub(super) const SILVER: Self = Self(8);
    pub(super) const SHOGI_PAWN: Self = Self(18);
    pub(super) const CANNON: Self = Self(26);
    pub(super) const JANGGI_CANNON: Self = Self(27);
    pub(super) const SOLDIER: Self = Self(28);
    pub(super) const HORSE: Self = Self(29);
    pub(super) const ELEPHANT: Self = Self(30);
    pub(super) const JANGGI_ELEPHANT: Self = Self(31);
    pub(super) const WAZIR: Self = Self(33);
    pub(super) const KING: Self = Self(NAMED_PIECES.len() + CUSTOM_PIECES);
    /// `*` in a list of pieces.
    pub(super) const ANY: Self = Self(Self::KING.0 + 1);

    pub(super) fn all() -> impl Iterator<Item = Self> {
        (0..=Self::KING.0).map(Self)
    }

    pub(super) fn key(self) -> String {
        match NAMED_PIECES.get(self.0) {
            Some(piece) => piece.0.to_owned(),
            None if self == Self::KING => "king".to_owned(),
            None => format!("customPiece{}", self.0 + 1 - NAMED_PIECES.len()),
        }
    }

    /// The key for the squares that confine `color`'s piece.
    pub(super) fn mobility_key(self, color: Color) -> String {
        let key = self.key();
        format!("mobilityRegion{color}{}{}", key[..1].to_uppercase(), &key[1..])
    }

    /// The piece's name and moves, unless the file must give the moves.
    pub(super) fn named(self) -> Option<(&'static str, &'static str)> {
        let named = NAMED_PIECES.get(self.0).map(|piece| (piece.1, piece.2));
        named.or((self == Self::KING).then_some(("King", "K")))
    }
}

/// The keys of each family of rules, as [`listed_keys`] reads them.
const FOLLOWED: [&str; 11] = [
    "maxRank maxFile startFen pieceValueMg pieceValueEg soldierPromotionRank",
    "pawnTypes doubleStep doubleStepRegionWhite doubleStepRegionBlack doubleStepRank \
     doubleStepRankMin tripleStepRegionWhite tripleStepRegionBlack enPassantRegion+ enPassantTypes+",
    "promotionRegionWhite promotionRegionBlack promotionRank promotionPawnTypes+ \
     promotionPieceTypes+ mandatoryPawnPromotion promotionLimit promotedPieceType \
     piecePromotionOnCapture mandatoryPiecePromotion pieceDemotion",
    "castling chess960 castlingKingsideFile castlingQueensideFile castlingRank castlingKingFile \
     castlingKingPiece+ castlingRookKingsideFile castlingRookQueensideFile castlingRookPiece \
     castlingRookPieces+ castlingDroppedPiece",
    "nMoveRule nMoveRuleTypes+ nFoldRule nFoldValue nFoldValueAbsolute checkmateValue \
     stalemateValue stalematePieceCount perpetualCheckIllegal checkCounting extinctionValue \
     extinctionClaim extinctionPieceTypes extinctionPieceCount extinctionOpponentPieceCount \
     flagPiece+ flagRegion+ whiteFlag blackFlag flagPieceCount flagPieceBlockedWin flagMove \
     flagPieceSafe pass+ passOnStalemate+ immobilityIllegal materialCounting",
    "extinctionPseudoRoyal dupleCheck checking flyingGeneral",
    "mustCapture blastOnCapture blastImmuneTypes mutuallyImmuneTypes",
    "pieceDrops capturesToHand dropLoop mustDrop dropChecks dropPromoted dropRegionWhite \
     dropRegionBlack whiteDropRegion blackDropRegion firstRankPawnDrops promotionZonePawnDrops \
     sittuyinRookDrop dropOppositeColoredBishop dropNoDoubled dropNoDoubledCount \
     shogiPawnDropMateIllegal gating seirawanGating",
    "chasingRule moveRepetitionIllegal bikjangRule diagonalLines",
    "countingRule makpongRule cambodianMoves sittuyinPromotion",
    "wallingRule wallingRegion+",
];

/// Keys for a GUI's pictures.
const WITHOUT_EFFECT: &str = "variantTemplate pieceToCharTable pocketSize";

/// Each key's usual spelling, by its folded one.
static KEYS: Lazy<BTreeMap<String, String>> = Lazy::new(|| {
    let listed = FOLLOWED.into_iter().chain([WITHOUT_EFFECT]).flat_map(listed_keys);
    let mut keys: Vec<String> = unsupported::keys().chain(listed.map(|(key, _)| key)).collect();
    for slot in Slot::all() {
        keys.push(slot.key());
        keys.extend(Color::each(|color| slot.mobility_key(color)));
    }
    inserted(keys.into_iter().map(|key| (fold_key(&key), key)))
});

/// A key's usual spelling.
pub(super) fn spelling(key: &str, origin: &Origin) -> Result<&'static str, Problem> {
    KEYS.get(&fold_key(key)).map(String::as_str).ok_or_else(|| {
        let known = KEYS.values().map(String::as_str);
        origin.problem(format!("unknown setting \"{key}\"")).suggest(key, known)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_slots_with_rules_of_their_own_are_the_right_ones() {
        for (slot, key) in [
            (Slot::KNIGHT, "knight"),
            (Slot::BISHOP, "bishop"),
            (Slot::ROOK, "rook"),
            (Slot::FERS, "fers"),
            (Slot::SILVER, "silver"),
            (Slot::SHOGI_PAWN, "shogiPawn"),
            (Slot::CANNON, "cannon"),
            (Slot::JANGGI_CANNON, "janggiCannon"),
            (Slot::SOLDIER, "soldier"),
            (Slot::HORSE, "horse"),
            (Slot::ELEPHANT, "elephant"),
            (Slot::JANGGI_ELEPHANT, "janggiElephant"),
            (Slot::WAZIR, "wazir"),
        ] {
            assert_eq!(slot.key(), key);
        }
    }
}
