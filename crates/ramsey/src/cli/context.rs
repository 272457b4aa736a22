//! What every command runs with: its limits, its progress meter and its output.

use crate::cli::args::CommonArgs;
use crate::cli::failure::Failure;
use crate::cli::progress::Meter;
use crate::json::merged;
use ramsey_cluster::World;
use ramsey_run::Ranks;
use serde_json::Value as Json;
use signal_hook::{consts, flag};
use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

pub struct Context {
    pub library: crate::Context,
    /// The ranks, if there are several.
    pub world: Option<Arc<World>>,
    pub args: CommonArgs,
    pub progress: Arc<Meter>,
    interrupted: Arc<AtomicBool>,
}

impl Context {
    pub fn new(args: &CommonArgs, world: Option<Arc<World>>) -> Context {
        let began = Instant::now();
        let (interrupted, progress) = (
            Arc::<AtomicBool>::default(),
            Arc::new(Meter::new(args.quiet, world.as_ref().is_none_or(|world| world.is_leader()))),
        );
        let mut library = crate::Context::default().cancel_by(interrupted.clone().into()).progress(progress.clone());
        if let Some(world) = &world {
            library = library.ranks(world.clone());
        }
        library = args.threads.into_iter().fold(library, |library, count| library.threads(count.into()));
        library = args.memory.into_iter().fold(library, |library, size| library.memory(size.bytes));
        library = args
            .time_limit
            .and_then(|limit| began.checked_add(limit))
            .into_iter()
            .fold(library, crate::Context::deadline);
        Context { interrupted, world, args: args.clone(), progress, library }
    }

    /// Prints an answer of the library.
    pub fn show(&self, answer: &(impl serde::Serialize + Display)) -> Result<(), Failure> {
        if self.args.json { self.show_json(answer) } else { self.print(answer) }
    }

    pub fn show_json(&self, answer: &impl serde::Serialize) -> Result<(), Failure> {
        self.print(merged([serde_json::json!(answer), self.inputs_field()]))
    }

    /// The field `inputs`, if there is anything to tell of them.
    pub fn inputs_field(&self) -> Json {
        let inputs = self.library.inputs_read();
        if inputs.is_empty() { Json::Null } else { serde_json::json!({"inputs": inputs}) }
    }

    /// From now on, a first Ctrl-C or signal to end interrupts the budget, and a second Ctrl-C ends the process.
    pub fn stop_gently_on_signals(&self) {
        let interrupted = &self.interrupted;
        // Without a handler the signal just ends the process, which checkpoints survive too.
        #[cfg(unix)]
        let _ = end_at_a_second_interrupt();
        for signal in [
            consts::SIGINT,
            consts::SIGTERM,
            #[cfg(unix)]
            consts::SIGUSR1,
        ] {
            let _ = flag::register(signal, interrupted.clone());
        }
    }

    /// Tells of input that may have been meant otherwise, even with `--quiet`.
    pub fn warn(&self, text: &str) {
        self.library.progress.warn(text);
    }

    /// Prints a line to standard output, if this is the rank that prints.
    pub fn print(&self, text: impl Display) -> Result<(), Failure> {
        if !self.library.ranks.is_leader() {
            return Ok(());
        }
        self.progress.clear();
        writeln!(io::stdout(), "{text}").map_err(Failure::io(Path::new("standard output")))
    }
}

/// `timeout` and `mpirun` send one interrupt twice, so only a later one is a person who will not wait.
#[cfg(unix)]
fn end_at_a_second_interrupt() -> io::Result<()> {
    let mut signals = signal_hook::iterator::Signals::new([consts::SIGINT])?;
    let watch = move || {
        let mut times = signals.forever().map(|_| Instant::now());
        if times.next().is_some_and(|first| times.any(|later| (later - first).as_millis() > 100)) {
            let _ = signal_hook::low_level::emulate_default_handler(consts::SIGINT);
        }
    };
    std::thread::Builder::new().stack_size(1 << 16).spawn(watch).map(drop)
}
