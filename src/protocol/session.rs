//! What UCI and XBoard share: the engine, the games on offer, the chosen one, and the options.

use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use vampirc_uci::UciOptionConfig;

use super::VARIANTS_VARIABLE;
use gorgon_core::catalog::{Catalog, DEFAULT_VARIANT};
use gorgon_core::engine::{self, Engine};
use gorgon_core::eval::EvalChoice;
use gorgon_core::notation::excerpt;
use gorgon_core::search::{ELO, FULL_SKILL, LEAST_SKILL, SearchSettings};
use gorgon_core::syzygy::Folders;
use gorgon_core::variant::problem::Problem;
use gorgon_core::variant::{Variant, VariantError};

const DEFAULT_ELO: i32 = 1500;

/// What setting an option did.
pub(super) enum Change {
    Engine,
    /// A game was chosen. If its rules are what they were, [`Session::variant`] is still the same
    /// handle, and positions stay good.
    Variant,
    /// The games on offer were reloaded; these were refused.
    Catalog(Vec<VariantError>),
}

/// How the game is chosen: by name, with changes on top.
#[derive(Clone)]
struct Choice {
    name: String,
    rules: String,
    chess960: bool,
}

/// Which evaluation a search uses.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct EvalNews {
    /// Why that is not the user's network.
    pub(super) refusal: Option<String>,
    pub(super) line: String,
}

pub(super) struct Session {
    pub(super) engine: Engine,
    /// UCI's `info` lines give the chances of winning, drawing and losing.
    pub(super) shows_chances: bool,
    /// What `SyzygyPath` found, until the GUI has been told.
    pub(super) tablebase_news: Option<String>,
    limits_strength: bool,
    elo: i32,
    catalog: Catalog,
    choice: Choice,
    variant: Variant,
    evaluation: EvalChoice,
    /// The last [`EvalNews`] given.
    told: Option<EvalNews>,
}

impl Session {
    pub(super) fn new() -> Self {
        let choice =
            Choice { name: DEFAULT_VARIANT.to_owned(), rules: String::new(), chess960: false };
        let variant = Variant::built_in(DEFAULT_VARIANT).expect("the embedded games are tested");
        let (mut engine, catalog, evaluation): (Engine, _, _) = Default::default();
        engine.set_solving(engine::Solving::InPlay);
        Self {
            engine,
            shows_chances: false,
            tablebase_news: None,
            limits_strength: false,
            elo: DEFAULT_ELO,
            catalog,
            choice,
            variant,
            evaluation,
            told: None,
        }
    }

    pub(super) fn variant(&self) -> &Variant {
        &self.variant
    }

    pub(super) fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    /// Every option, as UCI declares it.
    pub(super) fn options(&self) -> Vec<UciOptionConfig> {
        let signed = |name: &str, default: i64, min: i64, max: i64| UciOptionConfig::Spin {
            name: name.to_owned(),
            default: Some(default),
            min: Some(min),
            max: Some(max),
        };
        let spin = |name: &str, default: usize, range: RangeInclusive<usize>| {
            signed(name, default as i64, *range.start() as i64, *range.end() as i64)
        };
        let check = |name: &str, on: bool| UciOptionConfig::Check {
            name: name.to_owned(),
            default: Some(on),
        };
        let text = |name: &str| UciOptionConfig::String {
            name: name.to_owned(),
            default: Some(EMPTY.to_owned()),
        };
        let defaults = SearchSettings::default();
        vec![
            spin("Hash", defaults.hash_mb, engine::HASH_MB),
            UciOptionConfig::Button { name: "Clear Hash".to_owned() },
            spin("Threads", 1, engine::THREADS),
            spin("MultiPV", defaults.multi_pv, engine::MULTI_PV),
            check("Ponder", false),
            spin(
                "Move Overhead",
                defaults.move_overhead.as_millis() as usize,
                engine::MOVE_OVERHEAD_MS,
            ),
            signed("Skill Level", FULL_SKILL.into(), LEAST_SKILL.into(), FULL_SKILL.into()),
            UciOptionConfig::Combo {
                name: "UCI_Variant".to_owned(),
                default: Some(DEFAULT_VARIANT.to_owned()),
                var: self.catalog().names().into_iter().map(str::to_owned).collect(),
            },
            check("UCI_Chess960", false),
            text("VariantRules"),
            // A GUI may send every default back, which must not unload the games.
            UciOptionConfig::String {
                name: "VariantPath".to_owned(),
                default: Some(
                    std::env::var(VARIANTS_VARIABLE).unwrap_or_else(|_| EMPTY.to_owned()),
                ),
            },
            text("EvalFile"),
            check("Use NNUE", true),
            check("UCI_ShowWDL", false),
            check("UCI_LimitStrength", false),
            signed("UCI_Elo", DEFAULT_ELO.into(), (*ELO.start()).into(), (*ELO.end()).into()),
            text("SyzygyPath"),
            spin("EndgameMemory", engine::ENDGAME_MB_IN_PLAY, engine::ENDGAME_MB),
            text("EndgamePath"),
        ]
    }

    /// Sets an option, named in any letter case. A refused value changes nothing.
    pub(super) fn set_option(&mut self, name: &str, value: &str) -> Result<Change, String> {
        let options = self.options();
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        let Some(option) =
            options.iter().find(|option| option.get_name().eq_ignore_ascii_case(&name))
        else {
            let unknown = Problem::new(format!("unknown option \"{}\"", excerpt(&name)));
            return Err(unknown.suggest(&name, options.iter().map(|o| o.get_name())).to_string());
        };
        let value = Some(value.trim()).filter(|&value| value != EMPTY).unwrap_or_default();
        let (number, switch) = (|| read_number(option, value), || read_switch(option, value));
        let choice = self.choice.clone();
        let applied = match option.get_name() {
            "Hash" => self.engine.set_hash_mb(number()? as usize),
            "Threads" => self.engine.set_threads(number()? as usize),
            "MultiPV" => self.engine.set_multi_pv(number()? as usize),
            "Move Overhead" => {
                self.engine.set_move_overhead(Duration::from_millis(number()? as u64))
            }
            "Skill Level" => {
                self.engine.set_signed_skill_level(number()? as i8);
                Ok(())
            }
            "UCI_LimitStrength" => return Ok(self.limit_strength(switch()?, self.elo)),
            "UCI_Elo" => return Ok(self.limit_strength(self.limits_strength, number()? as i32)),
            "SyzygyPath" => {
                return self.load_tablebases(value).map_err(|cause| format!("SyzygyPath: {cause}"));
            }
            "EndgameMemory" => self.engine.set_endgame_memory_mb(number()? as usize),
            "EndgamePath" => {
                self.engine.set_endgame_folder((!value.is_empty()).then(|| Path::new(value)))
            }
            "UCI_Variant" => return self.choose(Choice { name: value.to_owned(), ..choice }),
            "UCI_Chess960" => return self.choose(Choice { chess960: switch()?, ..choice }),
            "VariantRules" => return self.choose(Choice { rules: value.to_owned(), ..choice }),
            "VariantPath" => return Ok(self.load_variants(value)),
            "EvalFile" => return self.load_evaluation(value),
            "Use NNUE" => {
                self.evaluation.shuns_networks = !switch()?;
                self.engine.set_evaluation(self.evaluation.clone());
                Ok(())
            }
            "UCI_ShowWDL" => {
                self.shows_chances = switch()?;
                Ok(())
            }
            // It only tells the GUI that the engine can ponder.
            "Ponder" => switch().map(|_| Ok(()))?,
            _ => {
                self.engine.clear();
                Ok(())
            }
        };
        applied.map(|()| Change::Engine).map_err(|error| error.to_string())
    }

    fn limit_strength(&mut self, is_limited: bool, elo: i32) -> Change {
        (self.limits_strength, self.elo) = (is_limited, elo);
        self.engine.set_elo(is_limited.then_some(elo));
        Change::Engine
    }

    fn load_tablebases(&mut self, list: &str) -> Result<Change, String> {
        let folders = (!list.is_empty()).then(|| Folders::scan(list)).transpose()?;
        self.tablebase_news = folders.as_ref().map(|folders| format!("Syzygy: {folders}"));
        // The old tables must be closed first.
        self.engine.set_tablebases(None);
        self.engine.set_tablebases(folders.map(Folders::open).transpose()?);
        Ok(Change::Engine)
    }

    fn choose(&mut self, choice: Choice) -> Result<Change, String> {
        let build = || {
            let variant = self.catalog.get(&choice.name)?.with_rules(&choice.rules)?;
            if choice.chess960 { variant.with_chess960() } else { Ok(variant) }
        };
        let variant = build().map_err(|error| error.to_string())?;
        self.choice = choice;
        if !variant.definition().is_same_as(self.variant.definition()) {
            self.variant = variant;
        }
        Ok(Change::Variant)
    }

    fn load_variants(&mut self, path: &str) -> Change {
        if self.evaluation.forget_games_own() {
            self.engine.set_evaluation(self.evaluation.clone());
        }
        self.catalog = Catalog::default();
        Change::Catalog(if path.is_empty() {
            Vec::new()
        } else {
            self.catalog.load(Path::new(path))
        })
    }

    /// A network that does not fit is kept, since a GUI may choose the game after the options.
    fn load_evaluation(&mut self, path: &str) -> Result<Change, String> {
        self.evaluation.set_file((!path.is_empty()).then(|| Path::new(path)))?;
        self.engine.set_evaluation(self.evaluation.clone());
        self.told = None;
        Ok(Change::Engine)
    }

    /// What to say before searching `variant`, unless it has been said.
    pub(super) fn evaluation_news(&mut self, variant: &Variant) -> Option<EvalNews> {
        let news = EvalNews {
            refusal: self.evaluation.refusal(variant),
            line: format!(
                "evaluation for {}: {}",
                variant.name(),
                self.evaluation.describe(variant)
            ),
        };
        Some(news.clone()).filter(|_| self.told.replace(news.clone()) != Some(news))
    }
}

/// UCI's way to write the empty string.
pub(super) const EMPTY: &str = "<empty>";

fn read_number(option: &UciOptionConfig, value: &str) -> Result<i64, String> {
    let (low, high) = match *option {
        UciOptionConfig::Spin { min: Some(low), max: Some(high), .. } => (low, high),
        _ => (0, i64::MAX),
    };
    value.parse().ok().filter(|number| (low..=high).contains(number)).ok_or_else(|| {
        format!("{} must be from {low} to {high}, not \"{}\"", option.get_name(), excerpt(value))
    })
}

fn read_switch(option: &UciOptionConfig, value: &str) -> Result<bool, String> {
    match value.to_lowercase().as_str() {
        "true" | "1" => Ok(true),
        "false" | "0" => Ok(false),
        _ => {
            Err(format!("{} must be true or false, not \"{}\"", option.get_name(), excerpt(value)))
        }
    }
}
