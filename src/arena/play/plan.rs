//! What will be played, in a few lines before the first game.

use super::schedule::{Format, OpeningPolicy};
use crate::arena::engines::contestant::Contestant;
use crate::arena::engines::time_control::{TimeControl, in_seconds};
use crate::arena::settings::Settings;
use crate::arena::storage::book::Book;
use gorgon_core::files::text::printable;
use gorgon_core::self_play::adjudication::{Adjudication, DrawRule, ResignRule};
use gorgon_core::self_play::openings::DEFAULT_PLIES;

/// `played` games are in the file already.
pub(super) fn plan(settings: &Settings, book: Option<&Book>, played: usize) -> String {
    let mut lines = vec![games(settings, played)];
    lines.extend(settings.engines.iter().map(engine));
    lines.push(format!("Openings: {}", openings(settings, book)));
    lines.push(format!("Seed: {}", settings.seed));
    lines.push(format!("Adjudication: {}", adjudication(settings.adjudication)));
    lines.push(match settings.sprt {
        Some(sprt) if sprt.is_normalized => format!("Test: SPRT {sprt}"),
        Some(sprt) => format!("Test: SPRT {sprt} model=logistic"),
        None => "Test: none".to_owned(),
    });
    lines.iter().map(|line| printable(line) + "\n").collect()
}

fn games(settings: &Settings, played: usize) -> String {
    let Settings { schedule, variant, concurrency, dialect, .. } = settings;
    let (count, shard) = (settings.fixtures().count(), schedule.shard);
    let mut notes = vec![
        match schedule.format {
            Format::RoundRobin if settings.engines.len() == 2 => "match",
            Format::RoundRobin => "round robin",
            Format::Gauntlet => "gauntlet",
            Format::Pyramid => "pyramid",
            Format::Knockout => "knockout, with more if a tie is level",
        }
        .to_owned(),
    ];
    notes.extend((shard.count > 1).then(|| format!("shard {}/{}", shard.index + 1, shard.count)));
    notes.extend((played > 0).then(|| format!("{played} played already")));
    notes.push(format!("{concurrency} at a time"));
    let (name, notes, referee) = (variant.name(), notes.join(", "), dialect.name());
    format!("Games: {count} of {name} ({notes}), with the flags read as {referee} reads them")
}

fn engine(engine: &Contestant) -> String {
    let mut fields = Vec::from_iter(match engine.time_control {
        TimeControl::Unlimited => None,
        TimeControl::PerMove(time) => Some(format!("st={}", in_seconds(time))),
        clock => Some(format!("tc={clock}")),
    });
    let margin = engine.time_margin.as_millis();
    fields.extend((margin > 0).then(|| format!("timemargin={margin}")));
    fields.extend(engine.depth.map(|depth| format!("depth={depth}")));
    fields.extend(engine.nodes.map(|nodes| format!("nodes={nodes}")));
    fields.extend(engine.ponders.then(|| "ponder".to_owned()));
    fields.extend(engine.options.iter().map(|o| format!("option.{}={}", o.name, o.value)));
    format!("Engine {}: {} cmd={}", engine.name, fields.join(" "), engine.command)
}

fn openings(settings: &Settings, book: Option<&Book>) -> String {
    let source = match settings.book.as_ref().zip(book) {
        Some((source, book)) => {
            let order = if source.random_order { "shuffled" } else { "in order" };
            let (count, path) = (book.len(), source.path.display());
            format!("{count} in {path}, {order}, from number {}", source.start)
        }
        None if !settings.from_start => format!("{DEFAULT_PLIES} random half-moves"),
        None if settings.variant.rules().is_chess960() => "shuffled start positions".to_owned(),
        None => return "none, the start position".to_owned(),
    };
    match (settings.schedule.policy, settings.schedule.repeat) {
        (OpeningPolicy::Repeats, 1) => format!("{source}, each played once, so in no pair"),
        (OpeningPolicy::Repeats, 2) => format!("{source}, each played twice"),
        (OpeningPolicy::Repeats, times) => format!("{source}, each played {times} times"),
        (OpeningPolicy::Encounter, _) => format!("{source}, one for each encounter"),
        (OpeningPolicy::Round, _) => format!("{source}, one for each round"),
    }
}

fn adjudication(Adjudication { draw, resign, max_moves }: Adjudication) -> String {
    let draw = draw.map(|DrawRule { after_moves, move_count, score }| {
        format!("-draw movenumber={after_moves} movecount={move_count} score={score}")
    });
    let resign = resign.map(|ResignRule { move_count, score, two_sided }| {
        format!("-resign movecount={move_count} score={score} twosided={two_sided}")
    });
    let rules = [draw, resign, max_moves.map(|moves| format!("-maxmoves {moves}"))];
    let rules: Vec<String> = rules.into_iter().flatten().collect();
    if rules.is_empty() { "none".to_owned() } else { rules.join(" ") }
}
