//! Makes the outlines of a certificate from what the checker tells while it checks.

use crate::outline::{Node, Outline};
use ramsey_certificate::rule::FORGETTING;
use ramsey_check::Options;
use ramsey_check::trace::{Branch, Event, Statement};
use ramsey_rules::Edge;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

/// Less keeps the count of memory closer, and has the threads share it more often.
const BYTES_BETWEEN_COUNTS: usize = 1 << 14;

/// Listens to one check. Clones share what is heard.
#[derive(Clone)]
pub struct Recorder(Arc<Heard>);

struct Heard {
    pairs: Vec<Edge>,
    /// In the order of the body.
    parts: Mutex<Vec<(Statement, Outline)>>,
    bytes: AtomicUsize,
    end: AtomicUsize,
}

impl Recorder {
    /// For a board with this many vertices.
    pub fn new(vertices: usize) -> Recorder {
        let (parts, bytes, end) = Default::default();
        Recorder(Arc::new(Heard { pairs: Edge::all(vertices).collect(), parts, bytes, end }))
    }

    /// The same options, for a check that it hears.
    pub fn listen(&self, options: Options) -> Options {
        let heard = self.0.clone();
        options.trace(move |statement| {
            let (outline, open, branches, counted, end) = Default::default();
            let mut section = Section { heard: heard.clone(), statement, outline, open, branches, counted, end };
            Box::new(move |offset, event| section.hear(offset as usize, event))
        })
    }

    /// The memory that it has taken so far.
    pub fn bytes(&self) -> u64 {
        self.0.bytes.load(Relaxed) as u64
    }

    /// The bytes of the header and the body, decompressed, once the check is done.
    pub fn content_bytes(&self) -> u64 {
        self.0.end.load(Relaxed) as u64
    }

    pub(crate) fn take_parts(&self) -> Vec<(Statement, Outline)> {
        let mut parts = std::mem::take(&mut *self.0.parts.lock().unwrap_or_else(PoisonError::into_inner));
        parts.iter_mut().for_each(|(_, outline)| outline.sort());
        parts
    }
}

/// What one listener has heard. It joins the rest when the checker lets go of it.
struct Section {
    heard: Arc<Heard>,
    statement: Statement,
    outline: Outline,
    /// The proofs that have begun and not ended, and their finished branches, end to end.
    open: Vec<OpenProof>,
    branches: Vec<(Branch, Node)>,
    counted: usize,
    end: usize,
}

struct OpenProof {
    branch: Branch,
    offset: usize,
    first_branch: usize,
    /// An entry is told when its proof has all its branches, and they are written then.
    written: Option<Node>,
    claim_after_a_move: Option<bool>,
}

impl Section {
    fn hear(&mut self, offset: usize, event: Event) {
        match event {
            Event::Begin(branch) => {
                let first_branch = self.branches.len();
                self.open.push(OpenProof { branch, offset, first_branch, written: None, claim_after_a_move: None });
            }
            Event::Claim { after_a_move } => {
                self.open.last_mut().expect("a proof has begun").claim_after_a_move = Some(after_a_move);
            }
            Event::Entry { list, rows, note } => {
                let node = self.innermost();
                self.outline.add_entry((list, offset), node, note);
                if list as u64 == FORGETTING {
                    self.outline.add_coloring(rows, &self.heard.pairs);
                }
            }
            Event::End => {
                let (node, ended) = (self.innermost(), self.open.pop().expect("a proof has begun"));
                self.branches.truncate(ended.first_branch);
                self.branches.extend(self.open.last().map(|_| (ended.branch, node)));
                self.outline.claims.extend(ended.claim_after_a_move.map(|after_a_move| (node, after_a_move)));
                self.end = offset;
                if self.outline.bytes() > self.counted + BYTES_BETWEEN_COUNTS {
                    self.count();
                }
            }
        }
    }

    fn innermost(&mut self) -> Node {
        let OpenProof { offset, first_branch, written, .. } = self.open.last_mut().expect("a proof has begun");
        *written.get_or_insert_with(|| self.outline.add_node(*offset, &self.branches[*first_branch..]))
    }

    fn count(&mut self) {
        let before = std::mem::replace(&mut self.counted, self.outline.bytes());
        self.heard.bytes.fetch_add(self.counted - before, Relaxed);
    }
}

impl Drop for Section {
    fn drop(&mut self) {
        self.count();
        self.heard.end.fetch_max(self.end, Relaxed);
        let (outline, mut parts) =
            (std::mem::take(&mut self.outline), self.heard.parts.lock().unwrap_or_else(PoisonError::into_inner));
        match parts.iter_mut().find(|(statement, _)| *statement == self.statement) {
            Some((_, whole)) => whole.append(outline),
            None => parts.push((self.statement, outline)),
        }
    }
}
