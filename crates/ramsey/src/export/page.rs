//! A table as a page on which to play.

use crate::files::Output;
use crate::json::Version;
use crate::{Cause, Error, Position, Subject, Table};
use ramsey_play::PageError;
use serde::Serialize;
use std::fmt;

/// A page that has been written.
#[derive(Serialize)]
pub struct Page {
    version: Version,
    #[serde(flatten)]
    subject: Subject,
    #[serde(serialize_with = "crate::json::path")]
    pub html: std::path::PathBuf,
    bytes: usize,
}

/// Writes the page for play from `start`. `opening` is the link to use if the address has none.
pub fn write(table: &Table, start: &Position, opening: &str, output: Output) -> Result<Page, Error> {
    let (page, html) = (ramsey_play::page(table, start, opening)?, output.path.clone());
    output.write(&page)?;
    Ok(Page { version: Version, subject: Subject::new(table.game(), start), html, bytes: page.len() })
}

impl fmt::Display for Page {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Wrote {} ({} kB), a page for {}.", self.html.display(), self.bytes.div_ceil(1000), self.subject)
    }
}

#[doc(hidden)]
impl From<PageError> for Cause {
    fn from(error: PageError) -> Cause {
        match error {
            PageError::Table(error) => error.into(),
            other => Cause::Refused(other.to_string()),
        }
    }
}
