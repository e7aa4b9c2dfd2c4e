//! Lends engines to requests: a few at a time, for a bounded time, and only while the page listens.

use std::convert::Infallible;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::body::Body;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use tokio::sync::{Semaphore, mpsc};

use crate::api::{Job, LONGEST_JOB, Refusal};
use crate::engine::{Engine, EngineConfig, Signals};

/// One page uses up to three at once: for its lines, its review and the tables.
const ENGINES: usize = 6;
/// Work that has just been stopped gives its engine back well within this.
const LONGEST_WAIT: Duration = Duration::from_secs(5);

pub(super) struct Pool {
    config: EngineConfig,
    idle: Mutex<Vec<Engine>>,
    permits: Arc<Semaphore>,
}

impl Pool {
    pub fn new(config: EngineConfig) -> Arc<Self> {
        Arc::new(Self { config, idle: Mutex::default(), permits: Arc::new(Semaphore::new(ENGINES)) })
    }

    /// Does the job on another thread, and answers with its events as JSON Lines.
    pub async fn stream(self: &Arc<Self>, job: Job) -> Result<Response, Refusal> {
        let permit = tokio::time::timeout(LONGEST_WAIT, self.permits.clone().acquire_owned()).await;
        let Ok(Ok(permit)) = permit else {
            let busy = "all engines are busy: close another tab of this board";
            return Ok((StatusCode::SERVICE_UNAVAILABLE, busy).into_response());
        };
        let mut engine = self.take()?;
        job.configure(&mut engine, rand::random())?;

        let ((lines, mut received), signals) = (mpsc::unbounded_channel(), Signals::new());
        let (watched, job_signals, pool) = (lines.clone(), signals.clone(), self.clone());
        let working = tokio::task::spawn_blocking(move || {
            // If the page has gone, the signals say so.
            job.run(&mut engine, &job_signals, &mut |line| _ = lines.send(line + "\n"));
            if let Ok(mut idle) = pool.idle.lock() {
                idle.push(engine);
            }
            drop(permit);
        });
        // When a connection closes, the server drops the body, and with it the receiver.
        tokio::spawn(async move {
            let done_or_gone = futures_util::future::select(working, Box::pin(watched.closed()));
            let _ = tokio::time::timeout(LONGEST_JOB, done_or_gone).await;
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
