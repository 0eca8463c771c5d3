//! The keys of the INI format.

use std::collections::BTreeMap;

use once_cell::sync::Lazy;

use crate::variant::problem::{Origin, Problem};
use crate::variant::spelling::{fold_key, listed_keys};
use crate::variant::unsupported::{self, MOBILITY_KEY};

/// A place for a kind of piece. Settings refer to the slot, whatever letter it is given later.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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
    pub(super) const ROOK: Self = Self(3);
    pub(super) const KING: Self = Self(NAMED_PIECES.len() + CUSTOM_PIECES);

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

    /// The piece's name and moves, unless the file must give the moves.
    pub(super) fn named(self) -> Option<(&'static str, &'static str)> {
        let named = NAMED_PIECES.get(self.0).map(|piece| (piece.1, piece.2));
        named.or((self == Self::KING).then_some(("King", "K")))
    }
}

/// As [`listed_keys`] reads them.
const FOLLOWED: &str = "maxRank maxFile startFen chess960 pawnTypes pieceValueMg pieceValueEg \
    promotionRegionWhite promotionRegionBlack promotionRank promotionPawnTypes+ \
    promotionPieceTypes+ mandatoryPawnPromotion doubleStep doubleStepRegionWhite \
    doubleStepRegionBlack doubleStepRank doubleStepRankMin tripleStepRegionWhite \
    tripleStepRegionBlack enPassantRegion+ enPassantTypes+ castling castlingKingsideFile \
    castlingQueensideFile castlingRank castlingKingPiece+ castlingRookKingsideFile \
    castlingRookQueensideFile castlingRookPiece castlingRookPieces+ nMoveRule nMoveRuleTypes+ \
    nFoldRule";

/// Keys for a GUI's pictures, and one that matters only with several kings.
const WITHOUT_EFFECT: &str = "variantTemplate pieceToCharTable pocketSize castlingKingFile";

/// Each key's usual spelling, by its folded one.
static KEYS: Lazy<BTreeMap<String, String>> = Lazy::new(|| {
    let followed = [FOLLOWED, WITHOUT_EFFECT].into_iter().flat_map(listed_keys).map(|(key, _)| key);
    let mut keys: Vec<String> = unsupported::keys().chain(followed).collect();
    for piece in Slot::all().map(Slot::key) {
        let (initial, rest) = (piece[..1].to_uppercase(), &piece[1..]);
        keys.extend(
            ["White", "Black"].map(|color| format!("{MOBILITY_KEY}{color}{initial}{rest}")),
        );
        keys.push(piece);
    }
    keys.into_iter().map(|key| (fold_key(&key), key)).collect()
});

/// A key's usual spelling.
pub(super) fn spelling(key: &str, origin: &Origin) -> Result<&'static str, Problem> {
    KEYS.get(&fold_key(key)).map(String::as_str).ok_or_else(|| {
        let known = KEYS.values().map(String::as_str);
        origin.problem(format!("unknown setting \"{key}\"")).suggest(key, known)
    })
}
