//! The board in the browser: an embedded page, and the routes that it calls.
//!
//! Two back ends answer the routes: `server.rs` over HTTP, and `site/` in WebAssembly.
//!
//! Neither keeps any game. The page sends the whole game with each request, and is told all
//! that follows from the rules. `page/api.js` describes each route.

#[cfg(feature = "cli")]
mod assets;
mod design;
mod engines;
mod game;
#[cfg(feature = "cli")]
mod guard;
mod guide;
mod menu;
mod move_view;
mod pgn;
mod review;
mod search;
#[cfg(feature = "cli")]
mod server;
mod setup;
pub(crate) mod site;
mod variant_file;
mod variants;
mod view;

use std::fmt;
use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, FromRequest, Request, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::de::DeserializeOwned;
use serde_json::Value;

use engines::Engines;
use gorgon_core::catalog::Catalog;
use gorgon_core::eval::EvalChoice;
#[cfg(feature = "cli")]
pub(crate) use server::serve;
use variants::Variants;

const MAX_REQUEST_BYTES: usize = 4 << 20;

struct App {
    variants: Variants,
    engines: Engines,
    /// The game that a newcomer sees, if not the usual one.
    first: Option<String>,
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

/// A request's JSON. Unlike [`Json`], it does not compile a parser for each type.
struct Posted<T>(T);

impl<T: DeserializeOwned> FromRequest<Arc<App>> for Posted<T> {
    type Rejection = Response;

    async fn from_request(request: Request, app: &Arc<App>) -> Result<Self, Response> {
        let json = Json::<Value>::from_request(request, app).await;
        let typed = T::deserialize(json.map_err(IntoResponse::into_response)?.0);
        typed.map(Self).map_err(|cause| Refusal::from(cause).into_response())
    }
}

fn routes(catalog: Catalog, evaluation: EvalChoice, first: Option<String>) -> Router {
    let app = App { variants: Variants::new(catalog), engines: Engines::new(evaluation), first };
    Router::new()
        .route("/api/menu", get(menu::menu))
        .route("/api/variant", post(view::variant))
        .route("/api/position", post(view::position))
        .route("/api/history", post(view::history))
        .route("/api/read-setup", post(setup::read))
        .route("/api/write-setup", post(setup::write))
        .route("/api/games-of-fen", post(setup::games_of))
        .route("/api/search", post(search::search))
        .route("/api/review", post(review::review))
        .route("/api/keys", post(review::keys))
        .route("/api/design", post(design::check))
        .route("/api/design-template", post(design::template))
        .route("/api/decode", post(design::decode))
        .route("/api/list-pgn", post(pgn::list))
        .route("/api/open-pgn/{number}", post(pgn::open))
        .route("/api/write-pgn", post(pgn::write))
        .layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES))
        .with_state(Arc::new(app))
}

/// Does slow work where it delays no other request.
#[cfg(feature = "cli")]
use tokio::task::spawn_blocking;

/// A worker of the static site has one request at a time.
#[cfg(not(feature = "cli"))]
async fn spawn_blocking<T>(work: impl FnOnce() -> T) -> Result<T, Refusal> {
    Ok(work())
}
