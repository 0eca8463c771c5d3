//! The page's files, embedded in the binary.

use gorgon_core::notation::svg::emblem;

macro_rules! embed {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("page/", $name)))),*]
    };
}

const STYLES: &[(&str, &str)] = embed![
    "board/board.css",
    "board/players.css",
    "dialogs/dialogs.css",
    "dialogs/tools.css",
    "page.css",
    "panel/moves.css",
    "panel/panel.css",
    "panel/review.css",
    "panel/rules.css",
];

const SCRIPTS: &[(&str, &str)] = embed![
    "api.js",
    "backend.js",
    "board/board.js",
    "board/geometry.js",
    "board/hand.js",
    "board/pictures.js",
    "board/players.js",
    "board/promotion.js",
    "board/sounds.js",
    "board/table.js",
    "dialogs/details.js",
    "dialogs/dialog.js",
    "dialogs/editor.js",
    "dialogs/game-row.js",
    "dialogs/load.js",
    "dialogs/new-game.js",
    "dialogs/recent.js",
    "dialogs/share.js",
    "dialogs/workshop.js",
    "dom.js",
    "game/clock.js",
    "game/comments.js",
    "game/deleting.js",
    "game/designs.js",
    "game/last-file.js",
    "game/link.js",
    "game/migration.js",
    "game/opening.js",
    "game/opponent.js",
    "game/positions.js",
    "game/preferences.js",
    "game/results.js",
    "game/session.js",
    "game/storage.js",
    "game/store.js",
    "game/tabs.js",
    "game/tags.js",
    "game/tree.js",
    "main.js",
    "notice.js",
    "panel/analysis.js",
    "panel/answers.js",
    "panel/better-line.js",
    "panel/controls.js",
    "panel/graph.js",
    "panel/keys.js",
    "panel/move-list.js",
    "panel/notes.js",
    "panel/review.js",
    "panel/rules.js",
    "panel/status.js",
];

pub(super) const INDEX: &str = "index.html";

pub(super) struct Asset {
    /// Its path from the page's folder.
    pub(super) name: &'static str,
    pub(super) media_type: &'static str,
    pub(super) text: String,
}

pub(super) fn all() -> impl Iterator<Item = Asset> {
    let embedded = [
        ("text/html; charset=utf-8", &[(INDEX, include_str!("page/index.html"))][..]),
        ("text/css; charset=utf-8", STYLES),
        ("text/javascript; charset=utf-8", SCRIPTS),
    ];
    let embedded = embedded.into_iter().flat_map(|(media_type, files)| {
        files.iter().map(move |&(name, text)| Asset { name, media_type, text: text.to_owned() })
    });
    embedded.chain([Asset { name: "icon.svg", media_type: "image/svg+xml", text: emblem() }])
}
