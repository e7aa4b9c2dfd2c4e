//! Engines put to the test: in a match, in an exam, and against the protocol.
//!
//! | Module | Job | Uses |
//! |---|---|---|
//! | `stats` | what results say about strength | |
//! | `referee` | one game between any two players, under a `limit` | `stats` |
//! | `client` | another engine's process, as a player | `referee` |
//! | `check`, `exam` | questions to one engine | `client` |
//! | `matches` | a match: its file, schedule, openings, totals and folder | `client` |
//! | `report` | a match's totals for people and programs | `matches` |
//! | `runner` | playing a match | `report` |
//! | `functions` | exams and matches for players in the caller's own process | `exam`, `report` |

pub mod check;
pub mod client;
pub mod exam;
pub mod functions;
pub mod limit;
pub mod matches;
pub mod referee;
pub mod report;
pub mod runner;
mod spelling;
pub mod stats;
