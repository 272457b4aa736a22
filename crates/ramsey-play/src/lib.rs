//! Internal to ramsey: opponents, pictures and the web page. It may change in any release.
#![doc(hidden)]

mod computer;
mod fingerprint;
mod layout;
mod learner;
mod memory;
mod page;
pub mod picture;
mod standing;
mod tables;
pub mod terminal;
mod timeline;
pub mod words;

pub use computer::{Computer, Knowledge, Level};
pub use fingerprint::{Fingerprint, Fingerprinter};
pub use learner::Learner;
pub use memory::{LearningFile, LearningFileError, Memory, Reply};
pub use page::{MOST_PAGE_POSITIONS, PageError, page};
pub use picture::position_svg;
pub use standing::{Standing, value_mark};
pub use tables::{is_quick_to_solve, table_holds, temporary_table};
pub use timeline::Timeline;
