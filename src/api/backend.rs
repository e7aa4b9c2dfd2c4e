//! The routes with an engine of their own.

use super::error::Refusal;
use super::packs::Packs;
use super::routes::{Answer, Routes};
use super::think::trouble;
use crate::engine::{Engine, EngineOption, Signals};
use crate::rules::Rules;

/// Answers the board's page as `merels serve` does, on the caller's thread.
///
/// ```
/// use merels::engine::{Engine, Signals};
/// use merels::rules::Rules;
/// use merels::web::Backend;
///
/// let (mut board, mut lines) = (Backend::new(Engine::new(), Rules::default(), 1), Vec::new());
/// let request = r#"{"game": {"moves": ["d6"]}, "movetime": 10}"#;
/// board.answer("search", request, &Signals::new(), |line| lines.push(line))?;
/// assert!(lines.last().unwrap().starts_with(r#"{"bestmove":""#));
/// # Ok::<(), merels::web::RequestError>(())
/// ```
#[derive(Debug)]
pub struct Backend {
    engine: Engine,
    routes: Routes,
    packs: Packs,
    seed: u64,
}

/// Why a request of the board is refused, in words that the page can show.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct RequestError(Refusal);

impl Backend {
    /// `rules` are those of a new page's first game, and `seed` decides the mistakes of the weak levels.
    pub fn new(engine: Engine, rules: Rules, seed: u64) -> Self {
        Self {
            routes: Routes { rules, has_tables: engine.has_tables() },
            engine,
            packs: Packs::default(),
            seed,
        }
    }

    /// From now on each game gets the one of these packs that is for its rules, or else no tables.
    /// They are values of `TablesPath`.
    pub fn use_packs(&mut self, paths: Vec<String>) {
        self.engine.set(EngineOption::TablesPath(None)).expect("no tables are always to be had");
        self.routes.has_tables = !paths.is_empty();
        self.packs = Packs::new(paths);
    }

    /// Answers the JSON `body` of a request to `/api/ROUTE`.
    ///
    /// `reply` is called once with JSON for `setup`, `rules`, `position`, `import`, `collection`, `rate` and `lesson`,
    /// and once with PGN for `export`. For `search`, `review`, `values`, `puzzles`, `explore` and `report` it gets
    /// each line of JSON as it is made, until the work is done or `signals` stop it.
    ///
    /// # Errors
    ///
    /// If the route is unknown, the request is wrong, or `signals` stop the reading of a file.
    /// `reply` has then not been called.
    pub fn answer(
        &mut self,
        route: &str,
        body: &str,
        signals: &Signals,
        mut reply: impl FnMut(String),
    ) -> Result<(), RequestError> {
        match self.routes.answer(route, body, signals).map_err(RequestError)? {
            Answer::Json(text) | Answer::Pgn(text) => reply(text),
            Answer::Job(job) => {
                self.seed = self.seed.wrapping_add(1);
                job.configure(&mut self.engine, self.seed).map_err(RequestError)?;
                self.packs.choose(&mut self.engine, job.rules()).iter().map(trouble).for_each(&mut reply);
                job.run(&mut self.engine, signals, &mut reply);
            }
        }
        Ok(())
    }
}
