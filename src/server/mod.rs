//! The server of the browser board: its page, and the routes of [`crate::api`] over HTTP.

mod assets;
mod guard;
mod pool;
mod routes;

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};

use axum::middleware;
use axum::routing::get;
use axum::serve::ListenerExt;

use crate::engine::EngineConfig;
use crate::rules::Rules;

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
        let routes =
            routes::api(rules, config).fallback(get(assets::serve)).layer(middleware::from_fn(guard::guard));
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async {
            // Small lines of a stream should not wait for each other.
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            axum::serve(listener.tap_io(|socket| _ = socket.set_nodelay(true)), routes).await
        })
    }
}
