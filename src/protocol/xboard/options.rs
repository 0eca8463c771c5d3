//! The `feature` lines, and the options that they declare.

use vampirc_uci::UciOptionConfig;

use super::Xboard;
use crate::protocol::session::{Change, EMPTY};
use gorgon_core::catalog::{Catalog, DEFAULT_VARIANT};
use gorgon_core::notation::excerpt;

const FEATURES: &str = "ping=1 setboard=1 playother=1 usermove=1 san=0 colors=0 time=1 draw=1 \
    sigint=0 reuse=1 analyze=1 exclude=1 nps=1 memory=1 smp=1 debug=1 highlight=1 egt=\"syzygy\"";

/// Options whose work is done by a command of this protocol, or that it has no words for.
const UCI_ONLY: [&str; 6] =
    ["Hash", "Threads", "Ponder", "UCI_Variant", "UCI_Chess960", "UCI_ShowWDL"];

const LEGS_OPTION: &str = "XBoardMoves";

/// XBoard 4.9 copies up to 512 bytes of a text option's value into a buffer that is only as long as
/// the line that declared it. Trailing spaces keep it from overwriting its own memory.
const TEXT_OPTION_WIDTH: usize = 540;

/// The protocol's name for chess.
pub(super) const NORMAL: &str = "normal";

/// Whether the GUI needs two-leg moves, drops and passes.
#[derive(Default)]
pub(super) struct LegsChoice {
    /// The option's value, unless that is `auto`.
    pub(super) forced: Option<bool>,
    /// Only XBoard accepts the `highlight` feature.
    pub(super) gui_highlights: bool,
}

impl LegsChoice {
    pub(super) fn uses_legs(&self) -> bool {
        self.forced.unwrap_or(self.gui_highlights)
    }
}

impl Xboard {
    pub(super) fn introduce(&self) {
        self.say(concat!("feature done=0 myname=\"Gorgon ", env!("CARGO_PKG_VERSION"), "\""));
        self.say(format!("feature {FEATURES}"));
        self.say(variants_feature(self.session.catalog()));
        let shared = self.session.options().into_iter();
        let shared = shared.filter(|option| !UCI_ONLY.contains(&option.get_name()));
        let own = format!("{LEGS_OPTION} -combo *auto /// on /// off");
        for option in shared.map(|option| declaration(&option)).chain([own]) {
            let is_text = option.contains(" -file ") || option.contains(" -string ");
            let width = if is_text { TEXT_OPTION_WIDTH } else { 0 };
            self.say(format!("{:width$}", format!("feature option=\"{option}\"")));
        }
        self.say("feature done=1");
    }

    pub(super) fn set_option(&mut self, name: &str, value: &str) -> Result<(), String> {
        let is = |known: &str| without_spaces(known).eq_ignore_ascii_case(&without_spaces(name));
        if is(LEGS_OPTION) {
            self.legs.forced = read_legs_option(value)?;
            self.update_legs();
        } else if is("VariantRules") {
            self.set_rules(value);
        } else if is("UCI_Variant") || is("UCI_Chess960") {
            return Err("the variant command chooses the game".to_owned());
        } else {
            let options = self.session.options();
            let name = options.iter().map(|o| o.get_name()).find(|o| is(o)).unwrap_or(name);
            if let Change::Catalog(refused) = self.session.set_option(name, value)? {
                refused.iter().for_each(|error| self.tell_error(error));
                self.say(variants_feature(self.session.catalog()));
            }
            self.restart_background_search();
        }
        Ok(())
    }

    /// XBoard is shipped with a path that does not exist, and sends it for every game. So the user
    /// is not told of a bad one, and XBoard not the system's words, on which it would give up.
    pub(super) fn set_tables(&mut self, kind: &str, path: &str) -> Result<(), &'static str> {
        if !kind.eq_ignore_ascii_case("syzygy") {
            return Err("only syzygy tables are read");
        }
        self.set_option("SyzygyPath", path).map_err(|_| "no usable tables there")
    }
}

fn variants_feature(catalog: &Catalog) -> String {
    let rename = |name| if name == DEFAULT_VARIANT { NORMAL } else { name };
    let names: Vec<&str> = catalog.names().into_iter().map(rename).collect();
    format!("feature variants=\"{}\"", names.join(","))
}

/// python-chess ends an option's name at the first space.
fn without_spaces(name: &str) -> String {
    name.split_whitespace().collect()
}

fn declaration(option: &UciOptionConfig) -> String {
    let name = without_spaces(option.get_name());
    match option {
        UciOptionConfig::Spin { default, min, max, .. } => {
            let [default, min, max] = [default, min, max].map(|number| number.unwrap_or(0));
            format!("{name} -spin {default} {min} {max}")
        }
        UciOptionConfig::Check { default, .. } => {
            format!("{name} -check {}", u8::from(*default == Some(true)))
        }
        UciOptionConfig::Button { .. } => format!("{name} -button"),
        UciOptionConfig::String { default: Some(path), .. } if path != EMPTY => {
            format!("{name} -file {path}")
        }
        _ if name.ends_with("File") || name.ends_with("Path") => format!("{name} -file "),
        _ => format!("{name} -string "),
    }
}

fn read_legs_option(value: &str) -> Result<Option<bool>, String> {
    match value.to_lowercase().as_str() {
        "auto" => Ok(None),
        "on" => Ok(Some(true)),
        "off" => Ok(Some(false)),
        _ => Err(format!("{LEGS_OPTION} must be auto, on or off, not \"{}\"", excerpt(value))),
    }
}
