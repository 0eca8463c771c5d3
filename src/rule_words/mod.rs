//! A game's rules in sentences, for `gorgon rules`, `gorgon check` and the page's Rules tab. All of
//! them follow from the compiled rules.

mod castling;
mod displacement;
mod draws;
mod endings;
mod hands;
mod moves;
mod phrases;
mod summary;

use castling::castling_line;
pub(crate) use displacement::cases as displacement_cases;
use gorgon_core::board::{Color, Kind, KindSet};
use gorgon_core::variant::{Form, Passing, PieceRules, Rules, Variant, Walling};
pub(crate) use hands::held_kinds;
pub(crate) use moves::of_piece;
use phrases::{a, by_color, holding, listed, name, names, region, zones};
pub(crate) use summary::rules_summary;

/// A heading and its sentences, for each family of rules that the game has.
pub(crate) fn sections(variant: &Variant) -> impl Iterator<Item = (&'static str, Vec<String>)> {
    let rules = variant.rules();
    let sections = [
        ("The aim", endings::aim(variant)),
        ("The board", board(rules)),
        (if rules.has_duck() { "The duck" } else { "Walls" }, walls(rules)),
        ("Captures", captures(rules)),
        ("Pieces in hand", hands::in_words(variant)),
        ("Passing", passing(rules)),
        ("Promotion", promotion(rules)),
        ("Castling", castling::in_words(variant)),
        ("En passant", Vec::from_iter(en_passant(rules))),
        ("Chasing", endings::chasing(rules)),
        ("Draws", draws::in_words(rules)),
        ("Counting", draws::counting(rules)),
    ];
    sections.into_iter().filter(|(_, sentences)| !sentences.is_empty())
}

/// "W (Warden): NCB3"
pub(crate) fn betza_line(variant: &Variant, piece: &PieceRules) -> String {
    let moves = variant.definition().value(&format!("pieces.{}.moves", piece.letter));
    let moves = moves.map(str::trim).filter(|moves| !moves.is_empty()).unwrap_or("none");
    match piece.name == piece.letter.to_string() {
        true => format!("{}: {moves}", piece.letter),
        false => format!("{} ({}): {moves}", piece.letter, piece.name),
    }
}

fn board(rules: &Rules) -> Vec<String> {
    let mut sentences = holding([(
        rules.holes.any(),
        "Some squares are missing. They stop a sliding piece as the edge of the board does, but a \
         leap passes over them.",
    )]);
    sentences.extend(Color::BOTH.into_iter().filter_map(|color| {
        let (low, high) = rules.rectangle(rules.palace(color)?)?;
        Some(format!("{color}'s palace is {low}–{high}."))
    }));
    sentences.extend(rules.river_bank(Color::White).map(|_| {
        format!("A river runs between ranks {} and {}.", rules.ranks / 2, rules.ranks / 2 + 1)
    }));
    sentences
}

fn walls(rules: &Rules) -> Vec<String> {
    let Some(walls) = &rules.walls else { return Vec::new() };
    let (thing, deed) = match walls.rule {
        Walling::Duck => ("The duck", "puts the duck on another empty square"),
        Walling::Anywhere => ("A wall", "walls up an empty square"),
        Walling::Arrow => ("A wall", "walls up a square that the piece could move on to"),
        Walling::Trail => ("A wall", "walls up the square that the piece has left"),
        Walling::Edge => {
            ("A wall", "walls up a square on the edge, or next to a wall along a rank or file")
        }
    };
    let mut sentences = vec![format!("After each move, the same side {deed}.")];
    sentences.extend(zones(rules, walls.zone).map(|place| format!("It must be {place}.")));
    sentences.push(format!("{thing} cannot be captured, and only a leap passes over it."));
    sentences
}

fn captures(rules: &Rules) -> Vec<String> {
    let captures = &rules.captures;
    let mut sentences = holding([
        (captures.are_forced, "A side that can capture must do so."),
        (captures.explode, "A capture blows up the capturer and the pieces on the squares around."),
    ]);
    let mut except = |words: &str, test: &dyn Fn(Kind) -> bool| {
        let kinds: KindSet = rules.pieces.iter().map(|p| p.kind).filter(|&k| test(k)).collect();
        if !kinds.is_empty() {
            sentences.push(format!("{words} {}.", a(&names(rules, kinds))));
        }
    };
    if captures.explode {
        except("A blast beside it spares", &|kind| !captures.bystanders.contains(kind));
        except("Its own capture spares", &|kind| !captures.exploding_capturers.contains(kind));
    }
    except("None of its own kind can capture", &|kind| captures.mutually_immune.contains(kind));
    except("None of its own kind can be hopped over by", &|kind| {
        captures.no_screens.contains(kind)
    });
    sentences
}

fn passing(rules: &Rules) -> Vec<String> {
    by_color(|color| match rules.passing[color.index()] {
        Passing::Never => None,
        Passing::Always => Some("A side that is not in check may pass.".to_owned()),
        Passing::InStalemate => Some("A side with no move, and not in check, passes.".to_owned()),
    })
}

fn promotion(rules: &Rules) -> Vec<String> {
    let promotion = &rules.promotion;
    let verb = if promotion.optional { "may become" } else { "becomes" };
    let sentence = |color: Color| {
        let (zone, choices) = (promotion.zone[color.index()], &promotion.choices[color.index()]);
        let choices = listed(choices.iter().map(|&kind| name(rules, kind)), "or");
        let zone = (zone.any() && !choices.is_empty()).then(|| region(rules, zone))?;
        let owner = color.to_string().to_lowercase();
        Some(format!("A {owner} pawn that arrives {zone} {verb} {}.", a(&choices)))
    };
    let mut sentences = Vec::new();
    if let Some(pawn) = rules.pieces.iter().find(|piece| piece.pawn) {
        sentences.extend(Color::BOTH.into_iter().filter_map(sentence));
        let barred = promotion.terms[pawn.kind.index()].resting.map(|rests| rules.squares & !rests);
        if (promotion.optional || promotion.zone != promotion.turning_zone)
            && promotion.in_place.is_none()
            && barred.iter().any(|squares| squares.any())
        {
            sentences.extend(zones(rules, barred).map(|at| format!("It cannot stay a pawn {at}.")));
        }
    }
    if let Some(zone) = promotion.in_place {
        let place = zones(rules, zone).unwrap_or_else(|| "anywhere".to_owned());
        let choices = names(rules, promotion.choices.iter().flatten().copied().collect());
        sentences.push(format!(
            "A pawn that stands {place}, or a side's last pawn, may become {} as a move of its \
             own: on its square, or with a step of the new piece to an empty one.",
            a(&choices)
        ));
        sentences
            .push("That piece may attack no enemy, and the move may give no check.".to_owned());
    }
    if rules.has_turning() {
        let place = zones(rules, promotion.turning_zone).unwrap_or_else(|| "anywhere".to_owned());
        let way = if promotion.turns_only_on_capture { "a capture" } else { "a move" };
        sentences.push(format!(
            "A piece with a promoted form takes it on {way} that starts or ends {place}."
        ));
        sentences.extend(holding([(promotion.has_demotion, "It turns back in the same way.")]));
    }
    sentences
}

fn en_passant(rules: &Rules) -> Option<String> {
    let those = |test: fn(&PieceRules) -> bool| {
        let pieces =
            rules.pieces.iter().filter(|piece| piece.form == Form::Unpromoted && test(piece));
        Some(names(rules, pieces.map(|piece| piece.kind).collect())).filter(|all| !all.is_empty())
    };
    let passers = those(|piece| !piece.passing_moves.is_empty())?;
    let capturers = those(|piece| piece.captures_en_passant)?;
    Some(format!(
        "When {} has just passed over a square with its long first step, an enemy {capturers} \
         that attacks that square may capture it there, on the next move only.",
        a(&passers)
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_words_are_true_to_each_family_of_rules() {
        for (name, settings, said, unsaid) in [
            ("chess", "", "Checkmate the enemy king", "For White"),
            ("antichess", "", "A side wins when it has no piece left.", "Checkmate"),
            ("antichess", "", "A side that can capture must", "has no move and is not in check;"),
            ("horde", "", "For White: Checkmate the enemy king", "Black does likewise"),
            ("atomic", "", "A blast beside it spares a pawn.", "Its own capture"),
            ("3check", "", "Giving check 3 times wins.", "Pieces in hand"),
            ("racingkings", "", "No move may give check.", "Checkmate"),
            ("kingofthehill", "", "A side wins by having a king on ", "too few pieces"),
            ("crazyhouse", "", "drop a piece from its hand", "Q~"),
            ("crazyhouse", "", "Drop a pawn only on ranks 2 to 7.", "nowhere"),
            ("crazyhouse", "pieces.P.drop-mate=false", "not so as to give mate", "pawn loses"),
            ("crazyhouse", "pieces.P.drop-mate=loss", "by dropping a pawn loses", "not so as"),
            ("seirawan", "", "may enter on that square", "drop a piece"),
            ("grand", "", "No pawn becomes one while its side has 2.", "Castling is one move"),
            ("shako", "", "over exactly one piece", "For White"),
            ("chess", "castling.distance=2 3", "to g1 or h1 and the rook", "Black's king goes"),
            (
                "chess",
                "pieces.N.promotes-to=Q",
                "It may promote to +N, which moves as a queen.",
                "~",
            ),
            ("seirawan", "", "may enter on that square", "a pawn only on"),
            ("stheno", "", "pushed from any distance, the king too", "slings"),
            ("mangonel", "", "must sling the first piece behind it", "never captures or gives"),
            ("mangonel", "", "may castle again once it is back", "Walls"),
            ("gorgona", "", "Its gaze reaches any distance in any direction.", "sling"),
            ("gorgona", "", "(Black's: on rank 9), it also moves three squares", "river"),
            ("xiangqi", "", "A river runs between ranks 5 and 6.", "diagonals"),
            ("janggi", "", "Then the side with more points wins.", "river"),
            ("janggi", "", "None of its own kind can be hopped over by a", "is drawn"),
            ("makruk", "", "With no pawn left and no bare king, the count is to 64.", "63"),
            ("cambodian", "", "once an enemy rook moves onto its rank or file", "is to 64"),
            ("amazons", "", "a square that the piece could move on to", "in check"),
            ("amazons", "", "It never captures.", "it can be captured"),
            ("chess", "pieces.R.pull=true; pieces.R.pull-king=false", "never the king", "push"),
            ("chess", "pieces.B.swap=friends", "places with a piece of its own side", "pull"),
            ("chess", "castling.distance=2 3; castling.fixed-rook=true", "h1 to f1", "other side"),
            ("chess", "draws.winner=black-wins", "Then Black wins.", "is drawn"),
            ("chess", "check.king-flees=false", "only to capture a lone", "bikjang"),
            ("chess", "pieces.Q.moves=[F?R]", "and if that is empty goes on", "Passing"),
        ] {
            let variant = Variant::built_in(name).unwrap().with_rules(settings).unwrap();
            let rules = variant.rules();
            let pieces = rules.pieces.iter().filter(|piece| piece.form == Form::Unpromoted);
            let pieces = pieces.map(|piece| ("", of_piece(rules, piece)));
            let words = format!("{:?}", Vec::from_iter(sections(&variant).chain(pieces)));
            assert!(words.contains(said) && !words.contains(unsaid), "{name} {settings}: {words}");
        }
    }
}
