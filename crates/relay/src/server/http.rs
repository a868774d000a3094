//! The two things that can be asked for: the page at `/`, and a WebSocket at `/table/ID`.

use std::convert::Infallible;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use http_body_util::Full;
use hyper::body::{Bytes, Incoming};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::upgrade::OnUpgrade;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;
use tokio_tungstenite::tungstenite::protocol::Role;

use super::{Room, Shared, client};
use crate::limits::SILENCE;
use crate::{TableId, socket};

/// Enough to fetch the page at half a megabit a second.
const LONGEST_FETCH: Duration = Duration::from_secs(150);
const HEADER_BYTES: usize = 16 << 10;
const NO_PAGE: &str = "This relay has no page for browsers. Copy the whole link that you were sent, \
                       and paste it into Slidesaw.\n";

pub(super) async fn serve(stream: TcpStream, room: Room, shared: Arc<Shared>) -> Option<()> {
    let mut wanted = OnceLock::new();
    let service = service_fn(|request| {
        std::future::ready(Ok::<_, Infallible>(answer(request, &shared, &wanted)))
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(SILENCE)
        .max_buf_size(HEADER_BYTES)
        .serve_connection(TokioIo::new(stream), service)
        .with_upgrades();
    // Boxed, so that a seated client's task is not as large as this.
    Box::pin(timeout(LONGEST_FETCH, connection)).await.ok()?.ok()?;
    let (table, upgrade) = wanted.take()?;
    let stream = TokioIo::new(upgrade.await.ok()?);
    let socket = WebSocketStream::from_raw_socket(stream, Role::Server, Some(socket::config()));
    client::serve(socket.await, table, room, &shared.tables).await
}

fn answer(
    mut request: Request<Incoming>,
    shared: &Shared,
    wanted: &OnceLock<(TableId, OnUpgrade)>,
) -> Response<Full<Bytes>> {
    let path = request.uri().path();
    if let Some(table) = path.strip_prefix("/table/").and_then(|id| id.parse().ok())
        && let Ok(response) = create_response_with_body(&request, Full::default)
    {
        wanted.get_or_init(|| (table, hyper::upgrade::on(&mut request)));
        return response;
    }
    let wants_page = path == "/" && [Method::GET, Method::HEAD].contains(request.method());
    let (status, kind, body) = match &shared.page {
        Some(page) if wants_page => (StatusCode::OK, "text/html; charset=utf-8", page.clone()),
        None if wants_page => (StatusCode::NOT_FOUND, "text/plain", NO_PAGE.into()),
        _ => (StatusCode::NOT_FOUND, "text/plain", "Not found\n".into()),
    };
    let response = Response::builder()
        .status(status)
        .header("content-type", kind)
        .header("connection", "close")
        .header("cache-control", "no-cache")
        // The one header that a page can read of itself. It then offers this relay for hosting.
        .header("server-timing", "slidesaw-relay")
        .header("x-content-type-options", "nosniff")
        .header("content-security-policy", "frame-ancestors 'none'");
    response.body(body.into()).unwrap_or_default()
}
