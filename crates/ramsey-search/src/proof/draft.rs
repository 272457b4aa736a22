//! Bytes of a proof whose place in the certificate is not yet known.

use super::citations::STEPS;
use ramsey_certificate::{Additions, Body};
use ramsey_rules::Game;
use ramsey_run::wire::{Reader, Wire};

/// A number that is left out, since it counts back into earlier sections.
#[derive(Clone, Copy)]
pub struct Citation {
    pub offset: usize,
    pub step: usize,
    /// It lacks the length that the rule's list has before the draft, and wraps around below 0.
    pub distance: u64,
}

#[derive(Default)]
pub struct Draft {
    pub bytes: Vec<u8>,
    pub citations: Vec<Citation>,
    pub additions: Additions,
    /// Those that its walk has left, in the order in which they were met.
    pub gaps: Vec<u8>,
    /// For [`Citations::add`](super::citations::Citations::add). They travel apart, to every rank.
    pub records: Vec<u8>,
}

impl Draft {
    /// The bytes, after lists of these lengths.
    pub fn placed(&self, game: &Game, counts: &[u64; STEPS]) -> Vec<u8> {
        let (mut body, mut copied) = (Body::new(game), 0);
        for &Citation { offset, step, distance } in &self.citations {
            body.bytes.extend(&self.bytes[std::mem::replace(&mut copied, offset)..offset]);
            body.number(counts[step].wrapping_add(distance));
        }
        body.bytes.extend(&self.bytes[copied..]);
        body.bytes
    }

    pub fn send(&self, wire: &mut Wire) {
        wire.bytes(&self.bytes);
        wire.bytes(&self.gaps);
        wire.rows(self.citations.iter().map(|its| [its.offset as u64, its.step as u64, its.distance]));
        wire.rows(self.additions.iter().map(|(&list, &count)| [list, count]));
    }

    pub fn receive(reader: &mut Reader) -> Draft {
        let citation =
            |[offset, step, distance]: [u64; 3]| Citation { offset: offset as usize, step: step as usize, distance };
        let (bytes, gaps, citations) =
            (reader.bytes().into(), reader.bytes().into(), reader.rows().map(citation).collect());
        Draft {
            bytes,
            gaps,
            citations,
            additions: reader.rows().map(<(u64, u64)>::from).collect(),
            records: Vec::new(),
        }
    }
}
