//! A game in the INI format's own terms, with everything that it inherits.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::keys::Slot;
use super::{Section, unsupported};
use crate::board::Color;
use crate::order::inserted;
use crate::variant::definition::Setting;
use crate::variant::problem::{Origin, Problem};
use crate::variant::unsupported::{is_off, rule_turned_on};

#[derive(Clone)]
pub(super) struct IniPiece {
    /// Upper case.
    pub(super) letter: char,
    pub(super) moves: String,
    pub(super) origin: Origin,
}

/// What a list of pieces is for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Promotes,
    PromotionChoice,
    CapturesEnPassant,
    ResetsClock,
    CastlingKing,
    CastlingRook,
    GoesExtinct,
    ReachesGoal,
    SurvivesBlast,
    SparesOwnKind,
    LimitedByFile,
}

impl Role {
    /// Whether it belongs to a rule that chess lacks, which a word such as `none` turns off.
    fn is_optional(self) -> bool {
        self >= Self::GoesExtinct
    }

    fn takes_a_star(self) -> bool {
        matches!(self, Self::GoesExtinct | Self::ReachesGoal | Self::SurvivesBlast)
    }

    /// Of several letters, the last counts.
    fn has_one_holder(self) -> bool {
        matches!(self, Self::ReachesGoal | Self::LimitedByFile)
    }
}

/// Each role's own key, a key that the former overrides, and who has the role by default.
const ROLES: [(Role, &str, Option<&str>, Option<Slot>); 11] = [
    (Role::Promotes, "promotionPawnTypes", Some("pawnTypes"), Some(Slot::PAWN)),
    (Role::PromotionChoice, "promotionPieceTypes", None, None),
    (Role::CapturesEnPassant, "enPassantTypes", Some("pawnTypes"), Some(Slot::PAWN)),
    (Role::ResetsClock, "nMoveRuleTypes", Some("pawnTypes"), Some(Slot::PAWN)),
    (Role::CastlingKing, "castlingKingPiece", None, Some(Slot::KING)),
    (Role::CastlingRook, "castlingRookPieces", Some("castlingRookPiece"), Some(Slot::ROOK)),
    (Role::GoesExtinct, "extinctionPieceTypes", None, None),
    (Role::ReachesGoal, "flagPiece", None, Some(Slot::ANY)),
    (Role::SurvivesBlast, "blastImmuneTypes", None, None),
    (Role::SparesOwnKind, "mutuallyImmuneTypes", None, None),
    (Role::LimitedByFile, "dropNoDoubled", None, None),
];

/// Keys that stand for a colour's own, or for both colours'. Of two, the earlier counts.
const SHORTHANDS: [(&str, &str, Option<Color>); 9] = [
    ("wallingRegion", "wallingRegion", None),
    ("enPassantRegion", "enPassantRegion", None),
    ("flagRegion", "flagRegion", None),
    ("pass", "pass", None),
    ("passOnStalemate", "passOnStalemate", None),
    ("whiteFlag", "flagRegion", Some(Color::White)),
    ("blackFlag", "flagRegion", Some(Color::Black)),
    ("whiteDropRegion", "dropRegion", Some(Color::White)),
    ("blackDropRegion", "dropRegion", Some(Color::Black)),
];

const DEFAULTS: [(&str, &str); 11] = [
    ("startFen", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"),
    ("promotionRegionWhite", "*8"),
    ("promotionRegionBlack", "*1"),
    ("doubleStepRegionWhite", "*2"),
    ("doubleStepRegionBlack", "*7"),
    ("enPassantRegionWhite", "*"),
    ("enPassantRegionBlack", "*"),
    ("dropRegionWhite", "*"),
    ("dropRegionBlack", "*"),
    ("wallingRegionWhite", "*"),
    ("wallingRegionBlack", "*"),
];

pub(super) const VALUE_KEYS: [&str; 2] = ["pieceValueMg", "pieceValueEg"];

#[derive(Clone)]
pub(crate) struct IniGame {
    pub(super) name: String,
    pub(super) origin: Origin,
    pub(super) pieces: BTreeMap<Slot, IniPiece>,
    /// With the colour's index.
    roles: BTreeSet<(Role, usize, Slot)>,
    /// By slot and index into [`VALUE_KEYS`].
    pub(super) values: HashMap<(Slot, usize), u32>,
    /// The most pieces of a slot that promotion may bring about; 0 for any number.
    pub(super) limits: BTreeMap<Slot, u32>,
    /// What a piece moves as once it is promoted in the manner of shogi.
    pub(super) turns_into: BTreeMap<Slot, Slot>,
    settings: BTreeMap<String, Setting>,
    pub(super) mistakes: Vec<Problem>,
    /// Warnings of its section's lines that Fairy-Stockfish does not read.
    pub(super) unread: Vec<Problem>,
}

impl IniGame {
    /// Without a parent, a game starts from the rules of chess and no pieces.
    pub(crate) fn new(section: &Section, parent: Option<&Self>) -> Self {
        let mut game = parent.cloned().unwrap_or_else(|| Self::blank(&section.origin));
        (game.name, game.origin) = (section.name.clone(), section.origin.clone());
        game.mistakes.clone_from(&section.mistakes);
        game.unread.clone_from(&section.unread);
        game.settings.extend(section.entries.iter().map(|(&k, s)| (k.to_owned(), s.clone())));
        game.read_shorthands(section);
        let steps = [
            Self::read_pieces,
            Self::read_roles,
            Self::read_values,
            Self::read_promotions,
            Self::read_regions,
        ];
        for step in steps {
            let result = step(&mut game, section);
            game.mistakes.extend(result.err());
        }
        game
    }

    fn blank(origin: &Origin) -> Self {
        let setting = |value: &str| Setting { value: value.to_owned(), origin: origin.clone() };
        let holders = ROLES.iter().filter_map(|&(role, _, _, slot)| Some((role, slot?)));
        Self {
            name: String::new(),
            origin: origin.clone(),
            pieces: BTreeMap::new(),
            roles: inserted(holders.flat_map(|(role, slot)| [(role, 0, slot), (role, 1, slot)])),
            values: HashMap::new(),
            limits: BTreeMap::new(),
            turns_into: BTreeMap::new(),
            settings: inserted(DEFAULTS.iter().map(|&(k, value)| (k.to_owned(), setting(value)))),
            mistakes: Vec::new(),
            unread: Vec::new(),
        }
    }

    /// Whether it has a mistake, which a game that inherits from it would share.
    pub(crate) fn is_faulty(&self) -> bool {
        !self.mistakes.is_empty()
    }

    fn read_shorthands(&mut self, section: &Section) {
        for &(shorthand, name, only) in SHORTHANDS.iter().rev() {
            let Some(setting) = section.entries.get(shorthand) else { continue };
            for color in Color::BOTH.into_iter().filter(|&c| only.is_none_or(|only| only == c)) {
                let key = format!("{name}{color}");
                // That one alone is read there after the colours' own.
                if shorthand == "wallingRegion" || !section.entries.contains_key(key.as_str()) {
                    self.settings.insert(key, setting.clone());
                }
            }
        }
    }

    fn read_pieces(&mut self, section: &Section) -> Result<(), Problem> {
        let settings =
            Slot::all().filter_map(|slot| Some((slot, section.entries.get(slot.key().as_str())?)));
        for (slot, setting) in settings {
            if setting.value == "-" {
                self.remove_piece(slot);
                continue;
            }
            let piece = read_piece(slot, setting)?;
            if let Some(holder) = self.slot_of(piece.letter) {
                self.remove_piece(holder);
            }
            if slot != Slot::KING && piece.moves.contains('e') {
                self.roles.extend([0, 1].map(|color| (Role::CapturesEnPassant, color, slot)));
            }
            self.pieces.insert(slot, piece);
        }
        Ok(())
    }

    fn remove_piece(&mut self, slot: Slot) {
        self.pieces.remove(&slot);
        self.roles.retain(|&(role, _, holder)| (role, holder) != (Role::PromotionChoice, slot));
    }

    fn read_roles(&mut self, section: &Section) -> Result<(), Problem> {
        for ((role, key, alias, _), color) in ROLES.iter().flat_map(|r| Color::each(|c| (r, c))) {
            let for_color = format!("{key}{color}");
            let mut keys = [Some(for_color.as_str()), Some(key), *alias].into_iter().flatten();
            let Some((key, list)) = keys.find_map(|key| section.entries.get_key_value(key)) else {
                continue;
            };
            self.roles.retain(|entry| (entry.0, entry.1) != (*role, color.index()));
            let text = if role.is_optional() && is_off(&list.value) { "" } else { &list.value };
            let letters = text.chars().filter(|&c| !c.is_whitespace() && !",-".contains(c));
            for letter in letters.rev().take(if role.has_one_holder() { 1 } else { usize::MAX }) {
                let slot = match letter {
                    '*' if role.takes_a_star() => Slot::ANY,
                    _ => self.defined(letter, key, list)?,
                };
                self.roles.insert((*role, color.index(), slot));
            }
        }
        Ok(())
    }

    fn read_values(&mut self, section: &Section) -> Result<(), Problem> {
        for (phase, key) in VALUE_KEYS.into_iter().enumerate() {
            for (slot, value) in self.pairs(section, key, "p:150 n:800", |n| n.parse().ok())? {
                self.values.insert((slot, phase), value);
            }
        }
        Ok(())
    }

    fn read_promotions(&mut self, section: &Section) -> Result<(), Problem> {
        let limits = self.pairs(section, "promotionLimit", "q:1 r:2", |n| n.parse().ok())?;
        self.limits.extend(limits);
        let key = "promotedPieceType";
        for (slot, letter) in self.pairs(section, key, "p:g r:d", |l| l.parse().ok())? {
            match letter {
                '-' => self.turns_into.remove(&slot),
                _ => {
                    self.turns_into.insert(slot, self.defined(letter, key, &section.entries[key])?)
                }
            };
        }
        Ok(())
    }

    /// A list that gives some pieces a value each, as `example` does.
    fn pairs<T>(
        &self,
        section: &Section,
        key: &str,
        example: &str,
        parse: fn(&str) -> Option<T>,
    ) -> Result<Vec<(Slot, T)>, Problem> {
        let Some(list) = section.entries.get(key).filter(|list| !is_off(&list.value)) else {
            return Ok(Vec::new());
        };
        let words: Vec<_> = list.value.split([':', ' ', '\t']).filter(|w| !w.is_empty()).collect();
        let read = |pair: &[&str]| {
            let parsed = pair[0].parse().ok().zip(pair.get(1).and_then(|value| parse(value)));
            let (letter, value) = parsed.ok_or_else(|| {
                list.mistake(key, "this is not a list of values", &format!("write as in {example}"))
            })?;
            Ok((self.defined(letter, key, list)?, value))
        };
        words.chunks(2).map(read).collect()
    }

    /// Turns the older keys for ranks into a region for each colour.
    fn read_regions(&mut self, section: &Section) -> Result<(), Problem> {
        let last = self.rank("maxRank")?.unwrap_or(7);
        let own = |key: &str| section.entries.get(key);
        let own_rank = |game: &Self, key| own(key).map_or(Ok(None), |_| game.rank(key));
        let (from, to) = (own_rank(self, "doubleStepRankMin")?, own_rank(self, "doubleStepRank")?);
        if let Some(min) = own("doubleStepRankMin").filter(|_| to.is_some() && from != Some(1)) {
            let message = "it has no effect beside doubleStepRank, as in Fairy-Stockfish";
            let hint = "write doubleStepRegionWhite and doubleStepRegionBlack";
            self.unread.push(min.mistake("doubleStepRankMin", message, hint));
        }
        let double_steps = to.map(|to| 1..=to).or(from.map(|from| from..=1));
        let spans = [
            ("promotionRegion", own_rank(self, "promotionRank")?.map(|first| first..=last)),
            ("doubleStepRegion", double_steps),
        ];
        for color in Color::BOTH {
            let mut imply = |name: &str, value: String| {
                let key = format!("{name}{color}");
                if !section.entries.contains_key(key.as_str()) {
                    self.settings.insert(key, Setting { value, origin: section.origin.clone() });
                }
            };
            let word =
                |rank| format!("*{} ", 1 + if color == Color::White { rank } else { last - rank });
            for (name, span) in spans.iter().filter_map(|(name, span)| Some((name, span.clone()?)))
            {
                imply(name, span.filter(|&rank| rank <= last).map(word).collect());
            }
        }
        // As in Fairy-Stockfish, a child that turns double steps back on must name their regions.
        if !self.switch("doubleStep", true)? {
            let regions = self.settings.iter_mut().filter(|s| s.0.starts_with("doubleStepRegion"));
            regions.for_each(|(_, region)| region.value.clear());
        }
        Ok(())
    }

    fn defined(&self, letter: char, key: &str, setting: &Setting) -> Result<Slot, Problem> {
        self.slot_of(letter).ok_or_else(|| {
            if !letter.is_ascii_alphabetic() {
                let message = format!("\"{letter}\" is not a piece letter");
                return setting.mistake(key, &message, "write letters from a to z");
            }
            let hint = format!("define it, as in customPiece1 = {letter}:BN");
            setting.mistake(key, &format!("the piece {letter} is never defined"), &hint)
        })
    }

    pub(super) fn slot_of(&self, letter: char) -> Option<Slot> {
        let letter = letter.to_ascii_uppercase();
        self.pieces.iter().find(|(_, piece)| piece.letter == letter).map(|(&slot, _)| slot)
    }

    pub(super) fn has_role(&self, role: Role, color: Color, slot: Slot) -> bool {
        self.roles.contains(&(role, color.index(), slot))
    }

    /// The slots that have a role, whether or not they hold a piece.
    pub(super) fn holders(&self, role: Role, color: Color) -> Vec<Slot> {
        let entries = self.roles.iter().filter(|entry| (entry.0, entry.1) == (role, color.index()));
        entries.map(|entry| entry.2).collect()
    }

    /// The settings that turn on a rule out of scope, by line.
    pub(super) fn unsupported_settings(&self) -> Vec<Problem> {
        let refusal = |(key, setting): (&String, &Setting)| {
            Some(unsupported(&setting.origin, key, rule_turned_on(key, &setting.value)?))
        };
        self.settings.iter().filter_map(refusal).collect()
    }

    pub(super) fn get(&self, key: &str) -> Option<&Setting> {
        self.settings.get(key)
    }

    /// Where `key` was set, or else the game's header.
    pub(super) fn origin_of(&self, key: &str) -> &Origin {
        self.get(key).map_or(&self.origin, |setting| &setting.origin)
    }
}

/// Reads `n`, or `n:NN` where the slot takes moves.
fn read_piece(slot: Slot, setting: &Setting) -> Result<IniPiece, Problem> {
    let text = setting.value.as_str();
    let (letter, written) = text.split_once(':').map_or((text, None), |(l, m)| (l, Some(m.trim())));
    let letter = letter.trim().parse().ok().filter(char::is_ascii_alphabetic);
    let moves = match slot.named() {
        Some(_) if written.is_some() && slot != Slot::KING => None,
        named => written.or(named.map(|(_, moves)| moves)),
    };
    let (letter, moves) = letter.zip(moves).ok_or_else(|| {
        let hint = match slot.named() {
            Some(_) => "write one letter, or - to remove the piece; other moves need customPiece1",
            None => "write a letter, a colon and Betza notation, as in a:BN",
        };
        setting.mistake(&slot.key(), &format!("\"{text}\" does not define a piece"), hint)
    })?;
    let origin = setting.origin.clone();
    Ok(IniPiece { letter: letter.to_ascii_uppercase(), moves: moves.to_owned(), origin })
}
