//! The proofs of whole positions, which go on in a residual space where the search did.

use super::output::Unwritten;
use super::writer::{Provable, Resumable, Writer};
use crate::partisan::AndOrSearch;
use crate::position::{ResidualSpace, Space, Whole, WholeSpace};
use ramsey_certificate::rule::FORGETTING;
use ramsey_rules::Position;

impl Provable for WholeSpace {
    fn write_handed_over(writer: &mut Writer<Self>, node: &Whole) -> Result<bool, Unwritten> {
        let Some(space) = writer.search.space.narrowed(&node.0) else { return Ok(false) };
        writer.output.narrowed_at = writer.output.path.len();
        fill_in(&space, writer, node, FORGETTING).map(|()| true)
    }
}

impl Resumable for WholeSpace {
    fn fill(writer: &mut Writer<Self>, node: &Whole, step: u64) -> Result<(), Unwritten> {
        let start = &writer.output.path[..writer.output.narrowed_at];
        if start.is_empty() {
            return writer.proof(node);
        }
        let space = writer.search.space.narrowed(&Position::trusted(start.iter().copied().collect(), node.0.turn()));
        fill_in(&space.expect("it was narrowed there before"), writer, node, step)
    }
}

fn fill_in(
    space: &ResidualSpace<u128>,
    writer: &mut Writer<WholeSpace>,
    node: &Whole,
    step: u64,
) -> Result<(), Unwritten> {
    let search = AndOrSearch::new(space, writer.search.worker.round());
    ResidualSpace::fill(&mut Writer::new(search, writer.output), &space.node(&node.0, node.1), step)?;
    writer.output.narrowed_at = 0;
    Ok(())
}
