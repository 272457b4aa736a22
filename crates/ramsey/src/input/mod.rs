//! Games and positions as users name them, before they are validated.

mod account;
mod game;
pub mod position;

pub use account::{Input, Warning};
pub use game::GameSpec;
pub use position::PositionSpec;
