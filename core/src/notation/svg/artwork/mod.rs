//! The drawings of the pieces, each in a box of 100 by 100.
//!
//! A drawing takes its side's colours from outside: `fill` for the body, `stroke` for the outline
//! and `currentColor` for the details.

use crate::board::{Color, Piece};
use crate::variant::betza::{Step, moves_like};
use crate::variant::{Effect, Form, Orthodox, PieceRules, Rules};

/// The common fairy pieces, by their moves.
const FAIRY_PIECES: [(&str, &str); 40] = [
    ("BN", include_str!("archbishop.svg")),
    ("RN", include_str!("chancellor.svg")),
    ("QN", include_str!("amazon.svg")),
    ("KN", include_str!("centaur.svg")),
    ("NN", include_str!("nightrider.svg")),
    ("K", include_str!("commoner.svg")),
    ("W", include_str!("wazir.svg")),
    ("F", include_str!("ferz.svg")),
    ("A", include_str!("elephant.svg")),
    ("FA", include_str!("elephant.svg")),
    ("D", include_str!("dabbaba.svg")),
    ("WD", include_str!("dabbaba.svg")),
    ("C", include_str!("camel.svg")),
    ("Z", include_str!("zebra.svg")),
    ("RF", include_str!("dragon-king.svg")),
    ("BW", include_str!("dragon-horse.svg")),
    ("mRcpR", include_str!("cannon.svg")),
    ("mBcpB", include_str!("cannon.svg")),
    ("pR", include_str!("cannon.svg")),
    ("gQ", include_str!("grasshopper.svg")),
    ("[F?R]", include_str!("gryphon.svg")),
    ("[W?B]", include_str!("gryphon.svg")),
    ("KNAD", include_str!("lion.svg")),
    ("FC", include_str!("wizard.svg")),
    ("nN", include_str!("knight.svg")),
    ("nA", include_str!("elephant.svg")),
    ("fW", include_str!("pawn.svg")),
    ("fsW", include_str!("pawn.svg")),
    ("fN", include_str!("knight.svg")),
    ("fR", include_str!("lance.svg")),
    ("FfW", include_str!("silver.svg")),
    ("WfF", include_str!("gold.svg")),
    ("nZ", include_str!("elephant.svg")),
    ("mQ", include_str!("queen.svg")),
    ("mK", include_str!("commoner.svg")),
    ("mN", include_str!("knight.svg")),
    // These have further moves only on some squares, as janggi's chariot has in a palace.
    ("N", include_str!("knight.svg")),
    ("B", include_str!("bishop.svg")),
    ("R", include_str!("rook.svg")),
    ("Q", include_str!("queen.svg")),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Figure {
    Pawn,
    SuperPawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
    Stheno,
    Mangonel,
    Magnet,
    Swapper,
    Gorgon,
    /// It paralyses only its neighbours, or moves only to them as the Pyrrhus does.
    Helmet,
    /// A place in [`FAIRY_PIECES`].
    Fairy(usize),
    /// Any other piece. It bears its letter.
    Shield,
}

impl Figure {
    fn of(piece: &PieceRules) -> Self {
        let effect = piece.displacement.map(|displacement| displacement.effect);
        let is_near =
            |steps: &[Step]| steps.iter().all(|step| step.range == 1 && step.length() == 1);
        let gaze = piece.paralysis.as_ref().map(|paralysis| &paralysis.steps);
        match piece.orthodox {
            _ if piece.royal => Self::King,
            Some(Orthodox::King) if piece.letter == 'K' => Self::King,
            _ if piece.pawn && is_super_pawn(piece) => Self::SuperPawn,
            _ if piece.pawn => Self::Pawn,
            _ if gaze.is_some_and(|gaze| is_near(gaze) || is_near(&piece.steps)) => Self::Helmet,
            _ if gaze.is_some() => Self::Gorgon,
            _ if effect == Some(Effect::Push) => Self::Stheno,
            _ if effect == Some(Effect::Pull) => Self::Magnet,
            _ if piece.slings() => Self::Mangonel,
            _ if effect.is_some() => Self::Swapper,
            Some(Orthodox::Knight) => Self::Knight,
            Some(Orthodox::Bishop) => Self::Bishop,
            Some(Orthodox::Rook) => Self::Rook,
            Some(Orthodox::Queen) => Self::Queen,
            Some(Orthodox::King) | None => {
                let steps: Vec<Step> = piece.usual_steps().copied().collect();
                let fairy = FAIRY_PIECES.iter().position(|(moves, _)| moves_like(&steps, moves));
                fairy.map_or(Self::Shield, Self::Fairy)
            }
        }
    }

    fn drawing(self) -> &'static str {
        match self {
            Self::Pawn => include_str!("pawn.svg"),
            Self::SuperPawn => include_str!("super-pawn.svg"),
            Self::Knight => include_str!("knight.svg"),
            Self::Bishop => include_str!("bishop.svg"),
            Self::Rook => include_str!("rook.svg"),
            Self::Queen => include_str!("queen.svg"),
            Self::King => include_str!("king.svg"),
            Self::Stheno => include_str!("stheno.svg"),
            Self::Mangonel => include_str!("mangonel.svg"),
            Self::Magnet => include_str!("magnet.svg"),
            Self::Swapper => include_str!("swapper.svg"),
            Self::Gorgon => include_str!("gorgon.svg"),
            Self::Helmet => include_str!("pyrrhus.svg"),
            Self::Fairy(place) => FAIRY_PIECES[place].1,
            Self::Shield => include_str!("shield.svg"),
        }
    }
}

fn is_super_pawn(pawn: &PieceRules) -> bool {
    let steps_to = |file| pawn.usual_steps().any(|step| step.quiet && step.vector == (file, 1));
    [-1, 0, 1].into_iter().all(steps_to)
}

/// An SVG group that draws `piece`. Kinds that share a figure are told apart by their letters. A
/// promoted form looks like what it moves as, with a red badge.
pub(super) fn draw(rules: &Rules, piece: Piece) -> String {
    let kind = rules.piece(piece.kind());
    let model = rules.piece(kind.model);
    let figure = Figure::of(model);
    let mut others =
        rules.pieces.iter().filter(|p| p.form == Form::Unpromoted && p.kind != model.kind);
    let is_shared = others.any(|other| Figure::of(other).drawing() == figure.drawing());
    let text = |(x, y): (u8, u8), size: u8, fill: &str, text: &str| {
        format!(
            r#"<text x="{x}" y="{y}" font-size="{size}" font-family="sans-serif" font-weight="bold" text-anchor="middle" fill="{fill}" stroke="none">{text}</text>"#
        )
    };
    let letter = |place, size| text(place, size, "currentColor", &model.letter.to_string());
    let mut label = match figure {
        Figure::Shield => letter((50, 53), 36),
        _ if is_shared && kind.form != Form::Turned => {
            format!(r#"<circle cx="79" cy="76" r="17"/>{}"#, letter((79, 85), 25))
        }
        _ => String::new(),
    };
    match kind.form {
        Form::Unpromoted => {}
        Form::Marked => label += r##"<circle cx="17" cy="82" r="8" fill="#c7301c"/>"##,
        Form::Turned => {
            label += r##"<rect x="52" y="62" width="45" height="30" rx="10" fill="#c7301c"/>"##;
            label += &text((74, 85), 23, "#fff", &kind.form.write(kind.letter));
        }
    }
    paint(figure, piece.color(), &label)
}

/// The duck or a wall, which have colours of their own.
pub(super) fn wall(rules: &Rules) -> String {
    let drawing =
        if rules.has_duck() { include_str!("duck.svg") } else { include_str!("wall.svg") };
    format!(r#"<g stroke-width="3" stroke-linejoin="round" stroke-linecap="round">{drawing}</g>"#)
}

pub(super) fn emblem() -> String {
    paint(Figure::Stheno, Color::White, "")
}

fn paint(figure: Figure, color: Color, label: &str) -> String {
    let (body, outline, detail) = match color {
        Color::White => ("#fffdf6", "#26211e", "#26211e"),
        Color::Black => ("#38322f", "#14110f", "#e9e2d4"),
    };
    format!(
        r#"<g fill="{body}" stroke="{outline}" color="{detail}" stroke-width="3" stroke-linejoin="round" stroke-linecap="round">{}{label}</g>"#,
        figure.drawing()
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::variant::Variant;

    fn drawing(variant: &Variant, letter: char) -> String {
        let rules = variant.rules();
        draw(rules, Piece::new(Color::White, rules.kind_of(letter).unwrap()))
    }

    #[test]
    fn the_rules_choose_the_figure() {
        for (name, settings, letter, figure) in [
            ("stheno", "", 'S', Figure::Stheno),
            ("diamond", "", 'S', Figure::SuperPawn),
            ("diamond", "", 'P', Figure::Pawn),
            ("star", "", 'N', Figure::Knight),
            ("stheno", "pieces.S.push=false", 'S', Figure::Shield),
            ("chess", "pieces.Q.moves=NB", 'Q', Figure::Fairy(0)),
            ("capablanca", "", 'C', Figure::Fairy(1)),
            ("chess", "pieces.Q.moves=WF", 'Q', Figure::Fairy(5)),
            ("shako", "", 'C', Figure::Fairy(16)),
            ("janggi", "", 'R', Figure::Rook),
            ("mangonel", "", 'M', Figure::Mangonel),
            ("gorgona", "", 'G', Figure::Gorgon),
            ("gorgon", "pieces.G.moves=K", 'G', Figure::Helmet),
            ("chess", "pieces.R.pull=true", 'R', Figure::Magnet),
            ("chess", "pieces.R.swap=any", 'R', Figure::Swapper),
            ("antichess", "", 'K', Figure::King),
            ("crazyhouse", "", 'Q', Figure::Queen),
            ("chess", "pieces.Q.moves=NCB3", 'Q', Figure::Shield),
        ] {
            let variant = Variant::built_in(name).unwrap().with_rules(settings).unwrap();
            let drawing = drawing(&variant, letter);
            assert!(drawing.contains(figure.drawing()), "{name} {settings} {letter}");
            assert_eq!(drawing.contains("<text"), figure == Figure::Shield);
        }
    }

    #[test]
    fn kinds_that_share_a_figure_bear_their_letters() {
        let variant = Variant::built_in("chess").unwrap().with_rules("pieces.Q.moves=R").unwrap();
        assert!(drawing(&variant, 'Q').contains(">Q</text>"));
        assert!(drawing(&variant, 'R').contains(">R</text>"));
    }
}
