//! Starts each engine once, so that a mistake in its flags is an error and not a row of lost or
//! worthless games.

use std::collections::HashSet;
use std::sync::Arc;

use anyhow::{Result, anyhow};

use crate::arena::engines::connection::Switchboard;
use crate::arena::engines::fault::Fault;
use crate::arena::engines::player::Player;
use crate::arena::settings::Settings;
use gorgon_core::files::text::printable;
use gorgon_core::position::{Game, Position};

/// Gives each engine a name of its own, and adds to the warnings.
pub(super) fn meet_engines(settings: &mut Settings, switchboard: &Arc<Switchboard>) -> Result<()> {
    let mut names = HashSet::new();
    let game = Game::new(Position::start(&settings.variant));
    for engine in &mut settings.engines {
        let ready = Player::start(engine, &settings.variant, switchboard)
            .and_then(|mut player| player.check_options(&game).map(|()| player))
            .and_then(|mut player| player.check_nodes(&game).map(|()| player));
        let mut player = ready.map_err(|fault| match fault {
            Fault::Hung => anyhow!("engine {:?} does not answer; is proto= right?", engine.label()),
            _ => anyhow!("engine {:?} {}", engine.label(), printable(&fault.to_string())),
        })?;
        let introduction = std::mem::take(&mut player.introduction);
        player.quit();
        let own_name = introduction.name.as_deref().unwrap_or_default();
        engine.name = unique_name([&engine.name, own_name, &engine.command], &mut names);
        let warnings = introduction.warnings.iter();
        settings.warnings.extend(warnings.map(|warning| format!("{} {warning}", engine.name)));
    }
    Ok(())
}

/// The first of the candidates that PGN can hold as a name, numbered if it is taken.
fn unique_name(candidates: [&str; 3], taken: &mut HashSet<String>) -> String {
    let cleaned = candidates.map(|name| printable(name).trim().to_owned());
    let base = cleaned.iter().find(|name| !matches!(name.as_str(), "" | "?" | "-"));
    let base = base.map_or("Engine", String::as_str);
    let (mut name, mut number) = (base.to_owned(), 1);
    while !taken.insert(name.clone()) {
        number += 1;
        name = format!("{base} #{number}");
    }
    name
}
