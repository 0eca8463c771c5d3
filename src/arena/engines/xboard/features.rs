//! What an XBoard engine says that it can do.

use std::time::Instant;

use crate::arena::engines::connection::Connection;
use crate::arena::engines::contestant::Contestant;
use crate::arena::engines::driver::{Introduction, unknown_variant};
use crate::arena::engines::fault::Fault;
use crate::arena::engines::options::{Declared, Kind};

/// The protocol gives an engine that says `done=0` an hour, which is this many times 15 seconds.
const PATIENCES_TO_START: u32 = 240;

/// Features that ask nothing of a referee.
const HARMLESS: [&str; 11] = [
    "analyze",
    "colors",
    "debug",
    "done",
    "draw",
    "ics",
    "name",
    "pause",
    "playother",
    "sigint",
    "sigterm",
];

/// Settings that have a command of their own: the feature, the command, and UCI's name for it.
const COMMANDS: [(&str, &str, &str); 2] =
    [("memory", "memory", "Hash"), ("smp", "cores", "Threads")];

pub(super) struct Features {
    pub(super) usermove: bool,
    pub(super) setboard: bool,
    pub(super) ping: bool,
    pub(super) time: bool,
    pub(super) reuse: bool,
    pub(super) nps: bool,
    name: Option<String>,
    variants: Vec<String>,
    options: Vec<Declared>,
    /// The commands that stand in for options, by the option's name.
    commands: Vec<(&'static str, &'static str)>,
}

impl Default for Features {
    fn default() -> Self {
        let (usermove, setboard, ping, nps, name, options, commands) = Default::default();
        let (time, reuse, variants) = (true, true, vec!["normal".to_owned()]);
        Self { usermove, setboard, ping, time, reuse, nps, name, variants, options, commands }
    }
}

impl Features {
    /// An engine of the first protocol version declares nothing, and is given up on after a while.
    pub(super) fn negotiate(&mut self, connection: &mut Connection) -> Result<(), Fault> {
        connection.ask("xboard\nprotover 2");
        let (started, mut asked_for_time) = (Instant::now(), false);
        loop {
            let patience = match asked_for_time {
                true => connection.patience * PATIENCES_TO_START,
                false => connection.patience / 3,
            };
            let Some(line) = connection.next_line(started + patience)? else {
                return if asked_for_time { Err(Fault::Hung) } else { Ok(()) };
            };
            let declared = read_features(&line.text);
            for &(name, value) in &declared {
                let verdict = if self.take(name, value) { "accepted" } else { "rejected" };
                connection.send(&format!("{verdict} {name}"));
            }
            if declared.contains(&("done", "1")) {
                return Ok(());
            }
            asked_for_time |= declared.contains(&("done", "0"));
        }
    }

    pub(super) fn set_options(
        &self,
        connection: &Connection,
        engine: &Contestant,
    ) -> Result<Introduction, Fault> {
        let mut introduction = Introduction { name: self.name.clone(), ..Introduction::default() };
        introduction.add_settings(engine, &self.options, |option, value| {
            let command = self.commands.iter().find(|(name, _)| *name == option.name);
            match command {
                Some((_, command)) => format!("{command} {value}"),
                None if matches!(option.kind, Kind::Check) => {
                    format!("option {}={}", option.name, u8::from(value == "true"))
                }
                None if matches!(option.kind, Kind::Button) => format!("option {}", option.name),
                None => format!("option {}={value}", option.name),
            }
        })?;
        introduction.settings.iter().for_each(|setting| connection.send(&setting.command));
        Ok(introduction)
    }

    /// The engine's spelling of a game's name.
    pub(super) fn find_variant(
        &mut self,
        connection: &mut Connection,
        name: &str,
    ) -> Result<String, Fault> {
        let in_protocol = match name {
            "chess" => "normal",
            "chess960" => "fischerandom",
            other => other,
        };
        let listed = |features: &Self| {
            features.variants.iter().find(|known| known.eq_ignore_ascii_case(in_protocol)).cloned()
        };
        if listed(self).is_none() {
            // An option may have loaded more games since the engine last listed them.
            self.negotiate(connection)?;
        }
        listed(self).ok_or_else(|| unknown_variant(name))
    }

    /// Notes a feature, and says whether it is accepted.
    fn take(&mut self, name: &str, value: &str) -> bool {
        let is_on = value == "1";
        match name {
            "usermove" => self.usermove = is_on,
            "setboard" => self.setboard = is_on,
            "ping" => self.ping = is_on,
            "time" => self.time = is_on,
            "reuse" => self.reuse = is_on,
            "nps" => self.nps = is_on,
            "san" => return !is_on,
            "myname" => self.name = Some(value.to_owned()),
            "variants" => self.variants = value.split(',').map(|v| v.trim().to_owned()).collect(),
            "option" => self.options.extend(read_option(value)),
            _ => {
                let Some(&(_, command, alias)) = COMMANDS.iter().find(|known| known.0 == name)
                else {
                    return HARMLESS.contains(&name);
                };
                for name in [command, alias].into_iter().filter(|_| is_on) {
                    self.commands.push((name, command));
                    let kind = Kind::Spin(1..=i32::MAX.into());
                    self.options.push(Declared { name: name.into(), kind });
                }
            }
        }
        true
    }
}

/// The names and values of a `feature` line.
fn read_features(line: &str) -> Vec<(&str, &str)> {
    let (mut features, mut rest) = (Vec::new(), line.strip_prefix("feature ").unwrap_or_default());
    while let Some((name, tail)) = rest.split_once('=') {
        let (tail, end) = tail.strip_prefix('"').map_or((tail, ' '), |quoted| (quoted, '"'));
        let value;
        (value, rest) = tail.split_once(end).unwrap_or((tail, ""));
        features.push((name.trim(), value));
    }
    features
}

/// Reads `NAME -spin VALUE MIN MAX` and its like.
fn read_option(text: &str) -> Option<Declared> {
    let (name, rest) = text.split_once(" -")?;
    let words: Vec<&str> = rest.split_whitespace().collect();
    let choice = |text: &str| text.trim().trim_start_matches('*').to_owned();
    let kind = match words[..] {
        ["spin" | "slider", _, min, max] => (min.parse().ok().zip(max.parse().ok()))
            .map_or(Kind::Text, |(min, max)| Kind::Spin(min..=max)),
        ["check", ..] => Kind::Check,
        ["button" | "save" | "reset", ..] => Kind::Button,
        ["combo", ref choices @ ..] => {
            Kind::Combo(choices.join(" ").split("///").map(choice).collect())
        }
        _ => Kind::Text,
    };
    Some(Declared { name: name.to_owned(), kind })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quoted_value_may_hold_spaces_and_equals_signs() {
        assert_eq!(
            read_features("feature ping=1  myname=\"A = B\" option=\"X -check 0\" done=1"),
            [("ping", "1"), ("myname", "A = B"), ("option", "X -check 0"), ("done", "1")]
        );
        assert_eq!(read_features("feature myname=\"open"), [("myname", "open")]);
        assert_eq!(read_features("# ping=1"), []);
    }
}
