//! The back end of `gorgon serve`: the page and its routes, over HTTP.

use std::io;
use std::net::TcpListener;

use axum::http::header::CONTENT_TYPE;
use axum::middleware;
use axum::routing::get;

use super::{assets, guard, routes};
use gorgon_core::catalog::Catalog;
use gorgon_core::eval::EvalChoice;

/// Serves the board until the process ends.
pub(crate) fn serve(
    listener: TcpListener,
    catalog: Catalog,
    evaluation: EvalChoice,
) -> io::Result<()> {
    let mut router = routes(catalog, evaluation, None);
    for asset in assets::all() {
        let path = format!("/{}", asset.name.trim_end_matches(assets::INDEX));
        router = router.route(&path, get(([(CONTENT_TYPE, asset.media_type)], asset.text)));
    }
    let router = router.layer(middleware::from_fn(guard::guard));
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime
        .block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await })
}
