//! The bytes of a proof as they are written, and the positions that they can cite.

use super::citations::Citations;
use crate::abdada::Halt;
use crate::transposition::{Labels, SearchKey};
use ramsey_certificate::Body;
use ramsey_run::{Limit, Run, RunError};

/// More make fewer writes, and notice a limit later.
const BYTES_BETWEEN_FLUSHES: usize = 1 << 16;

/// Takes the bytes of a certificate's body as they come.
pub type Sink<'a> = dyn FnMut(&[u8]) -> Result<(), RunError> + 'a;

/// Why a proof was left unfinished. It is small, since every step of the walk returns it.
pub enum Unwritten {
    /// The search that filled a gap had to stop.
    Halted,
    Failed(Box<RunError>),
}

impl From<Halt> for Unwritten {
    fn from(_: Halt) -> Unwritten {
        Unwritten::Halted
    }
}

impl From<RunError> for Unwritten {
    fn from(error: RunError) -> Unwritten {
        Unwritten::Failed(Box::new(error))
    }
}

impl From<Limit> for Unwritten {
    fn from(limit: Limit) -> Unwritten {
        RunError::from(limit).into()
    }
}

pub struct Output<'a> {
    pub body: Body<'a>,
    pub citations: Citations,
    pub run: Run<'a>,
    pub sink: &'a mut Sink<'a>,
}

impl Output<'_> {
    pub fn flush(&mut self) -> Result<(), Unwritten> {
        self.run.budget.poll()?;
        self.run.progress.advance(self.body.bytes.len() as u64);
        (self.sink)(&self.body.bytes)?;
        self.body.bytes.clear();
        Ok(())
    }

    /// Writes the citation of `key` and returns true if it has been proved. Otherwise announces its proof, after which
    /// it must be added to the citations.
    pub fn cite_or_announce(&mut self, key: &SearchKey, labels: &Labels) -> Result<bool, Unwritten> {
        if self.body.bytes.len() >= BYTES_BETWEEN_FLUSHES {
            self.flush()?;
        }
        let found = self.citations.find(key);
        match found {
            Some(found) => self.citations.cite(found, labels, &mut self.body),
            None => self.body.number(0),
        }
        Ok(found.is_some())
    }
}
