//! Lends engines to requests: a few at a time, for a bounded time, and only while the page listens.

use std::convert::Infallible;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::body::Body;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use serde_json::json;
use tokio::sync::{Semaphore, mpsc};

use super::error::Refusal;
use crate::engine::{Engine, EngineConfig, Signals};

/// One page uses up to three at once: for its lines, its review and the tables.
const ENGINES: usize = 6;
/// Work that has just been stopped gives its engine back well within this.
const LONGEST_WAIT: Duration = Duration::from_secs(5);
pub(super) const LONGEST_WORK: Duration = Duration::from_secs(60);

pub(super) struct Pool {
    config: EngineConfig,
    idle: Mutex<Vec<Engine>>,
    permits: Arc<Semaphore>,
}

/// The way to the page that asked for some work.
pub(super) struct Page {
    lines: mpsc::UnboundedSender<String>,
    /// Stopped once the page has gone, or the time is up.
    pub signals: Signals,
}

impl Page {
    pub fn send(&self, news: &impl Serialize) {
        let line = serde_json::to_string(news).expect("the news has only strings for keys");
        // If the page has gone, the signals say so.
        let _ = self.lines.send(line + "\n");
    }

    /// Tells of trouble that did not end the work, such as a damaged table.
    pub fn warn(&self, errors: impl IntoIterator<Item = String>) {
        errors.into_iter().for_each(|error| self.send(&json!({ "error": error })));
    }
}

impl Pool {
    pub fn new(config: EngineConfig) -> Arc<Self> {
        Arc::new(Self { config, idle: Mutex::default(), permits: Arc::new(Semaphore::new(ENGINES)) })
    }

    /// Sets `options` on an engine, does `work` with it on another thread, and answers with what
    /// that sends, as JSON Lines.
    pub async fn stream(
        self: &Arc<Self>,
        options: &[(&str, i64)],
        work: impl FnOnce(&mut Engine, &Page) + Send + 'static,
    ) -> Result<Response, Refusal> {
        let permit = tokio::time::timeout(LONGEST_WAIT, self.permits.clone().acquire_owned()).await;
        let Ok(Ok(permit)) = permit else { return Err(Refusal::Busy) };
        let mut engine = self.take()?;
        for (name, value) in options {
            engine.set_option(name, &value.to_string())?;
        }

        let (lines, mut received) = mpsc::unbounded_channel();
        let page = Page { lines, signals: Signals::new() };
        let (watched, signals, pool) = (page.lines.clone(), page.signals.clone(), self.clone());
        let working = tokio::task::spawn_blocking(move || {
            work(&mut engine, &page);
            page.warn(engine.take_table_errors());
            if let Ok(mut idle) = pool.idle.lock() {
                idle.push(engine);
            }
            drop(permit);
        });
        // When a connection closes, the server drops the body, and with it the receiver.
        tokio::spawn(async move {
            let done_or_gone = futures_util::future::select(working, Box::pin(watched.closed()));
            let _ = tokio::time::timeout(LONGEST_WORK, done_or_gone).await;
            signals.stop();
        });
        let lines = futures_util::stream::poll_fn(move |context| {
            received.poll_recv(context).map(|line| line.map(Ok::<_, Infallible>))
        });
        Ok(([(header::CONTENT_TYPE, "application/jsonl")], Body::from_stream(lines)).into_response())
    }

    fn take(&self) -> Result<Engine, Refusal> {
        let idle = self.idle.lock().ok().and_then(|mut idle| idle.pop());
        Ok(idle.map_or_else(|| self.config.build().map(|(engine, _)| engine), Ok)?)
    }
}
