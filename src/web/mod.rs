//! The board in the browser: an embedded page, and the routes that it calls.
//!
//! The server keeps no games. The page sends the whole game with each request, and is told all
//! that follows from the rules. `page/api.js` describes each route.

mod assets;
mod design;
mod engines;
mod game;
mod guard;
mod guide;
mod menu;
mod pgn;
mod review;
mod search;
mod setup;
mod variant_file;
mod variants;
mod view;

use std::net::TcpListener;
use std::sync::Arc;
use std::{fmt, io};

use axum::extract::{DefaultBodyLimit, State};
use axum::http::StatusCode;
use axum::middleware;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};

use crate::catalog::Catalog;
use crate::eval::EvalChoice;
use engines::Engines;
use variants::Variants;

const MAX_REQUEST_BYTES: usize = 4 << 20;

struct App {
    variants: Variants,
    engines: Engines,
}

type Shared = State<Arc<App>>;

/// Why a request is refused, in words that the page shows as they are.
#[derive(Debug)]
struct Refusal(String);

impl<E: fmt::Display> From<E> for Refusal {
    fn from(cause: E) -> Self {
        Self(cause.to_string())
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (StatusCode::BAD_REQUEST, self.0).into_response()
    }
}

/// Serves the board until the process ends.
pub(crate) fn serve(
    listener: TcpListener,
    catalog: Catalog,
    evaluation: EvalChoice,
) -> io::Result<()> {
    let app = App { variants: Variants::new(catalog), engines: Engines::new(evaluation) };
    let router = assets::routes()
        .route("/api/menu", get(menu::menu))
        .route("/api/variant", post(view::variant))
        .route("/api/position", post(view::position))
        .route("/api/view", post(view::view))
        .route("/api/setup", post(setup::setup))
        .route("/api/search", post(search::search))
        .route("/api/review", post(review::review))
        .route("/api/design", post(design::check))
        .route("/api/design-template", post(design::template))
        .route("/api/decode", post(design::decode))
        .route("/api/list-pgn", post(pgn::list))
        .route("/api/open-pgn/{number}", post(pgn::open))
        .route("/api/read-pgn/{variant}", post(pgn::read))
        .route("/api/write-pgn", post(pgn::write))
        .layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES))
        .layer(middleware::from_fn(guard::guard))
        .with_state(Arc::new(app));
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime
        .block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await })
}
