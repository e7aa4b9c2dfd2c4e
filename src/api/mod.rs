//! The browser board's requests and replies, without a server.
//!
//! No game is kept. Each request carries its own, and gets back all that the rules and the engine
//! say about it, so the page needs to know no rule.

mod collection;
mod error;
mod game;
mod records;
mod setup;
mod think;

pub(crate) use collection::{MAX_COLLECTION_BYTES, collection};
pub(crate) use error::Refusal;
pub use error::RequestError;
pub(crate) use game::{position, rules};
pub(crate) use records::{Import, export, import};
use serde_json::from_str;
pub(crate) use setup::Setup;
use think::to_json;
pub(crate) use think::{Job, LONGEST_JOB};

use crate::engine::{Engine, Signals};
use crate::rules::Rules;
use crate::text::excerpt;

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
    rules: Rules,
    seed: u64,
}

impl Backend {
    /// `rules` are those of a new page's first game, and `seed` decides the mistakes of the weak levels.
    ///
    /// ```
    /// use merels::rules::{Rules, Variant};
    ///
    /// let board = merels::web::Backend::new(merels::engine::Engine::new(), Rules::new(Variant::Six), 7);
    /// ```
    pub fn new(engine: Engine, rules: Rules, seed: u64) -> Self {
        Self { engine, rules, seed }
    }

    /// Answers the JSON `body` of a request to `/api/ROUTE`.
    ///
    /// `reply` is called once with JSON for `setup`, `rules`, `position`, `import` and `collection`,
    /// and once with PGN for `export`. For `search`, `review`, `values` and `puzzles` it gets
    /// each line of JSON as it is made, until the work is done or `signals` stop it.
    ///
    /// # Errors
    ///
    /// If the route is unknown or the request is wrong. `reply` has then not been called.
    ///
    /// # Examples
    ///
    /// ```
    /// # use merels::engine::{Engine, Signals};
    /// # let mut board = merels::web::Backend::new(Engine::new(), Default::default(), 1);
    /// let mut view = String::new();
    /// board.answer("position", r#"{"moves": ["d6"]}"#, &Signals::new(), |json| view = json)?;
    /// assert!(view.contains(r#""turn":"black""#));
    /// # Ok::<(), merels::web::RequestError>(())
    /// ```
    pub fn answer(
        &mut self,
        route: &str,
        body: &str,
        signals: &Signals,
        mut reply: impl FnMut(String),
    ) -> Result<(), RequestError> {
        self.route(route, body, signals, &mut reply).map_err(RequestError::new)
    }

    fn route(
        &mut self,
        route: &str,
        body: &str,
        signals: &Signals,
        reply: &mut dyn FnMut(String),
    ) -> Result<(), Refusal> {
        match route {
            "setup" => reply(to_json(&Setup::new(&self.rules, self.engine.has_tables()))),
            "rules" => reply(to_json(&rules(from_str(body)?)?)),
            "collection" => reply(to_json(&collection(from_str(body)?)?)),
            "position" => reply(to_json(&position(from_str(body)?)?)),
            "import" => reply(to_json(&import(from_str(body)?)?)),
            "export" => reply(export(from_str(body)?)?),
            "search" => self.run(&Job::search(from_str(body)?)?, signals, reply)?,
            "review" => self.run(&Job::review(from_str(body)?)?, signals, reply)?,
            "values" => self.run(&Job::values(from_str(body)?)?, signals, reply)?,
            "puzzles" => self.run(&Job::puzzles(from_str(body)?)?, signals, reply)?,
            _ => return Err(Refusal::UnknownRoute(excerpt(route))),
        }
        Ok(())
    }

    fn run(&mut self, job: &Job, signals: &Signals, reply: &mut dyn FnMut(String)) -> Result<(), Refusal> {
        self.seed = self.seed.wrapping_add(1);
        job.configure(&mut self.engine, self.seed)?;
        job.run(&mut self.engine, signals, reply);
        Ok(())
    }
}
