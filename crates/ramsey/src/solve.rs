//! The table of a game, and a checked certificate.

use crate::forecast::Source;
use crate::json::{self, Version};
use crate::scratch::Scratch;
use crate::{Cause, Certificate, Context, Engine, Error, Forecast, Partial, Subject, Table, Value, certificate, words};
use bytesize::ByteSize;
use ramsey_retrograde::{Estimate, TABLE_EXTENSION};
use ramsey_run::{Alone, Budget, Checkpoint, Limit, Run, RunError, threads};
use ramsey_search::Task;
use serde::Serialize;
use std::fmt;
use std::path::PathBuf;
use std::time::Instant;

/// A run that is estimated to take this many seconds says so before it begins.
const LONG_RUN: f64 = 3.0;

/// The certificate of a game with more classes is first sought by search. Drawn from the table, it would take longer than
/// the table did, and tens of megabytes.
const MOST_CLASSES_TO_DRAW: f64 = 2e8;

/// That search gives up at one node for this many classes, when it has taken about as long as drawing would.
const CLASSES_A_NODE: u64 = 500;

/// What [`solve`] is asked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SolveRequest {
    /// The game, and the position from which to solve it.
    pub subject: Subject,
    /// The folder for the table, the certificate and the checkpoint.
    pub out: PathBuf,
    /// `None`, the default, picks the cheaper.
    pub engine: Option<Engine>,
    /// Whether to write and check a certificate, as by default.
    pub certificate: bool,
    /// Whether the certificate must come from the table, in the core rules. By default that of a large game comes from a
    /// search, and is far smaller.
    pub core_rules: bool,
    /// The most colored edges of a position that the table keeps. By default it keeps all.
    pub table_layers: Option<usize>,
    /// Whether the table and the certificate stay once they are done, as by default.
    pub keep: bool,
    /// Whether a run that stops leaves a checkpoint, as by default.
    pub checkpoint: bool,
    /// Whether the run may take hours, with layers on the disk. A table that was not asked for by name may not.
    pub(crate) spills: bool,
}

impl SolveRequest {
    /// With the defaults.
    pub fn new(subject: impl Into<Subject>, out: impl Into<PathBuf>) -> SolveRequest {
        let (subject, out) = (subject.into(), out.into());
        SolveRequest {
            subject,
            out,
            engine: None,
            certificate: true,
            core_rules: false,
            table_layers: None,
            keep: true,
            checkpoint: true,
            spills: true,
        }
    }

    /// For a table that another command needs by the way.
    pub(crate) fn incidental(subject: Subject, out: impl Into<PathBuf>) -> SolveRequest {
        SolveRequest { certificate: false, spills: false, ..SolveRequest::new(subject, out) }
    }

    /// The last layer that the table keeps, unless that is all of them.
    fn last_layer(&self) -> Option<usize> {
        self.table_layers.filter(|&last| last < self.subject.game.edges().len())
    }

    /// A table of the opening has names of its own, so that it never replaces a whole one.
    fn name(&self, name: &str) -> String {
        self.last_layer().map_or(name.into(), |last| format!("layers-{last}.{name}"))
    }

    fn table_path(&self) -> PathBuf {
        self.subject.path(&self.out, &self.name(TABLE_EXTENSION))
    }

    /// Where the certificate of a game with that many classes comes from, if there is to be one.
    fn source(&self, classes: f64) -> Option<Source> {
        let by_search = self.last_layer().is_some() || !self.core_rules && classes > MOST_CLASSES_TO_DRAW;
        self.certificate.then_some(if by_search { Source::Search } else { Source::Table })
    }

    fn validate(&self, run: Run) -> Result<(), Error> {
        self.subject.validate(run)?;
        let (colored, refused) =
            (self.subject.position.layer(), |why| Error::in_field("table-layers", None)(Error::refused(why)));
        match self.last_layer() {
            Some(last) if last < colored => {
                Err(refused(format!("the start has {colored} colored edges, so {last} would keep nothing")))
            }
            Some(_) if self.core_rules => Err(refused("a certificate in the core rules needs the whole table".into())),
            _ => Ok(()),
        }
    }

    /// What the run would take, in the checkpoint of `command`.
    fn forecast(&self, command: &str, run: Run) -> Result<(Estimate, Forecast), Error> {
        let mut estimate =
            ramsey_retrograde::estimate(&self.subject.game, &self.subject.position, self.engine, run.budget)?;
        estimate.table_layers = self.last_layer();
        let estimate = if self.spills { estimate } else { estimate.in_memory() };
        let forecast =
            Forecast::new(&estimate, run).with_certificate(&self.subject.game, self.source(estimate.classes), run);
        // What a checkpoint holds is no longer free, and need not be.
        let has_begun = self.subject.path(&self.out, &format!("{}.checkpoint", self.name(command))).exists();
        Ok((estimate, if has_begun { forecast } else { forecast.in_folder(&self.out) }))
    }
}

/// What [`solve`] found. If the game was already over there is no table, and all that describes one is `None`.
#[derive(Clone, Debug, Serialize)]
pub struct Solved {
    version: Version,
    /// What was solved.
    #[serde(flatten)]
    pub subject: Subject,
    /// The result of perfect play.
    #[serde(flatten, serialize_with = "json::value")]
    pub value: Value,
    /// The colorings that play can reach, up to symmetry.
    pub classes: Option<u64>,
    /// The classes with 0, 1, 2… colored edges.
    pub layers: Option<Vec<u64>>,
    /// What made the table.
    #[serde(serialize_with = "json::optional_text")]
    pub engine: Option<Engine>,
    /// The file, if it is kept. [`Table`] opens it.
    #[serde(serialize_with = "json::optional_path")]
    pub table: Option<PathBuf>,
    /// It proves the winner. Without it the winner is computed, as the length and the counts always are.
    #[serde(flatten, serialize_with = "certificate::fields")]
    pub certificate: Option<Certificate>,
    /// Whether the game was already over.
    pub finished: bool,
    /// How long the call took.
    pub seconds: f64,
}

/// What [`estimate`] found.
#[derive(Clone, Debug, Serialize)]
pub struct Estimated {
    version: Version,
    /// What would be solved.
    #[serde(flatten)]
    pub subject: Subject,
    /// What its table would cost.
    pub estimate: Forecast,
}

/// Estimates what [`solve`] would take, and writes nothing. The game must not be over.
pub fn estimate(request: &SolveRequest, context: &Context) -> Result<Estimated, Error> {
    let subject = request.subject.clone();
    context.run(|run| {
        request.validate(run)?;
        if let Some(text) = subject.final_text() {
            return Err(Error::refused(format!("there is no table to estimate. {text}")));
        }
        Ok(Estimated { version: Version, subject, estimate: request.forecast("solve", run)?.1 })
    })
}

/// Values every position that play can reach, writes the table and a certificate of the winner, and checks that.
///
/// Until it is done, its files are in a checkpoint in the same folder, from which the same request goes on.
pub fn solve(request: &SolveRequest, context: &Context) -> Result<Solved, Error> {
    let (subject, began) = (&request.subject, Instant::now());
    let answer = |value, layers: Option<Vec<u64>>, engine, certificate| Solved {
        version: Version,
        subject: subject.clone(),
        value,
        classes: layers.as_ref().map(|layers| layers.iter().sum()),
        table: layers.as_ref().filter(|_| request.keep).map(|_| request.table_path()),
        finished: layers.is_none(),
        layers,
        engine,
        certificate,
        seconds: began.elapsed().as_secs_f64(),
    };
    let solved = context.run(|run| {
        request.validate(run)?;
        if let Some(value) = subject.final_value() {
            return Ok(answer(value, None, None, None));
        }
        let scratch = (!request.checkpoint).then(|| Scratch::new(&request.out, run)).transpose()?;
        let out = scratch.as_ref().map_or(&request.out, |scratch| &scratch.folder).clone();
        let (table, path, checkpoint) = tabulate(&SolveRequest { out, ..request.clone() }, "solve", run)?;
        let (value, layers, engine) = (table.value(&subject.position)?, table.classes_by_layer(), table.indexing());
        // The leader moves the table, which the others must have opened by then.
        run.ranks.barrier();
        let certificate = if request.certificate { certify(table, value, request, &checkpoint, run) } else { Ok(None) };
        let tabulated = Partial::Tabulated { value, layers: layers.clone(), engine };
        let certificate =
            certificate.map_err(|error| error.after(tabulated, request.checkpoint.then(|| checkpoint.folder())))?;
        if request.keep && run.ranks.is_leader() {
            ramsey_run::publish(&path, &request.table_path())?;
        }
        checkpoint.remove()?;
        Ok(answer(value, Some(layers), Some(engine), certificate))
    });
    solved.map_err(|error| error.about(subject))
}

/// Makes the table in the checkpoint of `command`, if it is estimated to fit. The game must not be over.
pub(crate) fn tabulate(request: &SolveRequest, command: &str, run: Run) -> Result<(Table, PathBuf, Checkpoint), Error> {
    let Subject { game, position } = &request.subject;
    let (estimate, forecast) = request.forecast(command, run).map_err(|error| error.after(Partial::Unknown, None))?;
    if !forecast.fits {
        return Err(Error::from(Cause::TooLarge(forecast)).after(Partial::Unknown, None));
    }
    if forecast.seconds >= LONG_RUN {
        run.progress.note(&format!("{}: {forecast}.", request.subject));
    }
    if let Some(free) = forecast.free_bytes.filter(|&free| forecast.disk_bytes > free as f64) {
        run.progress.warn(&format!("Only {} of disk is free, which may not be enough.", ByteSize(free)));
    }
    let checkpoint = request.subject.checkpoint(&request.out, &request.name(command), run)?;
    let path = ramsey_retrograde::solve(game, position, &estimate, &checkpoint, run)
        .map_err(|error| Error::from(error).after(Partial::Unknown, request.checkpoint.then(|| checkpoint.folder())))?;
    let mut table = Table::open(&path)?;
    table.set_cache_limit(run.budget.memory.saturating_sub(ramsey_run::memory::BASE_BYTES) / 2);
    Ok((table, path, checkpoint))
}

/// Only the leader gets it.
fn certify(
    table: Table,
    value: Value,
    request @ SolveRequest { subject, out, keep, .. }: &SolveRequest,
    checkpoint: &Checkpoint,
    run: Run,
) -> Result<Option<Certificate>, Error> {
    let unchecked = checkpoint.path(certificate::UNCHECKED);
    let classes = table.classes_by_layer().iter().sum::<u64>();
    let nodes = if request.last_layer().is_some() { u64::MAX } else { classes / CLASSES_A_NODE };
    // A file that is already there is the table's, from a run whose search gave up.
    let is_begun = run.ranks.share(vec![unchecked.exists().into()])[0] == [1];
    let searches = request.source(classes as f64) == Some(Source::Search) && !is_begun;
    let searched = if searches { search(subject, value, nodes, checkpoint, run)? } else { None };
    if searched.is_none() {
        ramsey_retrograde::write_certificate(&table, &unchecked, checkpoint, run)?;
    }
    // The checker gets the memory of the table's cache.
    drop(table);
    let destination = keep.then(|| subject.path(out, ramsey_certificate::EXTENSION));
    run.ranks
        .is_leader()
        .then(|| certificate::publish(searched.as_ref().unwrap_or(&unchecked), destination, (subject, value), run))
        .transpose()
}

/// The unchecked certificate of a search, or `None` if that takes more nodes. It runs on one thread of the leader, so
/// that its bytes depend on neither threads nor ranks.
fn search(
    subject: &Subject,
    value: Value,
    nodes: u64,
    checkpoint: &Checkpoint,
    run: Run,
) -> Result<Option<PathBuf>, Error> {
    let (path, mut is_done) = (checkpoint.path("searched.cert.zst"), false);
    if run.ranks.is_leader() {
        let budget = &Budget { nodes, ..run.budget.clone() };
        let task = Task { certificate: Some(&path), ..Task::new(&subject.game, &subject.position) };
        let alone = Run { budget, progress: run.progress, ranks: &Alone };
        let findings = threads::in_pool(1, budget, || ramsey_search::prove(task, alone))??;
        match findings.stop {
            Some(RunError::Limit(Limit::Nodes | Limit::Memory { .. })) if nodes < u64::MAX => {}
            Some(stop) => return Err(stop.into()),
            None if findings.claim == Some(value.into()) => is_done = true,
            None => return Err(Cause::Fault("the search and the table disagree".into()).into()),
        }
    }
    Ok((run.ranks.share(vec![is_done.into()])[0] == [1]).then_some(path))
}

impl fmt::Display for Solved {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (Some(classes), Some(engine)) = (self.classes, self.engine) else {
            return f.write_str(&self.subject.final_text().unwrap_or_default());
        };
        writeln!(f, "{}: {}.", self.subject, words::value(self.value))?;
        writeln!(f, "Classes:      {}, valued by the {engine} engine", words::count(classes))?;
        let table = self.table.as_deref().map_or("not kept".into(), words::file);
        write!(f, "Table:        {table}\n{}", certificate::lines(&self.certificate))
    }
}

impl fmt::Display for Estimated {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Estimated { subject, estimate, .. } = self;
        let fits = if estimate.fits { "fits" } else { "does not fit" };
        write!(f, "{subject}: {estimate}. That {fits} in the {}.", estimate.room())
    }
}
