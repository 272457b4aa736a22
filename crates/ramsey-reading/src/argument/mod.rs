//! The strategy behind each rule of the format. Each plays in the [model](crate::model), and takes its edges from there.

mod avoiding;
mod blocking;
mod copies;
mod counting;
mod filling;
mod nimbers;
mod outlasting;
mod potential;
mod rule;
mod steps;
mod zones;

pub use rule::Argument;
pub use steps::enter;
