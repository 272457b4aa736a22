//! The strategies in a certificate: opening one, and its reply in a position.

mod history;
mod proof;
mod reply;
pub mod words;

#[cfg(feature = "cli")]
pub use history::History;
pub use proof::Proof;
#[cfg(feature = "cli")]
pub use proof::{Unchecked, is_certificate};
pub use reply::{Replied, ReplyRequest, reply};
#[cfg(feature = "cli")]
pub use reply::{reply_in_file, reply_to_lines};
