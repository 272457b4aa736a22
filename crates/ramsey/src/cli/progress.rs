//! Progress on standard error: a bar on a terminal, and elsewhere a line now and then.

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressDrawTarget, ProgressStyle};
use ramsey_run::Progress;
use std::io::{self, IsTerminal, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

const TIME_BETWEEN_LINES: Duration = Duration::from_secs(30);

pub struct Meter {
    bar: ProgressBar,
    quiet: bool,
    is_leader: bool,
    last_line: Mutex<Instant>,
}

impl Meter {
    pub fn new(quiet: bool, is_leader: bool) -> Meter {
        let quiet = quiet || !is_leader;
        let target = if quiet || !io::stderr().is_terminal() {
            ProgressDrawTarget::hidden()
        } else {
            ProgressDrawTarget::stderr()
        };
        Meter {
            bar: ProgressBar::with_draw_target(None, target),
            quiet,
            is_leader,
            last_line: Mutex::new(Instant::now()),
        }
    }

    /// Takes the bar off the screen, before anything else is printed.
    pub fn clear(&self) {
        self.bar.finish_and_clear();
    }

    fn log_if_due(&self) {
        let Ok(mut last_line) = self.last_line.try_lock() else { return };
        if last_line.elapsed() < TIME_BETWEEN_LINES {
            return;
        }
        *last_line = Instant::now();
        let (bar, done) = (&self.bar, self.bar.position());
        let amount = match bar.length() {
            Some(total) => format!(
                "{:.0}%, about {} left",
                100.0 * done.min(total) as f64 / total.max(1) as f64,
                HumanDuration(bar.eta())
            ),
            None => HumanCount(done).to_string(),
        };
        self.note(format!("{}: {amount}. {}", bar.prefix(), bar.message()).trim_end());
    }
}

impl Progress for Meter {
    fn begin(&self, stage: &str, total: Option<u64>) {
        let template = match total {
            Some(_) => "{prefix} [{bar:30}] {percent:>3}%, about {eta} left  {wide_msg}",
            None => "{prefix} {spinner} {human_pos} in {elapsed}  {wide_msg}",
        };
        self.bar
            .set_style(ProgressStyle::with_template(template).expect("the templates are valid").progress_chars("=> "));
        total.map_or_else(|| self.bar.unset_length(), |total| self.bar.set_length(total));
        self.bar.set_prefix(stage.to_owned());
        self.bar.set_message("");
        self.bar.reset();
        // A stage that has just begun has no estimate worth a line.
        if let Ok(mut last_line) = self.last_line.lock() {
            *last_line = Instant::now();
        }
    }

    fn advance(&self, work: u64) {
        self.bar.inc(work);
        if self.bar.is_hidden() {
            self.log_if_due();
        }
    }

    fn detail(&self, text: &str) {
        self.bar.set_message(text.to_owned());
    }

    fn note(&self, text: &str) {
        if !self.quiet {
            // Progress that cannot be shown is no reason to stop.
            let _ = self.bar.suspend(|| writeln!(io::stderr(), "{text}"));
        }
    }

    fn warn(&self, text: &str) {
        if self.is_leader {
            let _ = self.bar.suspend(|| writeln!(io::stderr(), "warning: {text}"));
        }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.clear();
    }
}
