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

const STYLES: &[(&str, &str)] = embed!["board.css", "dialogs.css", "page.css", "panel.css"];

const SCRIPTS: &[(&str, &str)] = embed![
    "analysis.js",
    "api.js",
    "board.js",
    "controls.js",
    "dom.js",
    "files.js",
    "geometry.js",
    "hand.js",
    "main.js",
    "move-list.js",
    "notice.js",
    "promotion.js",
    "session.js",
    "storage.js",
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
