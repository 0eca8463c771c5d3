//! How a game is won, in words.

use super::phrases::{a, by_color, holding, names, zones};
use gorgon_core::board::{Color, KindSet};
use gorgon_core::position::Position;
use gorgon_core::variant::{Arrival, Cause, Extinction, Fate, Goal, Rules, Variant};

pub(super) fn aim(variant: &Variant) -> Vec<String> {
    let (rules, start) = (variant.rules(), Position::start(variant));
    let (endings, royalty) = (&rules.endings, &rules.royalty);
    let gained = || rules.promotion.choices.iter().flatten().copied();
    // Horde's White has the rules of a king, but never a king.
    let royals = |color: Color| {
        let kinds = royalty.kinds[color.index()];
        let is_real =
            start.count_with_hand::<4>(color, kinds) > 0 || gained().any(|k| kinds.contains(k));
        (is_real && royalty.allows_checks).then(|| names(rules, kinds))
    };
    let mut sentences = by_color(|color| {
        let royal = royals(!color).filter(|_| endings.checkmate == Fate::Loss)?;
        Some(format!("Checkmate the enemy {royal}: attack it so that no move saves it."))
    });
    sentences.extend(by_color(|color| {
        Some(format!("No move may leave your own {} attacked.", royals(color)?))
    }));
    sentences.extend(by_color(|color| {
        let limited = royalty.royals[color.index()].iter().filter(|royal| royal.most < u32::MAX);
        let limits = Vec::from_iter(limited.map(|royal| {
            let (royal, most) = (names(rules, royal.kinds), royal.most);
            format!(
                "The {royal} can be captured like any piece while its side has more than {most}."
            )
        }));
        (!limits.is_empty()).then(|| limits.join(" "))
    }));
    sentences.extend(holding([
        (royalty.has_no_royals(), "There is no check."),
        (royalty.has_duple_check, "It is also check when all of them are attacked at once."),
        (!royalty.allows_checks, "No move may give check."),
        (!royalty.allows_facing_kings, "The kings may not see each other along a rank or file."),
        (
            royalty.has_bikjang,
            "When the kings see each other along a rank or file (bikjang), the side to move must \
             part them or pass.",
        ),
        (!royalty.king_flees, "A king in check may move only to capture a lone checking piece."),
    ]));
    sentences.extend(endings.goal.iter().map(|rule| goal(rules, rule)));
    sentences.extend((endings.checks > 0).then(|| match endings.checks {
        1 => "Giving check wins.".to_owned(),
        checks => format!("Giving check {checks} times wins."),
    }));
    sentences.extend(endings.extinctions.iter().flat_map(|rule| extinction(rules, rule)));
    let unusual = |fate: Fate, usual: Fate| (fate != usual).then_some(fate);
    let events = [
        ("it is mated", unusual(endings.checkmate, Fate::Loss)),
        (&format!("it {}", stalemate(rules)), unusual(endings.stalemate, Fate::Draw)),
        (
            "its move makes the last repetition of a position",
            unusual(endings.repetition, Fate::Draw),
        ),
        ("it repeats a position by checking with every move", endings.perpetual_check),
        ("it takes a piece away and back twice running, unless in check", endings.move_repetition),
    ];
    sentences.extend(events.into_iter().filter_map(|(event, fate)| Some(result(fate?, event))));
    sentences
}

/// What befalls a side that is stalemated.
pub(super) fn stalemate(rules: &Rules) -> &'static str {
    match rules.royalty.has_no_royals() {
        true => "has no move",
        false => "has no move and is not in check",
    }
}

pub(super) fn verdict(fate: Fate) -> String {
    match fate {
        Fate::Win => "wins".to_owned(),
        Fate::Loss => "loses".to_owned(),
        Fate::Draw => "draws".to_owned(),
        Fate::WinFor(color) => format!("{color} wins"),
        Fate::FewerPiecesWin => "the side with fewer pieces wins".to_owned(),
        Fate::MorePiecesWin => "the side with more pieces wins".to_owned(),
        Fate::MorePointsWin => "the side with more points wins".to_owned(),
    }
}

/// `event` is said of "it", the side that it happens to.
fn result(fate: Fate, event: &str) -> String {
    match fate {
        Fate::Win | Fate::Loss | Fate::Draw => format!("A side {} when {event}.", verdict(fate)),
        _ => format!("A side ends the game when {event}, and {}.", verdict(fate)),
    }
}

/// Xiangqi's pieces are named, since the rule knows them only by their moves.
pub(super) fn chasing(rules: &Rules) -> Vec<String> {
    let Some(chase) = &rules.endings.chase else { return Vec::new() };
    let mut sentences =
        vec![result(chase.fate, "it repeats a position by chasing one piece with every move")];
    sentences.extend(
        [
            "A chase is a new attack on a piece with no guard that is free to move; by a horse or \
             cannon on a chariot; or by an elephant or adviser on any of those three.",
            "It is no chase if a general or soldier attacks, or if the target is a soldier short \
             of the river or a like piece that could capture first.",
            "If both sides chase, they draw. Perpetual check is judged first.",
        ]
        .map(str::to_owned),
    );
    sentences
}

fn extinction(rules: &Rules, rule: &Extinction) -> Vec<String> {
    by_color(|color| {
        let groups = &rule.groups[color.index()];
        groups.first()?;
        if rule.cause == Cause::Explosion {
            let royals = names(rules, KindSet::from_iter(groups.iter().flat_map(|group| group.0)));
            return Some(result(
                rule.fate,
                &format!("its {royals} is blown up, which it may not do itself"),
            ));
        }
        let lacks = groups.iter().map(|&(kinds, too_few)| match (too_few, names(rules, kinds)) {
            (0, name) => format!("no {name}"),
            (1, name) => format!("only one {name}"),
            (_, name) => format!("only {too_few} {name}s"),
        });
        let mut event = format!("it has {} left", lacks.collect::<Vec<_>>().join(" or "));
        if rule.opponent_count > 0 {
            event += &format!(" against {} or more", rule.opponent_count);
        }
        if rule.allows_reply {
            event += ", unless it can draw level with its next move";
        }
        Some(result(rule.fate, &event))
    })
}

fn goal(rules: &Rules, goal: &Goal) -> String {
    let pieces = goal.kinds.map(|kinds| match (goal.count, names(rules, kinds)) {
        (1, name) => a(&name),
        (count, name) => format!("{count} {name}s"),
    });
    let pieces = match pieces {
        [white, black] if white != black => format!("{white} (Black: {black})"),
        [both, _] => both,
    };
    let place = zones(rules, goal.zone).unwrap_or_else(|| "on the board".to_owned());
    let when = match goal.when {
        Arrival::AtOnce => "",
        Arrival::Race => ", but Black draws by arriving straight after White",
        Arrival::Survive => ", if it is still there after the reply",
        Arrival::Safe => ", if it is not attacked there",
        Arrival::SafeOrSurvive => ", if it is not attacked or is still there after the reply",
    };
    let blocked =
        if goal.may_be_blocked { " One is enough if no square there is empty." } else { "" };
    format!("A side wins by having {pieces} {place}{when}.{blocked}")
}
