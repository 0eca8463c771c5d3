//! Every key of the INI format: those that Gorgon follows, and those that it refuses.

use std::collections::BTreeMap;

use once_cell::sync::Lazy;

use crate::variant::definition::fold_key;
use crate::variant::problem::{Origin, Problem};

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

/// A trailing `+` stands for the key alone, with `White` and with `Black`.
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

pub(super) const DROPS: &str = "drops";
pub(super) const OTHER_WINS: &str = "other ways to win";
pub(super) const MOBILITY: &str = "limits on where a piece may go";

/// Rules out of scope, and their keys. A key is off when it has the value after its `=`, or else
/// one of [`OFF`].
const UNSUPPORTED: &[(&str, &str)] = &[
    (
        DROPS,
        "pieceDrops capturesToHand twoBoards mustDrop mustDropType=* dropLoop dropChecks=true \
         firstRankPawnDrops promotionZonePawnDrops enclosingDrop enclosingDropStart dropOnTop \
         dropRegionWhite=* dropRegionBlack=* whiteDropRegion=* blackDropRegion=* sittuyinRookDrop \
         dropOppositeColoredBishop dropPromoted dropNoDoubled dropNoDoubledCount=1 gating \
         seirawanGating castlingDroppedPiece shogiPawnDropMateIllegal",
    ),
    (
        OTHER_WINS,
        "stalemateValue=draw stalematePieceCount checkmateValue=loss nFoldValue=draw \
         nFoldValueAbsolute perpetualCheckIllegal moveRepetitionIllegal chasingRule \
         shatarMateRule bikjangRule extinctionValue extinctionClaim extinctionPseudoRoyal \
         dupleCheck extinctionPieceTypes extinctionPieceCount extinctionOpponentPieceCount \
         flagPiece+=* flagRegion+ whiteFlag blackFlag flagPieceCount=1 flagPieceBlockedWin \
         flagMove flagPieceSafe checkCounting connectN connectPieceTypes=* connectVertical=true \
         connectHorizontal=true connectDiagonal=true connectRegion1White connectRegion2White \
         connectRegion1Black connectRegion2Black connectNxN collinearN connectValue=win \
         materialCounting adjudicateFullBoard castlingWins",
    ),
    ("counting rules", "countingRule"),
    (
        "promotions in the manner of shogi or sittuyin",
        "promotedPieceType piecePromotionOnCapture mandatoryPiecePromotion pieceDemotion \
         sittuyinPromotion",
    ),
    ("promotion limits", "promotionLimit"),
    ("explosions", "blastOnCapture blastImmuneTypes"),
    ("immunities from capture", "mutuallyImmuneTypes"),
    ("walls", "wallingRule wallingRegion+=* wallOrMove petrifyOnCaptureTypes petrifyBlastPieces"),
    ("forced captures", "mustCapture"),
    ("passes", "pass+ passOnStalemate+"),
    ("flipped pieces", "flipEnclosedPieces"),
    ("changes to the rules of check", "checking=true makpongRule flyingGeneral"),
    ("limits on castling", "oppositeCastling"),
    ("special moves", "cambodianMoves diagonalLines"),
    (MOBILITY, "immobilityIllegal soldierPromotionRank=1"),
];

const OFF: &[&str] = &["false", "none", "0", "-", ""];

struct Key {
    spelling: String,
    /// The rule that it belongs to, if that is out of scope.
    unsupported: Option<&'static str>,
    off: Option<&'static str>,
}

/// By folded spelling.
static KEYS: Lazy<BTreeMap<String, Key>> = Lazy::new(|| {
    let mut keys = Vec::new();
    let refused = UNSUPPORTED.iter().map(|&(cause, list)| (Some(cause), list));
    for (unsupported, list) in refused.chain([(None, FOLLOWED), (None, WITHOUT_EFFECT)]) {
        for word in list.split_whitespace() {
            let (word, off) = word.split_once('=').map_or((word, None), |(w, off)| (w, Some(off)));
            let endings: &[_] = if word.ends_with('+') { &["", "White", "Black"] } else { &[""] };
            for ending in endings {
                let spelling = format!("{}{ending}", word.trim_end_matches('+'));
                keys.push(Key { spelling, unsupported, off });
            }
        }
    }
    for piece in Slot::all().map(Slot::key) {
        for color in ["White", "Black"] {
            let (initial, rest) = (piece[..1].to_uppercase(), &piece[1..]);
            let spelling = format!("mobilityRegion{color}{initial}{rest}");
            keys.push(Key { spelling, unsupported: Some(MOBILITY), off: None });
        }
        keys.push(Key { spelling: piece, unsupported: None, off: None });
    }
    keys.into_iter().map(|key| (fold_key(&key.spelling), key)).collect()
});

/// A key's usual spelling.
pub(super) fn spelling(key: &str, origin: &Origin) -> Result<&'static str, Problem> {
    KEYS.get(&fold_key(key)).map(|known| known.spelling.as_str()).ok_or_else(|| {
        let known = KEYS.values().map(|known| known.spelling.as_str());
        origin.problem(format!("unknown setting \"{key}\"")).suggest(key, known)
    })
}

/// The rule out of scope that a key belongs to.
pub(in crate::variant) fn unsupported_rule(key: &str) -> Option<&'static str> {
    KEYS.get(&fold_key(key))?.unsupported
}

/// The rule out of scope that this value of a key turns on.
pub(super) fn rule_turned_on(key: &str, value: &str) -> Option<&'static str> {
    let (key, value) = (KEYS.get(&fold_key(key))?, value.to_lowercase());
    let is_off = key.off.map_or_else(|| OFF.contains(&value.as_str()), |off| off == value);
    key.unsupported.filter(|_| !is_off)
}
