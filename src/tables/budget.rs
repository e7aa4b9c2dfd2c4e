//! What the searches for one answer may spend together.

use std::cell::Cell;
use std::rc::Rc;

/// The nodes worth spending where nobody sets a limit: about a second.
pub(crate) const MAX_PROOF_NODES: u64 = 3_000_000;
/// The nodes between two questions to the caller.
const POLL_INTERVAL: u64 = 256;

/// Hears the nodes so far, and says whether to stop.
pub(crate) type GivesUp<'a> = &'a dyn Fn(u64) -> bool;

/// Its clones share one count. The default has no limit.
#[derive(Clone, Default)]
pub(crate) struct Budget<'a>(Option<Rc<Account<'a>>>);

struct Account<'a> {
    gives_up: GivesUp<'a>,
    spent: Cell<u64>,
    is_closed: Cell<bool>,
}

impl<'a> Budget<'a> {
    pub fn new(gives_up: GivesUp<'a>) -> Self {
        Self(Some(Rc::new(Account { gives_up, spent: Cell::new(0), is_closed: Cell::new(false) })))
    }

    /// Pays for a node. Once the caller has given up, this always fails.
    #[inline(always)]
    pub fn spend(&self) -> Option<()> {
        let Some(Account { gives_up, spent, is_closed }) = self.0.as_deref() else { return Some(()) };
        spent.update(|nodes| nodes + 1);
        is_closed.update(|is_closed| {
            is_closed || spent.get().is_multiple_of(POLL_INTERVAL) && gives_up(spent.get())
        });
        (!is_closed.get()).then_some(())
    }
}
