//! The board in the browser: an embedded page, and the routes that it calls.
//!
//! The server keeps no games. The page sends the whole game with each request, and is told all
//! that follows from the rules. The routes are the page's own and may change with it.

mod assets;
mod game;
mod guard;
mod pgn;
mod search;
mod view;

use std::net::TcpListener;
use std::sync::Arc;
use std::{fmt, io};

use axum::extract::{DefaultBodyLimit, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, middleware};
use serde_json::{Value, json};

use crate::catalog::Catalog;

const MAX_REQUEST_BYTES: usize = 4 << 20;

struct App {
    catalog: Catalog,
    engines: search::Engines,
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
pub(crate) fn serve(listener: TcpListener, catalog: Catalog) -> io::Result<()> {
    let router = assets::routes()
        .route("/api/menu", get(menu))
        .route("/api/view", post(view::view))
        .route("/api/search", post(search::search))
        .route("/api/read-pgn/{variant}", post(pgn::read))
        .route("/api/write-pgn", post(pgn::write))
        .layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES))
        .layer(middleware::from_fn(guard::guard))
        .with_state(Arc::new(App { catalog, engines: search::Engines::new() }));
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime
        .block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await })
}

/// What there is to choose from.
async fn menu(State(app): Shared) -> Json<Value> {
    let variants = app.catalog.names().into_iter().filter_map(|name| app.catalog.get(name).ok());
    let entries =
        variants.map(|variant| json!({ "name": variant.name(), "title": variant.title() }));
    Json(json!({
        "variants": entries.collect::<Value>(),
        "levels": search::LEVELS.map(|level| level.name),
        "maxBytes": MAX_REQUEST_BYTES,
    }))
}
