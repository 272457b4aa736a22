//! An arena that works within a call's budget, and reports its progress.

use super::Unfinished;
use crate::{Cause, Context, Error, ErrorKind, Limit, Partial};
use bytesize::ByteSize;
use ramsey_cgt::{Arena, Limits, Notation, Value};
use ramsey_run::Budget;
use std::cell::Cell;
use std::ops::{Deref, DerefMut};
use std::time::{Duration, Instant};

/// Shorter makes progress smoother, and shows it for work that is over in a moment.
const TIME_BETWEEN_UPDATES: Duration = Duration::from_millis(250);

/// A value's text is copied into a line, and the lines into the output.
const COPIES_OF_TEXT: u64 = 3;

/// Outgrown tables of up to a few tens of megabytes are not always given back to the system. More is safer, and
/// leaves less for values.
const MOST_ALLOCATOR_SLACK: u64 = 128 << 20;

/// Also counts the text of all the values that an answer names, which can take far more memory than the values.
pub struct Calculator<'a> {
    arena: Arena,
    pub budget: &'a Budget,
    pub began: Instant,
    text_bytes: Cell<u64>,
    /// What only a search knows of how far it got, should it meet a limit.
    pub unfinished: Unfinished,
}

impl Calculator<'_> {
    /// Gives `work` a new calculator. If it meets a limit, the error says how far it got.
    pub fn run<T>(
        context: &Context,
        budget: &Budget,
        work: impl FnOnce(&mut Calculator) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let memory = budget.memory;
        let mut arena = Arena::with_limits(Limits::default().memory(memory - MOST_ALLOCATOR_SLACK.min(memory / 4)));
        let (polled, progress, began) = (budget.clone(), context.progress.clone(), Instant::now());
        arena.cancel_when(move || polled.poll().is_err());
        let (mut last_update, mut shown) = (began, 0);
        arena.watch(move |usage| {
            if last_update.elapsed() >= TIME_BETWEEN_UPDATES {
                if shown == 0 {
                    progress.begin("Different values", None);
                }
                progress.detail(&ByteSize(usage.bytes).to_string());
                progress.advance((usage.values - shown) as u64);
                (last_update, shown) = (Instant::now(), usage.values);
            }
        });
        let (text_bytes, unfinished) = Default::default();
        let mut calculator = Calculator { arena, budget, began, text_bytes, unfinished };
        let outcome = budget.poll().and_then(|()| budget.watch(|| work(&mut calculator)));
        outcome.unwrap_or_else(|limit| Err(limit.into())).map_err(|error| {
            let error = match error.kind() {
                // The arena cannot tell a deadline from a cancel.
                ErrorKind::Interrupted => budget.poll().err().map_or(error, Error::from),
                ErrorKind::Memory | ErrorKind::Time => error,
                _ => return error,
            };
            calculator.note_usage();
            error.after(Partial::Valued(calculator.unfinished), None)
        })
    }

    /// Notes what is held. A search calls it before it frees its tables.
    pub fn note_usage(&mut self) {
        let (usage, noted) = (self.arena.usage(), &mut self.unfinished);
        (noted.values, noted.memory_bytes) = (usage.values as u64, noted.memory_bytes.max(usage.bytes));
        noted.seconds = self.began.elapsed().as_secs_f64();
    }

    /// A value as JSON has it.
    pub fn braces(&self, value: Value) -> Result<String, Error> {
        self.spelled(value, Notation::Braces)
    }

    /// A value as people read it.
    pub fn named(&self, value: Value) -> Result<String, Error> {
        self.spelled(value, Notation::Named)
    }

    fn spelled(&self, value: Value, notation: Notation) -> Result<String, Error> {
        self.budget.poll()?;
        let fits = |text: &String| {
            self.text_bytes.set(self.text_bytes.get() + text.len() as u64);
            self.usage().bytes + COPIES_OF_TEXT * self.text_bytes.get() <= self.budget.memory
        };
        match self.text(value, notation) {
            Ok(text) if fits(&text) => Ok(text),
            Err(error) if error != ramsey_cgt::Error::OutOfMemory => Err(error.into()),
            _ => Err(Cause::NoRoom("the values are found, but their text is too long for the memory".into()).into()),
        }
    }
}

impl Deref for Calculator<'_> {
    type Target = Arena;

    fn deref(&self) -> &Arena {
        &self.arena
    }
}

impl DerefMut for Calculator<'_> {
    fn deref_mut(&mut self) -> &mut Arena {
        &mut self.arena
    }
}

impl From<ramsey_cgt::Error> for Cause {
    fn from(error: ramsey_cgt::Error) -> Cause {
        match error {
            ramsey_cgt::Error::OutOfTime => Limit::Time.into(),
            ramsey_cgt::Error::Cancelled => Limit::Cancelled.into(),
            ramsey_cgt::Error::OutOfMemory => Cause::NoRoom(error.to_string()),
            _ => Cause::Refused(error.to_string()),
        }
    }
}
