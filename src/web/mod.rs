//! The browser board: a page embedded in the binary, and the server behind it.
//!
//! The server keeps no game. Each request carries its own, and gets back all that the rules and
//! the engine say about it, so the page needs to know no rule.

mod assets;
mod error;
mod game;
mod guard;
mod pool;
mod records;
mod think;

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;

use axum::extract::DefaultBodyLimit;
use axum::routing::{get, post};
use axum::serve::ListenerExt;
use axum::{Router, middleware};

use crate::engine::EngineConfig;
use crate::rules::Rules;
use pool::Pool;

/// Room for an annotated game of over 10,000 plies.
const MAX_REQUEST_BYTES: usize = 1 << 20;

/// What every request may use.
struct Shared {
    /// Of a new page's first game.
    rules: Rules,
    has_tables: bool,
    engines: Arc<Pool>,
}

pub struct Server {
    listener: TcpListener,
}

impl Server {
    /// Listens on loopback. Port 0 is any free one.
    pub fn bind(port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        Ok(Self { listener })
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }

    /// Serves until the process ends.
    pub fn run(self, rules: Rules, config: EngineConfig) -> io::Result<()> {
        let routes = Router::new()
            .route("/api/setup", get(game::setup))
            .route("/api/position", post(game::position))
            .route("/api/import", post(records::import))
            .route("/api/export", post(records::export))
            .route("/api/search", post(think::search))
            .route("/api/review", post(think::review))
            .route("/api/values", post(think::values))
            .fallback(get(assets::serve))
            .layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES))
            .layer(middleware::from_fn(guard::guard))
            .with_state(Arc::new(Shared {
                rules,
                has_tables: config.has_tables(),
                engines: Pool::new(config),
            }));
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async {
            // Small lines of a stream should not wait for each other.
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            axum::serve(listener.tap_io(|socket| _ = socket.set_nodelay(true)), routes).await
        })
    }
}
