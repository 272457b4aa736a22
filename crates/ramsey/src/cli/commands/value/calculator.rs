//! An arena that works within the command's limits, and shows its progress.

use crate::cli::context::Context;
use crate::cli::failure::{Failure, Kind};
use crate::cli::report;
use bytesize::ByteSize;
use ramsey_cgt::{Arena, Error, Limits, Notation, Usage, Value};
use ramsey_run::Progress;
use std::cell::Cell;
use std::ops::{Deref, DerefMut};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

const TIME_BETWEEN_UPDATES: Duration = Duration::from_millis(250);

/// A value's text is copied into a line, and the lines into the output.
const COPIES_OF_TEXT: u64 = 3;

/// Outgrown tables of up to a few tens of megabytes are not always given back to the system.
const MOST_ALLOCATOR_SLACK: u64 = 128 << 20;

/// Also counts the text of all the values that an answer names, which can take far more memory than the values.
pub struct Calculator {
    arena: Arena,
    memory: u64,
    text_bytes: Cell<u64>,
}

impl Calculator {
    /// Gives `work` a new calculator.
    pub fn run<T>(context: &Context, work: impl FnOnce(&mut Calculator) -> Result<T, Failure>) -> Result<T, Failure> {
        let memory = context.budget.memory;
        let limits = Limits::default().memory(memory - MOST_ALLOCATOR_SLACK.min(memory / 4));
        let mut arena =
            Arena::with_limits(context.budget.deadline.map_or(limits, |deadline| limits.deadline(deadline)));
        let (sender, receiver) = mpsc::channel();
        let mut last_update = Instant::now();
        arena.watch(move |usage| {
            if last_update.elapsed() >= TIME_BETWEEN_UPDATES {
                last_update = Instant::now();
                // Progress that cannot be shown is no reason to stop.
                let _ = sender.send(usage);
            }
        });
        let outcome = std::thread::scope(|scope| {
            // This thread ends when the calculator, which holds the sender, is dropped.
            scope.spawn(|| show_progress(receiver, &*context.progress));
            context.budget.poll()?;
            work(&mut Calculator { arena, memory, text_bytes: Cell::new(0) })
        });
        outcome.map_err(|failure| match failure.kind {
            Kind::Time => failure.and("It needs a longer --time-limit; how long is unknown"),
            Kind::Memory => {
                failure.and(format!("It needs more --memory than {}; how much is unknown", ByteSize(memory)))
            }
            _ => failure,
        })
    }

    /// A value as JSON has it.
    pub fn braces(&self, value: Value) -> Result<String, Failure> {
        self.spelled(value, Notation::Braces)
    }

    /// A value as people read it.
    pub fn named(&self, value: Value) -> Result<String, Failure> {
        self.spelled(value, Notation::Named)
    }

    fn spelled(&self, value: Value, notation: Notation) -> Result<String, Failure> {
        let fits = |text: &String| {
            self.text_bytes.set(self.text_bytes.get() + text.len() as u64);
            self.usage().bytes + COPIES_OF_TEXT * self.text_bytes.get() <= self.memory
        };
        let too_long = || Failure::new(Kind::Memory, "the values are found, but their text is too long for the memory");
        self.text(value, notation).ok().filter(fits).ok_or_else(too_long)
    }
}

impl Deref for Calculator {
    type Target = Arena;

    fn deref(&self) -> &Arena {
        &self.arena
    }
}

impl DerefMut for Calculator {
    fn deref_mut(&mut self) -> &mut Arena {
        &mut self.arena
    }
}

fn show_progress(updates: Receiver<Usage>, progress: &dyn Progress) {
    let mut shown = 0;
    for usage in updates {
        if shown == 0 {
            progress.begin("Different values", None);
        }
        progress.detail(&ByteSize(usage.bytes).to_string());
        progress.advance((usage.values - shown) as u64);
        shown = usage.values;
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        let kind = match error {
            Error::OutOfTime => Kind::Time,
            Error::OutOfMemory => Kind::Memory,
            _ => Kind::Input,
        };
        Failure::new(kind, error)
    }
}

/// For `map_err`: says how far a search had come when it reached a limit.
pub fn after_valuing(count: usize, things: &str) -> impl Fn(Error) -> Failure {
    move |error| {
        let Failure { kind, message, .. } = error.into();
        Failure::new(kind, format!("{message} after {} {things} were valued", report::count(count as u64)))
    }
}
