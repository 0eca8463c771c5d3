//! The rules that Gorgon lacks, by Fairy-Stockfish's keys for them. Every format refuses them by name.

use std::collections::BTreeMap;

use once_cell::sync::Lazy;

use super::spelling::{fold_key, listed_keys};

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

/// It is followed by a colour and a piece.
pub(super) const MOBILITY_KEY: &str = "mobilityRegion";

/// A key's rule, and the value that turns it off if that is none of [`OFF`].
type Switch = (&'static str, Option<&'static str>);

static BY_FOLDED_KEY: Lazy<BTreeMap<String, Switch>> = Lazy::new(|| {
    let of_rule =
        |&(rule, list)| listed_keys(list).map(move |(key, off)| (fold_key(&key), (rule, off)));
    UNSUPPORTED.iter().flat_map(of_rule).collect()
});

fn switch(key: &str) -> Option<Switch> {
    let key = fold_key(key);
    let limits_mobility = key.starts_with(&fold_key(MOBILITY_KEY));
    BY_FOLDED_KEY.get(&key).copied().or(limits_mobility.then_some((MOBILITY, None)))
}

/// The keys in their usual spelling, but for those that begin with [`MOBILITY_KEY`].
pub(super) fn keys() -> impl Iterator<Item = String> {
    UNSUPPORTED.iter().flat_map(|&(_, list)| listed_keys(list)).map(|(key, _)| key)
}

/// The rule that a key belongs to.
pub(super) fn rule_of(key: &str) -> Option<&'static str> {
    switch(key).map(|(rule, _)| rule)
}

/// The rule that this value of a key turns on.
pub(super) fn rule_turned_on(key: &str, value: &str) -> Option<&'static str> {
    let ((rule, off), value) = (switch(key)?, value.to_lowercase());
    let is_off = off.map_or_else(|| OFF.contains(&value.as_str()), |off| off == value);
    (!is_off).then_some(rule)
}
