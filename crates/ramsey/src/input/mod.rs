//! Games and positions as users name them, before they are validated.

mod game;
pub mod position;

pub use game::GameSpec;
pub use position::PositionSpec;
