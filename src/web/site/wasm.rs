//! What `worker.js` calls. It writes a route's name and a request's body into a buffer, and gets a
//! status and a body back. The interface is this small so that it needs no generated glue.

use std::cell::RefCell;
use std::path::Path;
use std::pin::pin;
use std::task::{Context, Poll, Waker};

use axum::Router;
use axum::body::{Body, to_bytes};
use axum::http::header::CONTENT_TYPE;
use axum::http::{Method, Request, StatusCode};
use serde_json::json;
use tower_service::Service;

use super::{Manifest, RELEASE};
use crate::web::{Refusal, routes};
use gorgon_core::bench;
use gorgon_core::catalog::Catalog;
use gorgon_core::eval::EvalChoice;

#[link(wasm_import_module = "worker")]
unsafe extern "C" {
    /// Copies the reply out of our memory.
    safe fn reply(status: u16, body: *const u8, length: usize);
}

#[derive(Default)]
struct Worker {
    buffer: Vec<u8>,
    evaluation: EvalChoice,
    router: Router,
}

thread_local! {
    static WORKER: RefCell<Worker> = RefCell::default();
}

// SAFETY: no other symbol in the module has this name.
#[unsafe(no_mangle)]
extern "C" fn gorgon_seed(seed: u32) {
    fastrand::seed(seed.into());
}

/// Makes room for the next request.
// SAFETY: no other symbol in the module has this name.
#[unsafe(no_mangle)]
extern "C" fn gorgon_buffer(length: usize) -> *mut u8 {
    WORKER.with_borrow_mut(|worker| {
        worker.buffer = vec![0; length];
        worker.buffer.as_mut_ptr()
    })
}

/// Answers the request in the buffer, whose first bytes name the route.
// SAFETY: no other symbol in the module has this name.
#[unsafe(no_mangle)]
extern "C" fn gorgon_answer(route_length: usize) {
    let answer = WORKER.with_borrow_mut(|worker| {
        let body = worker.buffer.split_off(route_length);
        let route = String::from_utf8_lossy(&worker.buffer).into_owned();
        worker.answer(&route, body)
    });
    let (status, body) =
        answer.unwrap_or_else(|Refusal(cause)| (StatusCode::BAD_REQUEST, cause.into()));
    reply(status.as_u16(), body.as_ptr(), body.len());
}

impl Worker {
    fn answer(&mut self, route: &str, body: Vec<u8>) -> Result<(StatusCode, Vec<u8>), Refusal> {
        match route.split_once(':') {
            Some(("network", path)) => self.evaluation.supply(Path::new(path), &body)?,
            Some(("start", _)) => self.start(serde_json::from_slice(&body)?)?,
            Some(("bench", _)) => {
                let (nodes, time) = bench::run::<Refusal>(bench::DEPTH, |_, _, _| Ok(()))?;
                let report = json!({ "nodes": nodes, "seconds": time.as_secs_f64() });
                return Ok((StatusCode::OK, report.to_string().into()));
            }
            _ => return self.route(route, body),
        }
        Ok((StatusCode::OK, Vec::new()))
    }

    fn start(&mut self, site: Manifest) -> Result<(), Refusal> {
        if site.release != RELEASE {
            let page = site.release;
            return Err(
                format!("the site is of release {page}, but its engine of {RELEASE}").into()
            );
        }
        let mut catalog = Catalog::default();
        for text in &site.games {
            let errors = catalog.load_trusted_text(Path::new("site.toml"), text).errors();
            errors.into_iter().next().map_or(Ok(()), Err)?;
        }
        self.evaluation.set_file(site.evaluation.as_deref().map(Path::new))?;
        self.router = routes(catalog, self.evaluation.clone(), site.first);
        Ok(())
    }

    fn route(&mut self, route: &str, body: Vec<u8>) -> Result<(StatusCode, Vec<u8>), Refusal> {
        let request = Request::builder()
            .method(if route == "menu" { Method::GET } else { Method::POST })
            .uri(format!("/api/{route}"))
            .header(CONTENT_TYPE, "application/json")
            .body(Body::from(body))?;
        let answer = pin!(async {
            let Ok(response) = self.router.call(request).await;
            Ok((response.status(), to_bytes(response.into_body(), usize::MAX).await?.into()))
        });
        // With no threads, a search runs to its end when it is started, so nothing ever waits.
        match answer.poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(answer) => answer,
            Poll::Pending => Err(format!("the route {route} waits for another thread").into()),
        }
    }
}
