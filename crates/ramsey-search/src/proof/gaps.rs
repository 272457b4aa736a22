//! Takes up a walk at a gap, by the rule that left it.

use super::breaker::BreakerWriter;
use super::nimbers::NimberWriter;
use super::output::Unwritten;
use super::writer::{Resumable, Writer};
use crate::impartial::NimberSearch;
use crate::partisan::AndOrSearch;
use crate::position::{Mask, Residual, ResidualSpace};
use ramsey_certificate::rule::{AVOIDING, FORGETTING, NIMBERS, ZONES};

impl<M: Mask> Resumable for ResidualSpace<M> {
    fn fill(writer: &mut Writer<Self>, node: &Residual<M>, step: u64) -> Result<(), Unwritten> {
        if step == FORGETTING {
            return writer.proof(node);
        }
        if step == AVOIDING {
            return super::avoider::write(&mut writer.search, writer.output, node);
        }
        let Writer { search: AndOrSearch { space, worker, tools, .. }, output, part } = writer;
        if step == NIMBERS {
            return NimberWriter { search: NimberSearch { space, worker, tools: &mut tools.nimbers }, output }
                .nimber(node);
        }
        let (maker, mut search) = space.breaker_search(node, part.player, (worker, tools)).expect("it left the gap");
        let (mut writer, copies) = (BreakerWriter { output }, (node.copies[maker.index()].all(), node.free, M::EMPTY));
        search.within(copies, |search, graph| match step {
            ZONES => writer.attack(search, graph).map(drop),
            _ => writer.block(search, graph),
        })
    }
}
