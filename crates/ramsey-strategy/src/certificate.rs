//! A winning strategy as a certificate: one lemma for each class in which the player moves, taking the first tie.

use crate::Playbook;
use crate::seat::{Class, classify};
use ramsey_certificate::{Body, CertificateFile, header};
use ramsey_rules::symmetry::Labeler;
use ramsey_rules::{Edge, Move, Outcome, Position, Relabeling};
use ramsey_run::{Budget, RunError};
use rustc_hash::FxHashMap;
use std::path::Path;

/// Writes the certificate of a strategy that is known to win, and returns its claim.
pub fn write_certificate(playbook: &Playbook, path: &Path, budget: &Budget) -> Result<Outcome, RunError> {
    let (seat, start) = (playbook.seat, playbook.seat.game.start());
    let claim = Outcome::from_forced(2, |player| player != seat.player);
    let mut writer = Writer {
        playbook,
        budget,
        labeler: Labeler::new(seat.game),
        file: CertificateFile::create(path, &header(seat.game, &start, claim, &[]))?,
        places: FxHashMap::default(),
        layer_sizes: vec![0; seat.game.edges().len() + 1],
    };
    let proof = writer.proof(&start, None)?;
    let mut body = Body::new(seat.game);
    body.conclusion();
    writer.encode(&proof, &mut body);
    writer.file.write(&body.bytes)?;
    writer.file.finish().map(|()| claim)
}

enum Proof {
    Ended,
    Lemma { layer: usize, place: u64, relabeling: Relabeling },
    EveryMove(Vec<Proof>),
}

struct Writer<'a> {
    playbook: &'a Playbook<'a>,
    budget: &'a Budget,
    labeler: Labeler,
    file: CertificateFile,
    /// Each lemma's place among those of its layer.
    places: FxHashMap<Class, u64>,
    layer_sizes: Vec<u64>,
}

impl Writer<'_> {
    /// The proof of a position, once every lemma that it cites has been written.
    fn proof(&mut self, position: &Position, last: Option<Edge>) -> Result<Proof, RunError> {
        let seat = self.playbook.seat;
        if seat.game.end(position).is_some() {
            return Ok(Proof::Ended);
        }
        if position.mover() != seat.player {
            let edges = seat.edges(position).into_iter();
            let proofs = edges.map(|edge| self.proof(&seat.after(position, edge), Some(edge)));
            return proofs.collect::<Result<_, _>>().map(Proof::EveryMove);
        }
        let (class, relabeling) = classify(&mut self.labeler, position);
        if !self.places.contains_key(&class) {
            let canonical = seat.position(relabeling.coloring(position.coloring()));
            let place = self.write_lemma(&canonical, last.map(|edge| relabeling.edge(edge)))?;
            self.places.insert(class, place);
        }
        Ok(Proof::Lemma { layer: position.layer(), place: self.places[&class], relabeling })
    }

    fn write_lemma(&mut self, position: &Position, last: Option<Edge>) -> Result<u64, RunError> {
        self.budget.poll()?;
        let seat = self.playbook.seat;
        let edge = self.playbook.choose_with(&mut self.labeler, position, last, self.budget)?.edges[0];
        let proof = self.proof(&seat.after(position, edge), None)?;
        let mut body = Body::new(seat.game);
        body.lemma(position);
        body.play(Move::Color(edge, seat.player.color()));
        self.encode(&proof, &mut body);
        self.file.write(&body.bytes)?;
        self.layer_sizes[position.layer()] += 1;
        Ok(self.layer_sizes[position.layer()] - 1)
    }

    fn encode(&self, proof: &Proof, body: &mut Body) {
        match proof {
            Proof::Ended => {}
            Proof::Lemma { layer, place, relabeling } => body.cite(self.layer_sizes[*layer] - 1 - place, relabeling),
            Proof::EveryMove(proofs) => {
                body.every_move();
                proofs.iter().for_each(|proof| self.encode(proof, body));
            }
        }
    }
}
