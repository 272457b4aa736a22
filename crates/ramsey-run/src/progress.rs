//! How a long computation reports, without knowing of terminals.

/// Hears how far a long call has come. Any thread may call it.
pub trait Progress: Sync {
    /// Begins a stage in place of the last. `total` is its work in any unit, if that is known or estimated.
    fn begin(&self, stage: &str, total: Option<u64>);

    /// Adds finished work. Call it at most some thousand times a second.
    fn advance(&self, work: u64);

    /// Says where in the stage the work is, in a few words.
    fn detail(&self, text: &str);

    /// Tells the user something in a line that stays.
    fn note(&self, text: &str);

    /// As [`Progress::note`], for what even a user who wants no progress should see.
    fn warn(&self, text: &str) {
        self.note(text);
    }
}

/// Shows nothing.
pub struct Silent;

impl Progress for Silent {
    fn begin(&self, _: &str, _: Option<u64>) {}
    fn advance(&self, _: u64) {}
    fn detail(&self, _: &str) {}
    fn note(&self, _: &str) {}
}
