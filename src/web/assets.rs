//! The page's files, embedded in the binary.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;

use crate::notation::svg::emblem;

macro_rules! embed {
    ($($name:literal),* $(,)?) => {
        &[$((concat!("/", $name), include_str!(concat!("page/", $name)))),*]
    };
}

const STYLES: &[(&str, &str)] = embed![
    "board/board.css",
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
    "board/board.js",
    "board/geometry.js",
    "board/hand.js",
    "board/pictures.js",
    "board/promotion.js",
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
    "game/designs.js",
    "game/link.js",
    "game/migration.js",
    "game/opening.js",
    "game/opponent.js",
    "game/session.js",
    "game/storage.js",
    "game/store.js",
    "game/tags.js",
    "game/tree.js",
    "main.js",
    "notice.js",
    "panel/analysis.js",
    "panel/controls.js",
    "panel/graph.js",
    "panel/keys.js",
    "panel/move-list.js",
    "panel/notes.js",
    "panel/review.js",
    "panel/rules.js",
    "panel/status.js",
];

pub(super) fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    let icon = async || ([(CONTENT_TYPE, "image/svg+xml")], emblem());
    let mut router = Router::new().route("/icon.svg", get(icon));
    for (media_type, files) in [
        ("text/html; charset=utf-8", &[("/", include_str!("page/index.html"))][..]),
        ("text/css; charset=utf-8", STYLES),
        ("text/javascript; charset=utf-8", SCRIPTS),
    ] {
        for &(path, text) in files {
            router = router.route(path, get(([(CONTENT_TYPE, media_type)], text)));
        }
    }
    router
}
